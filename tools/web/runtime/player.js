import { Handle } from "./handle.js";
import { pixel, WalkbakeError, whole } from "./memory.js";
import { Mover } from "./mover.js";

/** @import { Body } from "./body.js" */
/** @import { BakedMap } from "./map.js" */
/** @import { Memory, Point } from "./memory.js" */
/** @import { MoverOptions } from "./mover.js" */

/**
 * Points and links are indices into those of his map.
 * @typedef {object} Events
 * @property {Point} position Under tile movement, the centre of the cell that he is in or steps into.
 * @property {number[]} points Those that he came onto, in order, each once.
 * @property {number[]} links Those that have fired on his touch. He goes no further until he enters where one
 *   of them leads, by default the first.
 * @property {boolean} barred A gate that he had no key for refused a step.
 * @property {boolean} gatesChanged Some gate may have opened or shut, or he may hold another key.
 */

/**
 * Where a player is, and what he has reached, opened and spent. A call takes a map by its name or its number,
 * and a point, gate or link by its index in that map.
 */
export class Player extends Handle {
  #memory;
  #mapNames;

  /**
   * Use `Play.createPlayer`.
   * @param {Memory} memory
   * @param {number} address
   * @param {string[]} mapNames
   */
  constructor(memory, address, mapNames) {
    super(memory, "player", address);
    this.#memory = memory;
    this.#mapNames = mapNames;
  }

  /**
   * He starts or lands at `position`, or else at the nearest that is free with every gate open. He reaches what
   * he is on, and no link fires. From then on the map's gates are shut just where they bar him.
   * @param {BakedMap} map
   * @param {Body} body One of that map's.
   * @param {Point} position
   * @param {MoverOptions & { as?: string | number }} [options] `as` says which of the game's maps that is, if its
   *   own name does not.
   * @returns A new mover there. Each step of it and of its clones is his, until he next enters.
   */
  enter(map, body, position, { as = map.name, ...options } = {}) {
    const memory = this.#memory;
    const where = [
      this.#numberOf(as),
      Handle.addressOf(map, memory, "map"),
      Handle.addressOf(body, memory, "body"),
    ];
    const mover = new Mover(
      memory,
      memory.create("player_enter", this.#address, ...where, ...pixel(position)),
    );
    mover.configure(options);
    return mover;
  }

  /**
   * For a game that moves him by other means: he goes straight to that pixel of his map, whatever its walls,
   * unless a gate or a link stops him.
   * @param {Point} position
   */
  walk(position) {
    this.#memory.call("player_walk", this.#address, ...pixel(position));
  }

  /**
   * What has happened since he entered, or since this was last asked.
   * @returns {Events}
   */
  events() {
    const memory = this.#memory;
    const [at] = memory.out;
    memory.call("player_events", this.#address, at);
    return {
      position: memory.point(at + 16),
      points: memory.wordsAt(at, at + 4),
      links: memory.wordsAt(at + 8, at + 12),
      barred: memory.flag(at + 24),
      gatesChanged: memory.flag(at + 25),
    };
  }

  /** The links that he may choose to take from where he is. */
  links() {
    const [links, count] = this.#memory.out;
    this.#memory.call("player_links", this.#address, links, count);
    return this.#memory.wordsAt(links, count);
  }

  /** @type {(map: string | number, point: number) => boolean} */
  hasReached(map, point) {
    return this.#ask("has_reached", this.#numberOf(map), whole(point));
  }

  /**
   * `smallKeys` counts those that he holds and could spend on it.
   * @type {(map: string | number, gate: number) => { open: boolean, smallKeys: number }}
   */
  gate(map, gate) {
    const memory = this.#memory;
    const [open, keys] = memory.out;
    memory.call("player_gate", this.#address, this.#numberOf(map), whole(gate), open, keys);
    return { open: memory.flag(open), smallKeys: memory.unsigned(keys) };
  }

  /** @type {(map: string | number, link: number) => boolean} */
  meetsNeeds(map, link) {
    return this.#ask("meets_needs", this.#numberOf(map), whole(link));
  }

  /**
   * Whether he has reached it or was given it, even if it is spent.
   * @param {number} key An index into `Play.keys`.
   */
  hasKey(key) {
    return this.#ask("has_key", whole(key));
  }

  /**
   * Gates and links behave as if he had come onto it, as when somebody hands it to him.
   * @param {number} key
   */
  giveKey(key) {
    this.#memory.call("player_give_key", this.#address, whole(key));
  }

  /** His progress as plain numbers, to copy or to save as JSON. They do not say where he is. */
  save() {
    const [words, count] = this.#memory.out;
    this.#memory.call("player_save", this.#address, words, count);
    return this.#memory.wordsAt(words, count);
  }

  /**
   * Puts what `save` gave in place of his progress, or throws `wrong_game`. To resume a game, enter first: he
   * would otherwise come onto a switch that he stood on a second time.
   * @param {readonly number[]} progress
   */
  load(progress) {
    if (!Array.isArray(progress) || progress.some((word) => word !== word >>> 0))
      throw new WalkbakeError("invalid_argument", "expected the list of numbers that save() gave");
    const memory = this.#memory;
    memory.lend(Uint32Array.from(progress), (at) =>
      memory.call("player_load", this.#address, at, progress.length),
    );
  }

  /** @type {(name: string, ...values: number[]) => boolean} */
  #ask(name, ...values) {
    this.#memory.call(`player_${name}`, this.#address, ...values, this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /** @param {string | number} map */
  #numberOf(map) {
    if (typeof map !== "string") return whole(map);
    if (this.#mapNames.includes(map)) return this.#mapNames.indexOf(map);
    throw new WalkbakeError("missing", `the game has no map called "${map}"`);
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "player");
  }
}
