// The footer, and passing messages.

import { covers, holds } from "../level/overlap.js";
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
  const bit = level.bits.at(pixel);
  const gate = level.gates.find(({ isShut, area }) => isShut && covers(area, bit));
  const facts = [level.mask.test(...bit) ? "solid" : gate ? `${gate.name} is shut` : "clear"];
  if (!level.tiling) facts.push(`${name} ${free.test(...bit) ? "fits" : "does not fit"}`);
  else if (free.test(...bit)) facts.push(`exits ${level.tiling.exitsOf(bit).join(", ") || "none"}`);
  facts.push(grid.walkable.test(...cell) ? `region ${grid.region(...cell)}` : "cell blocked");
  if (grid.terrain.length > 0) facts.push(`cost ${grid.cost(...cell)}`);
  return facts.join(" · ");
}

/** @type {(viewer: Viewer) => () => void} */
export function statusBar(viewer) {
  setText("chart-summary", viewer.world.chart?.title ?? "");
  return () => {
    const { hover, level, body } = viewer;
    const { cells, rule, walkable, regionCount } = body.grid;
    const { w, h } = cells.first;
    const size = `${walkable.width}×${walkable.height} cells of ${w === h ? w : `${w}×${h}`} px`;
    const kind = level.tiling ? "tile movement" : `rule ${rule}`;
    setText("grid-summary", `${size} · ${kind} · ${counted(regionCount, "region")}`);

    const pixel = hover && holds(level.rect, hover) ? hover : null;
    const cell = pixel && cells.at(pixel);
    setText("at-pixel", pixel ? pointText(pixel, level.origin) : "–");
    setText("at-cell", cell ? pointText(cell, level.firstCell) : "–");
    setText("at-facts", pixel && cell ? factsAt(viewer, pixel, cell) : "");
  };
}
