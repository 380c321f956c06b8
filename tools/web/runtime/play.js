import { Handle } from "./handle.js";
import { Player } from "./player.js";

/** @import { Memory, Point } from "./memory.js" */

/**
 * A place that a gate or a link names.
 * @typedef {object} Key
 * @property {string} name
 * @property {number | null} map Null if it lies in none of the game's maps, and so is never reached.
 * @property {Point} at
 */

/** The rules of a game's keys, gates and links, by which `walkbake check` plays too. */
export class Play extends Handle {
  #memory;

  /**
   * Use `Runtime.openPlay`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "play", address);
    this.#memory = memory;
    const [name, map, at] = memory.out;
    /** @readonly @type {string[]} A map's number is its place in this list. */
    this.mapNames = memory.list(
      (i) => memory.finds("play_map_name", address, i, name),
      () => memory.textAt(name),
    );
    /** @readonly @type {Key[]} */
    this.keys = memory.list(
      (i) => memory.finds("play_key_at", address, i, name, map, at),
      () => ({
        name: memory.textAt(name),
        map: memory.unsigned(map) < this.mapNames.length ? memory.unsigned(map) : null,
        at: memory.point(at),
      }),
    );
  }

  /** He has reached nothing, and is in no map yet. */
  createPlayer() {
    const memory = this.#memory;
    const address = memory.create("player_create", Handle.addressOf(this, memory, "play"));
    return new Player(memory, address, this.mapNames);
  }
}
