/** @typedef {readonly [number, number, number]} Rgb */

/**
 * The colours of the program's pictures, so that one meaning looks the same in both.
 * @satisfies {Record<string, Rgb>}
 */
export const palette = /** @type {const} */ ({
  ground: [236, 232, 222],
  solid: [58, 62, 74],
  blocked: [226, 48, 62],
  route: [255, 208, 40],
  good: [46, 204, 113],
  free: [122, 60, 255],
  freeStripe: [196, 168, 255],
  fence: [255, 170, 40],
  link: [0, 215, 230],
  point: [232, 67, 200],
  body: [52, 152, 255],
  warning: [255, 140, 26],
  overlap: [0, 229, 255],
  cheap: [40, 190, 220],
  ink: [18, 20, 26],
  white: [255, 255, 255],
});

/** @type {(colour: Rgb, opacity?: number) => string} */
export function css(colour, opacity = 1) {
  return `rgb(${colour.join(" ")} / ${opacity})`;
}

/**
 * A pixel of an `ImageData`, read as a little-endian word.
 * @type {(colour: Rgb, opacity: number) => number}
 */
export function packed([r, g, b], opacity) {
  return r | (g << 8) | (b << 16) | (Math.round(255 * opacity) << 24);
}

/**
 * Colours that are easy to tell apart, for regions or actors: hues a golden angle apart.
 * @type {(index: number) => Rgb}
 */
export function series(index) {
  const hue = (210 + index * 137.5) / 30;
  /** @param {number} phase */
  const channel = (phase) => {
    const k = (phase + hue) % 12;
    return Math.round(150 - 100 * Math.max(-1, Math.min(k - 3, 9 - k, 1)));
  };
  return [channel(0), channel(8), channel(4)];
}
