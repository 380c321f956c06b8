import { Bits } from "./bits.js";

/** @import { Level, Patch, Point, Rect, Shape } from "./types.js" */

/**
 * @typedef {object} Overlap
 * @property {Bits} pixels In the frame of the box that was tested.
 * @property {Rect} rect Round those pixels, in the map.
 * @property {number} area
 */

/** @type {(shape: Shape, position: Point) => Rect} */
export function boxAt({ pixels, anchor }, [x, y]) {
  return { x: x - anchor[0], y: y - anchor[1], w: pixels.width, h: pixels.height };
}

/** @type {(a: Rect, b: Rect) => Rect | null} */
export function intersection(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [w, h] = [Math.min(a.x + a.w, b.x + b.w) - x, Math.min(a.y + a.h, b.y + b.h) - y];
  return w > 0 && h > 0 ? { x, y, w, h } : null;
}

/** @type {(rect: Rect, pixel: Point) => boolean} */
export function holds({ x, y, w, h }, pixel) {
  return pixel[0] >= x && pixel[1] >= y && pixel[0] < x + w && pixel[1] < y + h;
}

/** @type {(patch: Patch, bit: Point) => boolean} */
export function covers({ at, bits }, [x, y]) {
  return bits.test(x - at[0], y - at[1]);
}

/** @type {(level: Level, patch: Patch) => Rect} The pixels of its box. */
export function boundsOf(level, { at, bits }) {
  const { x, y, w, h } = level.bits.rectOf(at);
  return { x, y, w: w * bits.width, h: h * bits.height };
}

/** @type {(level: Level, bit: Point) => boolean} After a trace's edits, and apart from gates. */
export function isSolid({ mask, edits }, bit) {
  return edits.findLast(({ area }) => covers(area, bit))?.isSolid ?? mask.test(...bit);
}

/**
 * The pixels of `box`, or of `shape` in it, that are solid, in a shut gate or outside the map.
 * @type {(level: Level, box: Rect, shape?: Bits) => Overlap | null}
 */
export function solidIn(level, box, shape) {
  const { mask } = level;
  const gates = level.gates.filter(({ isShut, area }) => isShut && intersection(box, boundsOf(level, area)));
  const near = {
    ...level,
    edits: level.edits.filter(({ area }) => intersection(box, boundsOf(level, area))),
  };
  /** @param {Point} bit */
  const blocks = (bit) =>
    isSolid(near, bit) || !mask.contains(...bit) || gates.some(({ area }) => covers(area, bit));
  const pixels = new Bits(box.w, box.h);
  let [left, top, right, bottom, area] = [box.w, box.h, 0, 0, 0];
  for (let y = 0; y < box.h; y++) {
    for (let x = 0; x < box.w; x++) {
      if ((shape && !shape.test(x, y)) || !blocks(level.bits.at([box.x + x, box.y + y]))) continue;
      pixels.set(x, y);
      area++;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (area === 0) return null;
  return { pixels, area, rect: { x: box.x + left, y: box.y + top, w: right - left, h: bottom - top } };
}

/** @type {(level: Level, shape: Shape, position: Point) => Overlap | null} */
export function overlapOf(level, shape, position) {
  return solidIn(level, boxAt(shape, position), shape.pixels);
}
