import { Runtime } from "./runtime.js";

export { Body } from "./body.js";
export { Crowd } from "./crowd.js";
export { Field } from "./field.js";
export { BakedMap } from "./map.js";
export { Mask } from "./mask.js";
export { WalkbakeError } from "./memory.js";
export { Mover } from "./mover.js";
export { Play } from "./play.js";
export { Player } from "./player.js";
export { Runtime };

/** @typedef {import("./body.js").Path} Path */
/** @typedef {import("./body.js").PathOptions} PathOptions */
/** @typedef {import("./mask.js").Collision} Collision */
/** @typedef {import("./memory.js").Point} Point */
/** @typedef {import("./memory.js").Rect} Rect */
/** @typedef {import("./mover.js").Contact} Contact */
/** @typedef {import("./mover.js").MoverOptions} MoverOptions */
/** @typedef {import("./field.js").Flow} Flow */
/** @typedef {import("./map.js").Gate} Gate */
/** @typedef {import("./memory.js").Vector} Vector */
/** @typedef {import("./play.js").Key} Key */
/** @typedef {import("./player.js").Events} Events */
/** @typedef {import("./results.js").Hit} Hit */
/** @typedef {import("./results.js").Link} Link */
/** @typedef {import("./results.js").Motion} Motion */
/** @typedef {import("./results.js").MoveOptions} MoveOptions */
/** @typedef {import("./results.js").Travel} Travel */
/** @typedef {import("./shape.js").Shape} Shape */

/**
 * Starts the runtime, in Node or a browser.
 * @param {URL | string | ArrayBuffer | ArrayBufferView} [wasm] Where walkbake.wasm is, or its contents. By
 *   default it lies beside this file.
 */
export async function load(wasm = new URL("./walkbake.wasm", import.meta.url)) {
  const isPlace = typeof wasm === "string" || wasm instanceof URL;
  return Runtime.compile(/** @type {BufferSource} */ (isPlace ? await read(wasm) : wasm));
}

/** @param {URL | string} place */
async function read(place) {
  if (globalThis.process?.versions?.node && !/^(https?|data|blob):/.test(`${place}`)) {
    // Through a variable, so that bundlers for the browser leave it alone.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(`${place}`.startsWith("file:") ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`could not fetch ${place}: status ${response.status}`);
  return response.arrayBuffer();
}
