// The steps of games, on miniplex. An entity is a plain object, and refers to others directly.
import { World } from "miniplex";
import { compile, depthName, targetName, typeName } from "./compile.mjs";
import { Games } from "./ecsuite-games.mjs";

/** @import { Births, Changes, Entities, Game } from "./ecsuite-games.mjs" */
/** @typedef {Record<string, any>} Entity */

/** @type {WeakMap<Game, ReturnType<typeof compile>>} Code outlives worlds. */
const programs = new WeakMap();

class Steps {
  /** @type {World<Entity>} */
  world = new World();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** @type {Entity[]} */
    this.handles = game.handles;
    this.code = programs.get(game) ?? compile(game);
    programs.set(game, this.code);

    this.types = game.types.map((_, type) => typeName(type));
    this.targets = Array.from({ length: game.relations }, (_, relation) => targetName(relation));
    this.moving = this.world.with("position", "velocity").connect();
    // A tag for each depth lets queries find the children, parents first.
    this.levels = Array.from({ length: game.depth }, (_, at) => this.world.with(depthName(at + 1)).connect());
    this.systems = game.systems.map((system) => {
      const required = ["position", ...[system.reads, ...system.with].map(typeName)];
      return this.world.query({ with: required, without: system.without.map(typeName), predicates: [] }).connect();
    });
  }

  /** @param {Entity} child */
  joinParent(child) {
    if (child.parent.children) child.parent.children.add(child);
    else this.world.addComponent(child.parent, "children", new Set([child]));
  }

  /** @param {Entity} entity */
  removeWithDescendants(entity) {
    if (entity.children) for (const child of entity.children) this.removeWithDescendants(child);
    this.world.remove(entity);
  }

  /**
   * @param {number} shape
   * @param {Births} births
   */
  spawn(shape, births) {
    const { world, handles } = this;
    const makeEntity = this.code.makeEntity[shape];
    const areChildren = this.game.shapes[shape].depth > 0;
    for (let i = 0; i < births.count; i++) {
      const entity = world.add(makeEntity(births, i, handles));
      if (areChildren) this.joinParent(entity);
      handles[births.entity(i)] = entity;
    }
  }

  /**
   * @param {boolean} parents
   * @param {Entities} entities
   */
  destroy(parents, entities) {
    const mayBeChildren = this.game.depth > 0;
    for (let i = 0; i < entities.count; i++) {
      const entity = this.handles[entities.entity(i)];
      if (mayBeChildren) entity.parent?.children.delete(entity);
      if (parents) this.removeWithDescendants(entity);
      else this.world.remove(entity);
    }
  }

  /**
   * @param {number} type
   * @param {Changes} values
   */
  add(type, values) {
    const { world, handles } = this;
    const name = this.types[type];
    const makeComponent = this.code.makeComponent[type];
    for (let i = 0; i < values.count; i++) {
      world.addComponent(handles[values.entity(i)], name, makeComponent(values.to(i)));
    }
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  remove(type, entities) {
    const { world, handles } = this;
    const name = this.types[type];
    for (let i = 0; i < entities.count; i++) world.removeComponent(handles[entities.entity(i)], name);
  }

  move() {
    for (const { position, velocity } of this.moving) {
      position.x += velocity.x;
      position.y += velocity.y;
      position.z += velocity.z;
    }
    return this.moving.size;
  }

  /** @param {number} system */
  runSystem(system) {
    const matches = this.systems[system];
    this.code.runSystem[system](matches);
    return matches.size;
  }

  /** @param {Entities} entities */
  lookUp(entities) {
    const { world, handles } = this;
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const entity = handles[entities.entity(i)];
      const { position } = entity;
      if (world.has(entity)) tally += position.x + position.y + position.z;
    }
    return tally;
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  read(type, entities) {
    return this.code.read[type](this.world, this.handles, entities);
  }

  /** @param {Changes} parents */
  reparent(parents) {
    for (let i = 0; i < parents.count; i++) {
      const child = this.handles[parents.entity(i)];
      child.parent.children.delete(child);
      child.parent = this.handles[parents.to(i)];
      this.joinParent(child);
    }
  }

  propagate() {
    let tally = 0;
    for (const level of this.levels) {
      for (const { position, velocity, parent } of level) position.z = parent.position.z + velocity.z;
      tally += level.size;
    }
    return tally;
  }

  /**
   * @param {number} relation
   * @param {Changes} targets
   */
  retarget(relation, targets) {
    const { world, handles } = this;
    const name = this.targets[relation];
    for (let i = 0; i < targets.count; i++) {
      const entity = handles[targets.entity(i)];
      const target = handles[targets.to(i)];
      if (entity[name]) entity[name] = target;
      else world.addComponent(entity, name, target);
    }
  }

  /**
   * @param {number} relation
   * @param {Entities} entities
   */
  follow(relation, entities) {
    const name = this.targets[relation];
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const { position } = this.handles[entities.entity(i)][name];
      tally += position.x + position.y + position.z;
    }
    return tally;
  }
}

export const games = new Games((game) => new Steps(game), {
  relations_note: "keeps parents and targets in components",
});
