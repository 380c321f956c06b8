import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { folder, web } from "./support.mjs";

export function launch() {
  const { chromium } = createRequire(join(web, "package.json"))("playwright-core");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** Milliseconds. Every wait is for an event, so this is spent only by a test that fails. */
export const patience = 120_000;

/** Runs in a page. A notice goes after some seconds, which a busy machine may need to come and read it. */
export function keepNotices() {
  const setTimer = window.setTimeout;
  window.setTimeout = (action, delay) => (delay >= 3000 ? 0 : setTimer(action, delay));
}

/** A page of `walkbake view`, used as a person would. */
export class Visit {
  /** Every request but that for the file itself, every console message and every uncaught error. */
  noise = [];

  static async open(context, name) {
    const visit = new Visit();
    const page = (visit.page = await context.newPage());
    const url = pathToFileURL(join(folder, name)).href;
    page.on("request", (request) => request.url() !== url && visit.noise.push(request.url()));
    page.on("console", (message) => visit.noise.push(message.text()));
    page.on("pageerror", (error) => visit.noise.push(error.stack));
    await page.goto(url);
    await page.waitForSelector("body[data-state=ready]").catch(() => assert.fail(`no start: ${visit.noise}`));
    await page.evaluate(keepNotices);
    return visit;
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.noise, []);
  }

  /** An element's text, once the page has drawn what came before. */
  async text(id) {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    return this.page.locator(`#${id}`).textContent();
  }

  async until(id, wanted) {
    const shows = ([name, text]) => document.getElementById(name).textContent === text;
    await this.page
      .waitForFunction(shows, [id, wanted])
      .catch(async () => assert.equal(await this.text(id), wanted));
  }

  click(text) {
    const name = new RegExp(text.replace(/[^\w ]/g, "\\$&"));
    return this.page.getByRole("button", { name }).click();
  }

  /** Where a map pixel is in the window, at a whole zoom, by what the page says of the canvas's middle. */
  async locate([x, y]) {
    if (!this.middle) {
      const box = await this.page.locator("#map").boundingBox();
      const screen = [box.x + (box.width >> 1), box.y + (box.height >> 1)];
      await this.page.mouse.move(...screen);
      const pixel = (await this.text("at-pixel")).split(",").map(Number);
      this.middle = { screen, pixel, scale: parseInt(await this.text("zoom-level")) / 100 };
    }
    const { screen, pixel, scale } = this.middle;
    return [screen[0] + (x - pixel[0]) * scale, screen[1] + (y - pixel[1]) * scale];
  }

  async pointAt(pixel) {
    await this.page.mouse.move(...(await this.locate(pixel)));
  }

  async drag(from, to) {
    await this.pointAt(from);
    await this.page.mouse.down();
    await this.pointAt(to);
  }

  /** The colour that the canvas shows for a map pixel. */
  async colourAt(pixel) {
    const screen = await this.locate(pixel);
    return this.page.evaluate(async ([x, y]) => {
      const canvas = document.getElementById("map");
      do await new Promise(requestAnimationFrame);
      while (canvas.ariaBusy === "true");
      const box = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, Math.round(box.x - x), Math.round(box.y - y));
      return copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
    }, screen);
  }
}
