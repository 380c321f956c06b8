import { Handle } from "./handle.js";
import { Mask } from "./mask.js";
import { pixel } from "./memory.js";
import { Mover } from "./mover.js";

/** @import { Memory, Point } from "./memory.js" */
/** @import { MoverOptions } from "./mover.js" */

/**
 * @typedef {object} PathOptions
 * @property {boolean} [fourWay] No diagonal moves.
 * @property {boolean} [smooth] Straight legs at any angle.
 * @property {boolean} [nearest] If the goal is blocked or cut off, go to the closest reachable cell.
 * @property {boolean} [pixelFallback] Search by pixels where the grid is too coarse, as a trace's `goto` does.
 */

/**
 * @typedef {object} Path
 * @property {boolean} found
 * @property {(typeof reasons)[number]} reason Why it does not reach the goal; null if it does.
 * @property {Point[]} waypoints The ends and the turning points.
 * @property {number} length In pixels.
 * @property {number} cost In cells; 0 for a path found by pixels.
 */

const reasons = /** @type {const} */ ([
  null,
  "start_blocked",
  "goal_blocked",
  "unreachable",
  "grid_too_coarse",
]);

/** One of a map's bodies, with its free space and grid. */
export class Body extends Handle {
  #memory;
  #finder;

  /**
   * Use `BakedMap.body`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "body", address);
    this.#memory = memory;
    this.#finder = new Handle(memory, "pathfinder", memory.create("pathfinder_create", address));
    memory.call("body_size", address, memory.out[0], memory.out[1]);
    /** @readonly */
    this.width = memory.unsigned(memory.out[0]);
    /** @readonly */
    this.height = memory.unsigned(memory.out[1]);
  }

  /**
   * Whether it can stand there.
   * @param {Point} position
   */
  fits(position) {
    this.#memory.call("body_fits", this.#address, ...pixel(position), this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /**
   * An optimal path from pixel to pixel.
   * @param {Point} from
   * @param {Point} to
   * @param {PathOptions} [options]
   * @returns {Path}
   */
  findPath(from, to, { fourWay, smooth, nearest, pixelFallback } = {}) {
    const memory = this.#memory;
    const [first, second] = memory.out;
    const finder = Handle.addressOf(this.#finder, memory, "pathfinder");
    const flags = (fourWay ? 1 : 0) | (smooth ? 2 : 0) | (nearest ? 4 : 0) | (pixelFallback ? 8 : 0);
    memory.call("pathfinder_find", finder, ...pixel(from), ...pixel(to), flags, first);
    const reason = reasons[memory.unsigned(first)];
    memory.call("pathfinder_waypoints", finder, first, second);
    const points = memory.unsigned(first);
    const waypoints = Array.from({ length: memory.unsigned(second) }, (_, i) => memory.point(points + 8 * i));
    memory.call("pathfinder_length", finder, first, second);
    const [length, cost] = [first, second].map((address) => memory.view.getFloat64(address, true));
    return { found: waypoints.length > 0, reason, waypoints, length, cost };
  }

  /**
   * The body at rest at `start`, where it must fit.
   * @param {Point} start
   * @param {MoverOptions} [options]
   */
  createMover(start, options = {}) {
    const mover = new Mover(
      this.#memory,
      this.#memory.create("mover_create", this.#address, ...pixel(start)),
    );
    mover.configure(options);
    return mover;
  }

  /** Its pixels. At [x, y], the first of them lies at [x - (width >> 1), y - (height >> 1)]. */
  mask() {
    return new Mask(this.#memory, this.#memory.create("mask_of_body", this.#address));
  }

  /** @override */
  free() {
    this.#finder.free();
    super.free();
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "body");
  }
}
