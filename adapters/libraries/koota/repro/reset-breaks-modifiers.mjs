// A reset drops the masks of every tracking modifier. A world that was just created has them.
import assert from "node:assert/strict";
import { createAdded, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const Added = createAdded();

world.reset();

assert.doesNotThrow(() => world.query(Added(A)));
