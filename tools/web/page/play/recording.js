import { shifted } from "../words.js";

/** @import { Body, Level, Point } from "../level/types.js" */

/**
 * How a play begins.
 * @typedef {object} Outset
 * @property {import("../level/world.js").World} world
 * @property {Level} level
 * @property {Body} body
 * @property {Point} start
 * @property {number} speed
 * @property {number[]} keys Those that the player is given, in turn.
 * @property {boolean} areOpen Whether every gate and link is.
 */

/** @typedef {{ hold: string } | { move: Point } | { toward: Point, keep_line: true } | { goto: Point } | { follow: Point[] }} Action */

/** @type {(direction: Point) => string} */
export function keysOf([dx, dy]) {
  return [["up", "", "down"][dy + 1], ["left", "", "right"][dx + 1]].filter(Boolean).join("+");
}

/** @type {(value: unknown) => string} JSON with a space after each colon and comma between its values. */
function oneLine(value) {
  return JSON.stringify(value, null, 1).replace(/([[{])\n *|\n *([\]}])|\n */g, (_, a, b) => a ?? b ?? " ");
}

/** What was played, as the script of a trace. */
export class Recording {
  frames = 0;
  canBeReplayed = true;
  /** @type {({ action: Action | null, frames: number, isWhole: boolean } | { instant: object })[]} */
  #steps = [];
  #actor;
  #isInWorld;
  /** @type {{ map?: string, at: Point }} */
  #end = { at: [0, 0] };

  /** @param {Outset} outset */
  constructor({ world, level, body: { name, spec }, start, speed, keys, areOpen }) {
    const [at, isInWorld] = [shifted(start, level.origin), world.chart !== null];
    /** Whether every gate and link is. */
    this.areOpen = areOpen;
    this.#isInWorld = isInWorld;
    this.#actor = {
      name,
      ...(spec === "" ? {} : { body: name }),
      start: isInWorld ? `${level.name}:${at}` : at,
      speed,
      mode: level.tiling ? "hold" : "move",
    };
    if (keys.length > 0) this.note({ give: keys.map((key) => world.placeOf(key)) });
    this.endAt(level, start);
  }

  /** @param {string[]} words Those with which `walkbake replay` loads the world as the page did. */
  argumentsFor(words) {
    if (!this.areOpen) return words;
    return [
      ...words.filter((word, i) => word !== "--gates" && words[i - 1] !== "--gates"),
      "--gates",
      "open",
    ];
  }

  /** Whether keys are recorded for the runtime's `move`, and not its `hold`. */
  get movesByKeys() {
    return this.#actor.mode === "move";
  }

  /**
   * Adds a frame. Frames with the same `action` object make one step.
   * @param {Action | null} action Null stands still.
   * @param {boolean} [isWhole] The frame reached the goal, so its step needs no count of frames.
   */
  add(action, isWhole = false) {
    const last = this.#steps.at(-1);
    if (last && "action" in last && last.action === action) {
      Object.assign(last, { frames: last.frames + 1, isWhole });
    } else {
      this.#steps.push({ action, frames: 1, isWhole });
    }
    this.frames++;
  }

  /** @param {object} instant A step that takes no time. */
  note(instant) {
    this.#steps.push({ instant });
  }

  /** @type {(level: Level, position: Point) => void} */
  endAt({ name, origin }, position) {
    this.#end = { ...(this.#isInWorld ? { map: name } : {}), at: shifted(position, origin) };
  }

  /** The trace's file, a step a line. */
  text() {
    const script = this.#steps.map((step) => {
      if ("instant" in step) return step.instant;
      const { action, frames, isWhole } = step;
      if (!action) return { wait: frames };
      return isWhole ? action : { ...action, frames };
    });
    script.push({ expect: this.#end });
    const fields = Object.entries(this.#actor).map(([key, value]) => `  "${key}": ${oneLine(value)},`);
    const steps = script.map((step) => `    ${oneLine(step)}`);
    return ["{", ...fields, '  "script": [', steps.join(",\n"), "  ]", "}", ""].join("\n");
  }
}
