import { Bits } from "./bits.js";

/** @import { Point, Rect } from "./types.js" */

/**
 * @typedef {object} Overlap
 * @property {Bits} pixels In the body's own frame.
 * @property {Rect} rect Round those pixels, in the map.
 * @property {number} area
 */

/** @type {(shape: Bits, position: Point) => Rect} */
export function boxAt({ width, height }, [x, y]) {
  return { x: x - (width >> 1), y: y - (height >> 1), w: width, h: height };
}

/**
 * The pixels of a body that lie on a solid one or outside the map.
 * @type {(mask: Bits, shape: Bits, position: Point) => Overlap | null}
 */
export function overlapOf(mask, shape, position) {
  const box = boxAt(shape, position);
  const pixels = new Bits(box.w, box.h);
  let [left, top, right, bottom, area] = [box.w, box.h, 0, 0, 0];
  for (let y = 0; y < box.h; y++) {
    for (let x = 0; x < box.w; x++) {
      const blocks = mask.test(box.x + x, box.y + y) || !mask.contains(box.x + x, box.y + y);
      if (!blocks || !shape.test(x, y)) continue;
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
