// The first run of a tracking query shifts a bit until it passes the mask. Past 2^30 it never does.
import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { createChanged, createWorld, trait } from "koota";

const world = createWorld();
// The world has a trait of its own, so the last of these gets the 31st bit.
const traits = Array.from({ length: 30 }, () => trait({ value: 0 }));
const entity = world.spawn(...traits);
const Changed = createChanged();
entity.changed(traits[29]);

const run = () => world.query(Changed(traits[29]));

assert.doesNotThrow(() => runInNewContext("run()", { run }, { timeout: 1000 }));
