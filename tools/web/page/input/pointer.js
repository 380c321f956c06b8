import { zoomOfWheel } from "../draw/camera.js";
import { findingRadius } from "../draw/marks.js";
import { showMark } from "../findings.js";
import { boxAt, holds } from "../level/overlap.js";
import { walkTo } from "../orders.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const holdTime = 220; // Milliseconds before a press that stays still starts to steer.
const slack = 5; // CSS pixels that a press may stray and still be a click.

/**
 * What a press turns out to be. If it moves at once, it drags the body that it is on, or else pans. If it stays
 * it steers, and if it ends first it is a click.
 * @typedef {{ kind: "none" | "pan" | "steer" }
 *   | { kind: "undecided", start: Point, timer: number, grip: Point | null }
 *   | { kind: "drag", grip: Point }} Gesture
 */

/** Turns the mouse, pen and fingers on the canvas into the viewer's actions. */
export class PointerInput {
  /** @type {Map<number, Point>} Where each pressed pointer is on the screen. */
  #down = new Map();
  /** @type {Gesture} */
  #gesture = { kind: "none" };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewer} viewer
   */
  constructor(canvas, viewer) {
    this.canvas = canvas;
    this.viewer = viewer;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", ({ pointerType }) =>
      viewer.hoverAt(null, pointerType === "touch"),
    );
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { viewer } = this;
    const at = this.#screenOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, at);
    viewer.hoverAt(at);
    if (event.button !== 0 || event.shiftKey || this.#down.size > 1) return this.#become({ kind: "pan" });
    const [[x, y], [bodyX, bodyY]] = [viewer.camera.pixelAt(at), viewer.player.position];
    /** @type {Point | null} */
    const grip = this.#isOnBody(at) ? [x - bodyX, y - bodyY] : null;
    const maySteer = viewer.canWalk && !viewer.playback && !grip && !this.#findingAt(at);
    const timer = maySteer ? window.setTimeout(() => this.#become({ kind: "steer" }), holdTime) : 0;
    this.#become({ kind: "undecided", start: at, timer, grip });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { viewer } = this;
    const gesture = this.#gesture;
    const at = this.#screenOf(event);
    const last = this.#down.get(event.pointerId);
    if (last) this.#down.set(event.pointerId, at);
    viewer.hoverAt(at);
    if (gesture.kind === "undecided" && distance(at, gesture.start) > slack * devicePixelRatio) {
      this.#become(gesture.grip ? { kind: "drag", grip: gesture.grip } : { kind: "pan" });
      if (gesture.grip) this.#move(event);
      else viewer.camera.pan(at[0] - gesture.start[0], at[1] - gesture.start[1]);
    } else if (gesture.kind === "pan" && last) {
      const other = [...this.#down.values()].find((point) => point !== at);
      if (other) this.#pinch(other, last, at);
      else viewer.camera.pan(at[0] - last[0], at[1] - last[1]);
    } else if (gesture.kind === "drag") {
      const [x, y] = viewer.camera.pixelAt(at);
      viewer.placeBody([x - gesture.grip[0], y - gesture.grip[1]]);
    } else if (gesture.kind === "none") {
      this.canvas.style.cursor = this.#isOnBody(at) ? "grab" : this.#findingAt(at) ? "pointer" : "";
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#down.delete(event.pointerId);
    if (this.#down.size > 0) return;
    const isClick = this.#gesture.kind === "undecided" && event.type === "pointerup";
    this.#become({ kind: "none" });
    if (isClick) this.#click(this.#screenOf(event));
  }

  /** @param {Point} at */
  #click(at) {
    const { viewer } = this;
    const pixel = viewer.camera.pixelAt(at);
    const mark = this.#findingAt(at);
    if (viewer.playback) {
      viewer.playback.actor = viewer.playback.actorAt(viewer.level, pixel) ?? viewer.playback.actor;
    } else if (mark) {
      showMark(viewer, mark);
    } else if (viewer.canWalk && !this.#isOnBody(at)) {
      walkTo(viewer, pixel);
    }
  }

  /**
   * The mark whose ring is there. The open one's ring is ground like any other, so that one can walk to it.
   * @param {Point} at
   */
  #findingAt(at) {
    const { camera, marks, finding, shown, playback } = this.viewer;
    const reach = (findingRadius + slack) * devicePixelRatio;
    const near = marks.filter(({ at: [x, y] }) => distance(at, camera.toScreen([x + 0.5, y + 0.5])) <= reach);
    return shown.has("marks") && !playback && !near.some((each) => each.finding === finding)
      ? near[0]
      : undefined;
  }

  /** @type {(still: Point, from: Point, to: Point) => void} */
  #pinch(still, from, to) {
    const { camera } = this.viewer;
    camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
    const factor = Math.max(1, distance(still, to)) / Math.max(1, distance(still, from));
    camera.zoomBy(factor, [(still[0] + to[0]) / 2, (still[1] + to[1]) / 2]);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.viewer.camera.zoomBy(zoomOfWheel(event), this.#screenOf(event));
    this.viewer.hoverAt(this.#screenOf(event));
  }

  /** @param {Gesture} gesture */
  #become(gesture) {
    if (this.#gesture.kind === "undecided") clearTimeout(this.#gesture.timer);
    this.#gesture = gesture;
    this.canvas.style.cursor = gesture.kind === "pan" || gesture.kind === "drag" ? "grabbing" : "";
    this.viewer.steer(gesture.kind === "steer");
  }

  /**
   * A body that is small on the screen can be taken from a little way off.
   * @param {Point} at
   */
  #isOnBody(at) {
    const { camera, player, body, playback } = this.viewer;
    if (playback) return false;
    const isInside = holds(boxAt(body, player.position), camera.pixelAt(at));
    return isInside || distance(at, camera.toScreen(player.position)) < 10 * devicePixelRatio;
  }

  /** @type {(event: MouseEvent) => Point} */
  #screenOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  }
}

/** @type {(a: Point, b: Point) => number} */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
