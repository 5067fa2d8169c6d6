// koota, over the pipe.
import * as koota from "koota";
import { INTEGERS, Status, TAGS, WIDE_INTEGERS, serve, versionOf } from "./ecsuite-pipe.mjs";
import { LAST_SLOT, games } from "./steps.mjs";

/** @import { Entity } from "koota" */
/** @import { Handle, Id, Notify, Request, Term, Value } from "./ecsuite-pipe.mjs" */

const WORLD_SHIFT = 28;

/** @type {Record<string, any>} Worlds share their traits, as they do in a game. */
const types = {
  Likes: koota.relation(),
  Eats: koota.relation(),
  PartOf: koota.relation({ autoDestroy: "orphan" }),
  ChildOf: koota.relation({ autoDestroy: "orphan", exclusive: true }),
  Owes: koota.relation({ store: { value: 0 } }),
  DockedAt: koota.relation({ exclusive: true }),
};
const RELATIONS = Object.keys(types);
const OrderedChildren = koota.ordered(types.ChildOf);

/** @type {Record<string, "onAdd" | "onChange" | "onRemove">} */
const HOOKS = { add: "onAdd", set: "onChange", remove: "onRemove" };

/** @type {Record<string, () => (trait: any) => any>} */
const MODIFIER_MAKERS = {
  added: koota.createAdded,
  changed: koota.createChanged,
  removed: koota.createRemoved,
  children: koota.createChanged,
};

/** @param {Entity} entity */
const handleOf = (entity) => String(entity >>> 0);

class World {
  world = koota.createWorld();
  observerCount = 0;

  /** @param {Request} request */
  constructor({ orders_children }) {
    // A list holds only the children that come after it, and any entity may become a parent.
    this.traitsOfEveryEntity = orders_children ? [OrderedChildren] : [];
  }

  /**
   * koota has no null entity, so handle 0 becomes one that this world never issues.
   * @param {Handle} handle
   */
  entity(handle) {
    const packed = Number(handle) | 0 || (this.world.id << WORLD_SHIFT) | LAST_SLOT;
    return /** @type {Entity} */ (packed);
  }

  /**
   * @param {Id} id
   * @param {number} [value] The first value, for an add or a spawn.
   */
  trait(id, value) {
    const record = value === undefined ? undefined : { value };
    if (typeof id === "string") return record ? types[id](record) : types[id];
    return types[id.relation](id.target === "*" ? "*" : this.entity(id.target), record);
  }

  /**
   * Plain all-of terms go first, so that their records are the first that readEach hands out.
   * @param {Term[]} terms
   */
  parameters(terms) {
    const pairs = terms.filter(({ id }) => typeof id !== "string");
    // Not and Or take only traits.
    if (pairs.some(({ match }) => match !== "all")) throw new Status("unsupported");
    const plain = (/** @type {string} */ wanted) =>
      terms
        .filter(({ id, match }) => match === wanted && typeof id === "string")
        .map(({ id }) => this.trait(id));
    const [none, any] = [plain("none"), plain("any")];
    return [
      ...plain("all"),
      ...pairs.map(({ id }) => this.trait(id)),
      ...(none.length ? [koota.Not(...none)] : []),
      ...(any.length ? [koota.Or(...any)] : []),
    ];
  }

  /**
   * @param {{readEach(visit: (records: any[], entity: Entity) => void): unknown}} matches
   * @param {Term[]} terms
   */
  rows(matches, terms) {
    const columns = terms.filter((term) => term.column);
    /** @type {unknown[][]} */
    const rows = [];
    matches.readEach((records, entity) => {
      let next = 0;
      // A pair's record comes from get, as the README shows.
      const recordOf = (/** @type {Term} */ { id }) =>
        typeof id === "string" ? records[next++] : entity.get(this.trait(id));
      rows.push([handleOf(entity), ...columns.map((term) => recordOf(term)?.value)]);
    });
    return rows;
  }

  worldFree() {
    this.world.destroy();
    // Otherwise the global query cache would make a sequence depend on those before it.
    if (koota.universe.worlds.every((world) => !world)) koota.universe.reset();
  }

  /** @param {Request} request */
  define({ id, size }) {
    types[id] ??= size ? koota.trait({ value: 0 }) : koota.trait();
    // A world gives a trait its bit at its first use, and has no call for that alone.
    this.world.onAdd(types[id], () => {})();
  }

  /** @param {Request} request */
  spawn(request) {
    /** @type {Value[]} */
    const values = request.values;
    const traits = values.map(({ id, value }) => this.trait(id, value));
    return handleOf(this.world.spawn(...this.traitsOfEveryEntity, ...traits));
  }

  /** @param {Request} request */
  destroy({ entity }) {
    try {
      this.entity(entity).destroy();
    } catch (error) {
      const refused = error instanceof Error && error.message.includes("does not exist");
      throw refused ? new Status("dead") : error;
    }
  }

  /** @param {Request} request */
  alive({ entity }) {
    return this.world.has(this.entity(entity));
  }

  /** @param {Request} request */
  add({ entity, id }) {
    this.entity(entity).add(this.trait(id));
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    this.entity(entity).set(this.trait(id), { value });
  }

  /** @param {Request} request */
  get({ entity, id }) {
    /** @type {any} */
    const record = this.entity(entity).get(this.trait(id));
    if (record === undefined) throw new Status("absent");
    return record.value;
  }

  /** @param {Request} request */
  has({ entity, id }) {
    return this.entity(entity).has(this.trait(id));
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    this.entity(entity).remove(this.trait(id));
  }

  /** @param {Request} request */
  addSeveral(request) {
    /** @type {Value[]} */
    const values = request.values;
    this.entity(request.entity).add(...values.map(({ id, value }) => this.trait(id, value)));
  }

  /** @param {Request} request */
  removeSeveral({ entity, ids }) {
    this.entity(entity).remove(...ids.map((/** @type {Id} */ id) => this.trait(id)));
  }

  /** @param {Request} request */
  query({ terms }) {
    return this.rows(this.world.query(...this.parameters(terms)), terms);
  }

  /**
   * @param {Request} request
   * @param {(handle: Handle) => void} visit
   */
  iterate({ terms }, visit) {
    this.world.query(...this.parameters(terms)).forEach((entity) => visit(handleOf(entity)));
  }

  /** @param {Request} request */
  queryNew({ terms }) {
    return koota.createQuery(...this.parameters(terms));
  }

  /** @param {Request} request */
  queryRun({ object, terms }) {
    return this.rows(this.world.query(object), terms);
  }

  // One of the entities stands for the world itself.
  count() {
    return this.world.entities.length - 1;
  }

  /** @param {Request} request */
  listPairs({ entity, id: { relation } }) {
    const targets = this.entity(entity).targetsFor(types[relation]);
    return targets.map((target) => ({ relation, target: handleOf(target) }));
  }

  reset() {
    // No subscription outlasts a reset.
    if (this.observerCount > 0) throw new Status("unsupported");
    this.world.reset();
  }

  /**
   * @param {Request} request
   * @param {Notify} notify
   */
  observe({ kind, id }, notify) {
    const listener = (/** @type {Entity} */ entity, /** @type {Entity=} */ target) => {
      const subject = target === undefined ? id : { ...id, target: handleOf(target) };
      /** @type {any} */
      const record = entity.get(this.trait(subject));
      notify(handleOf(entity), record?.value, subject);
    };
    const unsubscribe = this.world[HOOKS[kind]](this.trait(id), listener);
    this.observerCount++;
    return () => {
      this.observerCount--;
      unsubscribe();
    };
  }

  /** @param {Request} request */
  track({ kind, id, terms }) {
    // README: "Tracking modifiers do not accept pairs directly".
    if (kind !== "children" && typeof id !== "string") throw new Status("unsupported");
    const further = this.parameters(terms);
    const modifier = MODIFIER_MAKERS[kind]();
    return [modifier(kind === "children" ? OrderedChildren : types[id]), ...further];
  }

  /** @param {Request} request */
  poll({ object }) {
    return this.world.query(...object).map(handleOf);
  }

  /** @param {Request} request */
  writeMatching({ id, value, terms }) {
    // updateEach hands out no record of a single pair.
    if (typeof id !== "string") throw new Status("unsupported");
    /** @type {any} */
    const matches = this.world.query(types[id], ...this.parameters(terms));
    matches.select(types[id]).updateEach((/** @type {any[]} */ [record]) => (record.value = value));
  }

  /** @param {Request} request */
  children({ id }) {
    return Array.from(this.entity(id.target).get(OrderedChildren) ?? [], handleOf);
  }

  /** @param {Request} request */
  place({ entity, id, index }) {
    const child = this.entity(entity);
    const siblings = this.entity(id.target).get(OrderedChildren);
    if (child.has(this.trait(id))) siblings?.moveTo(child, index);
    else siblings?.insert(child, index);
  }
}

const declarations = [
  ["set-missing", "undefined", "setTrait writes to the store and never looks at the mask"],
  ["dead-read", "ignored", "README, Entity: recycling is 'without reference errors'"],
  ["dead-write", "ignored", "README, Entity: recycling is 'without reference errors'"],
  ["dead-destroy", "error", "destroyEntity throws 'The entity being destroyed does not exist'"],
  ["handles-after-reset", "may-repeat", "README: reset leaves it 'as if it were just created'"],
  ["iteration-changes", "any", "runQuery hands out a copy of the matches"],
  ["stale-target", "undefined", "addTrait never asks whether a pair's target is alive"],
  ["wildcard-add", "undefined", "addTrait passes over a pair whose target is no entity"],
  ["first-set", "never", "README, events: onChange is for entity.set() and entity.changed()"],
  ["query-writes", "observed", "README: updateEach detects changes to traits that have an onChange"],
  ["reaction-time", "at-once", "README, events: onRemove comes 'before any data has been removed'"],
  ["gains", "added-only", "addTrait stores the first value with triggerChanged off"],
  ["undone-changes", "unspecified", "checkQueryTracking: an add cancels a remove, and the reverse"],
  ["bookkeeping", "on-entities", "README, Ordered relations: 'a trait added to the parent'"],
  ["slot-reuses", "255", "pack-entity.ts: GENERATION_BITS is 8"],
  ["worlds", "16", "pack-entity.ts: WORLD_ID_BITS is 4"],
  ["entities", `${LAST_SLOT - 1}`, "pack-entity.ts: ENTITY_ID_BITS is 20"],
].map(([topic, value, source]) => ({ topic, value, source }));

serve(
  {
    name: "koota",
    version: versionOf("koota", import.meta.url),
    many_cases: true,
    types: [INTEGERS, TAGS, WIDE_INTEGERS, RELATIONS].flat(),
    features: [
      ...["add", "none-of", "any-of", "bare-queries", "cached-queries", "count", "reset"],
      ...["empty-queries", "add-several", "remove-several"],
      ...["pairs", "any-target", "wildcard-remove", "list-pairs"],
      ...["observers", "set-events", "reactions", "write-matching"],
      ...["trackers", "track-added", "track-removed", "tracker-terms"],
      ...["children", "place", "track-children"],
    ],
    declarations,
  },
  (request) => new World(request),
  games,
);
