// The sorted result is cached until a depth changes, though entities may join it before that.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addComponent, addEntity } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation();
const A = {};
const walk = () => [...bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)])];
const root = addEntity(world);
const child = addEntity(world, A, ChildOf(root));
walk();

addComponent(world, root, A);

assert.deepEqual(walk(), [root, child]);
