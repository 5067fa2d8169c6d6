// The first run of a Changed query does not ask whether the trait is still there. Later runs do.
import assert from "node:assert/strict";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const Changed = createChanged();
const entity = world.spawn(A);
entity.set(A, { value: 1 });
entity.remove(A);

assert.equal(world.query(Changed(A)).length, 0, "an entity without A is yielded");
