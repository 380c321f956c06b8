import { clamp } from "../draw/camera.js";
import { boxAt, holds, intersection, solidIn } from "../level/overlap.js";
import { same } from "./player.js";

/** @import { Actor, Level, Rect, Point, Trace } from "../level/types.js" */

const longestProbe = 64; // Pixels of reach. A faster body's probe is too large to look under every frame.

/** @type {(actor: Actor, frame: number) => Point} */
export function positionAt({ track }, frame) {
  return [track[2 * frame], track[2 * frame + 1]];
}

/** @type {(actor: Actor, frame: number) => Rect} */
export function probeAt(actor, frame) {
  const [{ x, y, w, h }, { reach }] = [boxAt(actor.shape, positionAt(actor, frame)), actor];
  return { x: x - reach, y: y - reach, w: w + 2 * reach, h: h + 2 * reach };
}

/** A place in one of the level's traces, which were replayed when the page was made. */
export class Playback {
  isPlaying = true;
  /** Frames of the trace for each of the page. */
  rate = 1;
  /** The one that the readouts describe. */
  actor = 0;
  #time = 0;
  #level;

  /**
   * @param {Trace} trace
   * @param {Level} level
   */
  constructor(trace, level) {
    this.trace = trace;
    // A replay starts with the gates open, whatever live play has shut.
    this.#level = { ...level, shut: new Set() };
  }

  /** How many frames have been played. */
  get frame() {
    return Math.floor(this.#time);
  }

  get position() {
    return positionAt(this.trace.actors[this.actor], this.frame);
  }

  /**
   * The index of the actor on `pixel`, or -1.
   * @param {Point} pixel
   */
  actorAt(pixel) {
    return this.trace.actors.findIndex((actor) => holds(probeAt(actor, this.frame), pixel));
  }

  /**
   * What an actor touches in this frame. A replay tells only how each contact begins.
   * @type {(index: number) => { kind: string, rect: Rect } | null}
   */
  contactOf(index) {
    const { frame } = this;
    const { actors, events } = this.trace;
    const event = events.filter((each) => each.actor === index && each.frame <= frame).at(-1);
    if (!event || event.frame === frame) return event ?? null;
    const actor = actors[index];
    const hasMoved = !same(positionAt(actor, event.frame), positionAt(actor, frame));
    const probe = probeAt(actor, frame);
    let rect = null;
    if (event.other !== null) {
      rect = intersection(probe, boxAt(actors[event.other].shape, positionAt(actors[event.other], frame)));
    } else if (!hasMoved) {
      rect = event.rect;
    } else if (!this.#level.tiling && actor.reach <= longestProbe) {
      rect = solidIn(this.#level, probe)?.rect ?? null;
    }
    return rect && { kind: hasMoved && event.kind !== "slide" ? "graze" : event.kind, rect };
  }

  /** The rectangle that holds every position. */
  get extent() {
    const [low, high] = [
      [Infinity, Infinity],
      [0, 0],
    ];
    for (const { track } of this.trace.actors) {
      track.forEach((value, i) => {
        low[i & 1] = Math.min(low[i & 1], value);
        high[i & 1] = Math.max(high[i & 1], value);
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
