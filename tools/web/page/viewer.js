import { Camera } from "./draw/camera.js";
import { holds, overlapOf } from "./level/overlap.js";
import { Game } from "./play/game.js";
import { Playback } from "./play/playback.js";
import { same } from "./play/player.js";
import { placeText } from "./words.js";

/** @import { LayerName } from "./draw/layers.js" */
/** @import { Body, Finding, Level, Link, Point, Rect, Trace } from "./level/types.js" */
/** @import { World } from "./level/world.js" */

const closeUp = 200; // The least side, in pixels, of what a flight to a place shows.

/** Everything that a person can change, and the actions that change it. It knows nothing of the page's elements. */
export class Viewer {
  /** Called after every change. */
  changed = () => {};
  /** @type {(message: string) => void} Tells the person something in passing. */
  say = () => {};

  showsProbe = false;
  /** @type {Finding | null} It lies in the map that is shown. */
  finding = null;
  /** @type {import("./level/overlap.js").Overlap | null} Of that finding's figure. */
  findingOverlap = null;
  /** @type {Playback | null} */
  playback = null;
  /** @type {Point | null} Where the pointer is on the screen. */
  #pointer = null;
  /** @type {Point | null} The pixel that a finger last touched. */
  #touched = null;
  #isSteering = false;
  /** @type {Promise<Level> | null} The map that is being read. */
  #awaited = null;

  /**
   * @param {World} world
   * @param {Level} level
   */
  constructor(world, level) {
    this.world = world;
    this.showsChart = world.chart !== null;
    this.camera = new Camera(level.projection);
    /** @type {Set<LayerName>} */
    this.shown = new Set(["marks"]);
    this.#showUsualLayers(level);
    this.game = new Game(world, level);
    this.game.say = (message) => this.say(message);
    this.game.walkedInto = (link) => this.follow(link);
  }

  get level() {
    return this.game.level;
  }

  get body() {
    return this.game.body;
  }

  get player() {
    return this.game.player;
  }

  get canWalk() {
    return this.world.hasRuntime;
  }

  /** Those of the map that is shown. */
  get findings() {
    return this.world.findings.filter(({ map }) => map === this.level.index);
  }

  /** The pixel under the pointer. */
  get hover() {
    const pixel = this.#pointer ? this.camera.pixelAt(this.#pointer) : this.#touched;
    return this.showsChart ? null : pixel;
  }

  /** The position that the camera follows. */
  get focus() {
    return this.playback?.position ?? this.player.position;
  }

  /** Whether `step` has anything to do. */
  get isBusy() {
    if (this.showsChart || this.#awaited) return false;
    return this.playback ? this.playback.isPlaying : this.player.isBusy || this.#isSteering;
  }

  /** One sixtieth of a second. */
  step() {
    const before = this.focus;
    if (this.playback) {
      this.playback.step();
    } else {
      if (this.#isSteering) this.player.steer(this.game.inside(this.hover ?? before));
      this.game.step();
    }
    const isCrowd = this.playback !== null && this.playback.trace.actors.length > 1;
    if (!isCrowd && !same(before, this.focus)) this.camera.follow(this.focus);
  }

  /**
   * @param {Point | null} screen
   * @param {boolean} [stays] A finger cannot hover, so the pixel that it leaves stays in the status bar.
   */
  hoverAt(screen, stays = false) {
    this.#touched = stays ? this.hover : null;
    this.#pointer = screen;
    this.changed();
  }

  /** @param {LayerName} name */
  toggleLayer(name) {
    if (!this.shown.delete(name)) this.shown.add(name);
    this.changed();
  }

  toggleChart() {
    this.showsChart = this.world.chart !== null && !this.showsChart;
    this.changed();
  }

  /**
   * It stays where the last one was, even if it does not fit there.
   * @param {Body} body
   */
  chooseBody(body) {
    if (body !== this.body) this.placeBody(this.player.position, body);
  }

  nextBody() {
    const { bodies } = this.level;
    this.chooseBody(bodies[(bodies.indexOf(this.body) + 1) % bodies.length]);
    this.say(`Body: ${this.body.name}`);
  }

  /** @type {(position: Point, body?: Body) => void} */
  placeBody(position, body = this.body) {
    this.game.place(position, this.level, body);
    this.playback = null;
    this.changed();
  }

  /**
   * Has the person drive the body, in place of any trace.
   * @param {boolean} isPressed If not, something was let go, which closes nothing.
   * @param {(player: import("./play/player.js").Player) => void} order
   */
  drive(isPressed, order) {
    if (isPressed && this.showsChart) return;
    if (isPressed) {
      this.playback = null;
      this.game.unbury();
    }
    order(this.player);
    this.changed();
  }

  /** @param {boolean} isOn */
  steer(isOn) {
    this.drive(isOn, (player) => player.steer(null));
    this.#isSteering = isOn;
  }

  /** @param {Point} pixel */
  walkTo(pixel) {
    if (!holds(this.level.rect, pixel)) return;
    const goal = this.game.inside(pixel);
    this.drive(true, (player) => player.walkTo(goal));
    const [{ name }, place] = [this.body, placeText(this.level, goal)];
    const reason = this.player.route?.reason;
    if (reason === "goal_blocked") this.say(`${name} cannot stand at ${place}`);
    else if (reason) this.say(`${name} cannot get to ${place} from here`);
  }

  /** @param {Link} [link] By default one that is at hand. */
  follow(link = this.game.atHand.find(({ anywhere }) => !anywhere) ?? this.game.atHand[0]) {
    const refusal = link ? this.game.refusalOf(link) : "No link can be taken from here";
    if (refusal !== null || link.toMap === null) return this.say(refusal ?? "");
    this.#withMap(link.toMap, (level) => {
      this.game.take(link, level);
      this.#isSteering = false;
      this.playback = null;
    });
  }

  /**
   * @param {number} index
   * @param {() => void} [then]
   */
  enterMap(index, then) {
    this.#withMap(
      index,
      (level) => {
        if (index === this.level.index) return;
        this.game.place(this.game.roomNear(this.world.entranceOf(level), level), level);
        this.camera.isFitted = true;
      },
      then,
    );
  }

  /** @param {Finding} finding */
  showFinding(finding) {
    this.enterMap(finding.map, () => {
      this.chooseBody(this.level.bodies.find(({ name }) => name === finding.body) ?? this.body);
      const { figure } = finding;
      this.finding = finding;
      this.findingOverlap = figure && overlapOf(this.level, figure.shape, figure.at);
      this.playback = null;
      this.showArea(finding.area);
    });
  }

  /** @param {1 | -1} direction */
  stepFinding(direction) {
    const { findings } = this.world;
    const index = this.finding ? findings.indexOf(this.finding) + direction : Math.min(0, direction);
    const next = findings.at(index % findings.length);
    if (next) this.showFinding(next);
    this.say(next?.message ?? "There are no findings");
  }

  /** Puts the body at the open finding as its rule came to it: on that side, and with those keys. */
  bringToFinding() {
    if (!this.finding || this.showsChart) return;
    const { at, figure, vantage, keys } = this.finding;
    this.game.hold(keys);
    this.placeBody(this.game.roomNear(vantage ?? figure?.at ?? at));
    const [x, y] = this.player.position;
    const [w, h] = [Math.abs(x - at[0]) + 1, Math.abs(y - at[1]) + 1];
    this.showArea({ x: Math.min(x, at[0]), y: Math.min(y, at[1]), w, h });
  }

  /** @param {Trace} trace */
  playTrace(trace) {
    if (trace.actors.length === 0) return;
    this.playback = new Playback(trace, this.level);
    this.finding = null;
    this.showArea(this.playback.extent);
  }

  /**
   * Flies to `rect`, with some of what lies round it.
   * @param {Rect} rect
   */
  showArea({ x, y, w, h }) {
    const { rect: map, bits } = this.level;
    const least = Math.max(closeUp, 12 * bits.first.h);
    const [wide, high] = [w, h].map((side) => Math.max(1.3 * side + 2 * this.body.pixels.height, least));
    if (wide >= map.w || high >= map.h) this.camera.fit();
    else this.camera.flyTo({ x: x + (w - wide) / 2, y: y + (h - high) / 2, w: wide, h: high });
    this.changed();
  }

  dismiss() {
    this.player.stop();
    this.playback = this.finding = null;
    this.changed();
  }

  /**
   * Its art, with the tiles that block, or else its mask.
   * @param {Level} level
   */
  #showUsualLayers({ art, tiling }) {
    this.shown.delete(art ? "mask" : "art");
    this.shown.add(art ? "art" : "mask");
    if (tiling && art) this.shown.add("grid");
    else if (tiling) this.shown.delete("grid");
  }

  /**
   * Reads a map, has `move` put the body there, and shows it. Play waits, and a later call cancels this one.
   * @type {(index: number, move: (level: Level) => void, then?: () => void) => Promise<void>}
   */
  async #withMap(index, move, then) {
    const awaited = index === this.level.index ? Promise.resolve(this.level) : this.world.level(index);
    this.#awaited = awaited;
    const level = await awaited.catch((error) => this.say(error.message));
    if (this.#awaited !== awaited) return;
    this.#awaited = null;
    if (level) {
      const before = this.level;
      move(level);
      this.showsChart = false;
      if (level !== before) {
        this.finding = this.playback = this.#touched = null;
        if (!level.art !== !before.art) this.#showUsualLayers(level);
        this.camera.open(level.projection, this.player.position);
      }
      this.camera.follow(this.player.position);
      then?.();
    }
    this.changed();
  }
}
