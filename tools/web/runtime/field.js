import { Handle } from "./handle.js";
import { pixel } from "./memory.js";

/** @import { Memory, Point } from "./memory.js" */

/**
 * @typedef {object} Flow
 * @property {Point} step To the next cell: each part is -1, 0 or 1, and both are 0 on a goal.
 * @property {Point} next The pixel to head for, where the body stands in that cell.
 * @property {number} distance To the goal, in cells.
 */

/** The way to the nearest of some goals, from everywhere. It follows the map's edits. */
export class Field extends Handle {
  #memory;
  #cellCount;

  /**
   * Use `Body.createField`.
   * @param {Memory} memory
   * @param {number} address
   * @param {number} cellCount
   */
  constructor(memory, address, cellCount) {
    super(memory, "field", address);
    this.#memory = memory;
    this.#cellCount = cellCount;
  }

  /** From each cell to its goal, row by row, and `Infinity` where none can be reached. */
  distances() {
    const memory = this.#memory;
    return memory.receive(Float64Array, this.#cellCount, (at) =>
      memory.call("field_distances", Handle.addressOf(this, memory, "field"), this.#cellCount, at),
    );
  }

  /**
   * @param {Point} position
   * @returns {Flow | null} Null if no goal can be reached from there.
   */
  flow(position) {
    const memory = this.#memory;
    const [step, next, distance] = memory.out;
    if (
      !memory.finds("field_flow", Handle.addressOf(this, memory, "field"), ...pixel(position), ...memory.out)
    )
      return null;
    return { step: memory.point(step), next: memory.point(next), distance: memory.number(distance) };
  }
}
