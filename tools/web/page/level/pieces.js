// Unpacks what lib/src/pipeline/report/page_pieces.cpp wrote.

import { inflate, readPixels } from "./packing.js";

/** @import { Packed } from "./packing.js" */
/** @import { Rect } from "./types.js" */

/** @typedef {{ image: string, keys: number[] }} PackedSheet The keys are colours that stand for transparent. */
/** @typedef {{ manners: Packed, pieces: Packed, runCount: number, runs: Packed }} PackedPieces */

/** @typedef {{ width: number, pixels: Uint32Array }} Sheet An image that pieces are cut from. */

/**
 * What many pieces share.
 * @typedef {object} Manner
 * @property {Sheet | null} sheet Null for a patch of plain white.
 * @property {number} w In the sheet.
 * @property {number} h
 * @property {number} tint The packed colour that it is multiplied by.
 * @property {number[]} back From where it is put to its own pixels: xx, xy, yx, yy, dx and dy.
 * @property {Rect} reach A box round it, from where it is put.
 * @property {Rect | null} clip In the picture.
 */

/** @typedef {{ manner: Manner, x: number, y: number }} Piece With its corner in the sheet. */

/**
 * The tiles and sprites of an editor's map.
 * @typedef {object} Pieces
 * @property {Piece[]} pieces
 * @property {Int32Array} runs From the bottom up, four numbers each: a piece, x, y, and how many lie side by side.
 */

/** Whole numbers of seven bits a byte, the lowest first. */
class NumberStream {
  #at = 0;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.bytes = new Uint8Array(buffer);
  }

  get hasMore() {
    return this.#at < this.bytes.length;
  }

  next() {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.#at++] ?? 0;
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80) return number;
    }
  }

  nextSigned() {
    const number = this.next();
    return (number >>> 1) ^ -(number & 1);
  }
}

/**
 * Null if it is damaged, which only spoils the picture.
 * @type {(packed: PackedSheet | null) => Promise<Sheet | null>}
 */
export async function readSheet(packed) {
  const image = packed && (await readPixels(packed.image).catch(() => null));
  if (!packed || !image) return null;
  const pixels = new Uint32Array(image.data.buffer);
  for (const key of packed.keys) {
    for (let i = 0; i < pixels.length; i++) if (((pixels[i] ^ key) & 0xffffff) === 0) pixels[i] = 0;
  }
  return { width: image.width, pixels };
}

/** @type {(packed: PackedPieces, sheets: (Sheet | null)[]) => Promise<Pieces>} */
export async function readPieces(packed, sheets) {
  /** @type {(Omit<Manner, "sheet"> & { sheet: number | null })[]} */
  const written = JSON.parse(new TextDecoder().decode(await inflate(packed.manners)));
  const manners = written.map((manner) => {
    if (manner.sheet === null) return { ...manner, sheet: null };
    const sheet = sheets[manner.sheet];
    return { ...manner, sheet, tint: sheet ? manner.tint : 0 };
  });
  const pieces = [];
  for (const numbers = new NumberStream(await inflate(packed.pieces)); numbers.hasMore;) {
    pieces.push({ manner: manners[numbers.next()], x: numbers.nextSigned(), y: numbers.nextSigned() });
  }
  return { pieces, runs: readRuns(new NumberStream(await inflate(packed.runs)), packed.runCount, pieces) };
}

/** @type {(numbers: NumberStream, count: number, pieces: Piece[]) => Int32Array} */
function readRuns(numbers, count, pieces) {
  const runs = new Int32Array(4 * count);
  for (let i = 0, x = 0, y = 0; i < runs.length; i += 4) {
    const head = numbers.next();
    const copies = head & 2 ? numbers.next() : 1;
    if (head & 1) {
      x += numbers.nextSigned();
      y += numbers.nextSigned();
    }
    runs[i] = head >>> 2;
    runs[i + 1] = x;
    runs[i + 2] = y;
    runs[i + 3] = copies;
    x += copies * pieces[head >>> 2].manner.w;
  }
  return runs;
}
