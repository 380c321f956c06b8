import { packed, palette, series } from "./palette.js";

/** @import { Body, Level } from "../level/types.js" */

export const layerNames = /** @type {const} */ (["art", "mask", "free", "grid", "regions", "costs", "marks"]);

/** @typedef {(typeof layerNames)[number]} LayerName */

/**
 * A layer as square samples of one colour.
 * @typedef {object} Tint
 * @property {number} unit Map pixels a side of a sample.
 * @property {(column: number, row: number) => number} colourAt Packed; 0 for none.
 */

/**
 * The tints of the layers in `shown`, from the bottom up.
 * @param {Level} level
 * @param {Body} body
 * @param {Set<LayerName>} shown
 * @param {number} depth How often the map is halved in the picture.
 */
export function tintsOf(level, { free, grid }, shown, depth) {
  /** @type {Tint[]} */
  const tints = [];
  /** @type {(bits: import("../level/bits.js").Bits, colour: number) => void} */
  const addBits = (bits, colour) => {
    const reduced = bits.reduced(depth);
    tints.push({ unit: 2 ** depth, colourAt: (x, y) => (reduced.test(x, y) ? colour : 0) });
  };
  /** @param {Tint["colourAt"]} colourAt */
  const addCells = (colourAt) => tints.push({ unit: grid.cell, colourAt });

  if (shown.has("mask")) addBits(level.mask, packed(palette.solid, shown.has("art") ? 0.8 : 1));
  if (shown.has("free")) addBits(free, packed(palette.free, 0.5));
  if (shown.has("regions")) {
    const colours = Array.from({ length: 64 }, (_, i) => packed(regionColour(i + 1), 0.5));
    addCells((x, y) => colours[(grid.region(x, y) - 1) % colours.length] ?? 0);
  }
  if (shown.has("costs")) {
    const colours = new Map(grid.costs.map((cost) => [cost, costColour(cost)]));
    addCells((x, y) => colours.get(grid.cost(x, y)) ?? 0);
  }
  if (shown.has("grid")) {
    const colour = packed(palette.blocked, 0.4);
    addCells((x, y) => (grid.walkable.test(x, y) ? 0 : colour));
  }
  return tints;
}

/**
 * The first, which is usually the largest, is not the body's blue.
 * @param {number} region
 */
export function regionColour(region) {
  return series(region + 2);
}

/**
 * Orange for dear ground and blue for cheap, the stronger the further from 1.
 * @param {number} cost
 */
function costColour(cost) {
  if (cost === 1) return 0;
  const opacity = Math.min(0.85, 0.35 + 0.15 * Math.abs(Math.log2(cost)));
  return packed(cost > 1 ? palette.warning : palette.cheap, opacity);
}
