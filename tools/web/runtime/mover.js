import { Handle } from "./handle.js";
import { pixel, WalkbakeError, whole } from "./memory.js";
import { motionOf, readTravel, responseFlags } from "./results.js";

/** @import { Memory, Point, Rect, Vector } from "./memory.js" */
/** @import { Motion, MoveOptions } from "./results.js" */

/**
 * A trace's actor has the same options.
 * @typedef {object} MoverOptions
 * @property {number} [speed] Pixels a frame, up to 4096; 4 at first.
 * @property {number | null} [slide] Pixels searched sideways for a way round a corner; null, as at first, for
 *   one less than the body's size.
 * @property {"normalized" | "full"} [diagonal] With `full`, each axis runs at full speed.
 */

/**
 * @typedef {object} Contact
 * @property {(typeof contactKinds)[number]} kind
 * @property {Rect} probe The body's box, grown by one frame's travel.
 * @property {Rect | null} rect The box round the solid pixels under the probe.
 */

const longestVector = 2 ** 28;
const contactKinds = /** @type {const} */ (["none", "graze", "slide", "stop", "wedge"]);

/**
 * A body at a position. Equal calls give equal positions, here and in `walkbake replay`. Under tile movement it
 * goes from centre to centre of the cells. If an edit buries it, it goes to the nearest free position.
 */
export class Mover extends Handle {
  #memory;

  /**
   * Use `Body.createMover`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "mover", address);
    this.#memory = memory;
  }

  /** @returns {Point} */
  get position() {
    this.#call("position", this.#memory.out[0]);
    return this.#memory.point(this.#memory.out[0]);
  }

  /**
   * Changes the options that are given.
   * @param {MoverOptions} options
   */
  configure({ speed, slide, diagonal }) {
    if (speed !== undefined) this.#call("set_speed", speed);
    if (slide !== undefined) this.#call("set_slide", whole(slide ?? -1));
    if (diagonal === undefined) return;
    if (diagonal !== "normalized" && diagonal !== "full") {
      throw new WalkbakeError("invalid_argument", `diagonal is "normalized" or "full", not "${diagonal}"`);
    }
    this.#call("set_full_diagonal", Number(diagonal === "full"));
  }

  /**
   * Puts it at rest where it fits, and ends its course.
   * @param {Point} position
   */
  place(position) {
    this.#call("place", ...pixel(position));
  }

  /**
   * One frame's displacement in pixels, zero included: a stick times a speed, a knock-back or a bullet's flight.
   * This ends its course.
   * @param {Readonly<Vector>} displacement
   * @param {MoveOptions} [options]
   */
  move([dx, dy], options = {}) {
    this.#call("move", dx, dy, responseFlags(options), this.#memory.out[0]);
    return readTravel(this.#memory);
  }

  /**
   * The same for arrow keys, which count by their signs, at the mover's speed.
   * @param {Readonly<Point>} direction
   * @param {MoveOptions} [options]
   */
  moveKeys(direction, options = {}) {
    this.#call("move_keys", ...pixel(direction), responseFlags(options), this.#memory.out[0]);
    return readTravel(this.#memory);
  }

  /**
   * One frame with a direction held, whose length does not matter; with [0, 0] the body stands. A stick's
   * fractions will do. This ends its course.
   * @param {readonly [dx: number, dy: number]} direction
   */
  hold([dx, dy]) {
    const longer = Math.max(Math.abs(dx), Math.abs(dy));
    if (Number.isInteger(dx) && Number.isInteger(dy) && longer <= longestVector)
      return this.#step("hold", dx, dy);
    // Rounded just as a trace's vector is, so that a log of a stick replays to the pixel.
    const scaled = [dx, dy].map(
      (part) => Math.sign(part) * Math.round((Math.abs(part) / longer) * longestVector),
    );
    return this.#step("hold", ...scaled.map(whole));
  }

  /**
   * Sets points to head for in turn: a path's waypoints, or the one point under a mouse. If that is set anew
   * every frame, the body keeps to its line.
   * @param {readonly Point[]} points
   */
  setCourse(points) {
    this.#memory.lendPoints(points, (address) => {
      this.#call("set_course", address, points.length);
    });
  }

  /** Where the step that it has begun will end: under tile movement the centre of a cell, else its position. */
  get stepEnd() {
    this.#call("step_end", this.#memory.out[0]);
    return this.#memory.point(this.#memory.out[0]);
  }

  /** The points of its course that it has yet to reach. */
  get course() {
    const [points, count] = this.#memory.out;
    this.#call("course", points, count);
    return this.#memory.pointsAt(points, count);
  }

  /** One frame along the course, sliding where something is in the way. */
  follow() {
    return this.#step("follow");
  }

  /**
   * Explains the last frame.
   * @returns {Contact}
   */
  contact() {
    const memory = this.#memory;
    this.#call("contact", ...memory.out);
    const kind = contactKinds[memory.unsigned(memory.out[0])];
    return {
      kind,
      probe: memory.rect(memory.out[1]),
      rect: kind === "none" ? null : memory.rect(memory.out[2]),
    };
  }

  /**
   * A copy that will move exactly as this one would, for prediction and rollback.
   * @returns {Mover}
   */
  clone() {
    const memory = this.#memory;
    return new Mover(memory, memory.create("mover_clone", Handle.addressOf(this, memory, "mover")));
  }

  /** @type {(name: string, ...values: number[]) => Motion} */
  #step(name, ...values) {
    this.#call(name, ...values, this.#memory.out[0]);
    return motionOf(this.#memory.unsigned(this.#memory.out[0]));
  }

  /** @type {(name: string, ...values: number[]) => void} */
  #call(name, ...values) {
    this.#memory.call(`mover_${name}`, Handle.addressOf(this, this.#memory, "mover"), ...values);
  }
}
