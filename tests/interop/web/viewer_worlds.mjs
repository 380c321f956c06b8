// The page under tile movement, with a gamepad, and for worlds.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";

import { launch } from "./browser.mjs";
import { folder, paint, walkbake, write } from "./support.mjs";
import {
  holdUntil,
  labelTexts,
  position,
  samples,
  saveAndReplay,
  tilt,
  untilMatch,
  visitsIn,
} from "./viewing.mjs";

const visiting = visitsIn(await launch());

/** Eight by six cells of 32 px: a ledge on 1,2 that leads only down, and a fence right of column 3. */
function yard(name, orientation, tileWidth) {
  const map = `<map orientation="${orientation}" width="8" height="6" tilewidth="${tileWidth}" tileheight="32">
    <objectgroup name="things">
      <object id="1" name="spawn" x="48" y="48"><point/></object>
      <object id="2" type="ledge" x="32" y="64" width="32" height="32"/>
      <object id="3" type="fence" x="128" y="0"><polyline points="0,0 0,160"/></object>
      <object id="4" type="rock" x="192" y="32" width="32" height="32"/>
      <object id="5" name="well" x="240" y="48"><point/></object>
    </objectgroup></map>`;
  const terrain = [
    { match: { type: "ledge" }, enter: "up", leave: "down" },
    { match: { type: "fence" }, is: "fence" },
    { match: { type: "rock" }, is: "solid" },
  ];
  const config = write("yard.json", { movement: "tiles", editor: { terrain } });
  walkbake("view", write(`${name}.tmx`, map), "--config", config);
  return `${name}.html`;
}

for (const name of [yard("yard", "orthogonal", 32), yard("diamonds", "isometric", 64)]) {
  visiting(`a walker obeys ledges and fences in ${name}`, name, async (visit) => {
    await holdUntil(visit, "s", "position", /^48, 176$/);
    await holdUntil(visit, "w", "position", /^48, 112$/);
    await holdUntil(visit, "w", "contact", /^stop, cell 1, 2$/);
    await holdUntil(visit, "d", "contact", /^stop, cell 4, 3$/);
    await visit.click("Walk to well");
    await visit.until("position", "240, 48");
    assert.deepEqual((await saveAndReplay(visit)).report.actors[0].end, [240, 48]);
  });
}

visiting("fences and one-way sides are drawn and told", "yard.html", async (visit) => {
  /** The colours round the line left of a pixel. */
  const astride = async (x, y) => {
    const colours = [];
    for (const dx of [-2, -1, 0, 1]) colours.push(await visit.colourAt([x + dx, y]));
    return colours.join(" ");
  };
  assert.match(await astride(128, 48), /255,170,40/);
  assert.match(await astride(48, 96), /255,255,255/);
  assert.doesNotMatch(await astride(160, 48), /255/);
  await visit.pointAt([48, 80]);
  assert.match(await visit.text("at-facts"), /exits down ·/);
});

visiting("an isometric map is shown as diamonds", "diamonds.html", async (visit, page) => {
  const box = await page.locator("#map").boundingBox();
  const scale = parseInt(await visit.text("zoom-level")) / 100;
  // The picture is 448 by 224, and the top corner of cell 0,0 is at 192,0.
  const [x, y] = [192 + 32 * (6 - 1) - 224, 16 * (6 + 1) + 16 - 112];
  await page.mouse.move(box.x + box.width / 2 + x * scale, box.y + box.height / 2 + y * scale);
  assert.equal(await visit.text("at-cell"), "6, 1");
  assert.match(await visit.text("at-facts"), /^solid/);
});

/** Two rooms. The way back needs a ticket that lies in the second. */
function tour(name, side) {
  const room = (map, points) =>
    write(`${map}.level.json`, {
      layers: [paint(`${map}.pbm`, side, 240, [[0, 0, side, 8]])],
      size: [side, Math.max(240, side)],
      points,
    });
  return write(`${name}.world.json`, {
    maps: [
      room(`${name} port`, { spawn: [40, 120], pier: [120, 120] }),
      room(`${name}#isle`, { beach: [40, 60], ticket: [40, 160], boat: [120, 60] }),
    ],
    bodies: { hero: "12x12" },
    links: [
      { name: "ferry", from: `${name} port:pier`, to: `${name}#isle:beach` },
      { name: "boat", from: `${name}#isle:boat`, to: `${name} port:spawn`, needs: `${name}#isle:ticket` },
    ],
    start: `${name} port:spawn`,
  });
}
walkbake("view", tour("near", 240));
const [{ folder: maps }] = walkbake("view", tour("far", 4400));

visiting("a gamepad steers, and its recording replays", "near.html", async (visit, page) => {
  await visit.click("Enter near port");
  await tilt(page, [0.1, -0.1]);
  assert.deepEqual(await position(visit), [40, 120]);
  await tilt(page, [0.3, -0.8]);
  await untilMatch(visit, "position", /, 14$/);
  await tilt(page, [0, 0], [14]);
  await visit.until("position", "6, 14");
  await tilt(page, [0, 0]);
  const { trace } = await saveAndReplay(visit);
  assert.ok(trace.script[0].move[0] > 0 && trace.script[0].move[1] < -2, JSON.stringify(trace.script));
});

visiting("a gamepad steers a walker of tiles", "yard.html", async (visit, page) => {
  await tilt(page, [0.9, 0.3]);
  await untilMatch(visit, "contact", /^stop/);
  await tilt(page, [0, 0]);
  assert.deepEqual((await saveAndReplay(visit)).report.actors[0].end, [112, 48]);
});

for (const name of ["near", "far"]) {
  visiting(`a link waits for what it needs in the world ${name}`, `${name}.html`, async (visit) => {
    await visit.click(`Enter ${name} port`);
    await untilMatch(visit, "summary", /port/);
    await holdUntil(visit, "d", "position", /^(1[5-9]|[2-9]\d)\d,/); // Over the ferry, which is taken by choice.
    await visit.click("Walk to ferry to");
    await untilMatch(visit, "summary", /isle/);
    await visit.click("Walk to beach");
    await visit.until("position", "40, 60");
    await visit.click("Walk to boat to");
    await visit.until("notice", `This link needs ${name}#isle:ticket`);
    await visit.click("Walk to ticket");
    await visit.until("position", "40, 160");
    await visit.click("Walk to boat to");
    await untilMatch(visit, "summary", /port/);
    const { trace } = await saveAndReplay(visit);
    assert.deepEqual(
      trace.script.filter((step) => "take" in step),
      [{ take: "ferry" }, { take: "boat" }],
    );
  });
}

// One small key, two locks, and a door that fires on touch.
const cellar = {
  layers: [paint("cellar.pbm", 320, 120, [[0, 0, 320, 8]])],
  bodies: { hero: "12x12" },
  points: { spawn: [40, 60], coin: [80, 60], nook: [40, 100] },
  gates: [120, 200].map((x) => ({
    name: `lock ${x}`,
    rect: [x, 0, 8, 120],
    opened_by: "coin",
    spends: true,
  })),
  links: [{ name: "pit", rect: [150, 100, 20, 20], to: "nook" }],
};
walkbake("view", write("cellar.level.json", cellar));
visiting("a small key opens one lock, and a door takes who touches it", "cellar.html", async (visit) => {
  await holdUntil(visit, "d", "contact", /^stop/);
  assert.deepEqual([await position(visit), await visit.text("keys")], [[194, 60], "coin (1 spent)"]);
  const texts = await labelTexts(visit);
  assert.ok(texts.includes("lock 120: open") && texts.includes("lock 200: shut"), texts.join());
  await holdUntil(visit, "s", "position", /^194, 114$/);
  await holdUntil(visit, "a", "position", /^6, 100$/);
  const { trace } = await saveAndReplay(visit);
  assert.ok(trace.script.some(({ take }) => take === "pit"));
});

visiting("a large world's page says so if its folder is gone", "far.html", async (visit) => {
  assert.equal(maps, "far.maps");
  rmSync(join(folder, maps), { recursive: true });
  await visit.click("Enter far#isle");
  await untilMatch(visit, "notice", /keep that folder beside the page/);
  visit.noise = visit.noise.filter((line) => !line.includes("ERR_FILE_NOT_FOUND"));
});

walkbake("view", join(samples, "valley-broken/valley.world.json"));
visiting(
  "a broken world shows what is cut off, and a finding leads to its map",
  "valley.html",
  async (visit, page) => {
    assert.equal(await page.locator("#chart-pane .missing").textContent(), "kep?");
    assert.ok((await page.locator("#chart-pane .box.cut-off").allTextContents()).includes("keep"));
    await page.locator("#findings button", { hasText: "kep:hall" }).first().click();
    await untilMatch(visit, "summary", /^forest/);
    await visit.click("Walk to keep road to");
    await untilMatch(visit, "notice", /This link is broken: .*keep/);

    await page.locator("#findings button", { hasText: "inn door" }).first().click();
    await untilMatch(visit, "summary", /^village/);
    await visit.click("Bring walker here");
    await visit.click("Walk to inn door to");
    await untilMatch(visit, "notice", /cannot (stand|get)/);
    await visit.click("Walk to spawn");
    await visit.until("position", "176, 304");
  },
);
