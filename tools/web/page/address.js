// Gives each map and finding an address, so that Back, a reload and a link lead there.

import { showMark } from "./findings.js";
import { whenChanged } from "./panels/dom.js";

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
function addressOf({ world, level, showsChart, finding }) {
  const parts = new URLSearchParams();
  if (showsChart) return "";
  if (world.chart) parts.set("map", level.name);
  if (finding?.marks.some(({ map }) => map === level.index))
    parts.set("finding", `${world.findings.indexOf(finding) + 1}`);
  return `${parts}`;
}

/** @param {Viewer} viewer */
async function goToAddress(viewer) {
  const { world } = viewer;
  const parts = new URLSearchParams(location.hash.slice(1));
  const index = world.chart ? world.maps.findIndex(({ name }) => name === parts.get("map")) : 0;
  const mark = world.findings[Number(parts.get("finding")) - 1]?.marks.find(({ map }) => map === index);
  if (mark) await showMark(viewer, mark);
  else if (index >= 0) await viewer.enterMap(index);
  else if (!viewer.showsChart) viewer.toggleChart();
}

/**
 * Goes where the page's address says, now and whenever that changes. Returns what keeps it up to date.
 * @param {Viewer} viewer
 */
export async function followAddress(viewer) {
  let journeys = 0;
  /** @param {boolean} isNewPlace */
  const write = (isNewPlace) => {
    const address = addressOf(viewer);
    if (address === location.hash.slice(1)) return;
    history[isNewPlace ? "pushState" : "replaceState"](null, "", `#${address}`);
  };
  const go = async () => {
    journeys++;
    await goToAddress(viewer);
    if (--journeys === 0) write(false);
  };
  addEventListener("popstate", go);
  await go();
  // A trace may pass through many maps, and is one step back.
  return whenChanged(
    () => addressOf(viewer),
    () => journeys === 0 && write(viewer.playback === null || location.hash.length <= 1),
  );
}
