// Pieces of art become pixels, as in lib/src/pipeline/draw/art_pieces.cpp. A canvas could draw them, but it
// takes far longer for a small tile, leaves seams between reduced ones, and cannot tint.

import { packed, palette } from "./palette.js";
import { newSurface } from "./surface.js";

/** @import { Piece, Pieces } from "../level/pieces.js" */
/** @import { Art, Rect } from "../level/types.js" */

const white = 0xffffffff;
const mostLayers = 256; // A few bytes of a map can ask for any amount of drawing.

/** Paints squares of a level's art, over the ground. */
export class ArtPainter {
  #scratch;
  #image;
  #pixels;

  /**
   * @param {Art} art
   * @param {number} side Of the largest canvas that it is to paint.
   */
  constructor(art, side) {
    this.art = art;
    this.#scratch = newSurface(2 * side, 2 * side);
    this.#image = new ImageData(2 * side, 2 * side);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
  }

  /**
   * Each pixel of `canvas` shows a square of `step` by `step` of `area`.
   * @type {(canvas: CanvasRenderingContext2D, area: Rect, step: number) => void}
   */
  paint(canvas, area, step) {
    if (this.art.pieces) {
      const samples = Math.min(step, 2); // Along each side of a pixel.
      this.#pixels.fill(packed(palette.ground, 1));
      new Sampler(this.#pixels, this.#image.width, area, step / samples).paint(this.art.pieces);
      this.#scratch.putImageData(this.#image, 0, 0);
      const side = this.#image.width / samples;
      canvas.drawImage(this.#scratch.canvas, 0, 0, side, side);
    }
    for (const { image, rect } of this.art.painted) {
      const [x, y] = [rect.x - area.x, rect.y - area.y];
      if (x >= area.w || y >= area.h || x + rect.w <= 0 || y + rect.h <= 0) continue;
      canvas.imageSmoothingEnabled = rect.w / step < image.width;
      canvas.imageSmoothingQuality = "medium";
      canvas.drawImage(image, x / step, y / step, rect.w / step, rect.h / step);
    }
  }
}

/** Gives opaque pixels the colours at the middles of squares of `step` by `step` of `area`. */
class Sampler {
  /**
   * @param {Uint32Array} pixels
   * @param {number} stride
   * @param {Rect} area
   * @param {number} step
   */
  constructor(pixels, stride, area, step) {
    this.pixels = pixels;
    this.stride = stride;
    this.area = area;
    this.step = step;
    this.allowance = mostLayers * pixels.length;
  }

  /** @param {Pieces} art */
  paint({ pieces, runs }) {
    const { area } = this;
    for (let i = 0; i < runs.length && this.allowance > 0; i += 4) {
      const piece = pieces[runs[i]];
      const { reach, w } = piece.manner;
      const y = runs[i + 2];
      if (y + reach.y >= area.y + area.h || y + reach.y + reach.h <= area.y) continue;
      for (let copy = 0; copy < runs[i + 3]; copy++) this.#put(piece, runs[i + 1] + copy * w, y);
    }
  }

  /** @type {(piece: Piece, x: number, y: number) => void} */
  #put(piece, x, y) {
    const { area, step, pixels, stride } = this;
    const { sheet, w, h, tint, back, reach } = piece.manner;
    const clip = piece.manner.clip ?? area;
    const firstX = area.x + (step >> 1);
    const firstY = area.y + (step >> 1);
    const left = Math.ceil((Math.max(x + reach.x, clip.x, area.x) - firstX) / step);
    const right = (Math.min(x + reach.x + reach.w, clip.x + clip.w, area.x + area.w) - firstX) / step;
    if (left >= right) return;
    const top = Math.ceil((Math.max(y + reach.y, clip.y, area.y) - firstY) / step);
    const bottom = (Math.min(y + reach.y + reach.h, clip.y + clip.h, area.y + area.h) - firstY) / step;
    for (let row = top; row < bottom; row++) {
      const down = firstY + row * step - y + 0.5;
      for (let column = left; column < right; column++) {
        const across = firstX + column * step - x + 0.5;
        const u = back[0] * across + back[1] * down + back[4];
        const v = back[2] * across + back[3] * down + back[5];
        if (!(u >= 0 && v >= 0 && u < w && v < h)) continue;
        const colour = sheet ? sheet.pixels[(piece.y + (v | 0)) * sheet.width + piece.x + (u | 0)] : white;
        const at = row * stride + column;
        pixels[at] = over(tint === white ? colour : tinted(colour, tint), pixels[at]);
      }
      this.allowance -= right - left;
    }
  }
}

/** @type {(colour: number, tint: number) => number} */
function tinted(colour, tint) {
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    product |= ((((colour >>> shift) & 255) * ((tint >>> shift) & 255) + 127) / 255) << shift;
  }
  return product;
}

/** @type {(top: number, opaque: number) => number} */
function over(top, opaque) {
  const alpha = top >>> 24;
  if (alpha === 255) return top;
  if (alpha === 0) return opaque;
  let mixed = 255 << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    mixed |=
      ((((top >>> shift) & 255) * alpha + ((opaque >>> shift) & 255) * (255 - alpha) + 127) / 255) << shift;
  }
  return mixed;
}
