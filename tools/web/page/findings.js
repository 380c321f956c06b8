// What a person can do with a finding.

import { placeBefore } from "./play/approach.js";
import { Playback } from "./play/playback.js";

/** @import { Finding, Mark } from "./level/types.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {(viewer: Viewer, mark: Mark) => Promise<void>} */
export function showMark(viewer, mark) {
  return viewer.enterMap(mark.map, () => {
    viewer.chooseBody(viewer.level.bodies.find(({ name }) => name === mark.finding.body) ?? viewer.body);
    viewer.mark = mark;
    viewer.showArea(mark.area);
  });
}

/** @type {(viewer: Viewer, direction: 1 | -1) => void} */
export function stepFinding(viewer, direction) {
  const { findings } = viewer.world;
  const index = viewer.finding ? findings.indexOf(viewer.finding) + direction : Math.min(0, direction);
  const next = findings.at(index % findings.length);
  if (next) showMark(viewer, next.marks[0]);
  viewer.say(next?.message ?? "There are no findings");
}

/**
 * Puts the body before the open finding as its rule came to it: on that side, and with those keys.
 * @param {Viewer} viewer
 */
export function bringToFinding(viewer) {
  const mark = viewer.finding?.marks.find(({ isLanding }) => !isLanding);
  if (!mark || viewer.showsChart) return;
  const { finding, at } = mark;
  viewer.enterMap(mark.map, () => {
    viewer.mark = mark;
    if (!resumeBeforeTrap(viewer, finding)) {
      viewer.game.hold(finding.keys);
      const figure = mark.map === finding.map ? finding.figure : null;
      viewer.placeBody(placeBefore(viewer.game, mark.vantage ?? figure?.at ?? at));
    }
    const [x, y] = viewer.player.position;
    const [w, h] = [Math.abs(x - at[0]) + 1, Math.abs(y - at[1]) + 1];
    viewer.showArea({ x: Math.min(x, at[0]), y: Math.min(y, at[1]), w, h });
  });
}

/**
 * Takes over its proof a step short of the point of no return. Returns whether it could.
 * @type {(viewer: Viewer, finding: Finding) => boolean}
 */
function resumeBeforeTrap(viewer, { rule, proof, map, route }) {
  const end = route.at(-1);
  if (!["trap", "dead_end"].includes(rule) || !proof?.actors.length || !end) return false;
  const playback = new Playback(proof);
  const { width, height } = viewer.body.pixels;
  if (!playback.seekBefore(map, end, Math.max(width, height))) return false;
  viewer.playback = playback;
  viewer.takeOver();
  return true;
}

/** @param {Viewer} viewer */
export function watchProof(viewer) {
  if (viewer.finding?.proof) viewer.playTrace(viewer.finding.proof, viewer.mark);
}
