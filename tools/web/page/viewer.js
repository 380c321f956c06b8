import { Camera, clamp } from "./draw/camera.js";
import { overlapOf } from "./level/overlap.js";
import { Playback, positionAt } from "./play/playback.js";
import { Player, same } from "./play/player.js";
import { pointText } from "./words.js";

/** @import { LayerName } from "./draw/layers.js" */
/** @import { Body, Finding, Level, Point, Rect, Trace } from "./level/types.js" */

const closeUp = 200; // The least side, in pixels, of what a flight to a place shows.

/** Everything that a person can change, and the actions that change it. It knows nothing of the page's elements. */
export class Viewer {
  /** Called after every change. */
  changed = () => {};
  /** @type {(message: string) => void} Tells the person something in passing. */
  say = () => {};

  showsProbe = false;
  speed = 4;
  /** @type {Finding | null} */
  finding = null;
  /** @type {import("./level/overlap.js").Overlap | null} Of that finding's figure. */
  findingOverlap = null;
  /** @type {Playback | null} */
  playback = null;
  /** @type {Point | null} Where the pointer is on the screen. */
  #pointer = null;
  #isSteering = false;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.camera = new Camera(level.rect);
    this.body = level.bodies[0];
    /** @type {Set<LayerName>} */
    this.shown = new Set([level.art.length > 0 ? "art" : "mask", "marks"]);
    const start = level.points.find(({ name }) => /spawn|start|player/i.test(name)) ?? level.points[0];
    const wanted = start?.at ?? [level.rect.w >> 1, level.rect.h >> 1];
    this.player = new Player(this.body, this.body.free.nearest(wanted) ?? wanted, this.speed);
    this.overlap = overlapOf(level.mask, this.body.pixels, this.player.position);
  }

  get canWalk() {
    return this.level.hasRuntime;
  }

  /** The pixel under the pointer. */
  get hover() {
    return this.#pointer && this.camera.pixelAt(this.#pointer);
  }

  /** The position that the camera follows. */
  get focus() {
    return this.playback
      ? positionAt(this.playback.trace.actors[0], this.playback.frame)
      : this.player.position;
  }

  /** Whether `step` has anything to do. */
  get isBusy() {
    return this.playback ? this.playback.isPlaying : this.player.isBusy || this.#isSteering;
  }

  /** One sixtieth of a second. */
  step() {
    const before = this.focus;
    if (this.playback) {
      this.playback.step();
    } else {
      if (this.#isSteering) this.player.steer(this.#inside(this.hover ?? before));
      this.player.step();
    }
    const isCrowd = this.playback !== null && this.playback.trace.actors.length > 1;
    if (!isCrowd && !same(before, this.focus)) this.camera.follow(this.focus);
  }

  /** @param {Point | null} screen */
  hoverAt(screen) {
    this.#pointer = screen;
    this.changed();
  }

  /** @param {LayerName} name */
  toggleLayer(name) {
    if (!this.shown.delete(name)) this.shown.add(name);
    this.changed();
  }

  /**
   * It stays where the last one was, even if it does not fit there.
   * @param {Body} body
   */
  chooseBody(body) {
    if (body === this.body) return;
    this.body = body;
    this.placeBody(this.player.position);
  }

  nextBody() {
    const { bodies } = this.level;
    this.chooseBody(bodies[(bodies.indexOf(this.body) + 1) % bodies.length]);
    this.say(`Body: ${this.body.name}`);
  }

  /**
   * Starts a new recording there.
   * @param {Point} position
   */
  placeBody(position) {
    this.player.free();
    this.player = new Player(this.body, this.#inside(position), this.speed);
    this.overlap = overlapOf(this.level.mask, this.body.pixels, this.player.position);
    this.playback = null;
    this.changed();
  }

  /** @param {Point} direction */
  hold(direction) {
    if (!same(direction, [0, 0])) this.#takeControl();
    this.player.hold(direction);
    this.changed();
  }

  /** @param {boolean} isOn */
  steer(isOn) {
    if (isOn) this.#takeControl();
    else this.player.steer(null);
    this.#isSteering = isOn;
    this.changed();
  }

  /** @param {Point} goal */
  walkTo(goal) {
    if (!this.level.mask.contains(...goal)) return;
    this.#takeControl();
    this.player.walkTo(goal);
    const { name } = this.body;
    const reason = this.player.route?.reason;
    if (reason === "goal_blocked") this.say(`${name} cannot stand at ${pointText(goal)}`);
    else if (reason) this.say(`${name} cannot get to ${pointText(goal)} from here`);
    this.changed();
  }

  /** @param {Finding} finding */
  showFinding(finding) {
    this.chooseBody(this.level.bodies.find(({ name }) => name === finding.body) ?? this.body);
    const { figure } = finding;
    this.finding = finding;
    this.findingOverlap = figure && overlapOf(this.level.mask, figure.shape.pixels, figure.at);
    this.playback = null;
    this.showArea(finding.area);
  }

  /** @param {1 | -1} direction */
  stepFinding(direction) {
    const { findings } = this.level;
    const index = this.finding ? findings.indexOf(this.finding) + direction : Math.min(0, direction);
    const next = findings.at(index % findings.length);
    if (next) this.showFinding(next);
    this.say(next?.message ?? "There are no findings");
  }

  /** Puts the body as near to the open finding as it fits. */
  bringToFinding() {
    if (!this.finding) return;
    const { at, figure } = this.finding;
    this.placeBody(this.body.free.nearest(figure?.at ?? at) ?? at);
  }

  /** @param {Trace} trace */
  playTrace(trace) {
    if (trace.actors.length === 0) return;
    this.playback = new Playback(trace);
    this.finding = null;
    this.showArea(this.playback.extent);
  }

  /**
   * Flies to `rect`, with some of what lies round it.
   * @param {Rect} rect
   */
  showArea({ x, y, w, h }) {
    const map = this.level.rect;
    const [wide, high] = [w, h].map((side) => Math.max(1.3 * side + 2 * this.body.pixels.height, closeUp));
    if (wide >= map.w || high >= map.h) this.camera.fit();
    else this.camera.flyTo({ x: x + (w - wide) / 2, y: y + (h - high) / 2, w: wide, h: high });
    this.changed();
  }

  dismiss() {
    this.player.stop();
    this.playback = this.finding = null;
    this.changed();
  }

  /** Leaves any trace, and moves a body that is inside an obstacle out of it. */
  #takeControl() {
    this.playback = null;
    if (this.player.canMove || !this.canWalk) return;
    const nearest = this.body.free.nearest(this.player.position);
    if (nearest) this.placeBody(nearest);
    const { name } = this.body;
    this.say(nearest ? `Moved ${name} to ${pointText(nearest)}, where it fits` : `${name} fits nowhere`);
  }

  /** @type {(pixel: Point) => Point} */
  #inside([x, y]) {
    return [clamp(x, 0, this.level.rect.w - 1), clamp(y, 0, this.level.rect.h - 1)];
  }
}
