// A change is noted only if the entity matches the other parameters at that moment.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const B = trait({ value: 0 });
const Changed = createChanged();
const entity = world.spawn(A);
world.query(Changed(A), B);

entity.set(A, { value: 1 });
entity.add(B);

assert.equal(world.query(Changed(A), B).length, 1, "it holds B, and its A has changed");
