// What a map holds besides its walls: fences, one-way sides, gates, links, keys and points.

import { boundsOf } from "../level/overlap.js";
import { counted } from "../words.js";
import { palette } from "./palette.js";

/** @import { Level, Patch, Point } from "../level/types.js" */
/** @import { Tiling } from "../level/tiling.js" */
/** @import { Viewer } from "../viewer.js" */
/** @import { Rgb } from "./palette.js" */
/** @import { Pen } from "./pen.js" */

const mostLabels = 200; // Of one kind, in view at once.

/** @type {(pen: Pen, tiling: Tiling) => void} */
function drawSides(pen, { fences, oneWays, cells }) {
  const side = (Math.min(cells.first.w, cells.first.h) * pen.camera.scale) / pen.dot;
  const width = Math.max(1, Math.min(4, side / 8));
  /** @param {Point} point */
  const isSeen = (point) => pen.sees(point, cells.first.w + cells.first.h);
  pen.strokes(
    fences.filter(([from]) => isSeen(from)),
    palette.fence,
    width,
  );
  const arrows = oneWays
    .filter(({ at }) => isSeen(at))
    .flatMap(({ at: [x, y], step: [dx, dy] }) => {
      /** @type {(along: number, aside: number) => Point} */
      const at = (along, aside) => [x + along * dx - aside * dy, y + along * dy + aside * dx];
      return [
        [at(-0.3, 0), at(0.3, 0)],
        [at(0.08, 0.2), at(0.3, 0), at(0.08, -0.2)],
      ];
    });
  pen.strokes(arrows, palette.white, width);
}

/** @type {(pen: Pen, level: Level, area: Patch, colour: Rgb, opacity: number) => void} */
function drawArea(pen, level, area, colour, opacity) {
  const box = boundsOf(level, area);
  if (box.w === 0 || box.h === 0 || !pen.sees([box.x, box.y], box.w + box.h)) return;
  if (level.tiling) pen.cells(area, level.bits, colour, opacity);
  else pen.bits(area.bits, box, colour, opacity);
}

/** @param {import("../level/types.js").Gate} gate */
function gateText({ name, isShut, smallKeys }) {
  if (isShut && smallKeys) return `${name}: shut, ${counted(smallKeys, "key")} in hand`;
  return `${name}: ${isShut ? "shut" : "open"}`;
}

/** @type {(pen: Pen, level: Level) => void} What a trace has carved and filled, over the art that it hides. */
export function drawEdits(pen, level) {
  for (const { area, isSolid } of level.edits)
    drawArea(pen, level, area, isSolid ? palette.solid : palette.ground, 1);
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawPlaces(pen, { scene: level, world, keys }) {
  if (level.tiling) drawSides(pen, level.tiling);
  for (const { isShut, area } of level.gates) {
    drawArea(pen, level, area, isShut ? palette.point : palette.good, 0.3);
  }
  for (const { anywhere, area, landing } of level.links) {
    if (!anywhere) drawArea(pen, level, area, landing ? palette.link : palette.blocked, 0.4);
  }
  for (const { at } of level.points) if (pen.sees(at)) pen.marker(at, 4, palette.point);
  world.keys.forEach(({ map, at }, key) => {
    if (map === level.index) pen.marker(at, 5, keys.includes(key) ? palette.good : palette.route);
  });
}

/** @type {(pen: Pen, level: Level) => void} */
export function namePlaces(pen, level) {
  /** @type {<T extends { at: Point }>(places: T[]) => T[]} */
  const seen = (places) => places.filter(({ at }) => pen.sees(at)).slice(0, mostLabels);
  const gates = level.gates.map((gate) => {
    const { x, y, w } = boundsOf(level, gate.area);
    return { gate, at: /** @type {Point} */ ([x + (w >> 1), y]) };
  });
  for (const { gate, at } of seen(gates)) pen.label(at, gateText(gate), palette.white, 4);
  for (const { toName, at, anywhere } of seen(level.links)) {
    if (!anywhere) pen.label(at, `→ ${toName}`, palette.link, 9);
  }
  const points = seen(level.points).filter(({ name }) => !level.gates.some((gate) => gate.name === name));
  for (const { name, at } of points) pen.label(at, name, palette.white, 9);
}
