// ../../plain-game.yaml on bitECS with no suite around it, to compare with the adapter's time.
// Usage: node plain.mjs [PLAYS]. Prints the mean frame in microseconds, of the quickest play.
import {
  Not,
  addComponent,
  addEntity,
  createWorld,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
} from "bitecs";

const FRAMES = 600;
const [PROPS, BULLETS, SQUADS, SQUAD_SIZE] = [12000, 3000, 500, 5];
const SOLDIERS = SQUADS * SQUAD_SIZE;
// Each entity has a place in one list: props, bullets, squads and then soldiers.
const [FIRST_BULLET, FIRST_SQUAD, FIRST_SOLDIER] = [PROPS, PROPS + BULLETS, PROPS + BULLETS + SQUADS];
const LIVE = FIRST_SOLDIER + SOLDIERS;
const SHOTS = BULLETS / 60;
const TOGGLES = LIVE * 0.02;
const LOOKUPS = LIVE * 0.1;
const MOVES = SOLDIERS * 0.005;

const below = (/** @type {number} */ bound) => Math.floor(Math.random() * bound);

/**
 * Different places, in a random order.
 * @param {number} count
 * @param {number} first
 * @param {number} among
 */
function pick(count, first, among) {
  const places = new Set();
  while (places.size < count) places.add(first + below(among));
  return Int32Array.from(places);
}

/** @param {number} count Each has a position and a velocity. */
const motions = (count) => Float32Array.from({ length: count * 6 }, () => below(16));

const firstMotions = motions(LIVE);
const frames = Array.from({ length: FRAMES }, (_, frame) => {
  const moved = pick(Math.floor(MOVES * (frame + 1)) - Math.floor(MOVES * frame), FIRST_SOLDIER, SOLDIERS);
  return {
    moved,
    newSquads: moved.map(() => FIRST_SQUAD + below(SQUADS)),
    lookedUp: pick(LOOKUPS, 0, LIVE),
    toggled: pick(TOGGLES, 0, LIVE),
    shots: motions(SHOTS),
  };
});

const column = () => /** @type {number[]} */ ([]);

function createGameWorld() {
  return createWorld({
    Position: { x: column(), y: column(), z: column() },
    Velocity: { x: column(), y: column(), z: column() },
    Sprite: {
      image: column(), frame: column(), left: column(), top: column(),
      width: column(), height: column(), tint: column(), layer: column(),
    },
    Armour: { points: column(), wear: column(), kind: column(), weight: column() },
    Burning: { damage: column() },
    // Components, and not a relation, for the reason that ../steps.mjs gives.
    Soldier: { squad: column() },
    Squad: /** @type {Set<number>[]} */ ([]),
    entities: new Int32Array(LIVE),
    checksum: 0,
  });
}

/** @typedef {ReturnType<typeof createGameWorld>} World */

/**
 * @param {World} world
 * @param {Float32Array} motion
 * @param {number} index
 */
function spawn(world, motion, index) {
  const { Position, Velocity } = world;
  const eid = addEntity(world);
  const at = index * 6;
  addComponent(world, eid, Position);
  Position.x[eid] = motion[at];
  Position.y[eid] = motion[at + 1];
  Position.z[eid] = motion[at + 2];
  addComponent(world, eid, Velocity);
  Velocity.x[eid] = motion[at + 3];
  Velocity.y[eid] = motion[at + 4];
  Velocity.z[eid] = motion[at + 5];
  return eid;
}

/**
 * @param {World} world
 * @param {number} eid
 */
function addSprite(world, eid) {
  const { Sprite } = world;
  addComponent(world, eid, Sprite);
  Sprite.image[eid] = eid & 7;
  Sprite.frame[eid] = Sprite.left[eid] = Sprite.top[eid] = Sprite.width[eid] = 0;
  Sprite.height[eid] = Sprite.tint[eid] = Sprite.layer[eid] = 0;
}

/** @param {World} world */
function populate(world) {
  const { Armour, Soldier, Squad, entities } = world;
  for (let place = 0; place < LIVE; place++) {
    const eid = spawn(world, firstMotions, place);
    entities[place] = eid;
    if (place < FIRST_SQUAD || place >= FIRST_SOLDIER) addSprite(world, eid);
    if (place < PROPS) {
      addComponent(world, eid, Armour);
      Armour.points[eid] = eid & 7;
      Armour.wear[eid] = Armour.kind[eid] = Armour.weight[eid] = 0;
    }
    if (place >= FIRST_SOLDIER) {
      addComponent(world, eid, Soldier);
      Soldier.squad[eid] = entities[FIRST_SQUAD + Math.floor((place - FIRST_SOLDIER) / SQUAD_SIZE)];
      Squad[Soldier.squad[eid]].add(eid);
    } else if (place >= FIRST_SQUAD) {
      addComponent(world, eid, Squad);
      Squad[eid] = new Set();
    }
  }
}

/** @param {World} world */
function move(world) {
  const { x, y, z } = world.Position;
  const { x: dx, y: dy, z: dz } = world.Velocity;
  const moving = query(world, [world.Position, world.Velocity]);
  for (let i = 0; i < moving.length; i++) {
    const eid = moving[i];
    x[eid] += dx[eid];
    y[eid] += dy[eid];
    z[eid] += dz[eid];
  }
}

/** @param {World} world */
function animate(world) {
  const { Position, Sprite, Burning } = world;
  const [{ y }, { image }] = [Position, Sprite];
  const unharmed = query(world, [Position, Sprite, Not(Burning)]);
  for (let i = 0; i < unharmed.length; i++) y[unharmed[i]] += image[unharmed[i]];
}

/** @param {World} world */
function burn(world) {
  const { Position, Sprite, Burning } = world;
  const [{ y }, { damage }] = [Position, Burning];
  const burning = query(world, [Position, Burning, Sprite]);
  for (let i = 0; i < burning.length; i++) y[burning[i]] += damage[burning[i]];
}

/**
 * @param {World} world
 * @param {Int32Array} moved
 * @param {Int32Array} newSquads
 */
function regroup(world, moved, newSquads) {
  const { Soldier, Squad, entities } = world;
  for (let i = 0; i < moved.length; i++) {
    const eid = entities[moved[i]];
    Squad[Soldier.squad[eid]].delete(eid);
    Soldier.squad[eid] = entities[newSquads[i]];
    Squad[Soldier.squad[eid]].add(eid);
  }
}

/** @param {World} world */
function followSquads(world) {
  const { Position, Velocity, Soldier } = world;
  const [{ z }, { z: dz }, { squad }] = [Position, Velocity, Soldier];
  const soldiers = query(world, [Position, Velocity, Soldier]);
  for (let i = 0; i < soldiers.length; i++) {
    const eid = soldiers[i];
    z[eid] = z[squad[eid]] + dz[eid];
  }
}

/**
 * @param {World} world
 * @param {Int32Array} places
 */
function lookUp(world, places) {
  const { Position, entities } = world;
  const { x, y, z } = Position;
  let sum = 0;
  for (let i = 0; i < places.length; i++) {
    const eid = entities[places[i]];
    if (hasComponent(world, eid, Position)) sum += x[eid] + y[eid] + z[eid];
  }
  world.checksum += sum;
}

/**
 * @param {World} world
 * @param {Int32Array} places
 */
function toggle(world, places) {
  const { Burning, entities } = world;
  for (let i = 0; i < places.length; i++) {
    const eid = entities[places[i]];
    if (hasComponent(world, eid, Burning)) {
      removeComponent(world, eid, Burning);
    } else {
      addComponent(world, eid, Burning);
      Burning.damage[eid] = i & 7;
    }
  }
}

/**
 * @param {World} world
 * @param {number} frame
 * @param {Float32Array} shots
 */
function shoot(world, frame, shots) {
  const { entities } = world;
  const oldest = FIRST_BULLET + ((frame * SHOTS) % BULLETS);
  for (let i = 0; i < SHOTS; i++) removeEntity(world, entities[oldest + i]);
  for (let i = 0; i < SHOTS; i++) {
    entities[oldest + i] = spawn(world, shots, i);
    addSprite(world, entities[oldest + i]);
  }
}

function meanFrameOfAPlay() {
  const world = createGameWorld();
  // The first run of a query registers it, which is part of loading.
  for (const system of [move, animate, burn, followSquads]) system(world);
  populate(world);
  const began = performance.now();
  frames.forEach(({ moved, newSquads, lookedUp, toggled, shots }, frame) => {
    move(world);
    animate(world);
    burn(world);
    regroup(world, moved, newSquads);
    followSquads(world);
    lookUp(world, lookedUp);
    toggle(world, toggled);
    shoot(world, frame, shots);
  });
  return ((performance.now() - began) * 1000) / FRAMES;
}

const plays = Number(process.argv[2] ?? 4);
if (!Number.isInteger(plays) || plays < 1) throw new RangeError("PLAYS is a whole number from 1");
// The first plays warm the JIT.
const means = Array.from({ length: plays }, meanFrameOfAPlay);
console.log(`game:plain-game ${Math.min(...means).toFixed(1)}`);
