// A query keeps its entities while it is disconnected, and connecting it again only adds to them.
import assert from "node:assert/strict";
import { World } from "miniplex";

const world = new World();
const entity = world.add({ a: 1 });
world.with("a").connect().disconnect();

world.remove(entity);

assert.deepEqual([...world.with("a")], [], "the query yields a removed entity");
