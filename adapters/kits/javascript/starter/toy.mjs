// A toy ECS, which stands in for your library: a map of components for each entity.
export class World {
  /** @type {Map<number, Map<string, any>>} */
  entities = new Map();
  last = 0;

  /** @param {[string, unknown][]} components */
  spawn(components) {
    this.entities.set(++this.last, new Map(components));
    return this.last;
  }

  /**
   * The entity last yielded may be changed or destroyed.
   * @param {string[]} allOf
   * @param {string[]} noneOf
   */
  *query(allOf, noneOf) {
    for (const [entity, components] of this.entities) {
      const holds = (/** @type {string} */ name) => components.has(name);
      if (allOf.every(holds) && !noneOf.some(holds)) yield { entity, components };
    }
  }
}
