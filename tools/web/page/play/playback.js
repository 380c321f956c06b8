import { clamp } from "../draw/camera.js";
import { boxAt, holds, intersection, solidIn } from "../level/overlap.js";
import { same } from "./player.js";
import { Standing } from "./standing.js";

/** @import { Actor, Level, Point, Rect, Shape, Trace } from "../level/types.js" */

const longestProbe = 64; // Pixels of reach. A faster body's probe is too large to look under every frame.

/** @type {(actor: Actor, frame: number) => Point} */
export function positionAt({ track }, frame) {
  return [track[2 * frame], track[2 * frame + 1]];
}

/** @type {(actor: Actor, frame: number) => { map: number, first: number, last: number }} */
export function legAt({ legs, track }, frame) {
  const index = legs.findLastIndex((leg) => leg.frame <= frame);
  const end = legs[index + 1]?.frame ?? track.length / 2;
  return { map: legs[index].map, first: legs[index].frame, last: end - 1 };
}

/** @type {(actor: Actor, level: Level) => Shape} */
export function shapeIn({ body, shape }, { tiling, bodies }) {
  return tiling || body === "" ? bodies[0] : (bodies.find(({ name }) => name === body) ?? shape);
}

/** A place in a trace, which was replayed when the page was made. */
export class Playback {
  isPlaying = true;
  /** Frames of the trace for each of the page. */
  rate = 1;
  /** The one that the readouts describe. */
  actor = 0;
  #time = 0;
  #standing = new Standing([]);

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
  }

  /** How many frames have been played. */
  get frame() {
    return Math.floor(this.#time);
  }

  get position() {
    return positionAt(this.trace.actors[this.actor], this.frame);
  }

  /** The one that the chosen actor is in. */
  get map() {
    return legAt(this.trace.actors[this.actor], this.frame).map;
  }

  get standing() {
    const { changes } = this.trace;
    const count = changes.findLastIndex(({ frame }) => frame <= this.frame) + 1;
    if (count !== this.#standing.count) this.#standing = new Standing(changes.slice(0, count));
    return this.#standing;
  }

  /**
   * `level` with its gates and edits as they are in this frame.
   * @type {(level: Level) => Level}
   */
  sceneOf(level) {
    const { gates, held, edits } = this.standing;
    return {
      ...level,
      edits: edits.filter(({ map }) => map === level.index),
      gates: level.gates.map((gate, i) => {
        const key = `${level.index} ${i}`;
        const isShut = (held.get(key) ?? gates.get(key))?.isShut ?? gate.startsShut;
        return { ...gate, isShut, smallKeys: gates.get(key)?.smallKeys };
      }),
    };
  }

  /** @type {(level: Level) => [index: number, actor: Actor][]} */
  actorsIn({ index }) {
    return [...this.trace.actors.entries()].filter(([, actor]) => legAt(actor, this.frame).map === index);
  }

  /** @type {(actor: Actor, level: Level) => Rect} */
  probeOf(actor, level) {
    const [{ x, y, w, h }, { reach }] = [boxAt(shapeIn(actor, level), positionAt(actor, this.frame)), actor];
    return { x: x - reach, y: y - reach, w: w + 2 * reach, h: h + 2 * reach };
  }

  /** @type {(level: Level, pixel: Point) => number | undefined} The index of the actor there. */
  actorAt(level, pixel) {
    return this.actorsIn(level).find(([, actor]) => holds(this.probeOf(actor, level), pixel))?.[0];
  }

  /**
   * Where the rules have the chosen actor: under tile movement, in the cell that it steps into.
   * @param {Level} level
   */
  stanceIn({ bits }) {
    const { position, frame, trace } = this;
    const actor = trace.actors[this.actor];
    const { first, last } = legAt(actor, frame);
    const [from, to] = [Math.max(first, frame - 1), Math.min(last, frame + 1)].map((at) =>
      positionAt(actor, at),
    );
    const centre = bits.snap(position);
    /** @type {(axis: number, side: number) => number} */
    const ahead = (axis, side) =>
      position[axis] + (position[axis] === centre[axis] ? 0 : Math.sign(to[axis] - from[axis]) * (side >> 1));
    return bits.snap([ahead(0, bits.first.w), ahead(1, bits.first.h)]);
  }

  /**
   * Goes to the last frame in which the chosen actor is still more than `distance` from coming to `pixel` of
   * `map`. Returns whether it comes there.
   * @type {(map: number, pixel: Point, distance: number) => boolean}
   */
  seekBefore(map, pixel, distance) {
    const actor = this.trace.actors[this.actor];
    /** @param {number} frame */
    const gap = (frame) =>
      Math.max(...positionAt(actor, frame).map((at, axis) => Math.abs(at - pixel[axis])));
    let frame = this.trace.shownFrames;
    while (frame >= 0 && (gap(frame) > 0 || legAt(actor, frame).map !== map)) frame--;
    if (frame < 0) return false;
    const { first } = legAt(actor, frame);
    while (frame > first && gap(frame) <= distance) frame--;
    this.seek(frame);
    return true;
  }

  /**
   * What an actor in `level` touches in this frame. A replay tells only how each contact begins.
   * @type {(index: number, level: Level) => { kind: string, rect: Rect } | null}
   */
  contactOf(index, level) {
    const { frame } = this;
    const { actors, events } = this.trace;
    const actor = actors[index];
    const event = events.findLast((each) => each.actor === index && each.frame <= frame);
    if (!event || event.frame < legAt(actor, frame).first) return null;
    if (event.frame === frame) return event;
    const hasMoved = !same(positionAt(actor, event.frame), positionAt(actor, frame));
    const probe = this.probeOf(actor, level);
    let rect = null;
    if (event.other !== null) {
      const other = actors[event.other];
      rect = intersection(probe, boxAt(shapeIn(other, level), positionAt(other, frame)));
    } else if (!hasMoved) {
      rect = event.rect;
    } else if (!level.tiling && actor.reach <= longestProbe) {
      rect = solidIn(this.sceneOf(level), probe)?.rect ?? null;
    }
    return rect && { kind: hasMoved && event.kind !== "slide" ? "graze" : event.kind, rect };
  }

  /** The rectangle that holds every position in the present map. */
  get extent() {
    const [low, high] = [
      [Infinity, Infinity],
      [0, 0],
    ];
    const { map } = this;
    for (const { track, legs } of this.trace.actors) {
      legs.forEach((leg, index) => {
        if (leg.map !== map) return;
        track.subarray(2 * leg.frame, 2 * (legs[index + 1]?.frame ?? track.length)).forEach((value, i) => {
          low[i & 1] = Math.min(low[i & 1], value);
          high[i & 1] = Math.max(high[i & 1], value);
        });
      });
    }
    return { x: low[0], y: low[1], w: high[0] - low[0] + 1, h: high[1] - low[1] + 1 };
  }

  toggle() {
    if (this.frame === this.trace.shownFrames) this.#time = 0;
    this.isPlaying = !this.isPlaying;
  }

  /** @param {number} frame */
  seek(frame) {
    this.#time = clamp(frame, 0, this.trace.shownFrames);
    this.isPlaying = false;
  }

  step() {
    if (this.isPlaying) this.#time += this.rate;
    if (this.#time >= this.trace.shownFrames) this.seek(this.#time);
  }
}
