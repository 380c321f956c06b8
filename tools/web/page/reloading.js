// Keeps an open page of `check --watch` current. A file cannot be told of a change, so it asks.

import { load } from "./level/world.js";

/** @import { Part } from "./level/world.js" */
/** @import { Viewer } from "./viewer.js" */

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

/**
 * Goes back to the map that was shown before the last reload, and notes it for the next.
 * @param {Viewer} viewer
 */
export function keepMap(viewer) {
  const names = viewer.world.maps.map(({ name }) => name);
  const note = () =>
    sessionStorage.setItem(location.pathname, viewer.showsChart ? "" : names[viewer.level.index]);
  const noteOnLeaving = () => addEventListener("pagehide", note);
  const shown = names.indexOf(sessionStorage.getItem(location.pathname) ?? "");
  if (shown >= 0) viewer.enterMap(shown, noteOnLeaving);
  else noteOnLeaving();
}
