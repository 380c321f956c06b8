import { drawMarks } from "./marks.js";
import { Pen } from "./pen.js";
import { contextOf } from "./surface.js";
import { Tiles } from "./tiles.js";

/** @import { Viewer } from "../viewer.js" */

const frameTime = 1000 / 60; // Milliseconds of play a step, whatever the display's rate.
const longestGap = 100; // Milliseconds. Play slows down rather than leap after a stall.

/** Runs the clock and draws the canvas, but only while something changes. */
export class Stage {
  #isScheduled = false;
  /** @type {number | null} When play was last brought up to date. */
  #clock = null;
  #tiles;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewer} viewer
   * @param {() => void} afterFrame
   */
  constructor(canvas, viewer, afterFrame) {
    this.context = contextOf(canvas, { alpha: false });
    this.backdrop = getComputedStyle(canvas).getPropertyValue("--back");
    this.viewer = viewer;
    this.afterFrame = afterFrame;
    this.#tiles = new Tiles(viewer.level, viewer.body, viewer.shown);
    new ResizeObserver(() => this.schedule()).observe(canvas);
  }

  schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => {
      this.#isScheduled = false;
      this.draw(now);
    });
  }

  /** One frame, at once. */
  draw(now = performance.now()) {
    const { context, viewer } = this;
    this.#fitCanvas();
    this.#play(now);
    viewer.followTrace();
    const isFlying = viewer.camera.advance(now);
    if (!this.#tiles.shows(viewer.body, viewer.shown)) {
      this.#tiles = new Tiles(viewer.level, viewer.body, viewer.shown);
    }
    context.fillStyle = this.backdrop;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    const isComplete = this.#tiles.draw(context, viewer.camera);
    drawMarks(new Pen(context, viewer.camera), viewer);
    context.canvas.ariaBusy = `${!isComplete}`;
    this.afterFrame();
    if (viewer.isBusy || isFlying || !isComplete) this.schedule();
  }

  #fitCanvas() {
    const { canvas } = this.context;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
    const { camera } = this.viewer;
    if (width === camera.width && height === camera.height) return;
    Object.assign(canvas, { width, height });
    camera.resize(width, height);
  }

  /** @param {number} now */
  #play(now) {
    // Half a step ahead of a 60 Hz display, so that its jitter never gives one frame two steps.
    let clock = Math.max(this.#clock ?? now - 1.5 * frameTime, now - longestGap);
    for (; this.viewer.isBusy && clock + frameTime <= now; clock += frameTime) this.viewer.step();
    this.#clock = this.viewer.isBusy ? clock : null;
  }
}
