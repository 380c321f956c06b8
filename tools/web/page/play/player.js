import { covers } from "../level/overlap.js";
import { shifted } from "../words.js";
import { setGates } from "./locks.js";
import { keysOf, Recording } from "./recording.js";

/** @import { Mover } from "../../runtime/mover.js" */
/** @import { Body, Level, Link, Point } from "../level/types.js" */
/** @import { Action } from "./recording.js" */

/**
 * What the next frame does: it holds keys, pushes a stick, or heads for a goal and then for further ones.
 * @typedef {{ action: Action, keys?: Point, stick?: Point, goal?: Point, then?: Point[] }} Order
 */

/** @type {(a: Point | null, b: Point | null) => boolean} */
export function same(a, b) {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

/**
 * The body that a person drives, from one start and through any links. The runtime makes every move, and each
 * frame is recorded as the step that makes `walkbake replay` do the same.
 */
export class Player {
  /** @type {(import("../../runtime/body.js").Path & { goal: Point }) | null} The last that was asked for. */
  route = null;
  /** @type {import("../../runtime/mover.js").Contact | null} After the last frame that was driven. */
  contact = null;
  /** @type {Point[]} Where it has been since it came into this map. */
  trail = [];
  isBlocked = false;

  /** @type {Mover | null} */
  #mover = null;
  /** @type {Order | null} */
  #order = null;
  /** @type {Order | null} What is held down. */
  #held = null;
  /** @type {Point | null} */
  #target = null;
  /** Keys that have yet to count for a frame, so that the shortest tap is not lost. */
  #isFresh = false;
  #isStanding = true;
  /** @type {Map<number, Set<string>>} By map, the gates that a replay had shut when it left. */
  #leftShut = new Map();
  /** @type {Set<number>} The keys that a replay has touched. */
  #touched = new Set();

  /**
   * @param {ConstructorParameters<typeof Recording>[0]} outset At a `start` in an obstacle, it cannot move.
   * @param {Set<string>} shut The gates that are.
   */
  constructor(outset, shut) {
    this.level = outset.level;
    this.body = outset.body;
    this.position = outset.start;
    this.speed = outset.speed;
    this.recording = new Recording(outset);
    setGates(this.level, shut);
    this.recording.note([...shut].map((name) => ({ shut: name })));
    this.#stand();
  }

  get canMove() {
    return this.#mover !== null;
  }

  /** Whether `step` has anything to do. */
  get isBusy() {
    return this.canMove && (this.#order !== null || !this.#isStanding);
  }

  get isOnRoute() {
    return this.route !== null && this.#order !== null;
  }

  /** The links that can be taken from here. */
  get links() {
    const { engine, links } = this.level;
    const baked = this.canMove ? this.body.engine?.linksAt(this.position) : null;
    return engine && baked ? baked.map((link) => links[engine.links.indexOf(link)]) : [];
  }

  /** @param {Point} keys */
  hold(keys) {
    if (same(keys, this.#held?.keys ?? [0, 0])) return;
    this.#press(same(keys, [0, 0]) ? null : { action: { hold: keysOf(keys) }, keys });
  }

  /** @param {Point} tilt A stick's, up to 1 long. */
  push(tilt) {
    // A whole number of 256ths is exact both in JSON and in the runtime.
    const [dx, dy] = tilt.map((part) => Math.round(part * this.speed * 256) / 256);
    /** @type {Point} */
    const stick = [dx, dy];
    if (same(stick, this.#held?.stick ?? [0, 0])) return;
    this.#press(same(stick, [0, 0]) ? null : { action: { move: stick }, stick });
  }

  /**
   * Heads for `target`, as a held mouse does; null lets go.
   * @param {Point | null} target
   */
  steer(target) {
    if (same(target, this.#target)) return;
    this.#target = target;
    this.route = null;
    this.#order = target ? null : this.#held;
    if (target) this.#headFor([target]);
  }

  /**
   * Plans a route and starts along it.
   * @param {Point} goal
   */
  walkTo(goal) {
    const { body, level, position } = this;
    if (!body.engine) return;
    this.route = { ...body.engine.findPath(position, goal, { pixelFallback: true, pinned: true }), goal };
    this.#order = null;
    if (!this.route.found || same(goal, position)) return;
    // A replay's goto may choose other tiles of equal cost, and then miss a key or stop elsewhere.
    if (level.tiling) return this.#headFor(this.route.waypoints.map((point) => level.bits.snap(point)));
    this.#mover?.setCourse(this.route.waypoints);
    this.#order = { action: { goto: shifted(goal, level.origin) }, goal };
  }

  stop() {
    this.route = this.#order = null;
  }

  /** Plays one frame. One frame of standing still is as good as many, so only the first is played. */
  step() {
    const [mover, order] = [this.#mover, this.#order];
    if (!mover || !this.isBusy) return;
    const motion = this.#drive(mover, order);
    this.#moveTo(mover.position);
    const hasArrived = same(this.position, order?.goal ?? null);
    this.recording.add(order?.action ?? null, hasArrived);
    this.isBlocked = order !== null && motion.blocked;
    if (order) this.contact = mover.contact();
    const hasEnded = hasArrived || motion.blocked || ("finished" in motion && motion.finished);
    if (order?.goal ? hasEnded : this.#held === null) this.#order = null;
    if (hasArrived && order?.then) this.#headFor(order.then);
    // A walker finishes the step from one tile to the next.
    this.#isStanding = order === null && same(this.position, this.level.bits.snap(this.position));
    this.#isFresh = false;
  }

  /** @param {Set<string>} shut */
  setGates(shut) {
    const steps = setGates(this.level, shut);
    if (steps.length === 0 || !this.#mover) return;
    this.recording.note(steps);
    this.#moveTo(this.#mover.position);
    this.contact = this.#mover.contact();
    // A replay starts a new step here, and so must the page.
    if (this.route && this.#order) this.walkTo(this.route.goal);
    else if (this.#order?.goal) this.#headFor([this.#order.goal]);
  }

  /**
   * Goes through `link` into `level`, unless a replay could not follow. Returns whether it did.
   * @type {(link: Link, level: Level, body: Body) => boolean}
   */
  take(link, level, body) {
    const name = link.name || link.toName;
    if (!link.landing || this.#linkCalled(name) !== link) return false;
    this.#leftShut.set(this.level.index, this.level.shut);
    setGates(level, this.#leftShut.get(level.index) ?? new Set());
    const free = body.engine?.nearestFree(link.landing);
    if (!free) return false;
    this.recording.note([{ take: name || true }]);
    this.free();
    Object.assign(this, { level, body, position: level.bits.snap(free), route: null, trail: [] });
    this.#order = this.#held;
    this.#target = null;
    this.#stand();
    return true;
  }

  free() {
    this.#mover?.free();
  }

  /**
   * The link that a replay would take by that name.
   * @param {string} name
   */
  #linkCalled(name) {
    const field = this.level.links.some((link) => link.name === name) ? "name" : "toName";
    const usable = this.links.filter(
      (link) => link[field] === name && link.landing && link.keys.every((key) => this.#touched.has(key)),
    );
    return usable.find(({ anywhere }) => !anywhere) ?? usable[0];
  }

  #stand() {
    const { body, position, speed } = this;
    this.#mover = body.engine?.fits(position) ? body.engine.createMover(position, { speed }) : null;
    this.contact = this.#mover?.contact() ?? null;
    this.#moveTo(position);
  }

  /** @param {Point} position */
  #moveTo(position) {
    this.position = position;
    this.recording.endAt(this.level, position);
    if (!same(position, this.trail.at(-1) ?? null)) this.trail.push(position);
    const bit = this.level.bits.at(position);
    for (const { key, touch } of this.body.keys) if (covers(touch, bit)) this.#touched.add(key);
  }

  /** @param {Mover} mover @param {Order | null} order */
  #drive(mover, order) {
    if (order?.goal) return mover.follow();
    if (order?.stick) return mover.move(order.stick);
    const keys = order?.keys ?? [0, 0];
    return this.recording.movesByKeys ? mover.moveKeys(keys) : mover.hold(keys);
  }

  /** @param {Order | null} order */
  #press(order) {
    this.#held = order;
    if (order) {
      this.#order = order;
      this.#isFresh = true;
      this.route = null;
    } else if (!this.#order?.goal && !this.#isFresh) {
      this.#order = null;
    }
  }

  /** @param {Point[]} points Each in turn, in a straight line. */
  #headFor(points) {
    const first = points.findIndex((point) => !same(point, this.position));
    if (first < 0) return;
    const [goal, ...then] = points.slice(first);
    this.#mover?.setCourse([goal]);
    this.#order = { action: { toward: shifted(goal, this.level.origin), keep_line: true }, goal, then };
  }
}
