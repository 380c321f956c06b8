import { WalkbakeError } from "./memory.js";

/** @import { Memory } from "./memory.js" */

/** @type {FinalizationRegistry<() => void>} */
const registry = new FinalizationRegistry((release) => release());

/** Something that lives in the runtime's memory. It is freed when it is collected, or sooner by `free`. */
export class Handle {
  #memory;
  #kind;
  #address;

  /**
   * @param {Memory} memory
   * @param {string} kind
   * @param {number} address
   */
  constructor(memory, kind, address) {
    this.#memory = memory;
    this.#kind = kind;
    this.#address = address;
    registry.register(this, () => memory.invoke(`${kind}_free`, address), this);
  }

  /** What was made from it stays valid. A second call does nothing. */
  free() {
    registry.unregister(this);
    this.#memory.invoke(`${this.#kind}_free`, this.#address);
    this.#address = 0;
  }

  /**
   * For this package's own calls. Nothing but a live handle of the right kind reaches the C API.
   * @param {Handle} handle
   * @param {Memory} memory
   * @param {string} kind
   */
  static addressOf(handle, memory, kind) {
    if (!(handle instanceof Handle) || handle.#kind !== kind || handle.#memory !== memory) {
      throw new WalkbakeError("invalid_argument", `expected a ${kind} of the same runtime`);
    }
    if (handle.#address === 0) throw new WalkbakeError("invalid_argument", `the ${kind} has been freed`);
    return handle.#address;
  }
}
