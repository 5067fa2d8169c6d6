// The steps that games are made of. The suite's <ecsuite/game.h> says what each must do.
import { Games } from "./ecsuite-games.mjs";
import * as toy from "./toy.mjs";

/** @import { Births, Changes, Entities, Game } from "./ecsuite-games.mjs" */

const sum = (/** @type {{x: number, y: number, z: number}} */ { x, y, z }) => x + y + z;

class Steps {
  world = new toy.World();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.handles = game.handles;
    this.types = game.types.map((_, type) => `type${type}`);
    // A tag for each depth lets a query find the children, parents first.
    this.depths = Array.from({ length: game.depth }, (_, depth) => `depth${depth + 1}`);
    this.systems = game.systems.map((system) => ({
      reads: this.types[system.reads],
      allOf: ["position", ...[system.reads, ...system.with].map((type) => this.types[type])],
      noneOf: system.without.map((type) => this.types[type]),
    }));
  }

  /** @param {number} handle */
  components(handle) {
    const components = this.world.entities.get(handle);
    if (!components) throw new Error(`entity ${handle} is dead`);
    return components;
  }

  /**
   * A tag has no words.
   * @param {number} type
   * @param {number} value
   */
  words(type, value) {
    const words = new Array(this.game.types[type].size / 4).fill(0);
    return words.fill(value, 0, 1);
  }

  /**
   * @param {number} shape
   * @param {Births} births
   */
  spawn(shape, births) {
    const { types, depth } = this.game.shapes[shape];
    for (let i = 0; i < births.count; i++) {
      /** @type {[string, unknown][]} */
      const components = [
        ["position", { x: births.position(i, 0), y: births.position(i, 1), z: births.position(i, 2) }],
        ["velocity", { x: births.velocity(i, 0), y: births.velocity(i, 1), z: births.velocity(i, 2) }],
      ];
      for (const type of types) components.push([this.types[type], this.words(type, births.value(i))]);
      if (depth > 0) {
        components.push(["parent", this.handles[births.parent(i)]], [this.depths[depth - 1], []]);
      }
      this.handles[births.entity(i)] = this.world.spawn(components);
    }
  }

  /**
   * @param {boolean} parents
   * @param {Entities} entities
   */
  destroy(parents, entities) {
    const living = this.world.entities;
    for (let i = 0; i < entities.count; i++) living.delete(this.handles[entities.entity(i)]);
    if (!parents) return;
    for (const { entity, components } of this.children()) {
      if (!living.has(components.get("parent"))) living.delete(entity);
    }
  }

  *children() {
    for (const depth of this.depths) yield* this.world.query([depth], []);
  }

  /**
   * @param {number} type
   * @param {Changes} values
   */
  add(type, values) {
    for (let i = 0; i < values.count; i++) {
      const components = this.components(this.handles[values.entity(i)]);
      components.set(this.types[type], this.words(type, values.to(i)));
    }
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  remove(type, entities) {
    for (let i = 0; i < entities.count; i++) {
      this.components(this.handles[entities.entity(i)]).delete(this.types[type]);
    }
  }

  move() {
    let tally = 0;
    for (const { components } of this.world.query(["position", "velocity"], [])) {
      const position = components.get("position");
      const velocity = components.get("velocity");
      position.x += velocity.x;
      position.y += velocity.y;
      position.z += velocity.z;
      tally++;
    }
    return tally;
  }

  /** @param {number} system */
  runSystem(system) {
    const { reads, allOf, noneOf } = this.systems[system];
    let tally = 0;
    for (const { components } of this.world.query(allOf, noneOf)) {
      components.get("position").y += components.get(reads)[0] ?? 1;
      tally++;
    }
    return tally;
  }

  /** @param {Entities} entities */
  lookUp(entities) {
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      tally += sum(this.components(this.handles[entities.entity(i)]).get("position"));
    }
    return tally;
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  read(type, entities) {
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const words = this.components(this.handles[entities.entity(i)]).get(this.types[type]);
      if (words) tally += words[0] ?? 1;
    }
    return tally;
  }

  /**
   * @param {string} name
   * @param {Changes} links
   */
  link(name, links) {
    for (let i = 0; i < links.count; i++) {
      this.components(this.handles[links.entity(i)]).set(name, this.handles[links.to(i)]);
    }
  }

  /** @param {Changes} parents */
  reparent(parents) {
    this.link("parent", parents);
  }

  propagate() {
    let tally = 0;
    for (const { components } of this.children()) {
      const above = this.components(components.get("parent")).get("position");
      components.get("position").z = above.z + components.get("velocity").z;
      tally++;
    }
    return tally;
  }

  /**
   * @param {number} relation
   * @param {Changes} targets
   */
  retarget(relation, targets) {
    this.link(`target${relation}`, targets);
  }

  /**
   * @param {number} relation
   * @param {Entities} entities
   */
  follow(relation, entities) {
    const name = `target${relation}`;
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const target = this.components(this.handles[entities.entity(i)]).get(name);
      tally += sum(this.components(target).get("position"));
    }
    return tally;
  }
}

export const games = new Games((game) => new Steps(game), {
  relations_note: "keeps parents and targets in components",
});
