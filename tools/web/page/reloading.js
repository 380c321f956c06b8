// Keeps an open page of `check --watch` current. A file cannot be told of a change, so it asks.

import { load } from "./level/world.js";

/** @import { Part } from "./level/world.js" */

const pause = 500; // Milliseconds.

/**
 * Loads the page again once the stamp beside it is another than its own.
 * @param {string} stamp
 */
export async function reloadWhenStale(stamp) {
  const beside = { script: [`${decodeURIComponent(location.pathname.replace(/.*\//, ""))}.stamp.js`] };
  /** @type {(part: Part<{ stamp: string }>) => Promise<{ stamp: string }>} */
  const read = load;
  do await new Promise((resolve) => setTimeout(resolve, pause));
  while ((await read(beside).catch(() => ({ stamp }))).stamp === stamp);
  location.reload();
}
