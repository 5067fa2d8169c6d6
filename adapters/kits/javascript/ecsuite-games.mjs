// Plays the programs of `ecsuite bench` and `ecsuite growth` on an adapter's steps. The suite's
// docs/game-steps.md has the protocol, and <ecsuite/game.h> says what each step must do.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/**
 * @typedef {{size: number, toggled: boolean, churns: boolean, switched: boolean}} Type
 * @typedef {{types: number[], depth: number}} Shape
 * @typedef {{reads: number, with: number[], without: number[]}} System
 *
 * @typedef {object} Game
 * @property {number} entities Entities go by numbers below this.
 * @property {number} depth
 * @property {number} relations
 * @property {number} capacity
 * @property {Type[]} types
 * @property {Shape[]} shapes
 * @property {System[]} systems
 * @property {any[]} handles Room for the library's handle of each number. It does not count as memory.
 *
 * @typedef {object} Steps One world. A method that returns a number returns a tally.
 * @property {(shape: number, births: Births) => void} spawn
 * @property {(parents: boolean, entities: Entities) => void} destroy
 * @property {(type: number, values: Changes) => void} add
 * @property {(type: number, entities: Entities) => void} remove
 * @property {() => number} move
 * @property {(system: number) => number} runSystem
 * @property {(entities: Entities) => number} lookUp
 * @property {(type: number, entities: Entities) => number} read
 * @property {(parents: Changes) => void} [reparent]
 * @property {() => number} [propagate]
 * @property {(relation: number, targets: Changes) => void} [retarget]
 * @property {(relation: number, entities: Entities) => number} [follow]
 * @property {() => void} [endFrame]
 * @property {(capacity: number) => void} [reserve]
 * @property {() => void} [close] Frees the world, off the clock.
 *
 * @typedef {{relations_note?: string, reserve_code?: string, reserves_once?: boolean}} Notes
 */

/** Why the library cannot play a game: throw new Unsupported("it has at most 64 types"). */
export class Unsupported extends Error {}

const [CLOCK, SPAWN, DESTROY, ADD, REMOVE, MOVE, RUN_SYSTEM, LOOK_UP] = [0, 1, 2, 3, 4, 5, 6, 7];
const [READ, REPARENT, PROPAGATE, RETARGET, FOLLOW, END_FRAME, RESERVE] = [8, 9, 10, 11, 12, 13, 14];
const HEAD_WORDS = 3;
const CHANGE_WORDS = 2;
const BIRTH_WORDS = 9;

/** @param {number} step */
function itemWords(step) {
  if (step === SPAWN) return BIRTH_WORDS;
  return step === ADD || step === REPARENT || step === RETARGET ? CHANGE_WORDS : 1;
}

// A batch is a window on the program, which moves on after each step.
class Batch {
  start = 0;
  count = 0;

  /** @param {Int32Array} words */
  constructor(words) {
    this.words = words;
  }

  /** @param {number} head Where the step begins. */
  of(head) {
    this.start = head + HEAD_WORDS;
    this.count = this.words[head + 2];
    return this;
  }
}

export class Entities extends Batch {
  /** @param {number} i */
  entity(i) {
    return this.words[this.start + i];
  }
}

export class Changes extends Batch {
  /** @param {number} i */
  entity(i) {
    return this.words[this.start + i * CHANGE_WORDS];
  }

  /** @param {number} i The result is a value, a parent or a target. */
  to(i) {
    return this.words[this.start + i * CHANGE_WORDS + 1];
  }
}

export class Births extends Batch {
  /** @param {Int32Array} words */
  constructor(words) {
    super(words);
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  }

  /** @param {number} i */
  entity(i) {
    return this.words[this.start + i * BIRTH_WORDS];
  }

  /** @param {number} i */
  parent(i) {
    return this.words[this.start + i * BIRTH_WORDS + 1];
  }

  /** @param {number} i */
  value(i) {
    return this.words[this.start + i * BIRTH_WORDS + 2];
  }

  /**
   * @param {number} i
   * @param {0 | 1 | 2} axis
   */
  position(i, axis) {
    return this.floats[this.start + i * BIRTH_WORDS + 3 + axis];
  }

  /**
   * @param {number} i
   * @param {0 | 1 | 2} axis
   */
  velocity(i, axis) {
    return this.floats[this.start + i * BIRTH_WORDS + 6 + axis];
  }
}

class Program {
  /** @param {string} path */
  constructor(path) {
    const bytes = readFileSync(path);
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    this.words = words;
    this.entities = new Entities(words);
    this.changes = new Changes(words);
    this.births = new Births(words);
    let readings = 0;
    for (let head = 0; head < words.length; head = this.after(head)) {
      if (words[head] === CLOCK) readings++;
    }
    this.clock = new Float64Array(readings).fill(0);
    this.digests = new Uint32Array(readings).fill(0);
  }

  /** @param {number} head */
  after(head) {
    return head + HEAD_WORDS + this.words[head + 2] * itemWords(this.words[head]);
  }

  /**
   * @param {Steps} steps
   * @param {bigint} began
   */
  run(steps, began) {
    const { words, clock, digests } = this;
    let digest = 0;
    let readings = 0;
    for (let head = 0; head < words.length; head = this.after(head)) {
      if (words[head] === CLOCK) {
        clock[readings] = Number(process.hrtime.bigint() - began);
        digests[readings++] = digest;
      } else {
        const tally = this.take(steps, head);
        if (tally !== undefined) digest = (Math.imul(digest, 31) + tally) | 0;
      }
    }
  }

  /**
   * @param {Steps} steps
   * @param {number} head
   * @returns {number | undefined} The tally, if the step has one.
   */
  take(steps, head) {
    const argument = this.words[head + 1];
    switch (this.words[head]) {
      case SPAWN:
        return void steps.spawn(argument, this.births.of(head));
      case DESTROY:
        return void steps.destroy(argument === 1, this.entities.of(head));
      case ADD:
        return void steps.add(argument, this.changes.of(head));
      case REMOVE:
        return void steps.remove(argument, this.entities.of(head));
      case MOVE:
        return steps.move();
      case RUN_SYSTEM:
        return steps.runSystem(argument);
      case LOOK_UP:
        return steps.lookUp(this.entities.of(head));
      case READ:
        return steps.read(argument, this.entities.of(head));
      case REPARENT:
        return void steps.reparent?.(this.changes.of(head));
      case PROPAGATE:
        return steps.propagate?.();
      case RETARGET:
        return void steps.retarget?.(argument, this.changes.of(head));
      case FOLLOW:
        return steps.follow?.(argument, this.entities.of(head));
      case END_FRAME:
        return void steps.endFrame?.();
      case RESERVE:
        return void (argument > 0 && steps.reserve?.(argument));
      default:
        throw new Unsupported(`its kit is too old for step ${this.words[head]}`);
    }
  }
}

// A collection throws away the compiled code that knew the dead world, and a short play would be
// over before that is compiled again. So less garbage than this is left where it is.
const MUCH_GARBAGE_BYTES = 128 << 20;

/** Collects now, however Node.js was started. The result collects again if there is much garbage. */
function garbageCollector() {
  // These modules would slow the start of every check.
  const require = createRequire(import.meta.url);
  require("node:v8").setFlagsFromString("--expose-gc");
  const collect = require("node:vm").runInNewContext("gc");
  collect();
  const clean = process.memoryUsage().heapUsed;
  return () => {
    if (process.memoryUsage().heapUsed - clean > MUCH_GARBAGE_BYTES) collect();
  };
}

/** The third argument of `serve`. */
export class Games {
  /** @type {{game: Game, program: Program, collect: () => void} | undefined} */
  loaded;

  /**
   * @param {(game: Game) => Steps} open Makes a world, registers the types and prepares the queries.
   * @param {Notes} [notes]
   */
  constructor(open, notes) {
    this.open = open;
    this.offer = { runtime: "JavaScript", language: "javascript", ...notes };
  }

  /** @param {Record<string, any>} request */
  answer({ op, program, game }) {
    try {
      if (op === "game-load") return { status: "ok", result: this.load(program, game) };
      return op === "game-play" ? { status: "ok", result: this.play() } : { status: "unsupported" };
    } catch (thrown) {
      if (thrown instanceof Unsupported) return { status: "unsupported", reason: thrown.message };
      throw thrown;
    }
  }

  /**
   * @param {string} path
   * @param {Game} game
   */
  load(path, game) {
    game.handles = new Array(game.entities).fill(0);
    this.loaded = { game, program: new Program(path), collect: garbageCollector() };
  }

  play() {
    if (!this.loaded) throw new Error("game-play came before game-load");
    const { game, program, collect } = this.loaded;
    game.handles.fill(0);
    collect();
    const began = process.hrtime.bigint();
    const steps = this.open(game);
    try {
      if (game.depth > 0 && !(steps.reparent && steps.propagate)) {
        throw new Unsupported("its adapter has no steps for children");
      }
      if (game.relations > 0 && !(steps.retarget && steps.follow)) {
        throw new Unsupported("its adapter has no steps for relations");
      }
      program.run(steps, began);
    } finally {
      steps.close?.();
    }
    return { clock: Array.from(program.clock), digests: Array.from(program.digests) };
  }
}
