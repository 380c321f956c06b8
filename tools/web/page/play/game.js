import { clamp } from "../draw/camera.js";
import { boundsOf, boxAt, intersection, overlapOf } from "../level/overlap.js";
import { listed, placeText } from "../words.js";
import { Locks, setGates } from "./locks.js";
import { Player } from "./player.js";

/** @import { Body, Level, Link, Point } from "../level/types.js" */
/** @import { World } from "../level/world.js" */

/** Live play: where the body is, what it has opened, and what was recorded. */
export class Game {
  /** @type {(message: string) => void} Tells the person something in passing. */
  say = () => {};
  /** @type {(link: Link) => void} Called when the body has walked into a link. */
  walkedInto = () => {};

  locks = new Locks();
  speed = 4;
  /** @type {Link[]} Those that can be taken from where the body is. */
  atHand = [];
  /** @type {import("../level/overlap.js").Overlap | null} */
  overlap = null;
  /** @type {import("./recording.js").Recording | null} The last one that has any frame. */
  recording = null;
  /** @type {Link[]} Those that it must leave before it can walk into them. */
  #spent = [];

  /**
   * @param {World} world
   * @param {Level} level
   */
  constructor(world, level) {
    this.world = world;
    const [body] = level.bodies;
    this.player = this.#newPlayer(level, body, this.roomNear(world.entranceOf(level), level, body));
    this.#arrive();
  }

  get level() {
    return this.player.level;
  }

  get body() {
    return this.player.body;
  }

  /**
   * The body of `level` with that name, or else its first.
   * @type {(level: Level, name?: string) => Body}
   */
  bodyIn({ bodies }, name = this.body.name) {
    return bodies.find((body) => body.name === name) ?? bodies[0];
  }

  /**
   * The closest place to `wanted` where the body fits; `wanted` itself if there is none.
   * @type {(wanted: Point, level?: Level, body?: Body) => Point}
   */
  roomNear(wanted, level = this.level, body = this.bodyIn(level)) {
    setGates(level, this.locks.shutIn(level));
    if (body.engine) return body.engine.nearestFree(wanted) ?? wanted;
    const bit = body.free.nearest(level.bits.at(wanted));
    return bit ? level.bits.centreOf(bit) : wanted;
  }

  /**
   * Starts a new recording there. The last one is kept until this one has a frame.
   * @type {(position: Point, level?: Level, body?: Body) => void}
   */
  place(position, level = this.level, body = this.bodyIn(level)) {
    this.player.free();
    this.player = this.#newPlayer(level, body, position);
    this.#arrive();
  }

  /** Forgets the recording and the keys. */
  restart() {
    this.recording = null;
    this.locks.held.clear();
    this.place(this.player.position);
  }

  /** @param {boolean} areOpen */
  openAll(areOpen) {
    this.locks.areOpen = areOpen;
    if (this.player.canMove) this.player.setGates(this.locks.shutIn(this.level));
    else this.place(this.player.position);
  }

  /** One sixtieth of a second. */
  step() {
    const { player } = this;
    player.step();
    if (player.recording.frames > 0) this.recording = player.recording;
    this.#pickUpKeys();
    this.atHand = player.links;
    this.#spent = this.#spent.filter((link) => this.atHand.includes(link));
    // A route may pass over links, so only one at its end is taken.
    if (player.isOnRoute) return;
    const entered = this.atHand.filter((link) => !this.#spent.includes(link) && this.#isIn(link));
    this.#spent.push(...entered);
    const link = entered.find((each) => this.refusalOf(each) === null) ?? entered[0];
    if (link) this.walkedInto(link);
  }

  /**
   * Why a link cannot be taken, or null.
   * @param {Link} link
   */
  refusalOf(link) {
    const missing = this.locks.missingFor(link).map((key) => this.world.keys[key].name);
    if (missing.length > 0) return `This link needs ${listed(missing)}`;
    return link.landing ? null : `This link is broken: ${link.problem || "its map could not be read"}`;
  }

  /**
   * Goes through a link that can be taken. The recording goes on if a replay could follow.
   * @param {Link} link
   * @param {Level} level The map that it leads to.
   */
  take(link, level) {
    if (!link.landing) return;
    const body = this.bodyIn(level);
    const hadFrames = this.player.recording.frames > 0;
    const isRecorded = this.player.take(link, level, body);
    if (isRecorded) {
      this.player.setGates(this.locks.shutIn(level));
      this.#arrive();
    } else {
      this.place(this.roomNear(link.landing, level, body), level, body);
    }
    const notes = [`${level.name}, ${placeText(level, link.landing)}`];
    if (!body.free.test(...level.bits.at(link.landing))) notes.push(`${body.name} cannot stand there`);
    if (!isRecorded && hadFrames) notes.push("A replay could not come this way, so a new recording starts");
    this.say(notes.join(". "));
  }

  /** Moves a body that is inside an obstacle out of it. */
  unbury() {
    if (this.player.canMove || !this.world.hasRuntime) return;
    this.place(this.roomNear(this.player.position));
    const { name } = this.body;
    const place = placeText(this.level, this.player.position);
    this.say(this.player.canMove ? `Moved ${name} to ${place}, where it fits` : `${name} fits nowhere`);
  }

  /**
   * The closest place in the map, which under tile movement is the centre of a cell.
   * @type {(pixel: Point, level?: Level) => Point}
   */
  inside(pixel, { bits, mask } = this.level) {
    const [x, y] = bits.at(pixel);
    return bits.centreOf([clamp(x, 0, mask.width - 1), clamp(y, 0, mask.height - 1)]);
  }

  /** @type {(level: Level, body: Body, position: Point) => Player} */
  #newPlayer(level, body, position) {
    const start = this.inside(position, level);
    const outset = { level, body, start, speed: this.speed, isInWorld: this.world.chart !== null };
    return new Player(outset, this.locks.shutIn(level));
  }

  #arrive() {
    if (this.player.canMove) this.#pickUpKeys();
    this.overlap = overlapOf(this.level, this.body, this.player.position);
    this.atHand = this.player.links;
    this.#spent = [...this.atHand];
  }

  #pickUpKeys() {
    const { level, body, player, locks } = this;
    const found = locks.visit(level, body, player.position);
    if (found.length === 0) return;
    const shut = locks.shutIn(level);
    const opened = [...level.shut].filter((name) => !shut.has(name));
    player.recording.expect();
    player.setGates(shut);
    const names = listed(found.map((key) => this.world.keys[key].name));
    this.say(`Reached ${names}${opened.length > 0 ? `, which opens ${listed(opened)}` : ""}`);
  }

  /**
   * One that can be taken from a distance is walked into only by stepping on it, or by pushing near it.
   * @param {Link} link
   */
  #isIn({ anywhere, within, area }) {
    const { level, body, player } = this;
    if (anywhere) return false;
    if (within === 0 || player.isBlocked) return true;
    const [x, y] = player.position;
    const box = level.tiling ? { x, y, w: 1, h: 1 } : boxAt(body, player.position);
    return intersection(box, boundsOf(level, area)) !== null;
  }
}
