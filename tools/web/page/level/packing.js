// Undoes lib/src/pipeline/report/page_packing.cpp.

import { newSurface } from "../draw/surface.js";
import { Bits } from "./bits.js";

/** @import { Patch, Point } from "./types.js" */

/** @typedef {string} Packed Bytes, deflated and in base64. */
/** @typedef {{ width: number, height: number, words: Packed }} PackedBits */
/** @typedef {{ at: Point, bits: PackedBits }} PackedPatch */

/** @type {<T, U>(items: T[], read: (item: T) => Promise<U>) => Promise<U[]>} */
export function each(items, read) {
  return Promise.all(items.map(read));
}

/** @param {string} base64 */
function blobOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}

/** @param {Packed} packed */
export function inflate(packed) {
  return new Response(blobOf(packed).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {string} base64 */
export function readImage(base64) {
  return createImageBitmap(blobOf(base64));
}

/**
 * The numbers in the file, whatever colour profile it names, as the program reads them.
 * @param {string} base64
 */
export async function readPixels(base64) {
  const image = await createImageBitmap(blobOf(base64), { colorSpaceConversion: "none" });
  const { width, height } = image;
  const surface = newSurface(width, height, { willReadFrequently: true });
  surface.drawImage(image, 0, 0);
  image.close();
  return surface.getImageData(0, 0, width, height);
}

/** @param {PackedBits} packed */
export async function readBits({ width, height, words }) {
  return new Bits(width, height, new Uint32Array(await inflate(words)));
}

/** @type {(packed: PackedPatch) => Promise<Patch>} */
export async function readPatch({ at, bits }) {
  return { at, bits: await readBits(bits) };
}
