import { Lattice } from "../level/lattice.js";
import { packed, palette, series } from "./palette.js";

/** @import { Body, Level } from "../level/types.js" */

export const layerNames = /** @type {const} */ (["art", "mask", "free", "grid", "regions", "costs", "marks"]);

/** @typedef {(typeof layerNames)[number]} LayerName */

/**
 * A layer as samples of one colour.
 * @typedef {object} Tint
 * @property {Lattice} samples Where they lie in the map.
 * @property {(column: number, row: number) => number} colourAt Packed; 0 for none.
 * @property {1 | -1} [hatch] Set for what blocks: the slant of the stripes over it.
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
  // Pixels are halved with the picture, so that thin walls stay. Tiles are large enough as they are.
  const halvings = level.tiling ? 0 : depth;
  const samples = level.tiling ? level.bits : new Lattice({ x: 0, y: 0, w: 2 ** depth, h: 2 ** depth });
  /** @type {(bits: import("../level/bits.js").Bits, colourAt: Tint["colourAt"], hatch?: 1 | -1) => void} */
  const addBits = (bits, colourAt, hatch) => {
    const reduced = bits.reduced(halvings);
    tints.push({ samples, colourAt: (x, y) => (reduced.test(x, y) ? colourAt(x, y) : 0), hatch });
  };
  /** @type {(colourAt: Tint["colourAt"], hatch?: 1 | -1) => void} */
  const addCells = (colourAt, hatch) => {
    tints.push({ samples: grid.cells, colourAt, hatch });
  };

  if (shown.has("mask")) {
    const colour = packed(palette.solid, shown.has("art") ? 0.8 : 1);
    addBits(level.mask, () => colour, shown.has("art") ? -1 : undefined);
  }
  if (shown.has("free")) {
    // Any one colour is lost on art of that colour, but stripes are not.
    const stripes = [palette.free, palette.freeStripe].map((colour) => packed(colour, 0.55));
    addBits(free, (x, y) => stripes[((x + y) >> (level.tiling ? 0 : 2)) & 1]);
  }
  if (shown.has("regions")) {
    const colours = Array.from({ length: 64 }, (_, i) => packed(regionColour(i + 1), 0.5));
    addCells((x, y) => colours[(grid.region(x, y) - 1) % colours.length] ?? 0);
  }
  if (shown.has("costs")) {
    const colours = new Map(grid.costs.map((cost) => [cost, costColour(cost)]));
    addCells((x, y) => colours.get(grid.cost(x, y)) ?? 0);
  }
  if (shown.has("grid")) {
    // Tiles show it from the start, so there it keeps the hues of the art.
    const colour = level.tiling ? packed(palette.ink, 0.2) : packed(palette.blocked, 0.3);
    addCells((x, y) => (grid.walkable.contains(x, y) && !grid.walkable.test(x, y) ? colour : 0), 1);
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
