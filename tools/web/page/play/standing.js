/** @import { Edit, Trace } from "../level/types.js" */

/** What a trace has changed by some frame. */
export class Standing {
  /** @type {number[]} */
  keys = [];
  spent = 0;
  /** @type {number[] | null} */
  locks = null;
  /** @type {Edit[]} */
  edits = [];
  /** @type {Map<string, { isShut: boolean, smallKeys: number }>} By map and number. */
  gates = new Map();
  /** @type {Map<string, { isShut: boolean }>} Likewise, those that the script has set. */
  held = new Map();

  /** @param {Trace["changes"]} changes */
  constructor(changes) {
    this.count = changes.length;
    for (const { progress, held, edit } of changes) {
      if (edit) this.edits.push(edit);
      if (held) this.held.set(`${held.map} ${held.gate}`, held);
      if (!progress) continue;
      this.keys.push(...progress.keys);
      this.spent = progress.spent;
      this.locks = progress.locks;
      for (const gate of progress.gates) this.gates.set(`${gate.map} ${gate.gate}`, gate);
    }
  }
}
