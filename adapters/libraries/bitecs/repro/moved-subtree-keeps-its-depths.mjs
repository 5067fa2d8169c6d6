// The descendants of an entity that gets a parent are marked dirty, but keep their old depths.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addComponent, addEntity } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation();
const A = {};
const walk = () => [...bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)])];
const branch = addEntity(world, A);
const leaf = addEntity(world, A, ChildOf(branch));
const trunk = addEntity(world, ChildOf(addEntity(world)));
walk();

addComponent(world, branch, ChildOf(trunk));

assert.deepEqual(walk(), [branch, leaf]);
