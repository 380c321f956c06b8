/** @import { Point, Rect } from "../level/types.js" */
/** @import { Projection } from "../level/projection.js" */

const maxScale = 96;
const flightTime = 450; // Milliseconds.

/** @type {(value: number, low: number, high: number) => number} */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * The factor that a turn of the wheel asks for.
 * @param {WheelEvent} event
 */
export function zoomOfWheel(event) {
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  // A pinch on a touchpad arrives as small turns with the control key down.
  return 2 ** clamp(-pixels / (event.ctrlKey ? 80 : 240), -1, 1);
}

/** Which part of the map the canvas shows. "Screen" means the canvas's own pixels, not CSS pixels. */
export class Camera {
  /** The place in the picture that is in the middle of the canvas. */
  x = 0;
  y = 0;
  /** The canvas's size. */
  width = 1;
  height = 1;
  /** Whether it shows the whole map and should go on doing so when the window changes. */
  isFitted = true;
  /** Before snapping, so that small turns of the wheel add up. */
  #zoom = 1;
  /** @type {{ from: number[], to: number[], start?: number } | null} */
  #flight = null;

  /** @param {Projection} projection */
  constructor(projection) {
    this.projection = projection;
  }

  /**
   * Turns to another map: to all of it if the last was shown whole, or else to `pixel` at the same zoom.
   * @type {(projection: Projection, pixel: Point) => void}
   */
  open(projection, pixel) {
    this.projection = projection;
    this.#flight = null;
    this.#place(
      this.isFitted ? this.#framing(projection.rect) : [...projection.toPicture(pixel), this.#zoom],
    );
  }

  /** Screen pixels a map pixel. Whole from 2 up, so that every map pixel is the same size. */
  get scale() {
    if (this.#flight) return this.#zoom;
    if (this.#zoom >= 2) return Math.floor(this.#zoom);
    return this.#zoom > 0.96 && this.#zoom < 1.1 ? 1 : this.#zoom;
  }

  /**
   * Where the picture's 0,0 is on the screen.
   * @returns {Point}
   */
  get corner() {
    const { scale } = this;
    return [Math.round(this.width / 2 - this.x * scale), Math.round(this.height / 2 - this.y * scale)];
  }

  /** @type {(place: Point) => Point} From the picture to the screen. */
  fromPicture([x, y]) {
    const [left, top] = this.corner;
    return [left + x * this.scale, top + y * this.scale];
  }

  /** @type {(screen: Point) => Point} */
  toPicture([x, y]) {
    const [left, top] = this.corner;
    return [(x - left) / this.scale, (y - top) / this.scale];
  }

  /** @type {(position: Point) => Point} From the map to the screen. */
  toScreen(position) {
    return this.fromPicture(this.projection.toPicture(position));
  }

  /** @type {(screen: Point) => Point} */
  pixelAt(screen) {
    return this.projection.pixelAt(this.toPicture(screen));
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    if (this.isFitted) this.#place(this.#framing(this.projection.rect));
  }

  /**
   * Moves the map by so many screen pixels.
   * @type {(dx: number, dy: number) => void}
   */
  pan(dx, dy) {
    this.#takeOver();
    this.#place([this.x - dx / this.scale, this.y - dy / this.scale, this.#zoom]);
  }

  /**
   * @param {number} factor
   * @param {Point} about The place on the screen under which the map stays still.
   */
  zoomBy(factor, about = [this.width / 2, this.height / 2]) {
    this.#takeOver();
    const before = this.scale;
    this.#zoom = clamp(
      this.#zoom * factor,
      Math.min(1, this.#framing(this.projection.rect)[2]) / 2,
      maxScale,
    );
    const shift = 1 / before - 1 / this.scale;
    const [dx, dy] = [about[0] - this.width / 2, about[1] - this.height / 2];
    this.#place([this.x + dx * shift, this.y + dy * shift, this.#zoom]);
  }

  /** @param {Rect} rect */
  flyTo(rect) {
    this.#fly(this.#framing(this.projection.boxOf(rect)));
  }

  fit() {
    this.#fly(this.#framing(this.projection.rect));
    this.isFitted = true;
  }

  /** @param {Point} pixel */
  centreOn([x, y]) {
    this.#fly([...this.projection.toPicture([x + 0.5, y + 0.5]), this.#zoom]);
  }

  /**
   * Scrolls just enough to keep `pixel` away from the edges of the canvas.
   * @param {Point} pixel
   */
  follow(pixel) {
    if (this.isFitted || this.#flight) return;
    const [x, y] = this.projection.toPicture(pixel);
    const [dx, dy] = [this.width, this.height].map((side) => (0.3 * side) / this.scale);
    this.#place([clamp(this.x, x - dx, x + dx), clamp(this.y, y - dy, y + dy), this.#zoom]);
  }

  /**
   * Moves a flight on, and says whether one is still under way.
   * @param {number} now Milliseconds.
   */
  advance(now) {
    const flight = this.#flight;
    if (!flight) return false;
    const done = (now - (flight.start ??= now)) / flightTime;
    if (done >= 1) {
      this.#flight = null;
      this.#place(flight.to);
      return false;
    }
    // The view's extent changes linearly, so that its destination never drifts out of sight.
    const t = 1 - (1 - done) ** 3;
    const [[x0, y0, zoom0], [x1, y1, zoom1]] = [flight.from, flight.to];
    this.#place([x0 + (x1 - x0) * t, y0 + (y1 - y0) * t, 1 / ((1 - t) / zoom0 + t / zoom1)]);
    return true;
  }

  /** @param {number[]} to */
  #fly(to) {
    this.#takeOver();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#place(to);
    else this.#flight = { from: [this.x, this.y, this.scale], to };
  }

  #takeOver() {
    this.#flight = null;
    this.isFitted = false;
  }

  /** @param {Rect} rect */
  #framing({ x, y, w, h }) {
    return [x + w / 2, y + h / 2, Math.min(maxScale, 0.96 * Math.min(this.width / w, this.height / h))];
  }

  /** @param {number[]} view */
  #place([x, y, zoom]) {
    const { rect } = this.projection;
    this.x = clamp(x, rect.x, rect.x + rect.w);
    this.y = clamp(y, rect.y, rect.y + rect.h);
    this.#zoom = zoom;
  }
}
