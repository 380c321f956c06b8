import { boxAt, intersection } from "../level/overlap.js";
import { cornersOf } from "../level/projection.js";
import { sides } from "../level/tiling.js";
import { clamp } from "./camera.js";
import { css, palette } from "./palette.js";
import { stencilOf } from "./surface.js";

/** @import { Bits } from "../level/bits.js" */
/** @import { Patch, Point, Rect, Shape } from "../level/types.js" */
/** @import { Lattice } from "../level/lattice.js" */
/** @import { Rgb } from "./palette.js" */

/** Draws at places in map pixels, with widths in CSS pixels, so that marks look the same at any zoom. */
export class Pen {
  /** @type {Rect[]} On the screen. */
  #labels = [];
  /** @type {Rect[]} Likewise, the bodies and rings. Labels keep off them. */
  #subjects = [];

  /**
   * For one frame.
   * @param {CanvasRenderingContext2D} context
   * @param {import("./camera.js").Camera} camera
   */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.dot = devicePixelRatio;
    context.lineJoin = "round";
    context.font = `600 ${11 * this.dot}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /**
   * Whether `pixel` is on the canvas, or within `margin` map pixels of it.
   * @type {(pixel: Point, margin?: number) => boolean}
   */
  sees(pixel, margin = 0) {
    const { width, height, scale } = this.camera;
    const [x, y] = this.#centre(pixel);
    const reach = margin * scale + 20 * this.dot;
    return x > -reach && y > -reach && x < width + reach && y < height + reach;
  }

  /** @type {(image: CanvasImageSource, rect: Rect) => void} */
  image(image, { x, y, w, h }) {
    const { context, camera } = this;
    context.imageSmoothingEnabled = camera.scale < 1;
    context.setTransform(camera.scale, 0, 0, camera.scale, ...camera.corner);
    context.transform(...camera.projection.matrix);
    context.drawImage(image, x, y, w, h);
    context.resetTransform();
  }

  /**
   * The cells of a patch, with a line round them.
   * @type {(patch: Patch, lattice: Lattice, colour: Rgb, opacity: number) => void}
   */
  cells({ at, bits }, lattice, colour, opacity) {
    /** @type {Point[][]} */
    const rim = [];
    this.context.beginPath();
    for (let y = 0; y < bits.height; y++) {
      for (let x = 0; x < bits.width; x++) {
        if (!bits.test(x, y)) continue;
        const corners = cornersOf(lattice.rectOf([at[0] + x, at[1] + y]));
        this.#trace(corners);
        sides.forEach(({ step: [dx, dy] }, i) => {
          if (!bits.test(x + dx, y + dy)) rim.push([corners[i], corners[(i + 1) % 4]]);
        });
      }
    }
    this.context.fillStyle = css(colour, opacity);
    this.context.fill();
    this.strokes(rim, colour, 1.5);
  }

  /** @type {(bits: Bits, corner: { x: number, y: number }, colour: Rgb, opacity: number) => void} */
  bits(bits, { x, y }, colour, opacity) {
    this.image(stencilOf(bits, colour, opacity), { x, y, w: bits.width, h: bits.height });
  }

  /** @type {(shape: Shape, position: Point, colour: Rgb) => void} */
  body(shape, position, colour) {
    const { pixels, sprite } = shape;
    const box = boxAt(shape, position);
    this.#subjects.push(this.#onScreen(box));
    if (sprite) this.image(sprite, box);
    this.bits(pixels, box, colour, sprite ? 0 : 0.6);
  }

  /** @type {(rect: Rect, colour: Rgb, dashed?: boolean) => void} */
  outline(rect, colour, dashed = false) {
    const { context, dot } = this;
    const { x, y, w, h } = this.#onScreen(rect);
    context.beginPath();
    if (this.camera.projection.isIsometric) this.#trace(cornersOf(rect));
    else context.rect(x - dot, y - dot, w + 2 * dot, h + 2 * dot);
    context.closePath();
    this.#stroke(colour, dashed ? 1 : 2, dashed);
  }

  /**
   * Through the centres of pixels. It is broken before each point for which `jumps` holds.
   * @type {(points: Point[], colour: Rgb, width: number,
   *   style?: { dashed?: boolean, jumps?: (index: number) => boolean }) => void}
   */
  line(points, colour, width, { dashed = false, jumps } = {}) {
    this.context.beginPath();
    points.forEach((point, i) =>
      this.context[i > 0 && jumps?.(i) ? "moveTo" : "lineTo"](...this.#centre(point)),
    );
    this.#stroke(colour, width, dashed);
  }

  /**
   * Lines through the corners of pixels.
   * @type {(lines: Point[][], colour: Rgb, width: number) => void}
   */
  strokes(lines, colour, width) {
    this.context.beginPath();
    for (const line of lines) this.#trace(line);
    this.#stroke(colour, width, false);
  }

  /** @type {(pixel: Point, radius: number, colour: Rgb) => void} */
  ring(pixel, radius, colour) {
    this.#circle(pixel, radius);
    this.#stroke(colour, 2, false);
    const [[x, y], reach] = [this.#centre(pixel), radius * this.dot];
    this.#subjects.push({ x: x - reach, y: y - reach, w: 2 * reach, h: 2 * reach });
  }

  /** @type {(pixel: Point, radius: number, colour: Rgb) => void} */
  marker(pixel, radius, colour) {
    this.#circle(pixel, radius);
    this.#stroke(palette.ink, 1, false);
    this.context.fillStyle = css(colour);
    this.context.fill();
  }

  /**
   * Text on a dark plate, `rise` CSS pixels above `pixel`, or else above the body or ring that it would cover.
   * It is left out where it would cover an earlier one.
   * @type {(pixel: Point, text: string, colour: Rgb, rise: number) => void}
   */
  label(pixel, text, colour, rise) {
    if (!this.sees(pixel)) return;
    const { context, dot } = this;
    const shown = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    const [w, h] = [context.measureText(shown).width + 10 * dot, 17 * dot];
    const [centre, bottom] = this.#centre(pixel);
    const x = Math.round(clamp(centre - w / 2, 0, this.camera.width - w));
    let y = Math.round(bottom - rise * dot - h);
    const covered = this.#subjects.find((subject) => intersection(subject, { x, y, w, h }));
    if (covered) y = covered.y - h - 3 * dot;
    if ([...this.#labels, ...this.#subjects].some((other) => intersection(other, { x, y, w, h }))) return;
    this.#labels.push({ x, y, w, h });
    context.beginPath();
    context.roundRect(x, y, w, h, 4 * dot);
    context.fillStyle = css(palette.ink, 0.85);
    context.fill();
    context.fillStyle = css(colour);
    context.fillText(shown, x + w / 2, y + h / 2 + dot / 2);
  }

  /**
   * Hairlines between the cells of `lattice` that lie in `map`.
   * @type {(lattice: Lattice, map: Rect, opacity: number) => void}
   */
  lattice({ first }, map, opacity) {
    const { context, camera } = this;
    const seen = cornersOf({ x: 0, y: 0, w: camera.width, h: camera.height }).map((at) => camera.pixelAt(at));
    /** @type {(axis: number, start: number, pitch: number, end: number) => number[]} */
    const linesAlong = (axis, start, pitch, end) => {
      const values = seen.map((corner) => corner[axis]);
      const from = start + pitch * Math.ceil((Math.max(0, Math.min(...values)) - start) / pitch);
      const count = Math.ceil((Math.min(end, Math.max(...values) + 1) - from) / pitch);
      return Array.from({ length: Math.max(0, count) }, (_, i) => from + i * pitch);
    };
    /** @type {(from: Point, to: Point) => void} */
    const add = (from, to) => {
      const [start, end] = [from, to].map((point) =>
        camera.toScreen(point).map((at) => Math.round(at) + 0.5),
      );
      context.moveTo(start[0], start[1]);
      context.lineTo(end[0], end[1]);
    };
    context.beginPath();
    for (const x of linesAlong(0, first.x, first.w, map.w)) add([x, 0], [x, map.h]);
    for (const y of linesAlong(1, first.y, first.h, map.h)) add([0, y], [map.w, y]);
    context.lineWidth = 1;
    context.strokeStyle = css(palette.ink, opacity);
    context.stroke();
  }

  /** @param {Point[]} corners */
  #trace(corners) {
    corners.forEach((corner, i) =>
      this.context[i > 0 ? "lineTo" : "moveTo"](...this.camera.toScreen(corner)),
    );
  }

  /** @type {(pixel: Point) => Point} */
  #centre([x, y]) {
    return this.camera.toScreen([x + 0.5, y + 0.5]);
  }

  /** @type {(rect: Rect) => Rect} The box round it. */
  #onScreen(rect) {
    const { x, y, w, h } = this.camera.projection.boxOf(rect);
    const [left, top] = this.camera.fromPicture([x, y]).map(Math.round);
    const [right, bottom] = this.camera.fromPicture([x + w, y + h]).map(Math.round);
    return { x: left, y: top, w: right - left, h: bottom - top };
  }

  /** @type {(pixel: Point, radius: number) => void} */
  #circle(pixel, radius) {
    this.context.beginPath();
    this.context.arc(...this.#centre(pixel), radius * this.dot, 0, 2 * Math.PI);
  }

  /**
   * With a dark edge, which shows on any art.
   * @type {(colour: Rgb, width: number, dashed: boolean) => void}
   */
  #stroke(colour, width, dashed) {
    const { context, dot } = this;
    context.lineWidth = (width + 2) * dot;
    context.strokeStyle = css(palette.ink, 0.6);
    context.stroke();
    context.setLineDash(dashed ? [5 * dot, 4 * dot] : []);
    context.lineWidth = width * dot;
    context.strokeStyle = css(colour);
    context.stroke();
    context.setLineDash([]);
  }
}
