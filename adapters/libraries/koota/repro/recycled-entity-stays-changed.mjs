// Marks are kept by slot, but a run clears them by the whole entity, with its generation and world.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const B = trait({ value: 0 });
const Changed = createChanged();
world.spawn().destroy();
const entity = world.spawn(A, B);
world.query(Changed(A), B);
entity.set(A, { value: 1 });
world.query(Changed(A), B);

entity.remove(B);
entity.add(B);

assert.equal(world.query(Changed(A), B).length, 0, "one change is yielded twice");
