// What is drawn over the layers.

import { boxAt } from "../level/overlap.js";
import { positionAt } from "../play/playback.js";
import { palette, series } from "./palette.js";

/** @import { Finding, Rect, Shape } from "../level/types.js" */
/** @import { Overlap } from "../level/overlap.js" */
/** @import { Playback } from "../play/playback.js" */
/** @import { Viewer } from "../viewer.js" */
/** @import { Pen } from "./pen.js" */

const trailPoints = 3000; // Drawn a frame, among all actors.
const fewActors = 8; // With more, names and the way ahead would hide the level.
const labelledPoints = 200; // In view at once.

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawMarks(pen, viewer) {
  const { level, camera, body, shown, hover } = viewer;
  const { cell } = body.grid;
  const showsCells = shown.has("grid") && cell * camera.scale >= 6;
  if (camera.scale >= 16) pen.lattice(1, 0.08);
  if (showsCells) pen.lattice(cell, 0.25);

  if (shown.has("marks")) {
    for (const gate of level.gates) pen.bits(gate.pixels, gate.rect, palette.point, 0.25);
    for (const { at } of level.points) if (pen.sees(at)) pen.marker(at, 4, palette.point);
    for (const finding of level.findings) pen.ring(finding.at, 9, colourOf(finding));
  }
  if (viewer.finding) drawFinding(pen, viewer.finding, viewer.findingOverlap);
  if (viewer.playback) drawPlayback(pen, viewer.playback, viewer.showsProbe);
  else drawPlayer(pen, viewer);
  if (shown.has("marks")) drawNames(pen, viewer);

  if (!hover || !level.mask.contains(...hover)) return;
  const side = showsCells ? cell : 1;
  const [x, y] = hover.map((value) => value - (value % side));
  if (side * camera.scale >= 6) pen.outline({ x, y, w: side, h: side }, palette.white, true);
}

/** @param {Finding} finding */
function colourOf({ severity }) {
  return severity === "error" ? palette.blocked : palette.warning;
}

/** @type {(pen: Pen, shape: Shape) => number} CSS pixels from a body's position to just above it. */
function riseOver(pen, { pixels }) {
  return ((pixels.height / 2) * pen.camera.scale) / pen.dot + 5;
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
function drawNames(pen, { level }) {
  const seen = level.points.filter(({ at }) => pen.sees(at));
  for (const { name, at } of seen.slice(0, labelledPoints)) pen.label(at, name, palette.white, 9);
  for (const { name, rect } of level.gates)
    pen.label([rect.x + (rect.w >> 1), rect.y], name, palette.white, 4);
}

/** @type {(pen: Pen, finding: Finding, overlap: Overlap | null) => void} */
function drawFinding(pen, finding, overlap) {
  const { rule, at, route, figure } = finding;
  const colour = colourOf(finding);
  if (route.length > 1) pen.line(route, colour, 2, true);
  if (figure) {
    const box = boxAt(figure.shape.pixels, figure.at);
    pen.bits(figure.shape.pixels, box, colour, 0.35);
    if (overlap) pen.bits(overlap.pixels, box, palette.overlap, 1);
  }
  pen.ring(at, 9, palette.white);
  pen.label(at, rule, palette.white, Math.max(14, figure ? riseOver(pen, figure.shape) : 0));
}

/** @type {(pen: Pen, probe: Rect, touched: Rect | null) => void} */
function drawProbe(pen, probe, touched) {
  pen.outline(probe, palette.white, true);
  if (touched) pen.outline(touched, palette.free);
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
function drawPlayer(pen, { player, body, overlap, showsProbe }) {
  const { position, route, contact } = player;
  if (player.trail.length > 1) pen.line(player.trail.slice(-trailPoints), palette.body, 1.5);
  if (route) {
    pen.line(route.waypoints, palette.route, 2.5);
    pen.marker(route.goal, 4, route.found ? palette.route : palette.blocked);
  }
  pen.body(body, position, overlap ? palette.blocked : palette.body);
  if (body.pixels.height * pen.camera.scale < 12 * pen.dot) pen.ring(position, 9, palette.body);
  if (overlap) {
    pen.bits(overlap.pixels, boxAt(body.pixels, position), palette.overlap, 1);
    pen.outline(overlap.rect, palette.free);
  }
  if (showsProbe && contact) drawProbe(pen, contact.probe, contact.rect);
}

/** @type {(pen: Pen, playback: Playback, showsProbe: boolean) => void} */
function drawPlayback(pen, { trace, frame, contacts }, showsProbe) {
  const { actors } = trace;
  const span = Math.floor(trailPoints / actors.length);
  actors.forEach((actor, i) => {
    /** @type {(first: number, last: number) => import("../level/types.js").Point[]} */
    const between = (first, last) =>
      Array.from({ length: last - first + 1 }, (_, k) => positionAt(actor, first + k));
    if (span === 0) return;
    if (actors.length <= fewActors)
      pen.line(between(frame, Math.min(trace.shownFrames, frame + span)), series(i), 1, true);
    pen.line(between(Math.max(0, frame - span), frame), series(i), 2);
  });
  for (const failure of trace.failures) pen.ring(failure.at, 9, palette.blocked);

  actors.forEach((actor, i) => {
    const at = positionAt(actor, frame);
    const { x, y, w, h } = boxAt(actor.shape.pixels, at);
    if (!pen.sees(at, Math.max(w, h))) return;
    const [event, { reach }] = [contacts.get(i), actor];
    pen.body(actor.shape, at, series(i));
    const probe = { x: x - reach, y: y - reach, w: w + 2 * reach, h: h + 2 * reach };
    if (showsProbe) drawProbe(pen, probe, event?.rect ?? null);
    const text = event ? `${actor.name}: ${event.kind}` : actor.name;
    if (actors.length <= fewActors) pen.label(at, text, palette.white, riseOver(pen, actor.shape));
  });
}
