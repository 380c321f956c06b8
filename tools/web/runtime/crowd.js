import { Handle } from "./handle.js";
import { pixel, whole } from "./memory.js";
import { readTravel, responseFlags } from "./results.js";

/** @import { Body } from "./body.js" */
/** @import { Memory, Point, Vector } from "./memory.js" */
/** @import { MoveOptions } from "./results.js" */

const states = /** @type {const} */ (["idle", "walking", "arrived", "no_route"]);

/** Actors who never overlap. They steer round each other, queue, and give way in doors. */
export class Crowd extends Handle {
  #memory;

  /**
   * Use `BakedMap.createCrowd`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "crowd", address);
    this.#memory = memory;
  }

  /**
   * Returns the actor's number. They count from 0, and a new actor takes the number of one that was removed.
   * @param {Body} body
   * @param {Point} start
   * @param {{ speed?: number }} [options] Pixels a frame; 4 if left out.
   */
  add(body, start, { speed = 4 } = {}) {
    const memory = this.#memory;
    return memory.create(
      "crowd_add",
      this.#address,
      Handle.addressOf(body, memory, "body"),
      ...pixel(start),
      speed,
    );
  }

  /** @param {number} actor */
  remove(actor) {
    this.#call("remove", actor);
  }

  /**
   * Puts it somewhere else, from where it goes on to its goal.
   * @param {number} actor
   * @param {Point} position
   */
  place(actor, position) {
    this.#call("place", actor, ...pixel(position));
  }

  /**
   * @param {number} actor
   * @param {number} speed Pixels a frame.
   */
  setSpeed(actor, speed) {
    this.#call("set_speed", actor, speed);
  }

  /**
   * Gives it a goal, and plans its route.
   * @param {number} actor
   * @param {Point} goal
   * @param {{ within?: number }} [options] It has arrived from that many pixels away, so many can share a goal.
   */
  goTo(actor, goal, { within = 0 } = {}) {
    this.#call("go_to", actor, ...pixel(goal), within);
  }

  /**
   * Takes its goal away.
   * @param {number} actor
   */
  halt(actor) {
    this.#call("halt", actor);
  }

  /**
   * Does that, and moves it as `Mover.move` would, with the others as obstacles. This is for a player.
   * @param {number} actor
   * @param {Readonly<Vector>} displacement
   * @param {MoveOptions} [options]
   */
  move(actor, [dx, dy], options = {}) {
    this.#call("move", actor, dx, dy, responseFlags(options), this.#memory.out[0]);
    return readTravel(this.#memory);
  }

  /** One frame for every actor that has a goal. */
  step() {
    this.#memory.call("crowd_step", this.#address);
  }

  /**
   * One that has arrived still steps aside for another who has no other way, and then walks back.
   * @param {number} actor
   */
  progress(actor) {
    this.#call("progress", actor, this.#memory.out[0]);
    return states[this.#memory.unsigned(this.#memory.out[0])];
  }

  /**
   * A new array of x and y for each actor by its number, with -1 and -1 for a number that no actor has.
   * @returns {Int32Array}
   */
  positions() {
    const memory = this.#memory;
    const [points, count] = memory.out;
    memory.call("crowd_positions", this.#address, points, count);
    return new Int32Array(memory.view.buffer, memory.unsigned(points), 2 * memory.unsigned(count)).slice();
  }

  /** @type {(name: string, actor: number, ...values: number[]) => void} */
  #call(name, actor, ...values) {
    this.#memory.call(`crowd_${name}`, this.#address, whole(actor), ...values);
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "crowd");
  }
}
