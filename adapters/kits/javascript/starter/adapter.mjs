// Translates the suite's requests into the library's calls. The suite's docs/pipe.md lists them.
import { INTEGERS, Status, TAGS, WIDE_INTEGERS, serve } from "./ecsuite-pipe.mjs";
import { games } from "./steps.mjs";
import * as toy from "./toy.mjs";

/** @import { Handle, Request, Term, Value } from "./ecsuite-pipe.mjs" */

/**
 * @param {Term[]} terms
 * @param {(term: Term) => unknown} wanted
 */
const namesOf = (terms, wanted) => terms.filter(wanted).map((term) => String(term.id));

class World {
  world = new toy.World();

  /** @param {Handle} entity */
  components(entity) {
    const components = this.world.entities.get(Number(entity));
    if (!components) throw new Status("dead");
    return components;
  }

  /** @param {Term[]} terms */
  matches(terms) {
    return this.world.query(
      namesOf(terms, (term) => term.match === "all"),
      namesOf(terms, (term) => term.match === "none"),
    );
  }

  // Comes before a type's first use. The toy has nothing to register.
  define() {}

  /** @param {Request} request */
  spawn({ values }) {
    return this.world.spawn(values.map((/** @type {Value} */ { id, value }) => [id, value]));
  }

  /** @param {Request} request */
  destroy({ entity }) {
    this.world.entities.delete(Number(entity));
  }

  /** @param {Request} request */
  alive({ entity }) {
    return this.world.entities.has(Number(entity));
  }

  /** @param {Request} request */
  add({ entity, id }) {
    if (!this.has({ entity, id })) this.set({ entity, id, value: 0 });
  }

  /** @param {Request} request */
  set({ entity, id, value }) {
    this.components(entity).set(id, value);
  }

  /** @param {Request} request */
  get({ entity, id }) {
    if (!this.has({ entity, id })) throw new Status("absent");
    return this.components(entity).get(id);
  }

  /** @param {Request} request */
  has({ entity, id }) {
    return this.components(entity).has(id);
  }

  /** @param {Request} request */
  remove({ entity, id }) {
    this.components(entity).delete(id);
  }

  /** @param {Request} request */
  query({ terms }) {
    const columns = namesOf(terms, (term) => term.column);
    return Array.from(this.matches(terms), ({ entity, components }) => [
      entity,
      ...columns.map((name) => components.get(name)),
    ]);
  }

  /**
   * @param {Request} request
   * @param {(handle: Handle) => void} visit
   */
  iterate({ terms }, visit) {
    for (const { entity } of this.matches(terms)) visit(String(entity));
  }
}

serve(
  {
    name: "toy",
    version: "0.1.0",
    many_cases: true,
    types: [...INTEGERS, ...TAGS, ...WIDE_INTEGERS],
    features: ["add", "none-of", "bare-queries"],
    // Where the library departs from the defaults, and where it says so.
    declarations: [{ topic: "iteration-changes", value: "current", source: "toy.mjs, query" }],
  },
  () => new World(),
  games,
);
