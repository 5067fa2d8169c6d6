// A game on miniplex names its components in its source, as in `entity.health`, and engines are far
// slower where a name is a variable. So the code that names a game's types is written out here.

/** @import { Births, Entities, Game } from "./ecsuite-games.mjs" */

export const typeName = (/** @type {number} */ type) => `type${type}`;
export const depthName = (/** @type {number} */ depth) => `depth${depth}`;
export const targetName = (/** @type {number} */ relation) => `target${relation}`;

/**
 * @param {string[]} parameters
 * @param {string} body
 * @returns {any}
 */
const compiled = (parameters, body) => new Function(...parameters, `"use strict"; ${body}`);

/** @param {Game} game */
export function compile(game) {
  const isTag = (/** @type {number} */ type) => game.types[type].size === 0;
  const firstWord = (/** @type {number} */ type) => (isTag(type) ? "1" : `entity.${typeName(type)}.word0`);

  /** @param {number} type */
  function literal(type) {
    const length = game.types[type].size / 4;
    const words = Array.from({ length }, (_, word) => `word${word}: ${word === 0 ? "value" : 0}`);
    return isTag(type) ? "true" : `{ ${words.join(", ")} }`;
  }

  return {
    /** @type {((value: number) => unknown)[]} By type. */
    makeComponent: game.types.map((_, type) => compiled(["value"], `return ${literal(type)};`)),

    /** @type {((births: Births, i: number, handles: unknown[]) => any)[]} By shape. */
    makeEntity: game.shapes.map(({ types, depth }) =>
      compiled(
        ["births", "i", "handles"],
        `const value = births.value(i);
        return {
          position: { x: births.position(i, 0), y: births.position(i, 1), z: births.position(i, 2) },
          velocity: { x: births.velocity(i, 0), y: births.velocity(i, 1), z: births.velocity(i, 2) },
          ${types.map((type) => `${typeName(type)}: ${literal(type)},`).join(" ")}
          ${depth > 0 ? `parent: handles[births.parent(i)], ${depthName(depth)}: true,` : ""}
        };`,
      ),
    ),

    /** @type {((matches: Iterable<unknown>) => void)[]} By system. */
    runSystem: game.systems.map(({ reads }) =>
      compiled(["matches"], `for (const entity of matches) entity.position.y += ${firstWord(reads)};`),
    ),

    /** @type {((world: unknown, handles: unknown[], entities: Entities) => number)[]} By type. */
    read: game.types.map((_, type) =>
      compiled(
        ["world", "handles", "entities"],
        `let tally = 0;
        for (let i = 0; i < entities.count; i++) {
          const entity = handles[entities.entity(i)];
          if (world.has(entity) && entity.${typeName(type)}) tally += ${firstWord(type)};
        }
        return tally;`,
      ),
    ),
  };
}
