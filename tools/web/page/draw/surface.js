import { packed } from "./palette.js";

/** @import { Bits } from "../level/bits.js" */
/** @import { Rgb } from "./palette.js" */

/** @type {(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings) => CanvasRenderingContext2D} */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser gave the page no canvas to draw on");
  return context;
}

/**
 * A canvas that is not on the page.
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function newSurface(width, height, settings) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }), settings);
}

/** @type {WeakMap<Bits, Map<string, HTMLCanvasElement>>} */
const stencils = new WeakMap();

/**
 * The set bits in one colour, with `opacity` inside and opaque at their rim. Kept as long as `bits` lives.
 * @type {(bits: Bits, colour: Rgb, opacity: number) => HTMLCanvasElement}
 */
export function stencilOf(bits, colour, opacity) {
  const known = stencils.get(bits) ?? new Map();
  stencils.set(bits, known);
  const key = `${colour} ${opacity}`;
  if (!known.has(key)) known.set(key, paint(bits, packed(colour, opacity), packed(colour, 1)));
  return known.get(key);
}

/** @type {(bits: Bits, inside: number, rim: number) => HTMLCanvasElement} */
function paint(bits, inside, rim) {
  const image = new ImageData(bits.width, bits.height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < bits.height; y++) {
    for (let x = 0; x < bits.width; x++) {
      if (!bits.test(x, y)) continue;
      const enclosed =
        bits.test(x - 1, y) && bits.test(x + 1, y) && bits.test(x, y - 1) && bits.test(x, y + 1);
      pixels[y * bits.width + x] = enclosed ? inside : rim;
    }
  }
  const surface = newSurface(bits.width, bits.height);
  surface.putImageData(image, 0, 0);
  return surface.canvas;
}
