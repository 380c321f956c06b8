import { Lattice } from "./lattice.js";

/** One body's baked grid. */
export class Grid {
  /**
   * @param {object} parts
   * @param {import("./types.js").Rect} parts.firstCell
   * @param {string} parts.rule
   * @param {import("./bits.js").Bits} parts.walkable
   * @param {number} parts.regionCount
   * @param {Uint32Array} parts.runs Two words a run: its begin and end columns, then its region.
   * @param {Uint32Array} parts.rowStarts For each row its first run, then the number of runs.
   * @param {Uint8Array} parts.terrain For each cell an index into `costs`; empty when every cell costs 1.
   * @param {number[]} parts.costs
   */
  constructor(parts) {
    this.cells = new Lattice(parts.firstCell);
    this.rule = parts.rule;
    this.walkable = parts.walkable;
    this.regionCount = parts.regionCount;
    this.runs = parts.runs;
    this.rowStarts = parts.rowStarts;
    this.terrain = parts.terrain;
    this.costs = parts.costs;
  }

  /**
   * Regions count from 1; a blocked cell has 0. So has one outside.
   * @type {(column: number, row: number) => number}
   */
  region(column, row) {
    if (!this.walkable.test(column, row)) return 0;
    let low = this.rowStarts[row];
    let high = this.rowStarts[row + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const span = this.runs[2 * middle];
      if (column < (span & 0xffff)) high = middle;
      else if (column >= span >>> 16) low = middle + 1;
      else return this.runs[2 * middle + 1];
    }
    return 0;
  }

  /** @type {(column: number, row: number) => number} */
  cost(column, row) {
    const hasCost = this.terrain.length > 0 && this.walkable.contains(column, row);
    return hasCost ? this.costs[this.terrain[row * this.walkable.width + column]] : 1;
  }
}
