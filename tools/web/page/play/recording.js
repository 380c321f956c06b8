/** @import { Point } from "../level/types.js" */

/** @typedef {{ hold: string } | { toward: Point, keep_line: true } | { goto: Point }} Action */

/** @type {(direction: Point) => string} */
export function keysOf([dx, dy]) {
  return [["up", "", "down"][dy + 1], ["left", "", "right"][dx + 1]].filter(Boolean).join("+");
}

/** What was played, as the script of a trace. */
export class Recording {
  frames = 0;
  /** @type {{ action: Action | null, frames: number, isWhole: boolean }[]} A null action stands still. */
  #steps = [];

  /** @param {{ name: string, body?: string, start: Point, speed: number, mode: "move" }} actor */
  constructor(actor) {
    this.actor = actor;
  }

  /**
   * Adds a frame. Frames with the same `action` object make one step.
   * @param {Action | null} action
   * @param {boolean} [isWhole] The frame reached the goal, so its step needs no count of frames.
   */
  add(action, isWhole = false) {
    const last = this.#steps.at(-1);
    if (last?.action === action) Object.assign(last, { frames: last.frames + 1, isWhole });
    else this.#steps.push({ action, frames: 1, isWhole });
    this.frames++;
  }

  /**
   * The trace's file, a step a line.
   * @param {Point} end Where the body is now.
   */
  text(end) {
    /** @type {object[]} */
    const script = this.#steps.map(({ action, frames, isWhole }) => {
      if (!action) return { wait: frames };
      return isWhole ? action : { ...action, frames };
    });
    script.push({ expect: { at: end } });
    const fields = Object.entries(this.actor).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},`);
    const steps = script.map((step) => `    ${JSON.stringify(step).replace(/[:,]/g, "$& ")}`);
    return ["{", ...fields, '  "script": [', steps.join(",\n"), "  ]", "}", ""].join("\n");
  }
}
