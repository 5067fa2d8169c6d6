// A change of targets tests a tracking query as if it had no tracking modifier.
import assert from "node:assert/strict";
import { createChanged, createWorld, relation, trait } from "koota";

const world = createWorld();
const A = trait({ value: 0 });
const Likes = relation();
const Changed = createChanged();
const [liked, entity] = [world.spawn(), world.spawn(A)];
world.query(Changed(A), Likes(liked));

entity.add(Likes(liked));

assert.equal(world.query(Changed(A), Likes(liked)).length, 0, "its A has never changed");
