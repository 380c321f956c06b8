// What is drawn over the layers.

import { boxAt, holds, overlapOf } from "../level/overlap.js";
import { legAt, positionAt, shapeIn } from "../play/playback.js";
import { palette, series } from "./palette.js";
import { drawEdits, drawPlaces, namePlaces } from "./places.js";

/** @import { Finding, Level, Point, Rect } from "../level/types.js" */
/** @import { Overlap } from "../level/overlap.js" */
/** @import { Playback } from "../play/playback.js" */
/** @import { Viewer } from "../viewer.js" */
/** @import { Pen } from "./pen.js" */

const trailPoints = 3000; // Drawn a frame, among all actors.
const fewActors = 8; // With more, names and the way ahead would hide the level.
const captionedFindings = 50; // In view at once.

/** In CSS pixels. */
export const findingRadius = 9;

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawMarks(pen, viewer) {
  const { scene: level, camera, body, shown, hover, finding } = viewer;
  const { cells } = body.grid;
  const isLarge = Math.min(cells.first.w, cells.first.h) * camera.scale >= 6;
  const showsCells = shown.has("grid") && isLarge;
  if (camera.scale >= 16 && !level.tiling) pen.lattice(level.bits, level.rect, 0.08);
  if (showsCells) pen.lattice(cells, level.rect, level.tiling ? 0.12 : 0.25);

  const marks = shown.has("marks") ? viewer.marks.filter(({ at }) => pen.sees(at)) : [];
  const open = finding?.marks.filter(({ map }) => map === level.index) ?? [];
  drawEdits(pen, level);
  if (shown.has("marks")) drawPlaces(pen, viewer);
  for (const mark of marks) pen.ring(mark.at, findingRadius, colourOf(mark.finding));
  if (finding?.map === level.index) drawFinding(pen, finding, viewer.level);
  for (const { at, isLanding } of open) {
    if (isLanding && level.tiling) pen.outline(level.bits.rectOf(level.bits.at(at)), palette.blocked);
    pen.ring(at, findingRadius, palette.white);
  }
  if (viewer.playback) drawPlayback(pen, viewer.playback, level, viewer.showsProbe);
  else drawPlayer(pen, viewer);
  // The first label of a place is the one that shows.
  for (const { at, caption } of new Set([...open, ...marks.slice(0, captionedFindings)])) {
    pen.label(at, caption, palette.route, findingRadius + 5);
  }
  if (shown.has("marks")) namePlaces(pen, level);

  if (!hover || !holds(level.rect, hover)) return;
  const lattice = showsCells ? cells : level.bits;
  if (lattice.first.w * camera.scale >= 6)
    pen.outline(lattice.rectOf(lattice.at(hover)), palette.white, true);
}

/** @param {Finding} finding */
function colourOf({ severity }) {
  return severity === "error" ? palette.blocked : palette.warning;
}

/** @type {WeakMap<Finding, Overlap | null>} Of their figures. */
const overlaps = new WeakMap();

/** @type {(pen: Pen, finding: Finding, level: Level) => void} */
function drawFinding(pen, finding, level) {
  const { at, route, figure, keyAt } = finding;
  const colour = colourOf(finding);
  if (route.length > 1) pen.line(route, colour, 2, { dashed: true });
  if (keyAt) pen.line([at, keyAt], palette.point, 2, { dashed: true });
  if (figure) {
    const box = boxAt(figure.shape, figure.at);
    pen.bits(figure.shape.pixels, box, colour, 0.35);
    if (!overlaps.has(finding)) overlaps.set(finding, overlapOf(level, figure.shape, figure.at));
    const overlap = overlaps.get(finding);
    if (overlap) pen.bits(overlap.pixels, box, palette.overlap, 1);
  }
}

/** @type {(pen: Pen, probe: Rect, touched: Rect | null) => void} */
function drawProbe(pen, probe, touched) {
  pen.outline(probe, palette.white, true);
  if (touched) pen.outline(touched, palette.good);
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
function drawPlayer(pen, { player, body, level, game: { overlap }, showsProbe }) {
  const { position, route, contact } = player;
  const trail = player.trail.slice(-trailPoints);
  /** @param {number} i A step across a wrapping edge. */
  const wraps = (i) =>
    Math.abs(trail[i][0] - trail[i - 1][0]) > level.rect.w / 2 ||
    Math.abs(trail[i][1] - trail[i - 1][1]) > level.rect.h / 2;
  pen.line(trail, palette.body, 1.5, level.tiling ? { jumps: wraps } : {});
  if (route) {
    pen.line(route.waypoints, palette.route, 2.5, { jumps: (i) => route.wraps.includes(i) });
    pen.marker(route.goal, 4, route.found ? palette.route : palette.blocked);
  }
  pen.body(body, position, overlap ? palette.blocked : palette.body);
  if (body.pixels.height * pen.camera.scale < 12 * pen.dot) pen.ring(position, 9, palette.body);
  if (overlap) {
    pen.bits(overlap.pixels, boxAt(body, position), palette.overlap, 1);
    pen.outline(overlap.rect, palette.good);
  }
  if (showsProbe && contact) drawProbe(pen, contact.probe, contact.rect);
}

/** @type {(pen: Pen, playback: Playback, level: Level, showsProbe: boolean) => void} */
function drawPlayback(pen, playback, level, showsProbe) {
  const { trace, frame } = playback;
  const { actors } = trace;
  const span = Math.floor(trailPoints / actors.length);
  const present = playback.actorsIn(level);
  for (const [i, actor] of span > 0 ? present : []) {
    /** @type {(first: number, last: number) => Point[]} */
    const between = (first, last) =>
      Array.from({ length: last - first + 1 }, (_, k) => positionAt(actor, first + k));
    const { first, last } = legAt(actor, frame);
    if (actors.length <= fewActors)
      pen.line(between(frame, Math.min(last, trace.shownFrames, frame + span)), series(i), 1, {
        dashed: true,
      });
    pen.line(between(Math.max(first, frame - span), frame), series(i), 2);
  }
  for (const { at, map } of trace.failures) if (map === level.index) pen.ring(at, 9, palette.blocked);

  const seen = present.filter(([, actor]) => {
    const { width, height } = shapeIn(actor, level).pixels;
    return pen.sees(positionAt(actor, frame), Math.max(width, height));
  });
  for (const [i, actor] of seen) pen.body(shapeIn(actor, level), positionAt(actor, frame), series(i));
  for (const [i, actor] of seen) {
    const isChosen = i === playback.actor;
    if (actors.length > fewActors && !isChosen) continue;
    const contact = playback.contactOf(i, level);
    if (showsProbe) drawProbe(pen, playback.probeOf(actor, level), contact?.rect ?? null);
    const text = contact ? `${actor.name}: ${contact.kind}` : actor.name;
    // The name of one who is alone would only hide the caption that he walks up to.
    if (contact || actors.length > 1)
      pen.label(positionAt(actor, frame), text, isChosen ? palette.route : palette.white, -8);
  }
}
