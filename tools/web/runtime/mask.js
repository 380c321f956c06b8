import { Handle } from "./handle.js";
import { pixel } from "./memory.js";

/** @import { Memory, Point, Rect } from "./memory.js" */

/**
 * @typedef {object} Collision
 * @property {Rect} rect The box round the pixels that are solid in both masks.
 * @property {[x: number, y: number]} point Its centre, which may lie on half a pixel.
 * @property {number} area How many such pixels there are.
 */

/** One bit a pixel, set where something is solid. */
export class Mask extends Handle {
  #memory;

  /**
   * Use `Runtime.createMask`, `BakedMap.mask` or `Body.mask`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "mask", address);
    this.#memory = memory;
  }

  /** A byte for each bit as it is now, row by row: 1 where it is solid. */
  pixels() {
    const memory = this.#memory;
    const mask = Handle.addressOf(this, memory, "mask");
    memory.call("mask_size", mask, memory.out[0], memory.out[1]);
    const [width, height] = [memory.unsigned(memory.out[0]), memory.unsigned(memory.out[1])];
    const count = width * height;
    const data = memory.receive(Uint8Array, count, (at) => memory.call("mask_pixels", mask, count, at));
    return { data, width, height };
  }

  /**
   * Tests this mask, with its top-left pixel at `at`, against another.
   * @param {Point} at
   * @param {Mask} other
   * @param {Point} otherAt
   * @param {{ bounds?: boolean }} [options] With `bounds`, each counts as the box round its solid pixels.
   * @returns {Collision | null}
   */
  collide(at, other, otherAt, { bounds = false } = {}) {
    const memory = this.#memory;
    const [a, b] = [this, other].map((mask) => Handle.addressOf(mask, memory, "mask"));
    memory.call("mask_collide", a, ...pixel(at), b, ...pixel(otherAt), Number(bounds), ...memory.out);
    if (!memory.flag(memory.out[0])) return null;
    const rect = memory.rect(memory.out[1]);
    return { rect, point: [rect.x + rect.w / 2, rect.y + rect.h / 2], area: memory.unsigned(memory.out[2]) };
  }
}
