// The footer, and passing messages.

import { covers, holds, isSolid, overlapOf } from "../level/overlap.js";
import { counted, pointText } from "../words.js";
import { setText } from "./dom.js";

/** @import { Level, Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const noticeTime = 4000; // Milliseconds.
let noticeTimer = 0;

/** @param {string} message */
export function showNotice(message) {
  setText("notice", message);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => setText("notice", ""), noticeTime);
}

/** @type {(level: Level, bit: Point) => string | null} */
function obstacleAt(level, bit) {
  if (isSolid(level, bit)) return "solid";
  const gate = level.gates.find(({ isShut, area }) => isShut && covers(area, bit));
  return gate ? `${gate.name} is shut` : null;
}

/** @type {(viewer: Viewer, pixel: Point, cell: Point) => string} */
function factsAt({ scene: level, body }, pixel, cell) {
  const { name, free, grid } = body;
  const bit = level.bits.at(pixel);
  const obstacle = obstacleAt(level, bit);
  const facts = [obstacle ?? "clear"];
  // Free space and the grid are baked with every gate open, and before any edit.
  const isAsBaked = level.edits.length === 0 && !level.gates.some(({ isShut }) => isShut);
  if (!level.tiling) {
    const fits = isAsBaked ? free.test(...bit) : !overlapOf(level, body, pixel);
    facts.push(`${name} ${fits ? "fits" : "does not fit"}`);
  } else if (!obstacle && free.test(...bit)) {
    facts.push(`exits ${level.tiling.exitsOf(bit, (next) => !obstacleAt(level, next)).join(", ") || "none"}`);
  }
  if (level.edits.length > 0) return facts.join(" · ");
  facts.push(grid.walkable.test(...cell) ? `region ${grid.region(...cell)}` : "cell blocked");
  if (grid.terrain.length > 0) facts.push(`cost ${grid.cost(...cell)}`);
  return facts.join(" · ");
}

/** @type {(viewer: Viewer) => () => void} */
export function statusBar(viewer) {
  const { chart, errors } = viewer.world;
  setText("chart-summary", errors.length > 0 ? "Not fully checked" : (chart?.title ?? ""));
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
