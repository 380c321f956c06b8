/** @import { Point, Rect } from "./types.js" */

/** From a map's pixels to those of its picture. They differ only for an isometric map, drawn as Tiled does. */
export class Projection {
  /**
   * @param {Rect} map
   * @param {{ diamond: Point, cell: Rect, rows: number } | null} isometric
   */
  constructor(map, isometric) {
    this.isIsometric = isometric !== null;
    /** @type {[number, number, number, number, number, number]} As a canvas takes it. */
    this.matrix = [1, 0, 0, 1, 0, 0];
    if (isometric) {
      const { diamond, cell, rows } = isometric;
      const [a, b] = diamond.map((side) => side / 2 / cell.w);
      const [c, d] = diamond.map((side) => side / 2 / cell.h);
      this.matrix = [
        a,
        b,
        -c,
        d,
        (rows * diamond[0]) / 2 - a * cell.x + c * cell.y,
        -b * cell.x - d * cell.y,
      ];
    }
    /** The whole picture. */
    this.rect = this.boxOf(map);
  }

  /** @type {(position: Point) => Point} */
  toPicture([x, y]) {
    const [a, b, c, d, e, f] = this.matrix;
    return [a * x + c * y + e, b * x + d * y + f];
  }

  /** @type {(place: Point) => Point} The map pixel under a place in the picture. */
  pixelAt([x, y]) {
    const [a, b, c, d, e, f] = this.matrix;
    const area = a * d - b * c;
    return [Math.floor((d * (x - e) - c * (y - f)) / area), Math.floor((a * (y - f) - b * (x - e)) / area)];
  }

  /** @type {(rect: Rect) => Rect} The box round it in the picture. */
  boxOf(rect) {
    const [top, right, bottom, left] = cornersOf(rect).map((corner) => this.toPicture(corner));
    const [x, y] = [Math.floor(left[0]), Math.floor(top[1])];
    return { x, y, w: Math.ceil(right[0]) - x, h: Math.ceil(bottom[1]) - y };
  }
}

/** @type {(rect: Rect) => Point[]} Clockwise from the top left. */
export function cornersOf({ x, y, w, h }) {
  return [
    [x, y],
    [x + w, y],
    [x + w, y + h],
    [x, y + h],
  ];
}
