import { Body } from "./body.js";
import { Crowd } from "./crowd.js";
import { Handle } from "./handle.js";
import { Mask } from "./mask.js";
import { pixel, WalkbakeError, whole } from "./memory.js";
import { readHit, readLink } from "./results.js";
import { lendShape } from "./shape.js";

/** @import { Memory, Point, Rect } from "./memory.js" */
/** @import { Link } from "./results.js" */
/** @import { Shape } from "./shape.js" */

/**
 * A key is `POINT` or `X,Y`, after `MAP:` if it lies in another map.
 * @typedef {object} Gate
 * @property {string} name
 * @property {Rect} area The box round it.
 * @property {boolean} shut
 * @property {string[]} openedBy It opens once all these keys are reached.
 * @property {string[]} shutBy Coming onto one of these shuts it.
 * @property {boolean} any One of `openedBy` is enough.
 * @property {boolean} spends Walking into it opens it for good, and uses up one of `openedBy`.
 */

/** A map, from a `.wbk` file or from memory. What was made from it follows its edits. */
export class BakedMap extends Handle {
  #memory;

  /**
   * Use `Runtime.openMap` or `createMap`.
   * @param {Memory} memory
   * @param {number} address
   */
  constructor(memory, address) {
    super(memory, "map", address);
    this.#memory = memory;
    const [first, second] = memory.out;
    memory.call("map_name", address, first);
    /** @readonly What links and keys call it. Empty if the file holds no name. */
    this.name = memory.textAt(first);
    memory.call("map_size", address, first, second);
    /** @readonly */
    this.width = memory.unsigned(first);
    /** @readonly */
    this.height = memory.unsigned(second);
    memory.call("map_movement", address, first);
    const movement = memory.unsigned(first);
    /** @readonly @type {"pixels" | "tiles"} Positions are pixels under either. */
    this.movement = movement & 1 ? "tiles" : "pixels";
    /** @readonly Along which axes a step off one edge comes in at the other. */
    this.wraps = { x: (movement & 2) !== 0, y: (movement & 4) !== 0 };
    /** @type {string[]} The first is the default. */
    this.bodyNames = memory.list(
      (i) => memory.finds("map_body_name", address, i, first),
      () => memory.textAt(first),
    );
    /** @type {{ name: string, at: Point }[]} */
    this.points = memory.list(
      (i) => memory.finds("map_point_at", address, i, first, second),
      () => ({ name: memory.textAt(first), at: memory.point(second) }),
    );
    /** @type {Link[]} */
    this.links = memory.list(
      (i) => memory.finds("map_link_at", address, i, first),
      (i) => {
        const [link, flags] = [readLink(memory), this.#flags("link", i)];
        const needs = this.#keys("link_need", i);
        return { ...link, needs, any: (flags & 1) !== 0, trigger: flags & 2 ? "touch" : "choice" };
      },
    );
  }

  /** @returns {Gate[]} As they are now. They are open at first. */
  get gates() {
    const memory = this.#memory;
    const [name, area, shut] = memory.out;
    return memory.list(
      (i) => memory.finds("map_gate_at", this.#address, i, name, area, shut),
      (i) => {
        const gate = { name: memory.textAt(name), area: memory.rect(area), shut: memory.flag(shut) };
        const [openedBy, shutBy] = [this.#keys("gate_opened_by", i), this.#keys("gate_shut_by", i)];
        const flags = this.#flags("gate", i);
        return { ...gate, openedBy, shutBy, any: (flags & 1) !== 0, spends: (flags & 2) !== 0 };
      },
    );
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
    const open = (text) => new Body(memory, memory.create("body_open", this.#address, text), this.links);
    return name === undefined ? open(0) : memory.lendText(name, open);
  }

  /**
   * Outside the map is solid.
   * @param {Point} position
   */
  isSolid(position) {
    this.#memory.call("map_is_solid", this.#address, ...pixel(position), this.#memory.out[0]);
    return this.#memory.flag(this.#memory.out[0]);
  }

  /**
   * A sight line. It slips between no pixels that touch at a corner.
   * @param {Point} from
   * @param {Point} to
   * @returns The first solid pixel on the way, or null.
   */
  ray(from, to) {
    this.#memory.call("map_ray", this.#address, ...pixel(from), ...pixel(to), this.#memory.out[0]);
    return readHit(this.#memory);
  }

  /** @param {string} name Of one gate or several. */
  openGate(name) {
    this.#setGate(name, false);
  }

  /** @param {string} name */
  shutGate(name) {
    this.#setGate(name, true);
  }

  /**
   * Clears the pixels of a shape, placed as a body is, but for those of a shut gate. Under tile movement it takes
   * the cells whose centres lie in the shape.
   * @param {Shape} shape
   * @param {Point} at
   */
  carve(shape, at) {
    lendShape(this.#memory, shape, (made) =>
      this.#memory.call("map_carve", this.#address, made, ...pixel(at)),
    );
  }

  /**
   * Makes them solid.
   * @param {Shape} shape
   * @param {Point} at
   */
  fill(shape, at) {
    lendShape(this.#memory, shape, (made) =>
      this.#memory.call("map_fill", this.#address, made, ...pixel(at)),
    );
  }

  /**
   * Bakes a further body, under a name that the map does not have yet.
   * @param {string} name
   * @param {Shape} shape
   * @param {{ cell?: number }} [options] The side of its grid's cells; that of the first body if left out.
   */
  addBody(name, shape, { cell = 0 } = {}) {
    const memory = this.#memory;
    lendShape(memory, shape, (made) => {
      memory.lendText(name, (text) => memory.call("map_add_body", this.#address, text, made, whole(cell)));
    });
    this.bodyNames.push(name);
    return this.body(name);
  }

  /** An empty crowd. */
  createCrowd() {
    return new Crowd(this.#memory, this.#memory.create("crowd_create", this.#address));
  }

  /** Its solid pixels, or under tile movement its blocked cells. */
  mask() {
    return new Mask(this.#memory, this.#memory.create("mask_of_map", this.#address));
  }

  /** @type {(kind: "gate" | "link", index: number) => number} */
  #flags(kind, index) {
    this.#memory.call(`map_${kind}_flags`, this.#address, index, this.#memory.out[0]);
    return this.#memory.unsigned(this.#memory.out[0]);
  }

  /** @type {(list: string, index: number) => string[]} One of the lists of keys of a gate or a link. */
  #keys(list, index) {
    const memory = this.#memory;
    return memory.list(
      (i) => memory.finds(`map_${list}`, this.#address, index, i, memory.out[0]),
      () => memory.textAt(memory.out[0]),
    );
  }

  /** @type {(name: string, shut: boolean) => void} */
  #setGate(name, shut) {
    const memory = this.#memory;
    if (memory.lendText(name, (text) => memory.finds("map_set_gate", this.#address, text, Number(shut))))
      return;
    throw new WalkbakeError("missing", `the map has no gate called "${name}"`);
  }

  get #address() {
    return Handle.addressOf(this, this.#memory, "map");
  }
}
