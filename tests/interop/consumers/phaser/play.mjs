// Runs the manual's Phaser scene, from recipe.js, in Chromium. Its files lie in the working folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { chromium } from "playwright-core";

const read = (name) => JSON.parse(readFileSync(name, "utf8"));
const lengthOf = (route) => route.slice(1).reduce((sum, p, i) => sum + Math.hypot(p.x - route[i].x, p.y - route[i].y), 0);

const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  // Every request is answered from the folder, so nothing reaches a network.
  await page.route("**/*", (route) => route.fulfill({ path: "." + new URL(route.request().url()).pathname }));
  await page.goto("http://localhost/index.html");
  await page.waitForFunction(() => game.scene.scenes[0]?.children?.length === 2);

  // A click walks the hero to the cell in which walkbake's own path ends.
  const map = read("meadow.json");
  const [x, y] = read("walk.json").cells.at(-1).map((cell, axis) => cell * map.cell + map.stand[axis]);
  await page.mouse.click(x, y);
  await page.waitForFunction(([x, y]) => {
    const hero = game.scene.scenes[0].children.list[1];
    return hero.x === x && hero.y === y;
  }, [x, y], { timeout: 60_000 });

  // A tall body stands outside its cell's own pixels.
  const tall = read("tall.json");
  const route = (from, to) => page.evaluate((given) => findRoute(...given), [tall, from, to]);
  assert.equal(lengthOf(await route({ x: 8, y: 32 }, { x: 72, y: 32 })), read("tall.path.json").length);
  assert.deepEqual(await route({ x: 8, y: 32 }, { x: 900, y: -5 }), []);
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
