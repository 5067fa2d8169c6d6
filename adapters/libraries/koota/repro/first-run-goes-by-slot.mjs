// The first run of a tracking query compares each slot with its past, whoever owned it then.
import assert from "node:assert/strict";
import { createAdded, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const old = world.spawn(A);
const Added = createAdded();
old.destroy();
world.spawn(A);

assert.equal(world.query(Added(A)).length, 1, "the new entity's A is taken for the old one's");
