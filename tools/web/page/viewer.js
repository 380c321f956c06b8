import { Camera } from "./draw/camera.js";
import { Game } from "./play/game.js";
import { Playback } from "./play/playback.js";
import { same } from "./play/player.js";

/** @import { LayerName } from "./draw/layers.js" */
/** @import { Body, Level, Link, Mark, Point, Rect, Trace } from "./level/types.js" */
/** @import { World } from "./level/world.js" */

const closeUp = 200; // The least side, in pixels, of what a flight to a place shows.

/** Everything that a person can change, and the actions that change it. It knows nothing of the page's elements. */
export class Viewer {
  /** Called after every change. */
  changed = () => {};
  /** @type {(message: string) => void} Tells the person something in passing. */
  say = () => {};

  showsProbe = false;
  /** @type {Mark | null} That of the open finding which was last gone to. */
  mark = null;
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

  /** The level as it stands, in play or in the trace that is shown. */
  get scene() {
    return this.playback?.sceneOf(this.level) ?? this.level;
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

  get finding() {
    return this.mark?.finding ?? null;
  }

  /** Those of all findings in the map that is shown. */
  get marks() {
    return this.world.marks.filter(({ map }) => map === this.level.index);
  }

  /** Those that have been reached. */
  get keys() {
    return this.playback?.standing.keys ?? [...this.game.keys];
  }

  /** The pixel under the pointer. */
  get hover() {
    const pixel = this.#pointer ? this.camera.pixelAt(this.#pointer) : this.#touched;
    return this.showsChart ? null : pixel;
  }

  /** The position that the camera follows. */
  get focus() {
    return this.playback?.map === this.level.index ? this.playback.position : this.player.position;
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
    const hasLeft = this.playback !== null && this.playback.map !== this.level.index;
    if (!isCrowd && !hasLeft && !same(before, this.focus)) this.camera.follow(this.focus);
  }

  /** Turns to the map that the trace has come to. */
  followTrace() {
    const { playback } = this;
    if (!playback || playback.map === this.level.index || this.#awaited || this.showsChart) return;
    this.#withMap(playback.map, (level) => this.#enter(level));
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
      this.takeOver();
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

  /** Lets the person go on from where the trace has come to, with its keys and gates. */
  takeOver() {
    const { playback, level, game } = this;
    this.playback = null;
    if (playback?.map !== level.index) return;
    const { standing, trace, actor } = playback;
    game.resume(playback.stanceIn(level), game.bodyIn(level, trace.actors[actor].body ?? ""), standing);
    if (standing.edits.length + standing.held.size > 0)
      this.say("You play the map as it is baked, without what the trace's script has changed");
    this.changed();
  }

  /** @param {Link} [link] By default one that is at hand. */
  follow(link) {
    this.takeOver();
    link ??= this.game.atHand.find(({ anywhere }) => !anywhere) ?? this.game.atHand[0];
    const refusal = link ? this.game.refusalOf(link) : "No link can be taken from here";
    if (refusal !== null || link.toMap === null) return this.say(refusal ?? "");
    this.#withMap(link.toMap, (level) => {
      this.game.take(link, level);
      this.#isSteering = false;
    });
  }

  /**
   * @param {number} index
   * @param {() => void} [then]
   */
  enterMap(index, then) {
    const move = (/** @type {Level} */ level) => {
      this.playback = this.mark = null;
      if (level !== this.level) this.camera.isFitted = true;
      this.#enter(level);
    };
    return this.#withMap(index, move, then);
  }

  /**
   * @param {Trace} trace
   * @param {Mark | null} [mark] It stays open.
   */
  playTrace(trace, mark = null) {
    if (trace.actors.length === 0) return this.say(trace.error ?? "");
    const playback = new Playback(trace);
    this.enterMap(playback.map, () => {
      Object.assign(this, { playback, mark });
      this.showArea(playback.extent);
    });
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
    this.playback = this.mark = null;
    this.changed();
  }

  /** @param {Level} level */
  #enter(level) {
    if (level !== this.level) this.game.place(this.game.roomNear(this.world.entranceOf(level), level), level);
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
        this.#touched = null;
        if (!level.art !== !before.art) this.#showUsualLayers(level);
        this.camera.open(level.projection, this.focus);
      }
      this.camera.follow(this.focus);
      then?.();
    } else {
      this.playback = null;
    }
    this.changed();
  }
}
