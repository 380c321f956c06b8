import { layerNames } from "../draw/layers.js";
import { bringToFinding, stepFinding, watchProof } from "../findings.js";
import { restart } from "../orders.js";
import { byId, isLeftByMouse } from "../panels/dom.js";
import { openHelp } from "../panels/toolbar.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

/**
 * By their place on the keyboard, so that WASD keeps its shape in every layout.
 * @type {Record<string, Point>}
 */
const directions = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
};

const panStep = 60; // CSS pixels.

/** @type {(viewer: Viewer) => Record<string, () => void>} */
function shortcutsOf(viewer) {
  const { camera } = viewer;
  return {
    ...Object.fromEntries(layerNames.map((name, i) => [i + 1, () => viewer.toggleLayer(name)])),
    0: () => camera.fit(),
    "+": () => camera.zoomBy(2),
    "=": () => camera.zoomBy(2),
    "-": () => camera.zoomBy(0.5),
    c: () => camera.centreOn(viewer.focus),
    b: () => viewer.nextBody(),
    n: () => stepFinding(viewer, 1),
    N: () => stepFinding(viewer, -1),
    g: () => bringToFinding(viewer),
    t: () => watchProof(viewer),
    p: () => (viewer.showsProbe = !viewer.showsProbe),
    r: () => restart(viewer),
    e: () => viewer.follow(),
    o: () => viewer.game.openAll(!viewer.game.areOpen),
    m: () => viewer.toggleChart(),
    " ": () => viewer.playback?.toggle(),
    ",": () => viewer.playback?.seek(viewer.playback.frame - 1),
    ".": () => viewer.playback?.seek(viewer.playback.frame + 1),
    Escape: () => viewer.dismiss(),
    "?": openHelp,
  };
}

/**
 * Whether the focused control has its own use for the key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key, code }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog")) return true;
  if (target.matches("[type=number]") && code.startsWith("Key")) return false;
  if (target.matches("select, [type=number], [type=search]")) return key !== "Escape";
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  return key === " " && target.matches("button, input, summary");
}

/** @param {Viewer} viewer */
export function listenToKeys(viewer) {
  const shortcuts = shortcutsOf(viewer);
  /** @type {Set<string>} */
  const held = new Set();
  /** @param {0 | 1} axis */
  const along = (axis) => {
    const signs = [...held].map((code) => directions[code][axis]);
    return Number(signs.includes(1)) - Number(signs.includes(-1));
  };
  const hold = () => viewer.drive(held.size > 0, (player) => player.hold([along(0), along(1)]));

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const pauses = event.key === " " && viewer.playback && !target.closest("dialog, [type=search]");
    if (pauses || (isLeftByMouse(target) && event.key !== "Tab")) byId("map").focus();
    else if (belongsToControl(event)) return;
    // On the chart, its own keys pan and zoom.
    if (viewer.showsChart && !["m", "n", "?"].includes(event.key.toLowerCase())) return;
    const direction = directions[event.code];
    const shortcut = shortcuts[event.key] ?? shortcuts[event.key.toLowerCase()];
    if (direction && (event.shiftKey || !viewer.canWalk)) {
      viewer.camera.pan(
        -direction[0] * panStep * devicePixelRatio,
        -direction[1] * panStep * devicePixelRatio,
      );
    } else if (direction) {
      held.add(event.code);
      if (!event.repeat) hold();
    } else if (shortcut) {
      shortcut();
    } else {
      return;
    }
    event.preventDefault();
    viewer.changed();
  });
  addEventListener("keyup", (event) => held.delete(event.code) && hold());
  // A key that goes up in another window is never reported.
  addEventListener("blur", () => {
    held.clear();
    hold();
  });
}
