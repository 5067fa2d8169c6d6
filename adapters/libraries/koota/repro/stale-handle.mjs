// The calls of an entity look only at its slot, and not at its generation.
import assert from "node:assert/strict";
import { createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const old = world.spawn();
old.destroy();
const heir = world.spawn(A({ value: 1 }));

old.set(A, { value: 2 });

assert.equal(heir.get(A)?.value, 1, "a destroyed entity wrote to the next owner of its slot");
