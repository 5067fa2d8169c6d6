// Unlike any other query, one with Hierarchy does not commit the pending removals.
import assert from "node:assert/strict";
import * as bitecs from "bitecs";

const { addEntity, removeEntity } = bitecs;
const world = bitecs.createWorld();
const ChildOf = bitecs.createRelation();
const A = {};
const walk = () => [...bitecs.query(world, [A, bitecs.Hierarchy(ChildOf)])];
const entity = addEntity(world, A);
walk();

removeEntity(world, entity);

assert.deepEqual(walk(), []);
