// A spawn tests a tracking query as if it had no tracking modifier.
import assert from "node:assert/strict";
import { createAdded, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const B = trait({ value: 0 });
const Added = createAdded();
world.query(Added(A));

world.spawn(B);

assert.equal(world.query(Added(A)).length, 0, "an entity that never had A is yielded");
