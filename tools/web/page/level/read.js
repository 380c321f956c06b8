// Unpacks what lib/src/report/page_data.cpp wrote.

import { Runtime } from "../../runtime/runtime.js";
import { Bits } from "./bits.js";
import { Grid } from "./grid.js";

/** @import { BakedMap } from "../../runtime/map.js" */
/** @import { Actor, Body, Finding, Level, Rect, Shape, Trace } from "./types.js" */

/** @typedef {string} Packed Bytes, deflated and in base64. */
/** @typedef {{ width: number, height: number, words: Packed }} PackedBits */
/** @typedef {{ pixels: PackedBits, sprite: string | null }} PackedShape */
/** @typedef {Omit<Actor, "shape" | "track"> & { shape: number, track: Packed }} PackedActor */
/** @typedef {Omit<Trace, "actors"> & { actors: PackedActor[] }} PackedTrace */

/**
 * @typedef {object} PackedBody
 * @property {string} name
 * @property {string} spec
 * @property {number} shape
 * @property {PackedBits} free
 * @property {Pick<Grid, "cell" | "rule" | "regionCount" | "costs">
 *   & { walkable: PackedBits, runs: Packed, rowStarts: Packed, terrain: Packed }} grid
 */

/**
 * @typedef {object} PackedParts
 * @property {{ png: string, rect: Rect }[]} art
 * @property {PackedBits} mask
 * @property {PackedShape[]} shapes The others name these by their index.
 * @property {PackedBody[]} bodies
 * @property {{ name: string, rect: Rect, pixels: PackedBits }[]} gates
 * @property {(Omit<Finding, "figure"> & { figure: { shape: number, at: Finding["at"] } | null })[]} findings
 * @property {PackedTrace[]} traces
 * @property {{ wasm: Packed, map: Packed } | null} runtime
 */

/** @typedef {Pick<Level, "name" | "file" | "version" | "rect" | "points"> & PackedParts} PackedLevel */

/**
 * @param {PackedLevel} packed
 * @returns {Promise<Level>}
 */
export async function readLevel(packed) {
  const { name, file, version, rect, points } = packed;
  const [shapes, art, map] = await Promise.all([
    each(packed.shapes, readShape),
    each(packed.art, async (piece) => ({ rect: piece.rect, image: await readImage(piece.png) })),
    openMap(packed.runtime),
  ]);
  return {
    ...{ name, file, version, rect, points, art },
    mask: await readBits(packed.mask),
    bodies: await each(packed.bodies, (body) => readBody(body, shapes, map)),
    gates: await each(packed.gates, async (gate) => ({ ...gate, pixels: await readBits(gate.pixels) })),
    findings: packed.findings.map(({ figure, ...finding }) => ({
      ...finding,
      figure: figure && { shape: shapes[figure.shape], at: figure.at },
    })),
    traces: await each(packed.traces, (trace) => readTrace(trace, shapes)),
    hasRuntime: map !== null,
  };
}

/** @type {<T, U>(items: T[], read: (item: T) => Promise<U>) => Promise<U[]>} */
function each(items, read) {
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
function inflate(packed) {
  return new Response(blobOf(packed).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {string} base64 */
function readImage(base64) {
  return createImageBitmap(blobOf(base64));
}

/** @param {PackedBits} packed */
async function readBits({ width, height, words }) {
  return new Bits(width, height, new Uint32Array(await inflate(words)));
}

/** @type {(packed: PackedShape) => Promise<Shape>} */
async function readShape({ pixels, sprite }) {
  return { pixels: await readBits(pixels), sprite: sprite === null ? null : await readImage(sprite) };
}

/** @param {PackedParts["runtime"]} packed */
async function openMap(packed) {
  if (!packed || typeof WebAssembly === "undefined") return null;
  const runtime = await Runtime.compile(await inflate(packed.wasm));
  return runtime.openMap(await inflate(packed.map));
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

/** @type {(packed: PackedTrace, shapes: Shape[]) => Promise<Trace>} */
async function readTrace(packed, shapes) {
  const actors = await each(packed.actors, async (actor) => ({
    ...actor,
    shape: shapes[actor.shape],
    track: new Uint16Array(await inflate(actor.track)),
  }));
  return { ...packed, actors };
}
