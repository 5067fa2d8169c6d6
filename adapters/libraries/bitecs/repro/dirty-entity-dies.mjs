// A removed entity stays among those whose depth is to be worked out again.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addComponent, addEntity, removeEntity } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation(bitecs.withAutoRemoveSubject);
const A = {};
const walk = () => bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)]);
const branch = addEntity(world);
addEntity(world, ChildOf(branch));
walk();

addComponent(world, branch, ChildOf(addEntity(world)));
removeEntity(world, branch);

assert.doesNotThrow(walk);
