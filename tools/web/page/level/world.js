// Unpacks what lib/src/pipeline/report/page_data.cpp wrote.

import { Runtime } from "../../runtime/runtime.js";
import { shifted } from "../words.js";
import { Lattice } from "./lattice.js";
import { each, inflate } from "./packing.js";
import { readSheet } from "./pieces.js";
import { readLevel, readShape, readTrace } from "./read.js";

/** @import { PackedSheet, Sheet } from "./pieces.js" */
/** @import { PackedLevel, PackedShape, PackedTrace } from "./read.js" */
/** @import { Chart, Finding, Key, Level, Mark, Point, Rect, Trace } from "./types.js" */

/**
 * A large world keeps its parts in files of their own. `script` is the path of one, from the page.
 * @template T
 * @typedef {T | { script: string[] }} Part
 */

/**
 * @typedef {object} MapEntry
 * @property {string} name
 * @property {Point} origin What the user calls its pixel 0,0.
 * @property {Point} firstCell What the user calls its cell 0,0.
 * @property {Rect | null} tile The pixels of that cell, under tile movement.
 * @property {Point[]} entries Where play from the start first stands in it.
 * @property {Point[]} landings Where links come in.
 * @property {Part<PackedLevel> | null} level Null if it could not be read.
 * @property {number[]} sheets Those that its pieces are cut from, by their places among the world's.
 */

/**
 * @typedef {Omit<Finding, "marks" | "figure" | "proof"> & { marks: Omit<Mark, "finding">[],
 *   figure: (PackedShape & { at: Point }) | null, proof: PackedTrace | null }} PackedFinding
 */

/**
 * @typedef {object} PackedWorld
 * @property {string} name
 * @property {string} file
 * @property {string} version Of the program that wrote the page.
 * @property {string[]} replayArguments
 * @property {string} [stamp] Which run of `check --watch` wrote the page.
 * @property {PackedFinding[]} findings
 * @property {string[]} errors Bad input, for which some rules did not run.
 * @property {boolean} isChecked Whether any rule did.
 * @property {PackedTrace[]} traces The world's own.
 * @property {[map: number, gate: number][]} smallLocks The gates that spend a key.
 * @property {Key[]} keys
 * @property {{ map: number, at: Point }[]} starts
 * @property {Chart | null} chart Null for a level that stands alone.
 * @property {MapEntry[]} maps
 * @property {Part<PackedSheet | null>[]} sheets
 * @property {string | null} wasm
 * @property {string | null} outlines The `.wbk` of each map in turn, cut down to what play needs.
 */

const keptLevels = 6; // Each may hold many megabytes of art.

/** All that the page shows. A level that stands alone is a world of one map. */
export class World {
  /** @type {Map<number, Level>} The least recently asked for comes first. */
  #levels = new Map();
  /** @type {Map<number, Sheet | null>} Those of the levels that are kept. */
  #sheets = new Map();
  #packedSheets;
  #runtime;
  #outlines;
  /** @type {Map<string, number>} How many keys have each name. */
  #namesakes = new Map();
  /** @type {Map<boolean, import("../../runtime/play.js").Play>} */
  #plays = new Map();

  /** @param {PackedWorld} packed */
  static async read(packed) {
    const findings = await each(packed.findings, readFinding);
    const checks = { findings, traces: await each(packed.traces, readTrace) };
    // Map by map, the errors of a large world would be lost among its warnings.
    if (packed.chart)
      findings.sort((a, b) => Number(a.severity !== "error") - Number(b.severity !== "error"));
    const wasm = typeof WebAssembly === "undefined" ? null : packed.wasm;
    if (!wasm || !packed.outlines) return new World(packed, checks, null, []);
    const runtime = await Runtime.compile(await inflate(wasm));
    return new World(packed, checks, runtime, filesIn(await inflate(packed.outlines)));
  }

  /**
   * @param {PackedWorld} packed
   * @param {{ findings: Finding[], traces: Trace[] }} checks
   * @param {Runtime | null} runtime
   * @param {Uint8Array[]} outlines
   */
  constructor(packed, { findings, traces }, runtime, outlines) {
    this.name = packed.name;
    this.file = packed.file;
    this.version = packed.version;
    this.replayArguments = packed.replayArguments;
    this.keys = packed.keys;
    for (const { name } of this.keys) this.#namesakes.set(name, (this.#namesakes.get(name) ?? 0) + 1);
    this.starts = packed.starts;
    this.chart = packed.chart;
    this.maps = packed.maps;
    this.findings = findings;
    this.marks = findings.flatMap(({ marks }) => marks);
    this.traces = traces;
    this.errors = packed.errors;
    this.isChecked = packed.isChecked;
    this.smallLocks = packed.smallLocks;
    this.hasRuntime = runtime !== null;
    this.#packedSheets = packed.sheets;
    this.#runtime = runtime;
    this.#outlines = outlines;
  }

  /**
   * The rules of play, or null without the runtime.
   * @param {boolean} locks If not, every gate and link is open.
   */
  play(locks) {
    const play = this.#plays.get(locks) ?? this.#runtime?.openPlay(this.#outlines, { locks }) ?? null;
    if (play) this.#plays.set(locks, play);
    return play;
  }

  /**
   * How a trace names a key: by its place, unless it has a name to itself.
   * @param {number} key
   */
  placeOf(key) {
    const { name, map, at, isPoint } = this.keys[key];
    if (map === null || (isPoint && this.#namesakes.get(name) === 1)) return name;
    return `${this.chart ? `${this.maps[map].name}:` : ""}${shifted(at, this.maps[map].origin)}`;
  }

  /**
   * How the user counts in a map, which need not have been read.
   * @param {number} map
   */
  coordinatesOf(map) {
    const { origin, firstCell, tile } = this.maps[map];
    return { origin, firstCell, tiling: tile && { cells: new Lattice(tile) } };
  }

  /** The map to begin with. */
  get first() {
    const isReadable = (/** @type {MapEntry} */ map) => map.level !== null;
    const start = this.starts.find(({ map }) => isReadable(this.maps[map]));
    return start?.map ?? Math.max(0, this.maps.findIndex(isReadable));
  }

  /**
   * Where a body is put down in a map: where play comes in, at a start, a landing or a point, or else in its middle.
   * @type {(level: Level) => Point}
   */
  entranceOf({ index, points, rect }) {
    const spawn = points.find(({ name }) => /spawn|start|player/i.test(name));
    const start = this.starts.find(({ map }) => map === index) ?? spawn;
    const { entries, landings } = this.maps[index];
    const landing = this.chart ? landings.find(Boolean) : null;
    return entries.at(0) ?? start?.at ?? landing ?? points[0]?.at ?? [rect.w >> 1, rect.h >> 1];
  }

  /** @param {number} index */
  async level(index) {
    const level = this.#levels.get(index) ?? (await this.#read(index));
    this.#levels.delete(index);
    this.#levels.set(index, level);
    if (this.#levels.size > keptLevels) this.#levels.delete([...this.#levels.keys()][0]);
    const used = new Set([...this.#levels.keys()].flatMap((map) => this.maps[map].sheets));
    for (const sheet of this.#sheets.keys()) if (!used.has(sheet)) this.#sheets.delete(sheet);
    return level;
  }

  /** @param {number} index */
  async #read(index) {
    const { name, origin, level, sheets } = this.maps[index];
    if (!level) throw new Error(`${name} could not be read`);
    const packed = await load(level);
    return readLevel(
      packed,
      { index, origin },
      await each(sheets, (sheet) => this.#sheet(sheet)),
      this.#runtime,
    );
  }

  /** @param {number} index */
  async #sheet(index) {
    if (!this.#sheets.has(index))
      this.#sheets.set(index, await load(this.#packedSheets[index]).then(readSheet));
    return this.#sheets.get(index) ?? null;
  }
}

/** @param {PackedFinding} packed */
async function readFinding({ marks, figure, proof, ...rest }) {
  /** @type {Finding} */
  const finding = {
    ...rest,
    marks: [],
    figure: figure && { shape: await readShape(figure), at: figure.at },
    proof: proof && (await readTrace(proof)),
  };
  finding.marks = marks.map((mark) => ({ ...mark, finding }));
  return finding;
}

/**
 * Parts `.wbk` files that follow one another, by the size in each header.
 * @param {ArrayBuffer} bytes
 */
function filesIn(bytes) {
  const files = [];
  for (let at = 0; at < bytes.byteLength; at += files[files.length - 1].length) {
    files.push(new Uint8Array(bytes, at, new DataView(bytes).getUint32(at + 16, true)));
  }
  return files;
}

/** @type {<T extends object | null>(part: Part<T>) => Promise<T>} */
export async function load(part) {
  if (!part || !("script" in part)) return part;
  const path = part.script;
  /** @type {HTMLScriptElement & { packed?: unknown }} */
  const script = document.createElement("script");
  script.src = path.map(encodeURIComponent).join("/");
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.packed);
    script.onerror = () =>
      reject(new Error(`${path.join("/")} is missing; keep that folder beside the page`));
    document.head.append(script);
  }).finally(() => script.remove());
}
