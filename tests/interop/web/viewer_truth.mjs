// The page tells the truth about findings, gates, recordings and traces, on a phone too.

import assert from "node:assert/strict";

import { launch } from "./browser.mjs";
import { paint, walkbake, write } from "./support.mjs";
import {
  holdUntil,
  labels,
  position,
  saveAndReplay,
  testMainFlow,
  untilMatch,
  visitsIn,
} from "./viewing.mjs";

const visiting = visitsIn(await launch());
testMainFlow(visiting);

visiting(
  "faults are labelled by what is wrong, and a ring opens its finding",
  "broken.html",
  async (visit, page) => {
    const drawn = await labels(visit);
    const texts = drawn.map(({ text }) => text);
    assert.ok(texts.includes("leak") && !texts.includes("reachable"), `${texts}`);
    const gap = drawn.find(({ text }) => text === "3 px too narrow");
    await page.mouse.click(gap.x, gap.y + 22);
    assert.match(await page.locator("#findings [aria-current=true]").textContent(), /3 px too narrow/);
  },
);

// Three rooms in a row. The first door's key is in the first room, and the second's is behind that door itself.
const walls = [100, 200].flatMap((x) => [
  [x, 0, 8, 100],
  [x, 140, 8, 100],
]);
const rooms = {
  layers: [paint("rooms.pbm", 320, 240, walls)],
  bodies: { hero: "16x16", ogre: "50x50" },
  points: { spawn: [40, 120], brass: [40, 40], hall: [150, 120], iron: [280, 40], exit: [280, 120] },
  gates: [
    { name: "west door", rect: { x: 100, y: 100, w: 8, h: 40 }, opened_by: "brass" },
    { name: "east door", rect: { x: 200, y: 100, w: 8, h: 40 }, opened_by: "iron" },
  ],
  rules: [
    { rule: "reachable", body: "hero", from: "spawn", to: "exit" },
    { rule: "reachable", body: "ogre", from: "spawn", to: "hall" },
  ],
};
walkbake("view", write("rooms.level.json", rooms));

visiting("a gate is shut until its key is reached, in the replay too", "rooms.html", async (visit) => {
  await holdUntil(visit, "d", "contact", /^stop/);
  assert.deepEqual(await position(visit), [92, 120]);
  await visit.click("Walk to brass");
  await visit.until("position", "40, 40");
  await visit.click("Walk to hall");
  await visit.until("position", "150, 120");
  assert.equal(await visit.text("keys"), "brass");
  assert.ok((await saveAndReplay(visit)).report.actors[0].reached.includes("brass"));
  await visit.click("Restart");
  await visit.click("Walk to spawn");
  assert.equal(await visit.text("route"), "unreachable");
});

visiting(
  "Bring comes to a locked door with the keys before it, and a switch opens all",
  "rooms.html",
  async (visit, page) => {
    await visit.click("hero cannot reach exit");
    await visit.click("Bring hero here");
    assert.equal(await visit.text("keys"), "brass");
    await holdUntil(visit, "d", "contact", /^stop/);
    assert.equal((await position(visit))[0], 192);
    await page.getByLabel("Open all gates").check();
    await visit.click("Walk to exit");
    await visit.until("position", "280, 120");
    await saveAndReplay(visit);
  },
);

walkbake(
  "view",
  "rooms.level.json",
  "--gates",
  "shut",
  "--cell",
  "5",
  "--body",
  "elf=ellipse:9x13@4,12",
  "-o",
  "shut.html",
);
paint("more walls.pbm", 320, 240, [[0, 150, 320, 8]]);
walkbake("view", "rooms.pbm", "more walls.pbm", "--solid", "dark", "--body", "12x12", "-o", "layers.html");
for (const [name, key, end] of [
  ["shut.html", "d", [95, 120]],
  ["layers.html", "s", [160, 144]],
]) {
  visiting(`the command after Save carries the flags and layers of ${name}`, name, async (visit) => {
    await holdUntil(visit, key, "contact", /^stop/);
    assert.deepEqual((await saveAndReplay(visit)).report.actors[0].end, end);
  });
}

visiting("a recording is kept until another replaces it", "rooms.html", async (visit, page) => {
  await holdUntil(visit, "s", "contact", /^stop/);
  const [x, y] = await visit.locate([40, 232]);
  const recorded = await visit.text("recorded");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 3, y);
  await page.mouse.up();
  assert.deepEqual([await visit.text("recorded"), await visit.text("position")], [recorded, "40, 232"]);

  await visit.click("ogre cannot reach hall");
  await visit.until("recorded", `${recorded}, from before`);
  assert.equal((await saveAndReplay(visit)).trace.body, "hero");
  await page.keyboard.press("w", { delay: 50 });
  await untilMatch(visit, "recorded", /frames?$/);
});

visiting(
  "the Body list gives the keys back, and Speed shows what is in use",
  "rooms.html",
  async (visit, page) => {
    for (const key of ["s", "ArrowDown"]) {
      const [, before] = await position(visit);
      await page.locator("#body").click();
      await page.keyboard.press("Escape");
      await page.keyboard.press(key, { delay: 50 });
      assert.ok((await position(visit))[1] > before, key);
      assert.match(await page.locator("#body").inputValue(), /^hero/);
    }
    const speed = page.locator("#speed");
    await speed.fill("0");
    await page.keyboard.press("Enter");
    assert.equal(await speed.inputValue(), "4");
    assert.match(await visit.text("notice"), /stays 4/);

    await speed.fill("9");
    await page.keyboard.press("Enter");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForSelector("body[data-state=ready]");
    await page.keyboard.press("s", { delay: 50 });
    assert.equal(await speed.inputValue(), `${(await saveAndReplay(visit)).trace.speed}`);
  },
);

const knocks = Array.from({ length: 400 }, () => [
  { hold: "left", frames: 4 },
  { hold: "right", frames: 3 },
]);
const pair = write("pair.trace.json", {
  actors: [
    {
      name: "ann",
      body: "hero",
      start: [52, 60],
      script: [
        { hold: "right", frames: 60 },
        { hold: "left", frames: 5 },
      ],
    },
    { name: "bob", body: "hero", start: [20, 200], script: knocks.flat() },
  ],
});
walkbake("view", write("pair.level.json", { ...rooms, rules: [], traces: [pair] }));
visiting("a trace's readouts name their actor and follow the frame", "pair.html", async (visit, page) => {
  await visit.click("pair");
  const seek = (frame) => page.getByRole("slider").fill(`${frame}`);
  await seek(55);
  assert.equal(await page.locator("#actor").inputValue(), "ann");
  assert.match(await visit.text("contact"), /^stop/);
  await seek(64);
  assert.equal(await visit.text("contact"), "none");
  const places = await page
    .locator("#trace-ticks i")
    .evaluateAll((all) => all.map((tick) => parseFloat(tick.style.left)));
  assert.ok(Math.max(...places) > 99);

  await page.keyboard.press("0");
  await seek(0);
  await page.mouse.click(...(await visit.locate([20, 200])));
  await visit.until("position", "20, 200");
  assert.equal(await page.locator("#actor").inputValue(), "bob");
  await visit.pointAt([150, 200]);
  await page.mouse.down();
  await page.waitForTimeout(400);
  await visit.pointAt([170, 200]);
  await page.mouse.up();
  assert.equal(await visit.text("position"), "20, 200");
  assert.ok(await page.locator("#timeline").isVisible());
});

visiting("free space is no green, and no label covers the body", "rooms.html", async (visit) => {
  await visit.click("Free space");
  const [red, green, blue] = (await visit.colourAt([60, 200])).split(",").map(Number);
  assert.ok(green < red && green < blue);
  const [, head] = await visit.locate([40, 112]);
  assert.ok((await labels(visit)).find(({ text }) => text === "spawn").y + 8 <= head);
});

// The wall at x = 100 is black on this art, and so is lost under any dark tint.
visiting("what blocks has light and dark stripes, whatever its art", "rooms.html", async (visit) => {
  await visit.click("Grid");
  const greens = async (x) => {
    const all = [];
    for (let y = 20; y < 28; y++) all.push(Number((await visit.colourAt([x, y])).split(",")[1]));
    return Math.max(...all) - Math.min(...all);
  };
  assert.ok((await greens(104)) > 100);
  assert.equal(await greens(60), 0);
});

const phone = { viewport: { width: 390, height: 720 }, hasTouch: true };
visiting(
  "on a phone nothing is cut, and a tap inspects a pixel",
  "broken.html",
  async (visit, page) => {
    await visit.click("hero cannot reach exit");
    await page.locator("#map").tap({ position: { x: 60, y: 60 } });
    assert.match(await visit.text("at-pixel"), /^\d+, \d+$/);
    assert.match(await visit.text("at-facts"), /hero (fits|does not fit)/);
    const cut = await page.locator("#bring, header > *, footer > *").evaluateAll((all) =>
      all
        .filter((element) => {
          const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
          if (width === 0) return element.id === "bring";
          const isCovered = !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          return (
            isCovered || right > innerWidth || bottom > innerHeight || element.scrollWidth > Math.ceil(width)
          );
        })
        .map((element) => element.id),
    );
    assert.deepEqual(cut, []);
  },
  phone,
);
