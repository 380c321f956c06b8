import { shifted } from "../words.js";
import { keysOf, Recording } from "./recording.js";

/** @import { Mover } from "../../runtime/mover.js" */
/** @import { Body, Level, Link, Point } from "../level/types.js" */
/** @import { Action, Outset } from "./recording.js" */

/**
 * What the next frame does: it holds keys, pushes a stick, or heads for a goal.
 * @typedef {{ action: Action, keys?: Point, stick?: Point, goal?: Point }} Order
 */

/** @type {(a: Point | null, b: Point | null) => boolean} */
export function same(a, b) {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

/**
 * The body that a person drives, from one start and through any links. The runtime makes every move and keeps
 * the rules of play, and each frame is recorded as the step that makes `walkbake replay` do the same.
 */
export class Player {
  /** @type {(import("../../runtime/body.js").Path & { goal: Point }) | null} The last that was asked for. */
  route = null;
  /** @type {import("../../runtime/mover.js").Contact | null} After the last frame that was driven. */
  contact = null;
  /** @type {Point[]} Where it has been since it came into this map. */
  trail = [];
  isBlocked = false;
  /** @type {Link | null} The one that has fired on its touch, and must take it. */
  fired = null;
  /** Set when gates or keys may have changed, for whoever shows them to clear. */
  hasNews = true;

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
  /** @type {Point} Where the rules have it: under tile movement, in the cell that it steps into. */
  #stance;

  /** @param {Outset} outset At a `start` in a wall, it cannot move. */
  constructor(outset) {
    const { world, level, body, start, speed, keys, areOpen } = outset;
    this.level = level;
    this.body = body;
    this.position = this.#stance = start;
    this.speed = speed;
    this.recording = new Recording(outset);
    /** The same player in the runtime. */
    this.engine = world.play(!areOpen)?.createPlayer() ?? null;
    if (body.free.test(...level.bits.at(start))) this.#enter(level, body, start);
    for (const key of keys) this.engine?.giveKey(key);
    this.contact = this.#mover?.contact() ?? null;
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

  /** The links that it is at, whatever they need. */
  get links() {
    const { engine, links } = this.level;
    const baked = this.canMove ? this.body.engine?.linksAt(this.#stance) : null;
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
    if (target) this.#headFor(target);
  }

  /**
   * Plans a route and starts along it.
   * @param {Point} goal
   */
  walkTo(goal) {
    const { body, level, engine } = this;
    if (!body.engine || !engine) return;
    const options = { pixelFallback: true, pinned: true, player: engine };
    this.route = { ...body.engine.findPath(this.#stance, goal, options), goal };
    this.#order = null;
    if (!this.route.found || same(goal, this.#stance)) return;
    const course = this.route.waypoints.map((point) => level.bits.snap(point));
    this.#mover?.setCourse(course);
    // A goto outlives a change of the walls. But among tiles, gates or touch links it may choose another way.
    const isPlain = !level.tiling && level.gates.length === 0 && !level.links.some((link) => link.isByTouch);
    const follow = course.slice(1).map((point) => shifted(point, level.origin));
    this.#order = { action: isPlain ? { goto: shifted(goal, level.origin) } : { follow }, goal };
  }

  /**
   * Sets the state of every key and lock. A trace can only give keys, so it may be unable to start from that.
   * @param {number[]} locks
   */
  setLocks(locks) {
    // A progress is a fingerprint, the state of the locks, and then the points that are reached.
    const words = this.engine?.save();
    if (!words || locks.every((word, i) => word === words[1 + i])) return;
    words.splice(1, locks.length, ...locks);
    this.engine?.load(words);
    this.recording.canBeReplayed = false;
    this.hasNews = true;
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
    const isFinished = "finished" in motion && motion.finished;
    const endsWithCourse = order !== null && "follow" in order.action;
    const hasArrived = same(this.position, order?.goal ?? null) && (isFinished || !endsWithCourse);
    this.recording.add(order?.action ?? null, hasArrived);
    this.isBlocked = order !== null && motion.blocked;
    if (order) this.contact = mover.contact();
    const hasEnded = hasArrived || motion.blocked || isFinished;
    if (order?.goal ? hasEnded : this.#held === null) this.#order = null;
    // A walker finishes the step from one tile to the next.
    this.#isStanding = order === null && same(this.position, this.level.bits.snap(this.position));
    this.#isFresh = false;
  }

  /**
   * Goes through `link` into `level`, unless a replay could not follow. Returns whether it did.
   * @type {(link: Link, level: Level, body: Body) => boolean}
   */
  take(link, level, body) {
    const { links } = this.level;
    const isAtHand = this.canMove && this.engine?.links().includes(links.indexOf(link));
    if (!isAtHand || !link.landing || !body.free.nearest(level.bits.at(link.landing))) return false;
    const hasOwnName = link.name !== "" && links.every((each) => each === link || each.name !== link.name);
    this.recording.note({ take: hasOwnName ? link.name : links.indexOf(link) + 1 });
    this.route = this.#target = null;
    this.#order = this.#held;
    this.#enter(level, body, link.landing);
    return true;
  }

  free() {
    this.#mover?.free();
    this.engine?.free();
  }

  /** @type {(level: Level, body: Body, position: Point) => void} */
  #enter(level, body, position) {
    if (!this.engine || !level.engine || !body.engine) return;
    this.#mover?.free();
    this.#mover = this.engine.enter(level.engine, body.engine, position, {
      as: level.index,
      speed: this.speed,
    });
    Object.assign(this, { level, body, trail: [], contact: this.#mover.contact() });
    this.#moveTo(this.#mover.position);
  }

  /** @param {Point} position */
  #moveTo(position) {
    this.position = position;
    this.recording.endAt(this.level, position);
    if (!same(position, this.trail.at(-1) ?? null)) this.trail.push(position);
    if (!this.engine) return;
    const events = this.engine.events();
    this.#stance = events.position;
    this.fired = this.level.links[events.links[0]] ?? null;
    this.hasNews ||= events.gatesChanged;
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

  /** @param {Point} goal In a straight line. */
  #headFor(goal) {
    if (same(goal, this.position)) return;
    this.#mover?.setCourse([goal]);
    this.#order = { action: { toward: shifted(goal, this.level.origin), keep_line: true }, goal };
  }
}
