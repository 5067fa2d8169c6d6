// The first run of a tracking query looks at its modifiers and pairs, and at no other parameter.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const B = trait({ value: 0 });
const Changed = createChanged();
world.spawn(A).set(A, { value: 1 });

assert.equal(world.query(Changed(A), B).length, 0, "an entity without B is yielded");
