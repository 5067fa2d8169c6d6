// A mark is cleared only by a run that yields its entity.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const B = trait({ value: 0 });
const Changed = createChanged();
const entity = world.spawn(A, B);
world.query(Changed(A), B);
entity.set(A, { value: 1 });
entity.remove(B);
world.query(Changed(A), B);

entity.add(B);

assert.equal(world.query(Changed(A), B).length, 0, "nothing has changed since the last run");
