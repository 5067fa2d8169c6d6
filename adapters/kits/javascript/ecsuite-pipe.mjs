// The server's side of ecsuite's pipe protocol, for Node.js. It has no dependencies.
//
// A world is an object with a method for each operation: `list-ids` calls listIds(request). The
// method returns the result, or throws a Status. Any other exception is a crash. A handle past
// 2^53 must be returned as a string.
//
// observe(request, notify) subscribes to the library, and returns a function that ends the
// subscription. The kit answers `events`, `unobserve` and `ledger` by itself.
import { readFileSync, readSync, writeSync } from "node:fs";

/** @import { Games } from "./ecsuite-games.mjs" */

/**
 * @typedef {string} Handle A 64-bit number in decimal.
 * @typedef {{relation: string, target: Handle | "*"}} Pair
 * @typedef {string | Pair} Id
 * @typedef {{id: Id, value?: number}} Value
 * @typedef {{id: Id, match: string, group?: number, column?: boolean}} Term
 * @typedef {Record<string, any>} Request
 *
 * @callback Notify Logs an event, and runs the observer's reaction.
 * @param {Handle} entity
 * @param {number} [value] For a set or remove event of an id with data.
 * @param {Id} [id] The pair, where a wildcard is observed.
 * @returns {void}
 *
 * @typedef {object} Adapter
 * @property {string} name
 * @property {string} version
 * @property {string} [build]
 * @property {boolean} [many_cases] Whether one process may serve case after case.
 * @property {string[]} types
 * @property {string[]} [features]
 * @property {{topic: string, value: string | number, source: string}[]} [declarations]
 */

/** An answer other than `ok`: throw new Status("absent"). */
export class Status {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }
}

export const INTEGERS = [..."ABCDEFGH"];
export const TAGS = [..."TUV"];
export const WIDE_INTEGERS = Array.from({ length: 300 }, (_, number) => `C${number}`);

/**
 * The version of a package that is installed or linked beside a module.
 * @param {string} name
 * @param {string} moduleUrl
 * @returns {string}
 */
export function versionOf(name, moduleUrl) {
  const manifest = new URL(`node_modules/${name}/package.json`, moduleUrl);
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}

/** @type {number[]} */
const ledgerEntries = [];

/** Is told of each value of an owning type that is made or copied, and of each that is dropped. */
export const ledger = {
  /** @param {number} value */
  made(value) {
    if (value > 0) ledgerEntries.push(value);
  },
  /** @param {number} value */
  dropped(value) {
    if (value > 0) ledgerEntries.push(-value);
  },
};

// generated: objects
const MAKERS = [
  "world-new",
  "query-new",
  "reference-new",
  "begin",
  "open",
  "accessor",
  "worker",
  "observe",
  "track",
];
const FREERS = [
  "world-free",
  "query-free",
  "reference-free",
  "release",
  "unobserve",
  "untrack",
];
// end of generated

/** @param {string} name */
function camelCase(name) {
  return name.includes("-") ? name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()) : name;
}

/**
 * In the request that an iteration or an observer runs, entity 0 stands for the match.
 * @param {Handle} match
 * @param {Request} request
 * @returns {Request}
 */
function aimedAt(match, request) {
  if (request.do) return { ...request, do: aimedAt(match, request.do) };
  return request.entity === "0" ? { ...request, entity: match } : request;
}

class Server {
  /** @type {Map<string, any>} Worlds and what is made in them, by their name on the pipe. */
  objects = new Map();
  made = 0;

  /**
   * @param {Adapter} adapter
   * @param {(request: Request) => object} newWorld
   * @param {Games} [games]
   */
  constructor(adapter, newWorld, games) {
    this.adapter = adapter;
    this.newWorld = newWorld;
    this.games = games;
  }

  /**
   * @param {Request} request
   * @returns {{status: string, result?: unknown}}
   */
  answer(request) {
    if (request.op.startsWith("game-")) return this.games?.answer(request) ?? { status: "unsupported" };
    try {
      const result = this.perform(request);
      if (FREERS.includes(request.op)) this.objects.delete(request.object ?? request.world);
      return { status: "ok", result: MAKERS.includes(request.op) ? this.keep(result) : result };
    } catch (thrown) {
      if (thrown instanceof Status) return { status: thrown.name };
      throw thrown;
    }
  }

  /** @param {Request} request */
  perform(request) {
    if (request.op === "hello") {
      const build = `Node.js ${process.versions.node}`;
      return { protocol: 1, build, games: this.games?.offer, ...this.adapter };
    }
    if (request.op === "world-new") return this.newWorld(request);
    if (request.op === "ledger") return ledgerEntries.splice(0);
    if (request.op === "events") return this.objects.get(request.object).log.splice(0);
    if (request.op === "unobserve") return void this.objects.get(request.object).stop();

    const world = this.objects.get(request.world);
    const method = camelCase(request.op);
    if (!world[method]) {
      if (request.op === "define" || FREERS.includes(request.op)) return undefined;
      throw new Status("unsupported");
    }
    if (request.op === "iterate") return this.iterate(world, request);
    if (request.op === "observe") return this.observe(world, request);
    if (!request.object) return world[method](request);
    return world[method]({ ...request, object: this.objects.get(request.object) });
  }

  /**
   * The world's iterate(request, visit) calls visit(handle) from inside the library's own loop.
   * @param {any} world
   * @param {Request} request
   */
  iterate(world, request) {
    const result = { visited: /** @type {Handle[]} */ ([]), status: "ok" };
    world.iterate(request, (/** @type {Handle} */ handle) => {
      result.visited.push(handle);
      const status = this.runInner(request, handle);
      if (result.status === "ok") result.status = status;
    });
    return result;
  }

  /**
   * @param {any} world
   * @param {Request} request
   */
  observe(world, request) {
    /** @type {unknown[][]} */
    const log = [];
    /** @type {Notify} */
    const notify = (entity, value, id = request.id) => {
      log.push([entity, id, value]);
      if (request.do) this.runInner(request, entity);
    };
    return { log, stop: world.observe(request, notify) };
  }

  /**
   * @param {Request} request
   * @param {Handle} match
   */
  runInner(request, match) {
    return this.answer({ world: request.world, ...aimedAt(match, request.do) }).status;
  }

  /** @param {unknown} object */
  keep(object) {
    if (object === undefined || object === null) return "0";
    this.objects.set(String(++this.made), object);
    return String(this.made);
  }
}

// Blocking calls answer several times sooner than streams do.
function* requestLines() {
  const block = Buffer.alloc(65536);
  let pending = "";
  for (let length; (length = readSync(0, block)) > 0; ) {
    const lines = block.toString("latin1", 0, length).split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    // A block may end inside a character, so only whole lines are decoded.
    for (const line of lines) yield Buffer.from(line, "latin1").toString();
  }
}

/** @param {string} line */
function writeLine(line) {
  const bytes = Buffer.from(`${line}\n`);
  for (let written = 0; written < bytes.length; ) written += writeSync(1, bytes, written);
}

/**
 * Answers requests until the input ends.
 * @param {Adapter} adapter
 * @param {(request: Request) => object} newWorld
 * @param {Games} [games] Lets the library be timed.
 */
export function serve(adapter, newWorld, games) {
  // Standard output belongs to the protocol.
  console.log = console.info = console.debug = console.error;
  const server = new Server(adapter, newWorld, games);
  try {
    for (const line of requestLines()) {
      writeLine(JSON.stringify(server.answer(JSON.parse(line))));
    }
  } catch (error) {
    // Node.js would print the line that threw, which in a minified library is all of it.
    console.error(error);
    process.exitCode = 1;
  }
}
