import { Field } from "./field.js";
import { Handle } from "./handle.js";
import { Mask } from "./mask.js";
import { pixel, WalkbakeError, whole } from "./memory.js";
import { Mover } from "./mover.js";
import { readHit } from "./results.js";

/** @import { Memory, Point } from "./memory.js" */
/** @import { MoverOptions } from "./mover.js" */
/** @import { Link } from "./results.js" */

/**
 * @typedef {object} PathOptions
 * @property {boolean} [fourWay] No diagonal moves. If left out, that is so under tile movement only.
 * @property {boolean} [smooth] Legs at any angle; without costs, the shortest way.
 * @property {boolean} [nearest] If the goal is blocked or cut off, go to the closest reachable cell.
 * @property {boolean} [pixelFallback] Search by pixels where the grid is too coarse, as a trace's `goto` does.
 * @property {boolean} [tidy] Of the paths of equal cost, take one with the very fewest turns.
 * @property {boolean} [pinned] Of those, take the one that every version of walkbake takes.
 * @property {boolean} [noGridCost] Let a shortest smooth way skip the grid's search, which pays with an index.
 * @property {number} [margin] Pixels to keep off walls wherever there is room.
 * @property {import("./player.js").Player} [player] Keep off the links that would take him on his touch, but
 *   for those that either end is on.
 */

/**
 * @typedef {object} Path
 * @property {boolean} found
 * @property {(typeof reasons)[number]} reason Why it does not reach the goal; null if it does.
 * @property {number | null} [suggestedCell] With "grid_too_coarse": the largest smaller cell that has a
 *   path. Reading it bakes a grid for each size that is tried.
 * @property {Point[]} waypoints The ends and the turning points.
 * @property {number[]} wraps The indices of those that are reached by one step across a wrapping edge.
 * @property {number} length In pixels.
 * @property {number} cost In cells: that of the grid's path, or else the length.
 */

const reasons = /** @type {const} */ ([
  null,
  "start_blocked",
  "goal_blocked",
  "unreachable",
  "grid_too_coarse",
]);

const noWaypoints = 512;
/** The bytes of a walkbake_path on wasm32. */
const pathSize = 40;

/** @param {boolean | undefined} fourWay */
function moveFlags(fourWay) {
  if (fourWay === undefined) return 0;
  return fourWay ? 1 : 128;
}

/** One of a map's bodies, with its free space and grid. */
export class Body extends Handle {
  #memory;
  #finder;
  #links;

  /**
   * Use `BakedMap.body`.
   * @param {Memory} memory
   * @param {number} address
   * @param {Link[]} links The map's.
   */
  constructor(memory, address, links) {
    super(memory, "body", address);
    this.#memory = memory;
    this.#finder = new Handle(memory, "pathfinder", memory.create("pathfinder_create", address));
    memory.call("body_size", address, memory.out[0], memory.out[1]);
    /** @readonly */
    this.width = memory.unsigned(memory.out[0]);
    /** @readonly */
    this.height = memory.unsigned(memory.out[1]);
    memory.call("body_anchor", address, memory.out[0]);
    /** @readonly From its top-left pixel to its position. */
    this.anchor = memory.point(memory.out[0]);
    memory.call("body_grid", address, ...memory.out);
    const { x, y, w, h } = memory.rect(memory.out[2]);
    /** @readonly @type {{ columns: number, rows: number, cellSize: [w: number, h: number], offset: Point }} */
    this.grid = {
      columns: memory.unsigned(memory.out[0]),
      rows: memory.unsigned(memory.out[1]),
      cellSize: [w, h],
      offset: [x, y],
    };
    this.#links = [...links];
  }

  /**
   * Whether it can stand there.
   * @param {Point} position
   */
  fits(position) {
    this.#memory.call("body_fits", this.#address, ...pixel(position), this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /**
   * The steps that can be taken from a cell of its grid: the sum of 1 (up), 2 (right), 4 (down) and 8 (left).
   * @param {[column: number, row: number]} cell
   */
  exits(cell) {
    this.#memory.call("body_exits", this.#address, ...pixel(cell), this.#memory.out[0]);
    return this.#memory.unsigned(this.#memory.out[0]);
  }

  /** Its whole grid as it is now, row by row. `blocked` is 0 for a walkable cell, and 1 for any other. */
  cells() {
    const memory = this.#memory;
    const count = this.grid.columns * this.grid.rows;
    /** @type {(...lists: number[]) => void} */
    const fill = (...lists) => memory.call("body_cells", this.#address, count, ...lists);
    return {
      blocked: memory.receive(Uint8Array, count, (at) => fill(at, 0, 0)),
      exits: memory.receive(Uint8Array, count, (at) => fill(0, at, 0)),
      costs: memory.receive(Float64Array, count, (at) => fill(0, 0, at)),
    };
  }

  /**
   * The closest position where it can stand, or null if there is none.
   * @param {Point} position
   * @param {{ reachableFrom?: Point }} [options] Only those count that it can walk to from there.
   */
  nearestFree(position, { reachableFrom } = {}) {
    const memory = this.#memory;
    /** @param {number} from */
    const find = (from) =>
      memory.finds("body_nearest_free", this.#address, ...pixel(position), from, memory.out[0]);
    const isFound = reachableFrom ? memory.lendPoints([reachableFrom], find) : find(0);
    return isFound ? memory.point(memory.out[0]) : null;
  }

  /**
   * Whether it can walk from one position to the other, without links.
   * @param {Point} from
   * @param {Point} to
   */
  connected(from, to) {
    this.#memory.call("body_connected", this.#address, ...pixel(from), ...pixel(to), this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /**
   * The map's links that can be taken from there, whatever they need.
   * @param {Point} position
   */
  linksAt(position) {
    return this.#links.filter((_, index) => {
      this.#memory.call("body_at_link", this.#address, index, ...pixel(position), this.#memory.out[0]);
      return this.#memory.flag(this.#memory.out[0]);
    });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns The first position on that line where it does not fit, or null.
   */
  sweep(from, to) {
    this.#memory.call("body_sweep", this.#address, ...pixel(from), ...pixel(to), this.#memory.out[0]);
    return readHit(this.#memory);
  }

  /**
   * An optimal path from pixel to pixel.
   * @param {Point} from
   * @param {Point} to
   * @param {PathOptions} [options]
   * @returns {Path}
   */
  findPath(from, to, options = {}) {
    return this.findPaths([[from, to]], options)[0];
  }

  /**
   * The same for many, in one call.
   * @param {readonly (readonly [from: Point, to: Point])[]} trips
   * @param {PathOptions} [options]
   * @returns {Path[]}
   */
  findPaths(trips, options = {}) {
    const memory = this.#memory;
    return this.#search(trips, options, 0, (at, i) => {
      const reason = reasons[memory.unsigned(at + 32)];
      const [waypoints, wraps] = [memory.pointsAt(at, at + 4), memory.wordsAt(at + 8, at + 12)];
      const found = waypoints.length > 0;
      const [length, cost] = found ? [memory.number(at + 16), memory.number(at + 24)] : [0, 0];
      const path = { found, reason, waypoints, wraps, length, cost };
      if (reason !== "grid_too_coarse") return path;
      const ends = trips[i].flatMap(pixel);
      return Object.defineProperty(path, "suggestedCell", { get: () => this.#suggestedCell(ends) });
    });
  }

  /**
   * What each path costs, in cells, and `Infinity` where there is none.
   * @param {readonly (readonly [from: Point, to: Point])[]} trips
   * @param {PathOptions} [options]
   */
  findCosts(trips, options = {}) {
    return Float64Array.from(this.#search(trips, options, noWaypoints, (at) => this.#memory.number(at + 24)));
  }

  /**
   * @template T
   * @param {readonly (readonly [from: Point, to: Point])[]} trips
   * @param {PathOptions} options
   * @param {number} moreFlags
   * @param {(address: number, index: number) => T} read Is given each walkbake_path.
   */
  #search(trips, options, moreFlags, read) {
    if (!Array.isArray(trips) || trips.some((trip) => trip?.length !== 2))
      throw new WalkbakeError("invalid_argument", "expected a list of trips, each as [from, to]");
    const { fourWay, smooth, nearest, pixelFallback, tidy, pinned, noGridCost, margin = 0, player } = options;
    const memory = this.#memory;
    const finder = Handle.addressOf(this.#finder, memory, "pathfinder");
    const reach = (nearest ? 4 : 0) | (pixelFallback ? 8 : 0);
    const shape = (smooth ? 2 : 0) | (tidy ? 32 : 0) | (pinned ? 64 : 0) | (noGridCost ? 256 : 0);
    const flags = moveFlags(fourWay) | reach | shape | moreFlags;
    memory.call("pathfinder_set_margin", finder, whole(margin));
    memory.call("pathfinder_set_player", finder, player ? Handle.addressOf(player, memory, "player") : 0);
    return memory.lendPoints(trips.flat(), (ends) =>
      memory.lend(new Uint8Array(pathSize * trips.length), (paths) => {
        memory.call("pathfinder_find_all", finder, ends, trips.length, flags, paths);
        return trips.map((_, i) => read(paths + pathSize * i, i));
      }),
    );
  }

  /** @param {number[]} ends */
  #suggestedCell(ends) {
    const memory = this.#memory;
    const isFound = memory.finds("body_suggested_cell", this.#address, ...ends, memory.out[0]);
    return isFound ? memory.unsigned(memory.out[0]) : null;
  }

  /**
   * A flow field, which steers any number of bodies to whichever goal is the cheapest to reach.
   * @param {readonly Point[]} goals
   * @param {Pick<PathOptions, "fourWay">} [options]
   */
  createField(goals, { fourWay } = {}) {
    const memory = this.#memory;
    /** @param {number} points */
    const create = (points) =>
      memory.create("field_create", this.#address, points, goals.length, moveFlags(fourWay));
    return new Field(memory, memory.lendPoints(goals, create), this.grid.columns * this.grid.rows);
  }

  /**
   * The body at rest at `start`, where it must fit.
   * @param {Point} start
   * @param {MoverOptions} [options]
   */
  createMover(start, options = {}) {
    const mover = new Mover(
      this.#memory,
      this.#memory.create("mover_create", this.#address, ...pixel(start)),
    );
    mover.configure(options);
    return mover;
  }

  /** Its pixels. The first of them lies at its position less its `anchor`. */
  mask() {
    return new Mask(this.#memory, this.#memory.create("mask_of_body", this.#address));
  }

  /** @override */
  free() {
    this.#finder.free();
    super.free();
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "body");
  }
}
