// The steps of games, on koota. Traits have schemas, and systems loop over their stores.
import { Not, createQuery, createWorld, relation, trait } from "koota";
import { Games, Unsupported } from "./ecsuite-games.mjs";

/** @import { Entity } from "koota" */
/** @import { Births, Changes, Entities, Game } from "./ecsuite-games.mjs" */

/** An id has 20 bits, and the world takes one for itself. */
export const LAST_SLOT = 2 ** 20 - 1;

const Position = trait({ x: 0, y: 0, z: 0 });
const Velocity = trait({ x: 0, y: 0, z: 0 });
const ChildOf = relation({ exclusive: true, autoDestroy: "orphan" });
const HeldByNone = trait();

// Removals wait for the next query, which takes time with the square of their number. A batch
// larger than this would stall for seconds or hours, so a query is run after each slice of it.
const HUGE_BATCH = 20000;
const SLICE = 1024;

/** @param {number} size */
function traitOf(size) {
  const words = Array.from({ length: size / 4 }, (_, word) => [`word${word}`, 0]);
  return size > 0 ? trait(Object.fromEntries(words)) : trait();
}

/** @param {Game} game */
function define(game) {
  /** @type {{Trait: any, isTag: boolean}[]} */
  const types = game.types.map(({ size }) => ({ Trait: traitOf(size), isTag: size === 0 }));
  const traitsOf = (/** @type {number[]} */ numbers) => numbers.map((type) => types[type].Trait);
  // No query puts parents first, so each depth has a tag.
  const depths = Array.from({ length: game.depth }, () => trait());
  return {
    types,
    relations: Array.from({ length: game.relations }, () => relation({ exclusive: true })),
    shapes: game.shapes.map((shape) => ({
      held: shape.types.map((type) => types[type]),
      Depth: shape.depth > 0 ? depths[shape.depth - 1] : undefined,
    })),
    nothing: createQuery(HeldByNone),
    moving: createQuery(Position, Velocity),
    levels: depths.map((Depth) => createQuery(Position, Velocity, Depth)),
    systems: game.systems.map((system) => ({
      reads: types[system.reads],
      query: createQuery(
        Position,
        ...traitsOf([system.reads, ...system.with]),
        ...(system.without.length > 0 ? [Not(...traitsOf(system.without))] : []),
      ),
    })),
  };
}

/** @type {WeakMap<Game, ReturnType<typeof define>>} Traits and queries outlive worlds. */
const definitions = new WeakMap();

class Steps {
  /** @param {Game} game */
  constructor(game) {
    if (game.entities > LAST_SLOT) throw new Unsupported(`it has at most ${LAST_SLOT} entities`);
    this.defined = definitions.get(game) ?? define(game);
    definitions.set(game, this.defined);
    /** @type {Entity[]} */
    this.handles = game.handles;
    this.world = createWorld();

    const { types, moving, levels, systems } = this.defined;
    // A world registers a trait at its first use, and has no call for that alone.
    for (const { Trait } of types) this.world.onAdd(Trait, () => {})();
    this.endFrame();
    this.world.query(moving);
    for (const level of levels) this.world.query(level);
    for (const { query } of systems) this.world.query(query);
  }

  // Any query would do this, but a frame of ageing has none, and the cost belongs to removal.
  endFrame() {
    this.world.query(this.defined.nothing);
  }

  /**
   * @param {Entities | Changes} batch
   * @param {number} i
   */
  endSlice(batch, i) {
    if (batch.count > HUGE_BATCH && i % SLICE === 0) this.endFrame();
  }

  close() {
    this.world.destroy();
  }

  /**
   * @param {number} shape
   * @param {Births} births
   */
  spawn(shape, births) {
    const { world, handles } = this;
    const { held, Depth } = this.defined.shapes[shape];
    const traits = new Array(2 + held.length + (Depth ? 2 : 0));
    for (let i = 0; i < births.count; i++) {
      traits[0] = Position({ x: births.position(i, 0), y: births.position(i, 1), z: births.position(i, 2) });
      traits[1] = Velocity({ x: births.velocity(i, 0), y: births.velocity(i, 1), z: births.velocity(i, 2) });
      let next = 2;
      for (const { Trait, isTag } of held) traits[next++] = isTag ? Trait : Trait({ word0: births.value(i) });
      if (Depth) {
        traits[next] = Depth;
        traits[next + 1] = ChildOf(handles[births.parent(i)]);
      }
      handles[births.entity(i)] = world.spawn(...traits);
    }
  }

  /**
   * @param {boolean} _parents
   * @param {Entities} entities
   */
  destroy(_parents, entities) {
    for (let i = 0; i < entities.count; i++) {
      this.handles[entities.entity(i)].destroy();
      this.endSlice(entities, i);
    }
  }

  /**
   * @param {number} type
   * @param {Changes} values
   */
  add(type, values) {
    const { Trait, isTag } = this.defined.types[type];
    for (let i = 0; i < values.count; i++) {
      this.handles[values.entity(i)].add(isTag ? Trait : Trait({ word0: values.to(i) }));
      this.endSlice(values, i);
    }
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  remove(type, entities) {
    const { Trait } = this.defined.types[type];
    for (let i = 0; i < entities.count; i++) {
      this.handles[entities.entity(i)].remove(Trait);
      this.endSlice(entities, i);
    }
  }

  move() {
    return this.world.query(this.defined.moving).useStores(moveEach).length;
  }

  /** @param {number} system */
  runSystem(system) {
    const { reads, query } = this.defined.systems[system];
    /** @type {any} */
    const matches = this.world.query(query);
    // Without select, two queries for the same traits would share one order of stores (known.txt).
    return matches.select(Position, reads.Trait).useStores(reads.isTag ? addOne : addFirstWord).length;
  }

  /** @param {Entities} entities */
  lookUp(entities) {
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const position = this.handles[entities.entity(i)].get(Position);
      if (position) tally += position.x + position.y + position.z;
    }
    return tally;
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  read(type, entities) {
    const { Trait, isTag } = this.defined.types[type];
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      /** @type {any} */
      const entity = this.handles[entities.entity(i)];
      tally += isTag ? Number(entity.has(Trait)) : (entity.get(Trait)?.word0 ?? 0);
    }
    return tally;
  }

  /** @param {Changes} parents */
  reparent(parents) {
    const { handles } = this;
    for (let i = 0; i < parents.count; i++) {
      handles[parents.entity(i)].add(ChildOf(handles[parents.to(i)]));
    }
  }

  propagate() {
    let tally = 0;
    for (const level of this.defined.levels) {
      tally += this.world.query(level).useStores(followParents).length;
    }
    return tally;
  }

  /**
   * @param {number} number
   * @param {Changes} targets
   */
  retarget(number, targets) {
    const { handles } = this;
    const Targets = this.defined.relations[number];
    for (let i = 0; i < targets.count; i++) {
      handles[targets.entity(i)].add(Targets(handles[targets.to(i)]));
    }
  }

  /**
   * @param {number} number
   * @param {Entities} entities
   */
  follow(number, entities) {
    const Targets = this.defined.relations[number];
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const position = this.handles[entities.entity(i)].targetFor(Targets)?.get(Position);
      if (position) tally += position.x + position.y + position.z;
    }
    return tally;
  }
}

/** @typedef {(stores: Record<string, number[]>[], entities: readonly Entity[]) => void} Loop */

/** @type {Loop} */
const moveEach = ([{ x, y, z }, { x: dx, y: dy, z: dz }], entities) => {
  for (let i = 0; i < entities.length; i++) {
    const id = entities[i].id();
    x[id] += dx[id];
    y[id] += dy[id];
    z[id] += dz[id];
  }
};

/** @type {Loop} */
const addOne = ([{ y }], entities) => {
  for (let i = 0; i < entities.length; i++) y[entities[i].id()] += 1;
};

/** @type {Loop} */
const addFirstWord = ([{ y }, { word0 }], entities) => {
  for (let i = 0; i < entities.length; i++) {
    const id = entities[i].id();
    y[id] += word0[id];
  }
};

/** @type {Loop} */
const followParents = ([{ z }, { z: dz }], children) => {
  for (let i = 0; i < children.length; i++) {
    const id = children[i].id();
    const parent = /** @type {Entity} */ (children[i].targetFor(ChildOf));
    z[id] = z[parent.id()] + dz[id];
  }
};

export const games = new Games((game) => new Steps(game));
