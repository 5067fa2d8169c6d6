// The listeners are called before the entity is asked whether it has that target.
import assert from "node:assert/strict";
import { createWorld, relation } from "koota";

const world = createWorld();
const Likes = relation();
const [liked, stranger] = [world.spawn(), world.spawn()];
const entity = world.spawn(Likes(liked));
let calls = 0;
world.onRemove(Likes, () => calls++);

entity.remove(Likes(stranger));

assert.equal(calls, 0, "onRemove was called for a pair that the entity never had");
