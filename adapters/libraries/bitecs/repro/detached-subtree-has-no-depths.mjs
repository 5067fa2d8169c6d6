// The depths below a removed pair are forgotten, and not worked out again before the sort.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addComponent, addEntity, removeComponent } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation();
const A = {};
const walk = () => [...bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)])];
const [leaf, branch, root] = [addEntity(world, A), addEntity(world, A), addEntity(world)];
addComponent(world, branch, ChildOf(root));
addComponent(world, leaf, ChildOf(branch));
walk();

removeComponent(world, branch, ChildOf(root));

assert.deepEqual(walk(), [branch, leaf]);
