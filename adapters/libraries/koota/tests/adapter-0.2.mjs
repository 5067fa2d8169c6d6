// koota 0.2, over the pipe, for tests only. The argument is the folder of the release.
// It has what the cases of test_old_koota.py need. Of events, that is set events alone.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { INTEGERS, Status, serve } from "../../../kits/javascript/ecsuite-pipe.mjs";

/** @import { Notify, Request, Term } from "../../../kits/javascript/ecsuite-pipe.mjs" */

const folder = process.argv[2];
const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
const koota = await import(pathToFileURL(`${folder}/dist/index.js`).href);

const traits = Object.fromEntries(INTEGERS.map((name) => [name, koota.trait({ value: 0 })]));
const traitsOf = (/** @type {Term[]} */ terms) => terms.map(({ id }) => traits[id]);

// An entity is a number, and koota puts its calls on Number. The world itself has 0.
class World {
  world = koota.createWorld();

  /** @param {Request} request */
  spawn({ values }) {
    return this.world.spawn(...values.map(({ id, value }) => traits[id]({ value })));
  }

  /** @param {Request} request */
  destroy({ entity }) {
    Number(entity).destroy();
  }

  /** @param {Request} request */
  alive({ entity }) {
    return this.world.has(Number(entity));
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    Number(entity).set(traits[id], { value });
  }

  /** @param {Request} request */
  get(request) {
    if (!this.has(request)) throw new Status("absent");
    return Number(request.entity).get(traits[request.id]).value;
  }

  /** @param {Request} request */
  has({ entity, id }) {
    return Number(entity).has(traits[id]);
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    Number(entity).remove(traits[id]);
  }

  /** @param {Request} request */
  removeSeveral({ entity, ids }) {
    Number(entity).remove(...ids.map((id) => traits[id]));
  }

  /** @param {Request} request */
  query({ terms }) {
    const columns = traitsOf(terms.filter((term) => term.column));
    const rowOf = (entity) => [entity, ...columns.map((trait) => entity.get(trait).value)];
    return Array.from(this.world.query(...traitsOf(terms)), rowOf);
  }

  /**
   * @param {Request} request
   * @param {Notify} notify
   */
  observe({ kind, id }, notify) {
    if (kind !== "set") throw new Status("unsupported");
    const listener = (entity) => notify(String(entity), entity.get(traits[id]).value);
    return this.world.onChange(traits[id], listener);
  }

  /** @param {Request} request */
  track({ id }) {
    return koota.createChanged()(traits[id]);
  }

  /** @param {Request} request */
  poll({ object }) {
    return Array.from(this.world.query(object));
  }

  /** @param {Request} request */
  writeMatching({ id, value, terms }) {
    this.world.query(traits[id], ...traitsOf(terms)).updateEach(([record]) => {
      record.value = value;
    });
  }
}

const declarations = [
  ["set-missing", "undefined", "setTrait writes to the store and never looks at the mask"],
  ["iteration-changes", "undefined", "this adapter does not iterate"],
  ["first-set", "never", "addTrait stores the first value with triggerChanged off"],
  ["query-writes", "observed", "README: updateEach detects changes to traits that have an onChange"],
  ["gains", "added-only", "addTrait stores the first value with triggerChanged off"],
].map(([topic, value, source]) => ({ topic, value, source }));

serve(
  {
    name: "koota",
    version,
    types: INTEGERS,
    features: [
      ...["empty-queries", "remove-several"],
      ...["observers", "set-events", "trackers", "write-matching"],
    ],
    declarations,
  },
  () => new World(),
);
