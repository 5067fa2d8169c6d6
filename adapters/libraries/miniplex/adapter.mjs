// miniplex, over the pipe.
import * as miniplex from "miniplex";
import { INTEGERS, Status, TAGS, WIDE_INTEGERS, serve, versionOf } from "./ecsuite-pipe.mjs";
import { games } from "./steps.mjs";

/** @import { Handle, Notify, Request, Term, Value } from "./ecsuite-pipe.mjs" */
/** @typedef {Record<string, unknown>} Entity */

class World {
  /** @type {miniplex.World<Entity>} */
  world = new miniplex.World();

  /** @type {Entity[]} By handle. The library forgets the id of an entity that is removed. */
  entities = [{}];

  /** @param {Entity} entity */
  handleOf(entity) {
    const handle = (this.world.id(entity) ?? -1) + 1;
    this.entities[handle] ??= entity;
    return handle;
  }

  /** @param {Request} request */
  spawn(request) {
    /** @type {Value[]} */
    const values = request.values;
    const entity = this.world.add(Object.fromEntries(values.map((v) => [v.id, v.value ?? true])));
    return this.handleOf(entity);
  }

  /** @param {Request} request */
  destroy({ entity }) {
    this.world.remove(this.entities[entity]);
  }

  /** @param {Request} request */
  alive({ entity }) {
    return this.world.has(this.entities[entity]);
  }

  /** @param {Request} request */
  add({ entity, id }) {
    this.world.addComponent(this.entities[entity], id, TAGS.includes(id) ? true : 0);
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    this.world.update(this.entities[entity], id, value);
  }

  /** @param {Request} request */
  get(request) {
    if (!this.has(request)) throw new Status("absent");
    return this.entities[request.entity][request.id];
  }

  /** @param {Request} request */
  has({ entity, id }) {
    return this.entities[entity][id] !== undefined;
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    this.world.removeComponent(this.entities[entity], id);
  }

  /** @param {Request} request */
  listIds({ entity }) {
    return Object.keys(this.entities[entity]);
  }

  /** @param {Term[]} terms */
  queryOf(terms) {
    const named = (/** @type {string} */ match) =>
      terms.filter((term) => term.match === match).map((term) => String(term.id));
    return this.world.with(...named("all")).without(...named("none"));
  }

  /** @param {Request} request */
  query(request) {
    return this.queryRun({ ...request, object: this.queryOf(request.terms) });
  }

  /**
   * @param {Request} request
   * @param {(handle: Handle) => void} visit
   */
  iterate({ terms }, visit) {
    for (const entity of this.queryOf(terms)) visit(String(this.handleOf(entity)));
  }

  /** @param {Request} request */
  queryNew({ terms }) {
    return this.queryOf(terms).connect();
  }

  /** @param {Request} request */
  queryRun(request) {
    /** @type {Term[]} */
    const terms = request.terms;
    const columns = terms.filter((term) => term.column).map((term) => String(term.id));
    return Array.from(request.object, (/** @type {Entity} */ entity) => [
      this.handleOf(entity),
      ...columns.map((name) => entity[name]),
    ]);
  }

  /** @param {Request} request */
  queryFree({ object }) {
    // An observer listens to the query of its component, which has to stay connected.
    const events = [object.onEntityAdded, object.onEntityRemoved];
    if (events.every(({ subscribers }) => subscribers.size === 0)) object.disconnect();
  }

  count() {
    return this.world.size;
  }

  reset() {
    this.world.clear();
  }

  /**
   * @param {Request} request
   * @param {Notify} notify
   */
  observe({ kind, id }, notify) {
    // Connecting adds the present holders, which are no news.
    const holders = this.world.with(id).connect();
    const event = kind === "add" ? holders.onEntityAdded : holders.onEntityRemoved;
    return event.subscribe((entity) => notify(String(this.handleOf(entity)), Number(entity[id])));
  }

  /** @param {Request} request */
  writeMatching({ id, value, terms }) {
    /** @type {Iterable<Entity>} */
    const matches = this.queryOf([{ id, match: "all" }, ...terms]);
    for (const entity of matches) entity[id] = value;
  }
}

const declarations = [
  ["dead-read", "undefined", "README: entities are plain objects, which a removal leaves as they are"],
  ["dead-write", "undefined", "World.update: 'if this world knows about the entity, reindex it'"],
  ["iteration-changes", "current", "README: for...of goes in reverse, so that removing is safe"],
  ["reaction-time", "at-once", "World.reindex: each query emits its event as it is evaluated"],
].map(([topic, value, source]) => ({ topic, value, source }));

serve(
  {
    name: "miniplex",
    version: versionOf("miniplex", import.meta.url),
    many_cases: true,
    types: [INTEGERS, TAGS, WIDE_INTEGERS].flat(),
    features: [
      ...["add", "none-of", "bare-queries", "empty-queries", "cached-queries", "count"],
      ...["list-ids", "reset", "observers", "reactions", "write-matching"],
    ],
    declarations,
  },
  () => new World(),
  games,
);
