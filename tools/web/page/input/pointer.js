import { boxAt } from "../level/overlap.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const holdTime = 220; // Milliseconds before a press that stays still starts to steer.
const slack = 5; // CSS pixels that a press may stray and still be a click.

/**
 * What a press turns out to be. On the body it drags; elsewhere it pans if it moves at once, steers if it
 * stays, and is a click if it ends first.
 * @typedef {{ kind: "none" | "pan" | "steer" }
 *   | { kind: "undecided", start: Point, timer: number }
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
    canvas.addEventListener("pointerleave", () => viewer.hoverAt(null));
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
    if (this.#isOnBody(at)) {
      const [[x, y], [bodyX, bodyY]] = [viewer.camera.pixelAt(at), viewer.player.position];
      return this.#become({ kind: "drag", grip: [x - bodyX, y - bodyY] });
    }
    const timer = window.setTimeout(() => viewer.canWalk && this.#become({ kind: "steer" }), holdTime);
    this.#become({ kind: "undecided", start: at, timer });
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
      this.#become({ kind: "pan" });
      viewer.camera.pan(at[0] - gesture.start[0], at[1] - gesture.start[1]);
    } else if (gesture.kind === "pan" && last) {
      const other = [...this.#down.values()].find((point) => point !== at);
      if (other) this.#pinch(other, last, at);
      else viewer.camera.pan(at[0] - last[0], at[1] - last[1]);
    } else if (gesture.kind === "drag") {
      const [x, y] = viewer.camera.pixelAt(at);
      viewer.placeBody([x - gesture.grip[0], y - gesture.grip[1]]);
    } else if (gesture.kind === "none") {
      this.canvas.style.cursor = this.#isOnBody(at) ? "grab" : "";
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#down.delete(event.pointerId);
    if (this.#down.size > 0) return;
    const isClick = this.#gesture.kind === "undecided" && event.type === "pointerup";
    this.#become({ kind: "none" });
    if (isClick && this.viewer.canWalk) this.viewer.walkTo(this.viewer.camera.pixelAt(this.#screenOf(event)));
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
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad arrives as small turns with the control key down.
    const doublings = Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 80 : 240)));
    this.viewer.camera.zoomBy(2 ** doublings, this.#screenOf(event));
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
    const box = boxAt(body.pixels, player.position);
    const [x, y] = camera.pixelAt(at);
    const isInside = x >= box.x && y >= box.y && x < box.x + box.w && y < box.y + box.h;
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
