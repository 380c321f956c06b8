// The footer, and passing messages.

import { counted, pointText } from "../words.js";
import { setText } from "./dom.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const noticeTime = 4000; // Milliseconds.
let noticeTimer = 0;

/** @param {string} message */
export function showNotice(message) {
  setText("notice", message);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => setText("notice", ""), noticeTime);
}

/** @type {(viewer: Viewer, pixel: Point, cell: Point) => string} */
function factsAt({ level, body: { name, free, grid } }, pixel, cell) {
  const facts = [
    level.mask.test(...pixel) ? "solid" : "clear",
    `${name} ${free.test(...pixel) ? "fits" : "does not fit"}`,
    grid.walkable.test(...cell) ? `region ${grid.region(...cell)}` : "cell blocked",
  ];
  if (grid.terrain.length > 0) facts.push(`cost ${grid.cost(...cell)}`);
  return facts.join(" · ");
}

/** @type {(viewer: Viewer) => () => void} */
export function statusBar(viewer) {
  return () => {
    const { hover, level, body } = viewer;
    const { cell: side, rule, walkable, regionCount } = body.grid;
    const cells = `${walkable.width}×${walkable.height} cells of ${side} px`;
    setText("grid-summary", `${cells} · rule ${rule} · ${counted(regionCount, "region")}`);

    const pixel = hover && level.mask.contains(...hover) ? hover : null;
    /** @type {Point | null} */
    const cell = pixel && [Math.floor(pixel[0] / side), Math.floor(pixel[1] / side)];
    setText("at-pixel", pixel ? pointText(pixel) : "–");
    setText("at-cell", cell ? pointText(cell) : "–");
    setText("at-facts", pixel && cell ? factsAt(viewer, pixel, cell) : "");
  };
}
