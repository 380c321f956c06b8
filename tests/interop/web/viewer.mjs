import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";

import { launch, patience, Visit } from "./browser.mjs";
import { folder, paint, read, scatter, seeded, walkbake, wasmFile, web, write } from "./support.mjs";

const hostile = "</script><b>";
const ground = "236,232,222";
// A block whose corner the hero clips, and a wall with a door that is 12 pixels too low for it.
const walls = [
  [120, 0, 60, 120],
  [240, 0, 8, 150],
  [240, 170, 8, 70],
];
const level = write("<i>&amp;@LEVEL@.level.json", {
  layers: [
    { ...paint("mud.pbm", 320, 240, [[0, 0, 64, 64]]), op: "cost", cost: 3 },
    paint("walls.pbm", 320, 240, walls),
  ],
  cell: 8,
  bodies: { hero: "24x32", "<!--<script>": "ellipse:10x10" },
  points: { spawn: [40, 125], [hostile]: [60, 200], exit: [290, 200] },
  rules: [{ rule: "reachable", body: "hero", from: "spawn", to: "exit" }],
  traces: [
    write("stroll.trace.json", { body: "hero", start: [40, 180], script: [{ hold: "right", frames: 30 }] }),
  ],
});
walkbake("view", level, "-o", "level.html");

const browser = await launch();
const context = await browser.newContext({ viewport: { width: 1100, height: 660 }, reducedMotion: "reduce" });
context.setDefaultTimeout(patience);
after(() => browser.close());

/** Each test ends by checking that the page made no request and logged nothing. */
function visiting(title, name, steps) {
  test(title, async () => {
    const visit = await Visit.open(context, name);
    await steps(visit, visit.page);
    await visit.close();
  });
}

async function checkOverlap(visit, position) {
  await visit.drag(position, [113, 130]);
  await visit.until("overlap", "30 px, 5×6 at 120, 114");
  await visit.page.mouse.up();
}

async function checkScrubbing(visit) {
  await visit.click("stroll");
  await visit.until("position", "160, 180");
  await visit.page.getByRole("slider").fill("10");
  await visit.until("position", "80, 180");
}

visiting("the page loads alone, and shows names as text", "level.html", async (visit, page) => {
  assert.equal(await page.locator("h1").textContent(), "<i>&amp;@LEVEL@");
  assert.ok((await visit.text("points")).includes(`${hostile} 60, 200`));
  assert.ok((await visit.text("body")).includes("<!--<script>"));
  assert.equal(await page.locator("#points b, h1 i").count(), 0);
  assert.ok(await page.locator("#no-runtime").isHidden());
});

visiting(
  "keys slide round a corner, and a recording replays to the pixel",
  "level.html",
  async (visit, page) => {
    await page.keyboard.press("p");
    await page.keyboard.down("ArrowRight");
    await visit.until("position", "228, 136");
    await visit.until("contact", "stop, 4×34 at 240, 116");
    await page.keyboard.up("ArrowRight");

    await page.mouse.click(...(await visit.locate([30, 90])));
    await visit.until("position", "30, 90");
    await visit.pointAt([200, 60]);
    await page.mouse.down();
    await page.waitForFunction(() => document.getElementById("position").textContent.startsWith("108,"));
    await page.mouse.up();
    await visit.click(`Walk to ${hostile}`);
    assert.match(await visit.text("route"), /^\d+\.\d px to 60, 200$/);
    await page.keyboard.press("a", { delay: 60 });

    const [download] = await Promise.all([page.waitForEvent("download"), visit.click("Save as trace")]);
    await download.saveAs(join(folder, "played.trace.json"));
    const { script } = JSON.parse(read("played.trace.json"));
    for (const key of ["hold", "goto", "toward"])
      assert.ok(
        script.some((step) => key in step),
        key,
      );
    const [report] = walkbake("replay", level, "--trace", "played.trace.json");
    assert.deepEqual(report.actors[0].end, script.at(-1).expect.at);
    assert.equal(report.actors[0].end.join(", "), await visit.text("position"));
    assert.equal(`${report.frames} frames`, await visit.text("recorded"));
  },
);

visiting("layers, the pointer, dragging, findings and traces", "level.html", async (visit, page) => {
  await visit.pointAt([30, 30]);
  assert.deepEqual([await visit.text("at-pixel"), await visit.text("at-cell")], ["30, 30", "3, 3"]);
  assert.equal(await visit.text("at-facts"), "clear · hero fits · region 1 · cost 3");

  assert.equal(await visit.colourAt([150, 50]), "0,0,0");
  await visit.click("Art");
  // For each layer, a pixel that it colours and one that it does not.
  const probes = {
    Mask: [
      [120, 50],
      [119, 50],
    ],
    "Free space": [
      [108, 70],
      [109, 70],
    ],
    Grid: [
      [116, 76],
      [84, 76],
    ],
    Regions: [
      [84, 76],
      [116, 76],
    ],
    Costs: [
      [63, 20],
      [64, 20],
    ],
  };
  for (const [name, [inside, outside]] of Object.entries(probes)) {
    await visit.click(name);
    assert.notEqual(await visit.colourAt(inside), ground, name);
    assert.equal(await visit.colourAt(outside), ground, name);
    await visit.click(name);
  }

  await checkOverlap(visit, [40, 125]);
  await page.keyboard.press("b");
  await visit.until("overlap", "none");

  const [finding] = JSON.parse(await visit.text("level")).findings;
  await visit.click(finding.message);
  await visit.until("overlap", "30 px, 5×6 at 120, 114");
  await page.locator("#map").hover();
  const middle = (await visit.text("at-pixel")).split(",");
  assert.ok(Math.hypot(middle[0] - finding.at[0], middle[1] - finding.at[1]) < 20, `${middle}`);
  await visit.click("Bring hero here");
  const brought = (await visit.text("position")).split(",");
  assert.ok(Math.hypot(brought[0] - finding.at[0], brought[1] - finding.at[1]) < 30, `${brought}`);
  assert.equal(await visit.text("overlap"), "none");
  await checkScrubbing(visit);
});

walkbake("view", level, "--no-play", "-o", "still.html");
visiting("without WebAssembly the page says so, and the rest works", "still.html", async (visit, page) => {
  assert.ok(await page.getByText("without WebAssembly").isVisible());
  assert.ok(await page.locator("#save").isHidden());
  await checkOverlap(visit, [40, 125]);
  await page.keyboard.press("ArrowDown");
  assert.equal(await visit.text("position"), "113, 130");
  await checkScrubbing(visit);
});

walkbake("view", write("vast.level.json", { layers: [scatter("vast.pbm", 4096, 2000, seeded(4))] }));
visiting("panning a 4096² level only copies a few ready tiles", "vast.html", async (visit, page) => {
  for (const key of "2345+") await page.keyboard.press(key);
  const work = await page.evaluate(async () => {
    const counts = {};
    for (const name of ["drawImage", "putImageData"]) {
      const original = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...values) {
        counts[name]++;
        original.apply(this, values);
      };
    }
    const pan = async (code) => {
      Object.assign(counts, { drawImage: 0, putImageData: 0 });
      dispatchEvent(new KeyboardEvent("keydown", { key: code, code, shiftKey: true }));
      await new Promise(requestAnimationFrame);
      return { ...counts };
    };
    for (const code of ["ArrowRight", "ArrowLeft"]) {
      await pan(code);
      while (document.getElementById("map").ariaBusy === "true") await new Promise(requestAnimationFrame);
    }
    return pan("ArrowRight");
  });
  assert.ok(work.putImageData === 0 && work.drawImage > 4 && work.drawImage < 50, JSON.stringify(work));
});

test("the module loads itself in a browser", async () => {
  walkbake("bake", level, "-o", "level.wbk");
  const files = { "walkbake.wasm": wasmFile, "level.wbk": join(folder, "level.wbk") };
  const page = await context.newPage();
  // Answered from files, so nothing reaches a network.
  await page.route("**", (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    if (name === "") return route.fulfill({ contentType: "text/html", body: "" });
    const body = readFileSync(files[name] ?? join(web, "runtime", name));
    return route.fulfill({
      contentType: name in files ? "application/octet-stream" : "text/javascript",
      body,
    });
  });
  await page.goto("http://localhost/");
  const fits = await page.evaluate(async () => {
    const runtime = await (await import("/index.js")).load();
    const hero = runtime.openMap(await (await fetch("/level.wbk")).arrayBuffer()).body();
    return [hero.fits([108, 70]), hero.fits([109, 70])];
  });
  assert.deepEqual(fits, [true, false]);
});
