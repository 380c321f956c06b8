import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, patience } from "./browser.mjs";
import { folder, installPackage, run, walkbake, web } from "./support.mjs";

const source = join(process.env.WALKBAKE_SOURCE, "samples/heist");
cpSync(source, folder, { recursive: true, filter: (path) => !path.includes("node_modules") });
installPackage();
walkbake("bake", "heist.level.json", "-o", "heist.wbk");
const browser = await launch();
after(() => browser.close());

/** Runs in the page. The test then owns the clock, so a slow machine plays the same game, and holds a pad. */
function takeOver() {
  let [time, next] = [0, null];
  performance.now = () => time;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.pad = null;
  navigator.getGamepads = () => [window.pad];
  window.isReady = () => next !== null;
  window.play = (frames) => {
    while (frames-- > 0) next((time += 1000 / 60 + 1e-6));
  };
}

/** Opens the game, whose files come from the folder and not from any network. */
async function playing(actions) {
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  await page.route("**", (route) =>
    route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }),
  );
  await page.addInitScript(takeOver);
  await page.goto("http://localhost/index.html");
  await page.waitForFunction(() => window.isReady(), null, { polling: 50 });
  const wait = (frames) => page.evaluate((count) => window.play(count), frames);
  await actions({
    page,
    wait,
    status: () => page.locator("#status").textContent(),
    async hold(key, frames) {
      await page.keyboard.down(key);
      await wait(frames);
      await page.keyboard.up(key);
    },
    async tilt(axes, frames) {
      await page.evaluate((stick) => (window.pad = { axes: stick, buttons: [] }), axes);
      await wait(frames);
    },
  });
  assert.deepEqual(errors, []);
  await page.close();
}

test("the game's types agree with the module's", () => {
  const options = ["--allowJs", "--checkJs", "--noEmit", "--strict", "--skipLibCheck", "--target", "es2022"];
  assert.equal(run(join(web, "node_modules/.bin/tsc"), [...options, "--module", "nodenext", "main.js"]), "");
});

test("with keys: fetch the key, pass the door, and be caught at the vault", () =>
  playing(async ({ hold, wait, status }) => {
    await hold("ArrowRight", 600);
    assert.equal(await status(), "Find the key.");
    await hold("ArrowLeft", 78);
    await hold("KeyW", 45);
    assert.equal(await status(), "The door is open. Blow up the vault.");
    await hold("KeyS", 45);
    await hold("ArrowRight", 170);
    await wait(600);
    assert.equal(await status(), "Caught.");
  }));

test("with a stick that is never straight: blow up the vault and take the gold", () =>
  playing(async ({ page, tilt, status }) => {
    await tilt([0.01, -1], 45);
    await tilt([-0.01, 1], 45);
    await tilt([1, 0.05], 144);
    await page.keyboard.press("Space");
    await tilt([1, -0.02], 100);
    assert.equal(await status(), "The gold is yours.");
  }));
