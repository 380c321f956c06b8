// What the tests of the page share.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { patience, Visit } from "./browser.mjs";
import { folder, read, run, walkbake } from "./support.mjs";

/** A copy, since a page has its traces put beside their level. */
export const samples = "samples";
cpSync(join(process.env.WALKBAKE_SOURCE, samples), join(folder, samples), { recursive: true });

/** Returns a function that declares a test of one page, which must log nothing and ask for no other's file. */
export function visitsIn(browser) {
  after(() => browser.close());
  return (title, name, steps, options = {}) =>
    test(title, async (t) => {
      const viewport = { width: 1100, height: 660 };
      const context = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
      t.after(() => context.close());
      context.setDefaultTimeout(patience);
      const visit = await Visit.open(context, name);
      await steps(visit, visit.page);
      const own = pathToFileURL(join(folder, name.replace(/\.html$/, ".maps/"))).href;
      visit.noise = visit.noise.filter((line) => !line.startsWith(own) && !line.startsWith("data:"));
      await visit.close();
    });
}

export async function position(visit) {
  return (await visit.text("position")).split(",").map(Number);
}

export async function untilMatch(visit, id, pattern) {
  const matches = ([name, source]) => new RegExp(source).test(document.getElementById(name).textContent);
  await visit.page
    .waitForFunction(matches, [id, pattern.source])
    .catch(async () => assert.match(await visit.text(id), pattern));
}

/** Holds a key until an element's text matches. */
export async function holdUntil(visit, key, id, pattern) {
  await visit.page.keyboard.down(key);
  await untilMatch(visit, id, pattern);
  await visit.page.keyboard.up(key);
}

/** The texts that the next frame draws on the map, with their places in CSS pixels of the window. */
export function labels({ page }) {
  return page.evaluate(async () => {
    const drawn = [];
    const canvas = document.getElementById("map");
    const context = canvas.getContext("2d");
    const box = canvas.getBoundingClientRect();
    context.fillText = (text, x, y) => drawn.push({ text, x: box.x + x, y: box.y + y });
    dispatchEvent(new Event("blur"));
    await new Promise(requestAnimationFrame);
    delete context.fillText;
    return drawn;
  });
}

export async function labelTexts(visit) {
  return (await labels(visit)).map(({ text }) => text);
}

/** Stands in for a gamepad, which no test machine has. */
export function tilt(page, axes, pressed = []) {
  return page.evaluate(
    ([sticks, down]) => {
      const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: down.includes(i) }));
      navigator.getGamepads = () => [null, { axes: sticks, buttons }];
      dispatchEvent(new Event("gamepadconnected"));
    },
    [axes, pressed],
  );
}

/** Saves the recording, and does with it just what the page then says. Returns the trace and the report. */
export async function saveAndReplay(visit) {
  const [download] = await Promise.all([visit.page.waitForEvent("download"), visit.click("Save as trace")]);
  const place = await visit.text("saved-folder");
  const file = join(place.endsWith("/") ? place : "", await visit.text("saved-name"));
  assert.ok(file.endsWith(download.suggestedFilename()));
  await download.saveAs(join(folder, file));
  const command = await visit.text("replay-command");
  const report = JSON.parse(run("bash", ["-c", `"$WALKBAKE_BUILD"/${command}`]));
  assert.equal(report.frames, parseInt((await visit.text("recorded")).replace(",", "")));
  return { trace: JSON.parse(read(file)), report };
}

/** What every browser must be able to do: understand a finding, watch a trap, and play a world through into a trace. */
export function testMainFlow(visiting) {
  walkbake("view", join(samples, "broken/broken.level.json"), "-o", "broken.html");
  visiting(
    "Bring puts the hero on the spawn's side of a gap, which stops him",
    "broken.html",
    async (visit, page) => {
      const gap = JSON.parse(await visit.text("level")).findings.find(({ message }) =>
        /reach exit/.test(message),
      );
      await visit.click("hero cannot reach exit");
      await page.keyboard.press("0");
      const whole = await visit.text("zoom-level");
      await visit.click("Bring hero here");
      assert.notEqual(await visit.text("zoom-level"), whole);
      const [x, y] = await position(visit);
      assert.ok(Math.hypot(x - gap.at[0], y - gap.at[1]) < 48, `${x}, ${y}`);
      await visit.click("Walk to exit");
      assert.equal(await visit.text("route"), "unreachable");
      await visit.click("Walk to spawn");
      await visit.until("position", "176, 400");
      await saveAndReplay(visit);
    },
  );

  walkbake("view", join(samples, "crypt/stuck.level.json"));
  visiting(
    "a trap plays to the point of no return, and the player takes over",
    "stuck.html",
    async (visit) => {
      await visit.click("who jumps the ledge");
      await visit.click("Watch it happen");
      await untilMatch(visit, "trace-counter", /^(\d+) \/ \1$/);
      await visit.until("trace-toggle", "Play");
      assert.equal(await visit.text("keys"), "brass key (1 spent)");
      const [end, drawn] = [await position(visit), await labelTexts(visit)];
      assert.ok(drawn.includes("cell door: open") && drawn.includes("stair door: shut"), `${drawn}`);
      await visit.click("Take over");
      assert.deepEqual([await position(visit), await visit.text("keys")], [end, "brass key (1 spent)"]);
      await visit.click("Walk to stairs");
      assert.equal(await visit.text("route"), "unreachable");
      assert.match(await visit.text("recorded"), /No trace can start/);
    },
  );

  walkbake("view", join(samples, "valley/valley.world.json"));
  visiting(
    "a world is played through doors and a key from another map",
    "valley.html",
    async (visit, page) => {
      assert.equal(await page.locator("#chart-pane [role=button]").count(), 4);
      assert.ok(await page.locator("#map").isHidden());
      await visit.click("Enter keep");
      await untilMatch(visit, "summary", /^keep/);
      await visit.click("Walk to crown");
      assert.equal(await visit.text("route"), "unreachable");

      await visit.click("All maps");
      await visit.click("Enter village");
      await untilMatch(visit, "summary", /^village/);
      await page.locator("#speed").fill("11");
      await page.keyboard.press("Enter");
      await visit.click("Walk to porch");
      await visit.until("position", "144, 176");
      await holdUntil(visit, "w", "summary", /^inn/);
      await visit.click("Walk to key");
      await visit.until("keys", "inn:key");
      for (const [link, map] of [
        ["front door", "village"],
        ["forest road", "forest"],
        ["keep road", "keep"],
      ]) {
        await visit.click(`Walk to ${link} to`);
        await untilMatch(visit, "summary", new RegExp(`^${map}`));
      }
      await visit.click("Walk to crown");
      await visit.until("position", "208, 48");
      const { trace } = await saveAndReplay(visit);
      assert.equal(trace.script.filter((step) => "take" in step).length, 4);
      assert.deepEqual(trace.script.at(-1).expect, { map: "keep", at: [208, 48] });
    },
  );
}
