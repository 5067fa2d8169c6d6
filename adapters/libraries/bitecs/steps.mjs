// The steps of games, on bitECS. A component is a structure of arrays, which grow as they are written.
//
// Targets are relations, and parents are components. Each entity that dies with a relation leaves a
// query behind, which every later removeEntity visits (repro/time-a-cascade.mjs). Where children
// come and go, a frame soon takes seconds.
import {
  Not,
  addComponent,
  addEntity,
  commitRemovals,
  createRelation,
  createWorld,
  deleteWorld,
  getRelationTargets,
  hasComponent,
  query,
  registerComponents,
  removeComponent,
  removeEntity,
} from "bitecs";
import { Games } from "./ecsuite-games.mjs";

/** @import { Births, Changes, Entities, Game } from "./ecsuite-games.mjs" */
/** @typedef {{words: number[][]}} Component It has an array for each word, and a tag has none. */

/** @returns {{x: number[], y: number[], z: number[]}} */
const vectors = () => ({ x: [], y: [], z: [] });

/**
 * @param {Component} component
 * @param {number} eid
 * @param {number} value
 */
function write({ words }, eid, value) {
  for (let word = 0; word < words.length; word++) words[word][eid] = word === 0 ? value : 0;
}

class Steps {
  world = createWorld();
  Position = vectors();
  Velocity = vectors();
  Parent = { eid: /** @type {number[]} */ ([]) };
  /** @type {Set<number>[]} */
  Children = [];

  /** @param {Game} game */
  constructor(game) {
    const { world, Position, Velocity, Parent, Children } = this;
    /** @type {number[]} */
    this.handles = game.handles;
    /** @type {Component[]} */
    this.types = game.types.map(({ size }) => ({ words: Array.from({ length: size / 4 }, () => []) }));
    // A tag for each depth lets queries find the children, parents first.
    this.depths = Array.from({ length: game.depth }, () => ({}));
    this.relations = Array.from({ length: game.relations }, () => createRelation({ exclusive: true }));
    registerComponents(world, [Position, Velocity, Parent, Children, ...this.types, ...this.depths]);

    const componentsOf = (/** @type {number[]} */ types) => types.map((type) => this.types[type]);
    this.shapes = game.shapes.map(({ types, depth }) => ({ components: componentsOf(types), depth }));
    this.moving = [Position, Velocity];
    this.levels = this.depths.map((depth) => [Position, Velocity, depth]);
    this.systems = game.systems.map((system) => ({
      reads: this.types[system.reads],
      terms: [
        Position,
        ...componentsOf([system.reads, ...system.with]),
        ...(system.without.length > 0 ? [Not(...componentsOf(system.without))] : []),
      ],
    }));
    for (const terms of [this.moving, ...this.levels]) query(world, terms);
    for (const { terms } of this.systems) query(world, terms);
  }

  // The next query would do this, but a frame of ageing has none, and the cost belongs to removal.
  endFrame() {
    commitRemovals(this.world);
  }

  close() {
    deleteWorld(this.world);
  }

  /**
   * @param {number} child
   * @param {number} parent
   */
  join(child, parent) {
    this.Parent.eid[child] = parent;
    if (addComponent(this.world, parent, this.Children)) this.Children[parent] = new Set();
    this.Children[parent].add(child);
  }

  /** @param {number} child */
  leaveParent(child) {
    this.Children[this.Parent.eid[child]].delete(child);
  }

  /** @param {number} eid */
  removeWithDescendants(eid) {
    if (hasComponent(this.world, eid, this.Children)) {
      for (const child of this.Children[eid]) this.removeWithDescendants(child);
    }
    removeEntity(this.world, eid);
  }

  /**
   * @param {number} shape
   * @param {Births} births
   */
  spawn(shape, births) {
    const { world, handles, Position, Velocity } = this;
    const { components, depth } = this.shapes[shape];
    for (let i = 0; i < births.count; i++) {
      const eid = addEntity(world);
      addComponent(world, eid, Position);
      Position.x[eid] = births.position(i, 0);
      Position.y[eid] = births.position(i, 1);
      Position.z[eid] = births.position(i, 2);
      addComponent(world, eid, Velocity);
      Velocity.x[eid] = births.velocity(i, 0);
      Velocity.y[eid] = births.velocity(i, 1);
      Velocity.z[eid] = births.velocity(i, 2);
      for (const component of components) {
        addComponent(world, eid, component);
        write(component, eid, births.value(i));
      }
      if (depth > 0) {
        addComponent(world, eid, this.depths[depth - 1]);
        addComponent(world, eid, this.Parent);
        this.join(eid, handles[births.parent(i)]);
      }
      handles[births.entity(i)] = eid;
    }
  }

  /**
   * @param {boolean} parents
   * @param {Entities} entities
   */
  destroy(parents, entities) {
    const { world, handles } = this;
    const mayBeChildren = this.depths.length > 0;
    for (let i = 0; i < entities.count; i++) {
      const eid = handles[entities.entity(i)];
      if (mayBeChildren && hasComponent(world, eid, this.Parent)) this.leaveParent(eid);
      if (parents) this.removeWithDescendants(eid);
      else removeEntity(world, eid);
    }
  }

  /**
   * @param {number} type
   * @param {Changes} values
   */
  add(type, values) {
    const { world, handles } = this;
    const component = this.types[type];
    for (let i = 0; i < values.count; i++) {
      const eid = handles[values.entity(i)];
      addComponent(world, eid, component);
      write(component, eid, values.to(i));
    }
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  remove(type, entities) {
    const { world, handles } = this;
    const component = this.types[type];
    for (let i = 0; i < entities.count; i++) {
      removeComponent(world, handles[entities.entity(i)], component);
    }
  }

  move() {
    const { x, y, z } = this.Position;
    const { x: dx, y: dy, z: dz } = this.Velocity;
    const matches = query(this.world, this.moving);
    for (let i = 0; i < matches.length; i++) {
      const eid = matches[i];
      x[eid] += dx[eid];
      y[eid] += dy[eid];
      z[eid] += dz[eid];
    }
    return matches.length;
  }

  /** @param {number} system */
  runSystem(system) {
    const { y } = this.Position;
    const { reads, terms } = this.systems[system];
    const matches = query(this.world, terms);
    if (reads.words.length === 0) {
      for (let i = 0; i < matches.length; i++) y[matches[i]] += 1;
    } else {
      const first = reads.words[0];
      for (let i = 0; i < matches.length; i++) y[matches[i]] += first[matches[i]];
    }
    return matches.length;
  }

  /** @param {Entities} entities */
  lookUp(entities) {
    const { world, handles, Position } = this;
    const { x, y, z } = Position;
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const eid = handles[entities.entity(i)];
      if (hasComponent(world, eid, Position)) tally += x[eid] + y[eid] + z[eid];
    }
    return tally;
  }

  /**
   * @param {number} type
   * @param {Entities} entities
   */
  read(type, entities) {
    const { world, handles } = this;
    const component = this.types[type];
    const first = component.words.at(0);
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const eid = handles[entities.entity(i)];
      if (hasComponent(world, eid, component)) tally += first ? first[eid] : 1;
    }
    return tally;
  }

  /** @param {Changes} parents */
  reparent(parents) {
    for (let i = 0; i < parents.count; i++) {
      const child = this.handles[parents.entity(i)];
      this.leaveParent(child);
      this.join(child, this.handles[parents.to(i)]);
    }
  }

  propagate() {
    const parents = this.Parent.eid;
    const { z } = this.Position;
    const { z: dz } = this.Velocity;
    let tally = 0;
    for (const level of this.levels) {
      const children = query(this.world, level);
      for (let i = 0; i < children.length; i++) {
        const eid = children[i];
        z[eid] = z[parents[eid]] + dz[eid];
      }
      tally += children.length;
    }
    return tally;
  }

  /**
   * @param {number} relation
   * @param {Changes} targets
   */
  retarget(relation, targets) {
    const { world, handles } = this;
    const Targets = this.relations[relation];
    for (let i = 0; i < targets.count; i++) {
      addComponent(world, handles[targets.entity(i)], Targets(handles[targets.to(i)]));
    }
  }

  /**
   * @param {number} relation
   * @param {Entities} entities
   */
  follow(relation, entities) {
    const { world, handles } = this;
    const { x, y, z } = this.Position;
    const Targets = this.relations[relation];
    let tally = 0;
    for (let i = 0; i < entities.count; i++) {
      const target = getRelationTargets(world, handles[entities.entity(i)], Targets)[0];
      tally += x[target] + y[target] + z[target];
    }
    return tally;
  }
}

export const games = new Games((game) => new Steps(game), {
  relations_note: "keeps parents in components, since its relations make removals ever slower",
});
