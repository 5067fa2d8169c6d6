// bitECS, over the pipe. With --versioned, its worlds use entity id versioning.
import * as bitecs from "bitecs";
import { INTEGERS, Status, TAGS, WIDE_INTEGERS, serve, versionOf } from "./ecsuite-pipe.mjs";
import { games } from "./steps.mjs";

/** @import { Handle, Id, Notify, Request, Term, Value } from "./ecsuite-pipe.mjs" */

const VERSION_BITS = 8;
const versioned = process.argv.includes("--versioned");

/** @type {Record<string, bitecs.ObservableHookDef>} */
const HOOKS = { add: bitecs.onAdd, set: bitecs.onSet, remove: bitecs.onRemove };

// A versioned id can be negative.
const handleOf = (/** @type {number} */ eid) => String(eid >>> 0);
const eidOf = (/** @type {Handle} */ handle) => Number(handle) | 0;

/**
 * bitECS throws a plain Error at an entity that does not exist.
 * @template T
 * @param {() => T} action
 * @param {() => T} [whenDead]
 */
function onEntity(action, whenDead) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && error.message.includes("does not exist"))) throw error;
    if (whenDead) return whenDead();
    throw new Status("dead");
  }
}

class World {
  world = versioned
    ? bitecs.createWorld(bitecs.createEntityIndex(bitecs.withVersioning(VERSION_BITS)))
    : bitecs.createWorld();

  /** @type {Map<string, any>} Components and relations. Values are kept by the user, in these. */
  types = new Map();
  /** @type {Map<unknown, Id>} */
  ids = new Map();
  /** @type {unknown[]} The component of each observer. */
  observed = [];

  /** @param {Id} id */
  component(id) {
    if (typeof id === "string") return this.types.get(id);
    const relation = this.types.get(id.relation);
    if (id.target === "*") return relation(bitecs.Wildcard);
    const pair = relation(eidOf(id.target));
    this.ids.set(pair, id);
    return pair;
  }

  /**
   * A component as an add takes it. Only a value that is given through `set` reaches onSet.
   * @param {Value} given
   */
  withValue({ id, value }) {
    return value === undefined ? this.component(id) : bitecs.set(this.component(id), { value });
  }

  /** @param {Term[]} terms */
  queryTerms(terms) {
    const matching = (/** @type {string} */ match) =>
      terms.filter((term) => term.match === match).map((term) => this.component(term.id));
    const [none, any] = [matching("none"), matching("any")];
    return [
      ...matching("all"),
      ...(none.length ? [bitecs.Not(...none)] : []),
      ...(any.length ? [bitecs.Or(...any)] : []),
    ];
  }

  /**
   * A query needs a term, and for every entity there is a call of its own.
   * @param {Term[]} terms
   */
  matches(terms) {
    if (terms.length === 0) return bitecs.getAllEntities(this.world);
    return bitecs.query(this.world, this.queryTerms(terms));
  }

  worldFree() {
    bitecs.deleteWorld(this.world);
  }

  /** @param {Request} request */
  define({ id, size, traits }) {
    const store = () => (size ? { value: [] } : {});
    if (traits.includes("relation")) {
      const exclusive = traits.includes("exclusive");
      const autoRemoveSubject = traits.includes("cascading");
      this.types.set(id, bitecs.createRelation({ store, exclusive, autoRemoveSubject }));
    } else {
      const component = store();
      bitecs.registerComponent(this.world, component);
      this.types.set(id, component);
      this.ids.set(component, id);
    }
  }

  /** @param {Request} request */
  spawn(request) {
    /** @type {Value[]} */
    const values = request.values;
    const entity = bitecs.addEntity(this.world, ...values.map((given) => this.withValue(given)));
    for (const { id, value } of values) {
      if (value !== undefined) this.component(id).value[entity] = value;
    }
    return handleOf(entity);
  }

  /** @param {Request} request */
  destroy({ entity }) {
    bitecs.removeEntity(this.world, eidOf(entity));
  }

  /** @param {Request} request */
  alive({ entity }) {
    return bitecs.entityExists(this.world, eidOf(entity));
  }

  /** @param {Request} request */
  add({ entity, id }) {
    onEntity(() => bitecs.addComponent(this.world, eidOf(entity), this.component(id)));
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    const component = this.component(id);
    onEntity(() => bitecs.setComponent(this.world, eidOf(entity), component, { value }));
    component.value[eidOf(entity)] = value;
  }

  /** @param {Request} request */
  get(request) {
    if (!this.has(request)) throw new Status("absent");
    return this.component(request.id).value[eidOf(request.entity)] ?? 0;
  }

  /** @param {Request} request */
  has({ entity, id }) {
    return bitecs.hasComponent(this.world, eidOf(entity), this.component(id));
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    onEntity(() => bitecs.removeComponent(this.world, eidOf(entity), this.component(id)));
  }

  /** @param {Request} request */
  addSeveral(request) {
    /** @type {Value[]} */
    const values = request.values;
    const { entity } = request;
    const fresh = values.filter(({ id, value }) => value !== undefined && !this.has({ entity, id }));
    const components = values.map((given) =>
      fresh.includes(given) ? this.withValue(given) : this.component(given.id),
    );
    onEntity(() => bitecs.addComponents(this.world, eidOf(entity), components));
    for (const { id, value } of fresh) this.component(id).value[eidOf(entity)] = value;
  }

  /** @param {Request} request */
  removeSeveral({ entity, ids }) {
    const components = ids.map((/** @type {Id} */ id) => this.component(id));
    onEntity(() => bitecs.removeComponents(this.world, eidOf(entity), ...components));
  }

  /** @param {Request} request */
  query(request) {
    /** @type {Term[]} */
    const terms = request.terms;
    const columns = terms.filter((term) => term.column).map(({ id }) => this.component(id).value);
    return Array.from(this.matches(terms), (entity) => [
      handleOf(entity),
      ...columns.map((column) => column[entity] ?? 0),
    ]);
  }

  /**
   * @param {Request} request
   * @param {(handle: Handle) => void} visit
   */
  iterate({ terms }, visit) {
    for (const entity of this.matches(terms)) visit(handleOf(entity));
  }

  // bitECS caches every query, by its terms, from the first time that it runs.
  /** @param {Request} request */
  queryNew({ terms }) {
    const made = this.queryTerms(terms);
    bitecs.query(this.world, made);
    return made;
  }

  /** @param {Request} request */
  queryRun(request) {
    return this.query(request);
  }

  /** @param {Request} request */
  queryFree({ object }) {
    // An observer listens to the query of its component, which has to stay.
    if (object.length === 1 && this.observed.includes(object[0])) return;
    bitecs.removeQuery(this.world, object);
  }

  count() {
    return bitecs.getAllEntities(this.world).length;
  }

  // The two lists throw at a dead entity, while hasComponent, which `dead-read` follows, does not.
  /** @param {Request} request */
  listIds({ entity }) {
    const held = onEntity(
      () => bitecs.getEntityComponents(this.world, eidOf(entity)),
      () => [],
    );
    // The wildcard pairs that bitECS adds for itself have no id.
    return held.flatMap((component) => this.ids.get(component) ?? []);
  }

  /** @param {Request} request */
  listPairs({ entity, id: { relation } }) {
    const targets = onEntity(
      () => bitecs.getRelationTargets(this.world, eidOf(entity), this.types.get(relation)),
      () => [],
    );
    return targets.map((target) => ({ relation, target: handleOf(target) }));
  }

  reset() {
    // No subscription outlasts a reset.
    if (this.observed.length > 0) throw new Status("unsupported");
    bitecs.resetWorld(this.world);
  }

  /**
   * @param {Request} request
   * @param {Notify} notify
   */
  observe({ kind, id }, notify) {
    // The hook of a wildcard tells of an entity's first and last pair, and names neither.
    if (id.target === "*") throw new Status("unsupported");
    const component = this.component(id);
    const unsubscribe = bitecs.observe(this.world, HOOKS[kind](component), (entity, given) => {
      notify(handleOf(entity), given?.value ?? component.value?.[entity] ?? 0);
    });
    this.observed.push(component);
    return () => {
      this.observed.splice(this.observed.indexOf(component), 1);
      unsubscribe();
    };
  }

  /** @param {Request} request */
  writeMatching({ id, value, terms }) {
    const column = this.component(id).value;
    for (const entity of this.matches([{ id, match: "all" }, ...terms])) column[entity] = value;
  }

  /** @param {Request} request */
  walk({ terms }) {
    // Hierarchy sorts the matches of other terms, by a relation that has been made.
    if (terms.length === 0 || !this.types.has("ChildOf")) throw new Status("unsupported");
    const parentsFirst = bitecs.Hierarchy(this.types.get("ChildOf"));
    return Array.from(bitecs.query(this.world, [...this.queryTerms(terms), parentsFirst]), handleOf);
  }
}

const declarations = [
  ["new-value", "uninitialised", "docs/Intro.md, Component: storage is left to the user"],
  ["dead-read", "ignored", "hasComponent reads a mask that removeEntity has cleared"],
  ["dead-write", "error", "addComponent and removeComponent throw 'does not exist in the world'"],
  ["handles-after-reset", "may-repeat", "resetWorld makes a new entity index"],
  ["iteration-changes", "current", "docs/Intro.md: removals wait for the next query"],
  ["stale-target", "aliases", "a pair is keyed by its target's id, which is recycled"],
  ["dead-query-id", "undefined", "a query keeps the pair of an id that is recycled"],
  ["wildcard-add", "undefined", "addComponent takes a wildcard pair as it does any component"],
  ["reaction-time", "at-once", "addComponent and removeComponent notify as they update each query"],
  versioned
    ? ["slot-reuses", `${2 ** VERSION_BITS - 1}`, "docs/Intro.md, Entity ID Versioning: 8 bits"]
    : ["slot-reuses", "0", "docs/Intro.md, Entity ID Recycling: 'recycled immediately'"],
  ["cascade-depth", "1000", "removeEntity recurses, and overflows the stack at a few thousand"],
  ["entities", `${2 ** (32 - VERSION_BITS) - 1}`, "createEntityIndex: ids have 24 bits"],
].map(([topic, value, source]) => ({ topic, value, source }));

serve(
  {
    name: versioned ? "bitECS, versioned" : "bitECS",
    version: versionOf("bitecs", import.meta.url),
    many_cases: true,
    types: [INTEGERS, TAGS, WIDE_INTEGERS]
      .flat()
      .concat("Likes", "Eats", "PartOf", "ChildOf", "Owes", "DockedAt"),
    // Wildcard(target) is documented to match in both directions, so it is not `any-relation`.
    features: [
      ...["add", "none-of", "any-of", "bare-queries", "cached-queries", "count", "list-ids"],
      ...["empty-queries", "add-several", "remove-several", "reset", "pairs", "any-target", "list-pairs"],
      ...["observers", "set-events", "reactions", "write-matching", "walk"],
    ],
    declarations,
  },
  () => new World(),
  versioned ? undefined : games,
);
