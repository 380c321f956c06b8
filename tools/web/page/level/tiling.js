import { Lattice } from "./lattice.js";
import { cornersOf } from "./projection.js";

/** @import { Bits } from "./bits.js" */
/** @import { Point, Rect } from "./types.js" */

/** @type {{ name: string, step: Point }[]} Side `i` is bit `i` of a cell, and runs from its corner `i`. */
export const sides = [
  { name: "up", step: [0, -1] },
  { name: "right", step: [1, 0] },
  { name: "down", step: [0, 1] },
  { name: "left", step: [-1, 0] },
];

/** What lies between the cells of a map with tile movement. */
export class Tiling {
  /** @type {[Point, Point][]} The ends of each side that is shut both ways. */
  fences = [];
  /** @type {{ at: Point, step: Point }[]} The middle of each one-way side, and a step across it in pixels. */
  oneWays = [];
  #open;
  #walkable;
  #wraps;

  /**
   * @param {{ firstCell: Rect, wrapsX: boolean, wrapsY: boolean }} parts
   * @param {Uint8Array} open For each cell, the sides by which it may be left.
   * @param {Bits} walkable
   */
  constructor({ firstCell, wrapsX, wrapsY }, open, walkable) {
    this.cells = new Lattice(firstCell);
    this.#open = open;
    this.#walkable = walkable;
    this.#wraps = [wrapsX, wrapsY];
    for (let y = 0; y < walkable.height; y++) {
      for (let x = 0; x < walkable.width; x++) if (walkable.test(x, y)) this.#survey([x, y]);
    }
  }

  /**
   * The names of the sides by which one can step into a walkable cell.
   * @param {Point} cell
   * @param {(next: Point) => boolean} isClear
   */
  exitsOf(cell, isClear) {
    /** @param {number} side */
    const leadsOn = (side) => {
      const next = this.#beyond(cell, side);
      return this.#isOpen(cell, side) && this.#walkable.test(...next) && isClear(next);
    };
    return sides.filter((_, side) => leadsOn(side)).map(({ name }) => name);
  }

  /** @param {Point} cell */
  #survey(cell) {
    for (let side = 0; side < sides.length; side++) {
      const next = this.#beyond(cell, side);
      if (!this.#walkable.test(...next) || this.#isOpen(next, (side + 2) % 4)) continue;
      const corners = cornersOf(this.cells.rectOf(cell));
      const [from, to] = [corners[side], corners[(side + 1) % 4]];
      if (this.#isOpen(cell, side)) {
        const [dx, dy] = sides[side].step;
        const { w, h } = this.cells.first;
        this.oneWays.push({ at: [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], step: [dx * w, dy * h] });
      } else {
        this.fences.push([from, to]);
      }
    }
  }

  /** @type {(cell: Point, side: number) => boolean} */
  #isOpen([x, y], side) {
    return (this.#open[y * this.#walkable.width + x] & (1 << side)) !== 0;
  }

  /** @type {(cell: Point, side: number) => Point} */
  #beyond(cell, side) {
    /** @type {(axis: number, count: number) => number} */
    const along = (axis, count) => {
      const next = cell[axis] + sides[side].step[axis];
      return this.#wraps[axis] ? (next + count) % count : next;
    };
    return [along(0, this.#walkable.width), along(1, this.#walkable.height)];
  }
}
