import { clamp } from "../draw/camera.js";
import { boundsOf, holds, intersection, overlapOf } from "../level/overlap.js";
import { listed, placeText } from "../words.js";
import { Player } from "./player.js";

/** @import { Body, Level, Link, Point } from "../level/types.js" */
/** @import { World } from "../level/world.js" */

/** Live play: where the body is, what it has opened, and what was recorded. */
export class Game {
  /** @type {(message: string) => void} Tells the person something in passing. */
  say = () => {};
  /** @type {(link: Link) => void} Called when a link is to take the body. */
  walkedInto = () => {};

  /** @type {Set<number>} The keys that have been reached, in that order. */
  keys = new Set();
  /** The switch that opens every gate and link. */
  areOpen = false;
  speed = 4;
  /** @type {Link[]} Those that the body is at. */
  atHand = [];
  /** @type {import("../level/overlap.js").Overlap | null} */
  overlap = null;
  /** @type {import("./recording.js").Recording | null} The last one that has any frame, and can be replayed. */
  recording = null;
  /** @type {Link | null} The one that the route under way is meant to take. */
  aim = null;
  /** @type {Link[]} Those that it has landed on or been refused by, and has not left since. */
  #tried = [];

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

  get hasLocks() {
    return this.world.keys.length > 0 && !this.level.gatesAreWalls;
  }

  /** How many small keys are. */
  get spent() {
    const { engine } = this.player;
    return this.areOpen ? 0 : this.world.smallLocks.filter((lock) => engine?.gate(...lock).open).length;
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
    if (body.engine) return body.engine.nearestFree(wanted) ?? wanted;
    const bit = body.free.nearest(level.bits.at(wanted));
    return bit ? level.bits.centreOf(bit) : wanted;
  }

  /**
   * Starts a new recording there. The last one is kept until this one has a frame. The player is given the keys
   * anew, as its replay will be, so those that were spent come back.
   * @type {(position: Point, level?: Level, body?: Body) => void}
   */
  place(position, level = this.level, body = this.bodyIn(level)) {
    this.player.free();
    this.player = this.#newPlayer(level, body, position);
    this.#arrive();
  }

  /**
   * Goes on from a moment of a trace, whose spent keys stay spent.
   * @type {(position: Point, body: Body, standing: import("./standing.js").Standing) => void}
   */
  resume(position, body, { keys, locks }) {
    this.keys = new Set(keys);
    this.areOpen = false;
    this.place(position, this.level, body);
    if (locks) this.player.setLocks(locks);
    this.#arrive();
  }

  /** @param {number[]} keys In place of those that have been reached. */
  hold(keys) {
    this.keys = new Set(keys);
    this.place(this.player.position);
  }

  /** @param {boolean} areOpen */
  openAll(areOpen) {
    if (!this.hasLocks) return;
    this.areOpen = areOpen;
    this.place(this.player.position);
  }

  /** One sixtieth of a second. */
  step() {
    const { player } = this;
    const wasOnRoute = player.isOnRoute;
    player.step();
    if (player.recording.frames > 0 && player.recording.canBeReplayed) this.recording = player.recording;
    this.#takeInNews();
    this.atHand = player.links;
    if (player.fired) return this.walkedInto(player.fired);

    // A link by choice is chosen by a route to it, or by pushing into it. One by touch that has not fired has a
    // reason, which is worth telling.
    /** @param {Link} link */
    const isTriedAnew = (link) => link === this.aim || (link.within === 0 && this.#pushes(link));
    this.#tried = this.#tried.filter((link) => this.atHand.includes(link) && !isTriedAnew(link));
    const hasArrived = wasOnRoute && !player.isOnRoute;
    /** @param {Link} link */
    const isMeant = (link) =>
      link.isByTouch
        ? this.refusalOf(link) !== null
        : (hasArrived && link === this.aim) || this.#pushes(link);
    const meant = this.atHand.filter(
      (link) => !link.anywhere && !this.#tried.includes(link) && isMeant(link),
    );
    this.#tried.push(...meant);
    const link = meant.find((each) => this.refusalOf(each) === null) ?? meant[0];
    if (!player.isOnRoute) this.aim = null;
    if (link) this.walkedInto(link);
  }

  /**
   * Why a link cannot be taken, or null.
   * @param {Link} link
   */
  refusalOf(link) {
    const { level, player } = this;
    if (player.engine?.meetsNeeds(level.index, level.links.indexOf(link)) === false) {
      const missing = link.keys.filter((key) => !this.keys.has(key)).map((key) => this.world.keys[key].name);
      return `This link needs ${listed(missing, link.any ? "disjunction" : "conjunction")}`;
    }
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

  /** @param {Link} link */
  #pushes({ within, area, at }) {
    const rect = this.player.isBlocked ? this.player.contact?.rect : null;
    if (!rect) return false;
    return within > 0 ? intersection(rect, boundsOf(this.level, area)) !== null : holds(rect, at);
  }

  /** @type {(level: Level, body: Body, position: Point) => Player} */
  #newPlayer(level, body, position) {
    const start = this.inside(position, level);
    const { world, speed, areOpen } = this;
    return new Player({ world, level, body, start, speed, keys: areOpen ? [] : [...this.keys], areOpen });
  }

  #arrive() {
    const { player } = this;
    this.#takeInNews();
    this.overlap = player.canMove ? null : overlapOf(this.level, this.body, player.position);
    this.atHand = player.links;
    this.#tried = [...this.atHand];
    this.aim = null;
  }

  /** Asks the runtime how the map's gates and keys stand, and tells what has changed. */
  #takeInNews() {
    const { level, world, player } = this;
    const { engine } = player;
    if (!engine || !player.hasNews) return;
    player.hasNews = false;
    const before = level.gates.map(({ isShut }) => isShut);
    level.gates.forEach((gate, i) => {
      const { open, smallKeys } = engine.gate(level.index, i);
      Object.assign(gate, { isShut: !open, smallKeys });
    });
    if (this.areOpen) return;
    const isNew = (/** @type {number} */ key) =>
      world.keys[key].map === level.index && !this.keys.has(key) && engine.hasKey(key);
    const found = [...world.keys.keys()].filter(isNew);
    for (const key of found) this.keys.add(key);

    // On an arrival, the gates were last seen in another play or before a walk through other maps.
    const changed =
      player.trail.length > 1 ? level.gates.filter(({ isShut }, i) => isShut !== before[i]) : [];
    /** @type {(verb: string, named: { name: string }[]) => string} */
    const told = (verb, named) =>
      named.length > 0 ? `${verb} ${listed(named.map(({ name }) => name))}` : "";
    const news = [
      told(
        "Reached",
        found.map((key) => world.keys[key]),
      ),
      told(
        "Opened",
        changed.filter(({ isShut }) => !isShut),
      ),
      told(
        "Shut",
        changed.filter(({ isShut }) => isShut),
      ),
    ].filter(Boolean);
    if (news.length > 0) this.say(news.join(". "));
  }
}
