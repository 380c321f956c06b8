/** A rectangle of bits in the runtime's layout: rows of 64-bit little-endian words. */
export class Bits {
  /** @type {Bits | undefined} */
  #half;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Uint32Array} [words] All clear if left out.
   */
  constructor(width, height, words) {
    this.width = width;
    this.height = height;
    /** 32-bit words a row. */
    this.stride = 2 * Math.ceil(width / 64);
    this.words = words ?? new Uint32Array(this.stride * height);
  }

  /** @type {(x: number, y: number) => boolean} */
  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * False outside.
   * @type {(x: number, y: number) => boolean}
   */
  test(x, y) {
    return this.contains(x, y) && ((this.words[y * this.stride + (x >> 5)] >>> x) & 1) === 1;
  }

  /** @type {(x: number, y: number) => void} */
  set(x, y) {
    this.words[y * this.stride + (x >> 5)] |= 1 << x;
  }

  /**
   * Halved `times` times. A bit is set where any of those that it stands for is, so thin walls stay visible.
   * @type {(times: number) => Bits}
   */
  reduced(times) {
    if (times === 0) return this;
    this.#half ??= this.#halve();
    return this.#half.reduced(times - 1);
  }

  #halve() {
    const half = new Bits(Math.ceil(this.width / 2), Math.ceil(this.height / 2));
    for (let y = 0; y < this.height; y++) {
      for (let i = 0; i < this.stride; i++) {
        const word = this.words[y * this.stride + i];
        if (word !== 0) half.words[(y >> 1) * half.stride + (i >> 1)] |= mergePairs(word) << (16 * (i & 1));
      }
    }
    return half;
  }

  /**
   * The set bit closest to `from`, or null if there is none. Reads only the rows that could hold a closer one.
   * @param {import("./types.js").Point} from
   */
  nearest([fromX, fromY]) {
    /** @type {import("./types.js").Point | null} */
    let best = null;
    let least = Infinity;
    for (let dy = 0; dy * dy < least && dy <= Math.abs(fromY) + this.height; dy++) {
      for (const y of [fromY - dy, fromY + dy]) {
        if (y < 0 || y >= this.height) continue;
        for (let x = 0; x < this.width; x++) {
          if (this.words[y * this.stride + (x >> 5)] === 0) x |= 31;
          const distance = (x - fromX) ** 2 + dy * dy;
          if (distance < least && this.test(x, y)) [best, least] = [[x, y], distance];
        }
      }
    }
    return best;
  }
}

/**
 * 16 bits, each the OR of two neighbours in `word`.
 * @param {number} word
 */
function mergePairs(word) {
  let bits = (word | (word >>> 1)) & 0x55555555;
  bits = (bits | (bits >>> 1)) & 0x33333333;
  bits = (bits | (bits >>> 2)) & 0x0f0f0f0f;
  bits = (bits | (bits >>> 4)) & 0x00ff00ff;
  return (bits | (bits >>> 8)) & 0xffff;
}
