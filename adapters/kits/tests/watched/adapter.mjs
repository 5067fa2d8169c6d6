// A toy that has just what kit.ecs asks of the JavaScript kit.
import { INTEGERS, Status, ledger, serve } from "./ecsuite-pipe.mjs";

/** @import { Handle, Id, Notify, Request } from "./ecsuite-pipe.mjs" */

class World {
  /** @type {Map<string, number>[]} */
  entities = [new Map()];
  /** @type {Record<Handle, Handle[]>} */
  families = {};
  /** @type {Map<Notify, string>} */
  observers = new Map();
  /** @type {{id: string, changed: Set<Handle>}[]} */
  trackers = [];

  /**
   * @param {string} topic
   * @param {Parameters<Notify>} event
   */
  emit(topic, ...event) {
    for (const [notify, wanted] of this.observers) if (wanted === topic) notify(...event);
  }

  worldFree() {
    for (const held of this.entities) ledger.dropped(held.get("Own") ?? 0);
  }

  /** @param {Request} request */
  spawn({ values }) {
    const entity = String(this.entities.push(new Map()) - 1);
    for (const value of values) {
      this.set({ entity, ...value });
      this.emit(`add ${value.id}`, entity);
    }
    return entity;
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    this.entities[entity].set(id, value);
    if (id === "Own") ledger.made(value);
    for (const tracker of this.trackers) if (tracker.id === id) tracker.changed.add(entity);
  }

  /** @param {Request} request */
  get({ entity, id }) {
    if (!this.entities[entity].has(id)) throw new Status("absent");
    return this.entities[entity].get(id);
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    const value = this.get({ entity, id });
    this.entities[entity].delete(id);
    this.emit(`remove ${id}`, entity, value);
    if (id === "Own") ledger.dropped(value);
  }

  /**
   * @param {Request} request
   * @param {Notify} notify
   */
  observe({ kind, id }, notify) {
    if (kind === "set") throw new Status("unsupported");
    this.observers.set(notify, `${kind} ${id.relation ?? id}`);
    return () => this.observers.delete(notify);
  }

  /** @param {Request} request */
  track({ id }) {
    this.trackers.push({ id, changed: new Set() });
    return this.trackers.at(-1);
  }

  /** @param {Request} request */
  poll({ object }) {
    return [...object.changed];
  }

  /** @param {Request} request */
  children({ id }) {
    return (this.families[id.target] ??= []);
  }

  /** @param {Request} request */
  place({ entity, id, index }) {
    this.children({ id }).splice(index, 0, entity);
    this.emit("add ChildOf", entity, undefined, id);
  }
}

serve(
  {
    name: "watched",
    version: "1",
    many_cases: true,
    types: [...INTEGERS, "ChildOf", "Own"],
    features: [
      ...["pairs", "any-target", "observers", "set-events", "reactions", "trackers"],
      ...["children", "place", "owned-values"],
    ],
  },
  () => new World(),
);
