// Unpacks what lib/src/pipeline/report/page_map.cpp wrote.

import { Bits } from "./bits.js";
import { Grid } from "./grid.js";
import { Lattice } from "./lattice.js";
import { each, inflate, readBits, readImage, readPatch } from "./packing.js";
import { readPieces } from "./pieces.js";
import { Projection } from "./projection.js";
import { Tiling } from "./tiling.js";

/** @import { BakedMap } from "../../runtime/map.js" */
/** @import { Runtime } from "../../runtime/runtime.js" */
/** @import { Packed, PackedBits, PackedPatch } from "./packing.js" */
/** @import { PackedPieces, Sheet } from "./pieces.js" */
/** @import { Actor, Art, Body, Change, Edit, Gate, Level, Link, Point, Rect, Shape, Trace } from "./types.js" */

/** @typedef {{ pixels: PackedBits, anchor: Point, sprite?: string | null }} PackedShape */
/** @typedef {Omit<Actor, "shape" | "track"> & { shape: number, track: Packed }} PackedActor */
/** @typedef {Omit<Change, "edit"> & { edit?: Omit<Edit, "area"> & { area: PackedPatch } }} PackedChange */
/**
 * @typedef {Omit<Trace, "actors" | "changes">
 *   & { actors: PackedActor[], shapes: PackedShape[], changes: PackedChange[] }} PackedTrace
 */

/**
 * @typedef {object} PackedBody
 * @property {string} name
 * @property {string} spec
 * @property {number} shape
 * @property {PackedBits} free
 * @property {Pick<Grid, "rule" | "regionCount" | "costs">
 *   & { firstCell: Rect, walkable: PackedBits, runs: Packed, rowStarts: Packed, terrain: Packed }} grid
 */

/**
 * @typedef {object} PackedParts
 * @property {{ png: string, rect: Rect }[]} painted
 * @property {PackedPieces} [pieces]
 * @property {PackedBits} mask
 * @property {{ firstCell: Rect, diamond: Point | null, wrapsX: boolean, wrapsY: boolean, sides: Packed } | null} tiling
 * @property {PackedShape[]} shapes The bodies name these by their index.
 * @property {PackedBody[]} bodies
 * @property {(Omit<Gate, "area" | "startsShut"> & { area: PackedPatch })[]} gates
 * @property {(Omit<Link, "area"> & { area: PackedPatch })[]} links
 * @property {PackedTrace[]} traces
 * @property {Packed | null} baked
 */

/**
 * @typedef {Pick<Level, "name" | "file" | "rect" | "firstCell" | "points" | "gatesAreWalls"> & PackedParts} PackedLevel
 */

/**
 * @param {PackedLevel} packed
 * @param {Pick<Level, "index" | "origin">} place
 * @param {(Sheet | null)[]} sheets
 * @param {Runtime | null} runtime
 * @returns {Promise<Level>}
 */
export async function readLevel(packed, place, sheets, runtime) {
  const { name, file, rect, firstCell, points, gatesAreWalls, tiling, baked } = packed;
  const [shapes, art, mask] = await Promise.all([
    each(packed.shapes, async (shape) => (tiling ? walkerOf(tiling.firstCell) : readShape(shape))),
    readArt(packed, sheets),
    readBits(packed.mask),
  ]);
  const engine = runtime && baked ? runtime.openMap(await inflate(baked)) : null;
  const bodies = await each(packed.bodies, (body) => readBody(body, shapes, engine));
  if (tiling) bodies[0].name = "walker";
  const isometric = tiling?.diamond && { diamond: tiling.diamond, cell: tiling.firstCell, rows: mask.height };
  return {
    ...{ name, file, rect, firstCell, points, gatesAreWalls, art, mask, bodies, engine, ...place },
    tiling: tiling && new Tiling(tiling, new Uint8Array(await inflate(tiling.sides)), bodies[0].free),
    bits: new Lattice(tiling?.firstCell ?? { x: 0, y: 0, w: 1, h: 1 }),
    projection: new Projection(rect, isometric ?? null),
    gates: await each(packed.gates, async (gate) => ({
      ...gate,
      startsShut: gate.isShut,
      area: await readPatch(gate.area),
    })),
    links: await each(packed.links, async (link) => ({ ...link, area: await readPatch(link.area) })),
    traces: await each(packed.traces, readTrace),
    edits: [],
  };
}

/** @type {(packed: PackedParts, sheets: (Sheet | null)[]) => Promise<Art | null>} */
async function readArt({ painted, pieces }, sheets) {
  if (!pieces && painted.length === 0) return null;
  return {
    pieces: pieces ? await readPieces(pieces, sheets) : null,
    isWhole: !sheets.includes(null),
    painted: await each(painted, async ({ png, rect }) => ({ rect, image: await readImage(png) })),
  };
}

/** @type {(packed: PackedShape) => Promise<Shape>} */
export async function readShape({ pixels, anchor, sprite }) {
  return { pixels: await readBits(pixels), anchor, sprite: sprite ? await readImage(sprite) : null };
}

/** @type {(cell: Rect) => Shape} A disc that stands for the walker of tile movement. */
function walkerOf({ w, h }) {
  const pixels = new Bits(w, h);
  for (let y = 0; y < h; y++) {
    for (let x = 0; x < w; x++) {
      if (Math.hypot((x + 0.5) / w - 0.5, (y + 0.5) / h - 0.5) <= 0.45) pixels.set(x, y);
    }
  }
  return { pixels, anchor: [w >> 1, h >> 1], sprite: null };
}

/** @type {(packed: PackedBody, shapes: Shape[], map: BakedMap | null) => Promise<Body>} */
async function readBody({ name, spec, shape, free, grid }, shapes, map) {
  return {
    ...{ name, spec, ...shapes[shape] },
    free: await readBits(free),
    grid: new Grid({
      ...grid,
      walkable: await readBits(grid.walkable),
      runs: new Uint32Array(await inflate(grid.runs)),
      rowStarts: new Uint32Array(await inflate(grid.rowStarts)),
      terrain: new Uint8Array(await inflate(grid.terrain)),
    }),
    engine: map && map.body(name),
  };
}

/** @type {(packed: PackedTrace) => Promise<Trace>} */
export async function readTrace(packed) {
  const shapes = await each(packed.shapes, readShape);
  const actors = await each(packed.actors, async (actor) => ({
    ...actor,
    shape: shapes[actor.shape],
    track: new Uint16Array(await inflate(actor.track)),
  }));
  const changes = await each(packed.changes, async ({ edit, ...change }) => ({
    ...change,
    edit: edit && { ...edit, area: await readPatch(edit.area) },
  }));
  return { ...packed, actors, changes };
}
