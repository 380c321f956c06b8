import { Body } from "./body.js";
import { Handle } from "./handle.js";
import { Mask } from "./mask.js";
import { pixel, WalkbakeError } from "./memory.js";

/** @import { Memory, Point } from "./memory.js" */

/** The contents of a `.wbk` file. */
export class BakedMap extends Handle {
  #memory;

  /**
   * Use `Runtime.openMap`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "map", address);
    this.#memory = memory;
    const [first, second] = memory.out;
    memory.call("map_size", address, first, second);
    /** @readonly */
    this.width = memory.unsigned(first);
    /** @readonly */
    this.height = memory.unsigned(second);
    /** @type {string[]} The first is the default. */
    this.bodyNames = [];
    while (memory.invoke("map_body_name", address, this.bodyNames.length, first) === 0) {
      this.bodyNames.push(memory.text(memory.unsigned(first)));
    }
    /** @type {{ name: string, at: Point }[]} */
    this.points = [];
    while (memory.invoke("map_point_at", address, this.points.length, first, second) === 0) {
      this.points.push({ name: memory.text(memory.unsigned(first)), at: memory.point(second) });
    }
  }

  /**
   * The first point with that name.
   * @param {string} name
   */
  point(name) {
    const found = this.points.find((point) => point.name === name);
    if (!found) throw new WalkbakeError("missing", `the map has no point called "${name}"`);
    return found.at;
  }

  /**
   * This checks the body's part of the map, so keep the result.
   * @param {string} [name] The first body if left out.
   */
  body(name) {
    const memory = this.#memory;
    if (name !== undefined && !this.bodyNames.includes(name)) {
      throw new WalkbakeError(
        "missing",
        `no body is called "${name}"; the map has ${this.bodyNames.join(", ")}`,
      );
    }
    /** @param {number} text */
    const open = (text) => new Body(memory, memory.create("body_open", this.#address, text));
    return name === undefined ? open(0) : memory.lend(new TextEncoder().encode(name), open);
  }

  /**
   * Outside the map is solid.
   * @param {Point} position
   */
  isSolid(position) {
    this.#memory.call("map_is_solid", this.#address, ...pixel(position), this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /** Its solid pixels. */
  mask() {
    return new Mask(this.#memory, this.#memory.create("mask_of_map", this.#address));
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "map");
  }
}
