import { clamp } from "../draw/camera.js";

/** @import { Actor, Point, Trace } from "../level/types.js" */

const eventFrames = 20; // How long a contact stays in view.

/** @type {(actor: Actor, frame: number) => Point} */
export function positionAt({ track }, frame) {
  return [track[2 * frame], track[2 * frame + 1]];
}

/** A place in one of the level's traces, which were replayed when the page was made. */
export class Playback {
  isPlaying = true;
  /** Frames of the trace for each of the page. */
  rate = 1;
  #time = 0;

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
  }

  /** How many frames have been played. */
  get frame() {
    return Math.floor(this.#time);
  }

  /** By actor, the last contact of a moment ago. */
  get contacts() {
    const recent = this.trace.events.filter(
      ({ frame }) => frame <= this.frame && frame > this.frame - eventFrames,
    );
    return new Map(recent.map((event) => [event.actor, event]));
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
