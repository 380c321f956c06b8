// Pans and zooms the picture of all maps.

import { clamp, zoomOfWheel } from "../draw/camera.js";

/** @import { Point, Rect } from "../level/types.js" */

const largestFit = 1.25; // A few maps should not fill a screen with their names.
const largestScale = 4;
const slack = 5; // CSS pixels that a press may stray and still be a click.
const panStep = 80; // CSS pixels.

/** @type {(rect: Rect) => Point} */
export function middleOf({ x, y, w, h }) {
  return [x + w / 2, y + h / 2];
}

export class ChartView {
  /** The place in the picture that is in the middle of the pane. */
  #x = 0;
  #y = 0;
  #scale = 1;
  /** @type {Map<number, Point>} Where each pressed pointer is, from the middle of the pane. */
  #down = new Map();
  /** CSS pixels, since the last press. */
  #dragged = 0;

  /**
   * @param {HTMLElement} pane
   * @param {SVGElement} picture A group in an `svg` that fills the pane.
   * @param {Rect} whole
   */
  constructor(pane, picture, whole) {
    this.pane = pane;
    this.picture = picture;
    this.whole = whole;
    new ResizeObserver(() => this.pan(0, 0)).observe(pane);
    pane.addEventListener("pointerdown", (event) => {
      if (this.#down.size === 0) this.#dragged = 0;
      this.#down.set(event.pointerId, this.#placeOf(event));
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", ({ pointerId }) => this.#down.delete(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.#down.delete(pointerId));
    pane.addEventListener("click", (event) => this.#dragged > slack && event.stopPropagation(), true);
    pane.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    pane.addEventListener("keydown", (event) => this.#type(event));
  }

  /**
   * Shows all of `rect`, or if that would be smaller than `least`, what lies round `middle`.
   * @type {(rect: Rect, least?: number, middle?: Point) => void}
   */
  show(rect, least = 0, middle = middleOf(rect)) {
    this.#scale = Math.max(least, this.#scaleFor(rect));
    /** @type {(wanted: number, start: number, length: number, room: number) => number} */
    const along = (wanted, start, length, room) => {
      const half = Math.min(length, room / this.#scale) / 2;
      return clamp(wanted, start + half, start + length - half);
    };
    this.#x = along(middle[0], rect.x, rect.w, this.pane.clientWidth);
    this.#y = along(middle[1], rect.y, rect.h, this.pane.clientHeight);
    this.pan(0, 0);
  }

  /** @type {(dx: number, dy: number) => void} Moves the picture by so many CSS pixels. */
  pan(dx, dy) {
    const { whole, pane } = this;
    this.#x = clamp(this.#x - dx / this.#scale, whole.x, whole.x + whole.w);
    this.#y = clamp(this.#y - dy / this.#scale, whole.y, whole.y + whole.h);
    const middle = `translate(${pane.clientWidth / 2} ${pane.clientHeight / 2})`;
    this.picture.setAttribute(
      "transform",
      `${middle} scale(${this.#scale}) translate(${-this.#x} ${-this.#y})`,
    );
  }

  /** @type {(factor: number, about?: Point) => void} The picture stays still under `about`. */
  zoomBy(factor, [x, y] = [0, 0]) {
    const before = this.#scale;
    this.#scale = clamp(before * factor, this.#scaleFor(this.whole) / 2, largestScale);
    const growth = this.#scale / before - 1;
    this.pan(-x * growth, -y * growth);
  }

  /** @param {Rect} rect */
  #scaleFor({ w, h }) {
    return Math.min(largestFit, this.pane.clientWidth / w, this.pane.clientHeight / h);
  }

  /** @type {(event: MouseEvent) => Point} */
  #placeOf({ clientX, clientY }) {
    const { x, y, width, height } = this.pane.getBoundingClientRect();
    return [clientX - x - width / 2, clientY - y - height / 2];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#down.get(event.pointerId);
    if (!from) return;
    const still = [...this.#down.values()].find((point) => point !== from);
    const to = this.#placeOf(event);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    this.#down.set(event.pointerId, to);
    this.#dragged += Math.hypot(dx, dy);
    if (!still) return this.pan(dx, dy);
    const [before, after] = [from, to].map(([x, y]) => Math.max(1, Math.hypot(x - still[0], y - still[1])));
    this.zoomBy(after / before, still);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.zoomBy(zoomOfWheel(event), this.#placeOf(event));
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.pan(panStep, 0),
      ArrowRight: () => this.pan(-panStep, 0),
      ArrowUp: () => this.pan(0, panStep),
      ArrowDown: () => this.pan(0, -panStep),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(0.5),
      0: () => this.show(this.whole),
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}
