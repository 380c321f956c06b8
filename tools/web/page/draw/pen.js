import { boxAt } from "../level/overlap.js";
import { css, palette } from "./palette.js";
import { stencilOf } from "./surface.js";

/** @import { Bits } from "../level/bits.js" */
/** @import { Point, Rect, Shape } from "../level/types.js" */
/** @import { Rgb } from "./palette.js" */

/** Draws at places in map pixels, with widths in CSS pixels, so that marks look the same at any zoom. */
export class Pen {
  /** @type {Rect[]} On the screen. */
  #labels = [];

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
  image(image, rect) {
    this.context.imageSmoothingEnabled = this.camera.scale < 1;
    this.context.drawImage(image, ...this.#onScreen(rect));
  }

  /** @type {(bits: Bits, corner: { x: number, y: number }, colour: Rgb, opacity: number) => void} */
  bits(bits, { x, y }, colour, opacity) {
    this.image(stencilOf(bits, colour, opacity), { x, y, w: bits.width, h: bits.height });
  }

  /** @type {(shape: Shape, position: Point, colour: Rgb) => void} */
  body({ pixels, sprite }, position, colour) {
    const box = boxAt(pixels, position);
    if (sprite) this.image(sprite, box);
    this.bits(pixels, box, colour, sprite ? 0 : 0.6);
  }

  /** @type {(rect: Rect, colour: Rgb, dashed?: boolean) => void} */
  outline(rect, colour, dashed = false) {
    const [x, y, w, h] = this.#onScreen(rect);
    this.context.beginPath();
    this.context.rect(x - this.dot, y - this.dot, w + 2 * this.dot, h + 2 * this.dot);
    this.#stroke(colour, dashed ? 1 : 2, dashed);
  }

  /** @type {(points: Iterable<Point>, colour: Rgb, width: number, dashed?: boolean) => void} */
  line(points, colour, width, dashed = false) {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...this.#centre(point));
    this.#stroke(colour, width, dashed);
  }

  /** @type {(pixel: Point, radius: number, colour: Rgb) => void} */
  ring(pixel, radius, colour) {
    this.#circle(pixel, radius);
    this.#stroke(colour, 2, false);
  }

  /** @type {(pixel: Point, radius: number, colour: Rgb) => void} */
  marker(pixel, radius, colour) {
    this.#circle(pixel, radius);
    this.#stroke(palette.ink, 1, false);
    this.context.fillStyle = css(colour);
    this.context.fill();
  }

  /**
   * Text on a dark plate, `rise` CSS pixels above `pixel`. It is left out where it would cover an earlier one.
   * @type {(pixel: Point, text: string, colour: Rgb, rise: number) => void}
   */
  label(pixel, text, colour, rise) {
    const { context, dot } = this;
    const shown = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    const [w, h] = [context.measureText(shown).width + 10 * dot, 17 * dot];
    const [centre, bottom] = this.#centre(pixel);
    const [x, y] = [Math.round(centre - w / 2), Math.round(bottom - rise * dot - h)];
    if (this.#labels.some((r) => x < r.x + r.w && r.x < x + w && y < r.y + r.h && r.y < y + h)) return;
    this.#labels.push({ x, y, w, h });
    context.beginPath();
    context.roundRect(x, y, w, h, 4 * dot);
    context.fillStyle = css(palette.ink, 0.85);
    context.fill();
    context.fillStyle = css(colour);
    context.fillText(shown, x + w / 2, y + h / 2 + dot / 2);
  }

  /**
   * Hairlines every `step` map pixels.
   * @type {(step: number, opacity: number) => void}
   */
  lattice(step, opacity) {
    const { context, camera } = this;
    const [left, top, width, height] = this.#onScreen(camera.map);
    const pitch = step * camera.scale;
    /** @type {(start: number, length: number, limit: number, draw: (at: number) => void) => void} */
    const each = (start, length, limit, draw) => {
      const end = Math.min(start + length, limit);
      for (let i = Math.max(0, Math.ceil(-start / pitch)); start + i * pitch < end; i++) {
        draw(Math.round(start + i * pitch));
      }
    };
    context.fillStyle = css(palette.ink, opacity);
    each(left, width, camera.width, (x) => context.fillRect(x, top, 1, height));
    each(top, height, camera.height, (y) => context.fillRect(left, y, width, 1));
  }

  /** @type {(pixel: Point) => Point} */
  #centre([x, y]) {
    return this.camera.toScreen([x + 0.5, y + 0.5]);
  }

  /** @type {(rect: Rect) => [number, number, number, number]} */
  #onScreen({ x, y, w, h }) {
    const [left, top] = this.camera.toScreen([x, y]).map(Math.round);
    const [right, bottom] = this.camera.toScreen([x + w, y + h]).map(Math.round);
    return [left, top, right - left, bottom - top];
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
