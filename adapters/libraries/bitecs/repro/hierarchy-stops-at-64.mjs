// Once a hierarchy has been queried, an entity that is attached below depth 64 gets no depth.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addComponent, addEntity } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation();
const A = {};
const walk = () => [...bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)])];
walk();
const chain = Array.from({ length: 70 }, () => addEntity(world, A)).reverse();

chain.slice(1).forEach((child, at) => addComponent(world, child, ChildOf(chain[at])));

assert.deepEqual(walk(), chain);
