// By the README, updateEach detects changes to traits that a Changed modifier tracks. It does so
// only if the modifier is in the query that writes.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const Changed = createChanged();
world.spawn(A);
world.query(Changed(A));

world.query(A).updateEach(([record]) => (record.value = 1));

assert.equal(world.query(Changed(A)).length, 1, "the write went unnoticed");
