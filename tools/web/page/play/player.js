import { keysOf, Recording } from "./recording.js";

/** @import { Body, Point } from "../level/types.js" */
/** @import { Action } from "./recording.js" */

/** @type {(a: Point | null, b: Point | null) => boolean} */
export function same(a, b) {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

/**
 * The body that a person drives, from one start. The runtime makes every move, and each frame is recorded as
 * the step that makes `walkbake replay` do the same.
 */
export class Player {
  /** @type {(import("../../runtime/body.js").Path & { goal: Point }) | null} The last that was asked for. */
  route = null;
  /** @type {import("../../runtime/mover.js").Contact | null} After the last frame that was driven. */
  contact = null;
  /** @type {Point[]} Where it has been. */
  trail = [];

  #mover;
  /** @type {{ action: Action, direction?: Point, goal?: Point } | null} What the next frame does. */
  #order = null;
  /** @type {Point} */
  #keys = [0, 0];
  /** @type {Point | null} */
  #target = null;
  /** Keys that have yet to count for a frame, so that the shortest tap is not lost. */
  #isFresh = false;
  #isStanding = true;

  /**
   * @param {Pick<Body, "name" | "spec" | "engine">} body
   * @param {Point} start It may be inside an obstacle, and then the body cannot move.
   * @param {number} speed
   */
  constructor({ name, spec, engine }, start, speed) {
    this.engine = engine;
    this.position = start;
    this.recording = new Recording({
      name,
      ...(spec === "" ? {} : { body: name }),
      start,
      speed,
      mode: "move",
    });
    this.#mover = engine?.fits(start) ? engine.createMover(start, { speed }) : null;
    this.contact = this.#mover?.contact() ?? null;
    this.trail.push(start);
  }

  get canMove() {
    return this.#mover !== null;
  }

  /** Whether `step` has anything to do. */
  get isBusy() {
    return this.canMove && (this.#order !== null || !this.#isStanding);
  }

  /** @param {Point} direction */
  hold(direction) {
    if (same(direction, this.#keys)) return;
    this.#keys = direction;
    if (!same(direction, [0, 0])) this.#obeyKeys();
    else if (this.#order?.direction && !this.#isFresh) this.#order = null;
  }

  /**
   * Heads for `target`, as a held mouse does; null lets go.
   * @param {Point | null} target
   */
  steer(target) {
    if (same(target, this.#target)) return;
    this.#target = target;
    this.route = null;
    this.#order = null;
    if (target) this.#follow({ toward: target, keep_line: true }, [target]);
    else if (!same(this.#keys, [0, 0])) this.#obeyKeys();
  }

  /**
   * Plans a route and starts along it.
   * @param {Point} goal
   */
  walkTo(goal) {
    if (!this.engine) return;
    this.route = { ...this.engine.findPath(this.position, goal, { pixelFallback: true }), goal };
    this.#order = null;
    if (this.route.found) this.#follow({ goto: goal }, this.route.waypoints);
  }

  stop() {
    this.route = this.#order = null;
  }

  /** Plays one frame. One frame of standing still is as good as many, so only the first is played. */
  step() {
    const [mover, order] = [this.#mover, this.#order];
    if (!mover || !this.isBusy) return;
    const motion = order?.goal ? mover.follow() : mover.moveKeys(order?.direction ?? [0, 0]);
    this.position = mover.position;
    const hasArrived = same(this.position, order?.goal ?? null);
    this.recording.add(order?.action ?? null, hasArrived);
    if (motion.moved) this.trail.push(this.position);
    if (order) this.contact = mover.contact();
    const hasEnded = hasArrived || motion.blocked || ("finished" in motion && motion.finished);
    const isOver = order?.goal ? hasEnded : same(this.#keys, [0, 0]);
    if (isOver) this.#order = null;
    this.#isStanding = order === null;
    this.#isFresh = false;
  }

  free() {
    this.#mover?.free();
  }

  #obeyKeys() {
    this.#order = { action: { hold: keysOf(this.#keys) }, direction: this.#keys };
    this.#isFresh = true;
    this.route = null;
  }

  /** @type {(action: Action, points: Point[]) => void} */
  #follow(action, points) {
    const goal = points[points.length - 1];
    if (same(goal, this.position)) return;
    this.#mover?.setCourse(points);
    this.#order = { action, goal };
  }
}
