/** @import { Point, Rect } from "./types.js" */

/** Equal cells laid over a map's pixels. */
export class Lattice {
  /** @param {Rect} first The pixels of cell 0,0. */
  constructor(first) {
    this.first = first;
  }

  /** @type {(pixel: Point) => Point} The cell that covers it. */
  at([x, y]) {
    const { first } = this;
    return [Math.floor((x - first.x) / first.w), Math.floor((y - first.y) / first.h)];
  }

  /** @type {(cell: Point) => Rect} */
  rectOf([column, row]) {
    const { x, y, w, h } = this.first;
    return { x: x + column * w, y: y + row * h, w, h };
  }

  /** @type {(cell: Point) => Point} Where a walker stands in it. */
  centreOf(cell) {
    const { x, y, w, h } = this.rectOf(cell);
    return [x + (w >> 1), y + (h >> 1)];
  }

  /** @type {(pixel: Point) => Point} The centre of the cell that covers it. */
  snap(pixel) {
    return this.centreOf(this.at(pixel));
  }
}
