// Unpacks what lib/src/pipeline/report/page_data.cpp wrote.

import { Runtime } from "../../runtime/runtime.js";
import { shifted } from "../words.js";
import { each, inflate } from "./packing.js";
import { readLevel, readShape } from "./read.js";

/** @import { PackedLevel, PackedShape } from "./read.js" */
/** @import { Chart, Finding, Key, Level, Point } from "./types.js" */

/**
 * One that could not be read has neither a level nor a script.
 * @typedef {object} MapEntry
 * @property {string} name
 * @property {Point} origin What the user calls its pixel 0,0.
 * @property {Point[]} landings Where links come in.
 * @property {PackedLevel} [level]
 * @property {string[]} [script] The parts of the path, from the page, of the file that holds the level.
 */

/**
 * @typedef {object} PackedWorld
 * @property {string} name
 * @property {string} version Of the program that wrote the page.
 * @property {string[]} replayArguments
 * @property {(Omit<Finding, "figure"> & { figure: (PackedShape & { at: Point }) | null })[]} findings
 * @property {Key[]} keys
 * @property {{ map: number, at: Point }[]} starts
 * @property {Chart | null} chart Null for a level that stands alone.
 * @property {MapEntry[]} maps
 * @property {string | null} wasm
 * @property {string | null} outlines The `.wbk` of each map in turn, cut down to what play needs.
 */

const keptLevels = 6; // Each may hold many megabytes of art.

/** All that the page shows. A level that stands alone is a world of one map. */
export class World {
  /** @type {Map<number, Level>} The least recently asked for comes first. */
  #levels = new Map();
  #runtime;
  #outlines;
  /** @type {Map<string, number>} How many keys have each name. */
  #namesakes = new Map();
  /** @type {Map<boolean, import("../../runtime/play.js").Play>} */
  #plays = new Map();

  /** @param {PackedWorld} packed */
  static async read(packed) {
    const findings = await each(packed.findings, async ({ figure, ...finding }) => ({
      ...finding,
      figure: figure && { shape: await readShape(figure), at: figure.at },
    }));
    // Map by map, the errors of a large world would be lost among its warnings.
    if (packed.chart)
      findings.sort((a, b) => Number(a.severity !== "error") - Number(b.severity !== "error"));
    const wasm = typeof WebAssembly === "undefined" ? null : packed.wasm;
    if (!wasm || !packed.outlines) return new World(packed, findings, null, []);
    const runtime = await Runtime.compile(await inflate(wasm));
    return new World(packed, findings, runtime, filesIn(await inflate(packed.outlines)));
  }

  /**
   * @param {PackedWorld} packed
   * @param {Finding[]} findings
   * @param {Runtime | null} runtime
   * @param {Uint8Array[]} outlines
   */
  constructor(packed, findings, runtime, outlines) {
    this.name = packed.name;
    this.version = packed.version;
    this.replayArguments = packed.replayArguments;
    this.keys = packed.keys;
    for (const { name } of this.keys) this.#namesakes.set(name, (this.#namesakes.get(name) ?? 0) + 1);
    this.starts = packed.starts;
    this.chart = packed.chart;
    this.maps = packed.maps;
    this.findings = findings;
    this.hasRuntime = runtime !== null;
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

  /** The map to begin with. */
  get first() {
    const isReadable = (/** @type {MapEntry} */ map) => map.level ?? map.script;
    const start = this.starts.find(({ map }) => isReadable(this.maps[map]));
    return start?.map ?? Math.max(0, this.maps.findIndex(isReadable));
  }

  /**
   * Where a body is put down in a map: at a start, a landing or a point, or else in its middle.
   * @type {(level: Level) => Point}
   */
  entranceOf({ index, points, rect }) {
    const spawn = points.find(({ name }) => /spawn|start|player/i.test(name));
    const start = this.starts.find(({ map }) => map === index) ?? spawn;
    const landing = this.chart ? this.maps[index].landings.find(Boolean) : null;
    return start?.at ?? landing ?? points[0]?.at ?? [rect.w >> 1, rect.h >> 1];
  }

  /** @param {number} index */
  async level(index) {
    const level = this.#levels.get(index) ?? (await this.#read(index));
    this.#levels.delete(index);
    this.#levels.set(index, level);
    if (this.#levels.size > keptLevels) this.#levels.delete([...this.#levels.keys()][0]);
    return level;
  }

  /** @param {number} index */
  async #read(index) {
    const { name, origin, level, script } = this.maps[index];
    const packed = script ? await runScript(script) : level;
    if (!packed) throw new Error(`${name} could not be read; the report of the check says why`);
    return readLevel(packed, { index, origin }, this.#runtime);
  }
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

/** @type {(path: string[]) => Promise<PackedLevel | undefined>} */
function runScript(path) {
  /** @type {HTMLScriptElement & { level?: PackedLevel }} */
  const script = document.createElement("script");
  script.src = path.map(encodeURIComponent).join("/");
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.level);
    script.onerror = () =>
      reject(new Error(`${path.join("/")} is missing; keep that folder beside the page`));
    document.head.append(script);
  }).finally(() => script.remove());
}
