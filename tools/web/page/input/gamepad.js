/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const deadZone = 0.2; // Of a stick's travel. A stick at rest is seldom quite upright.
const notches = 16; // On each side of an axis, so that a trembling hand does not make a step of each frame.

/** The standard layout's numbers. */
const buttons = { take: 0, up: 12, down: 13, left: 14, right: 15 };

/** @type {(pad: Gamepad) => Point} The left stick, up to 1 long. */
function tiltOf({ axes: [x = 0, y = 0] }) {
  const length = Math.hypot(x, y);
  if (length <= deadZone) return [0, 0];
  const scale = (Math.min(1, length) - deadZone) / (1 - deadZone) / length;
  return [Math.round(x * scale * notches) / notches, Math.round(y * scale * notches) / notches];
}

/** @type {(pad: Gamepad, name: keyof buttons) => number} */
function pressed(pad, name) {
  return Number(pad.buttons[buttons[name]]?.pressed ?? false);
}

/** @type {(pad: Gamepad, byTiles: boolean) => { keys: Point, tilt: Point }} */
function courseOf(pad, byTiles) {
  /** @type {Point} */
  const keys = [pressed(pad, "right") - pressed(pad, "left"), pressed(pad, "down") - pressed(pad, "up")];
  if (keys.some(Boolean)) return { keys, tilt: [0, 0] };
  const [x, y] = tiltOf(pad);
  if (!byTiles) return { keys, tilt: [x, y] };
  return { keys: Math.abs(x) >= Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)], tilt: [0, 0] };
}

/**
 * A gamepad tells of no change, so it is read every frame while one is connected.
 * @param {Viewer} viewer
 */
export function listenToGamepads(viewer) {
  let [isPolling, wasSteering, wasTaking] = [false, false, false];
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const course = pads
      .map((pad) => courseOf(pad, viewer.level.tiling !== null))
      .find(({ keys, tilt }) => [...keys, ...tilt].some(Boolean));
    if (course || wasSteering) {
      viewer.drive(course !== undefined, (player) => {
        if (!course?.keys.some(Boolean)) player.push(course?.tilt ?? [0, 0]);
        player.hold(course?.keys ?? [0, 0]);
      });
    }
    wasSteering = course !== undefined;
    const isTaking = pads.some((pad) => pressed(pad, "take"));
    if (isTaking && !wasTaking && !viewer.showsChart) viewer.follow();
    wasTaking = isTaking;
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => viewer.canWalk && !isPolling && poll());
}
