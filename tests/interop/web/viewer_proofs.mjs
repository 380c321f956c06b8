// The page shows bad input, plays and places as they are, and can be found one's way about in.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { on } from "node:events";
import { cpSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";

import { launch } from "./browser.mjs";
import { folder, paint, read, walkbake, write } from "./support.mjs";
import { holdUntil, labelTexts, position, samples, tilt, untilMatch, visitsIn } from "./viewing.mjs";

const browser = await launch();
const visiting = visitsIn(browser);
const phone = { viewport: { width: 390, height: 600 }, hasTouch: true };

function check(...words) {
  return spawnSync(join(process.env.WALKBAKE_BUILD, "walkbake"), ["check", ...words], { cwd: folder }).status;
}

/** A copy of the valley, with one text in one of its files replaced. */
function valley(name, file, from, to) {
  cpSync(join(folder, samples, "valley"), join(folder, name), { recursive: true });
  write(join(name, file), read(join(name, file)).toString().replace(from, to));
  return name;
}

async function assertLabels(visit, ...wanted) {
  const drawn = await labelTexts(visit);
  for (const text of wanted) assert.ok(drawn.includes(text), `${text} among ${drawn}`);
}

assert.equal(check(valley("typo", "maps/keep.tmx", "inn:key", "inn:kee"), "--html", "typo.html"), 2);
visiting("bad input is shown, and no verdict", "typo.html", async (visit, page) => {
  assert.equal(await visit.text("verdict"), "Bad input");
  assert.match(await page.locator("#errors").innerText(), /typo.maps.keep\.tmx:\d+: .*kee/);
  assert.doesNotMatch(
    await page.locator("body").innerText(),
    /No findings|found nothing|can be reached|cut off/,
  );
});

// The inn's front door lands in the village's outer wall.
walkbake("view", valley("walled", "maps/inn.tmx", "village:porch", "village:0,0"), "-o", "walled.html");
visiting(
  "a landing in a wall is marked there, and each place has an address",
  "walled.html",
  async (visit, page) => {
    const card = page.locator("#findings button", { hasText: "cannot stand" });
    assert.match(await card.innerText(), /walled.maps.inn\.tmx:31$/);
    await card.click();
    await untilMatch(visit, "summary", /^village/);
    await assertLabels(visit, "link from inn lands in this wall");
    await visit.click("Bring walker to the link");
    await untilMatch(visit, "summary", /^inn/);
    assert.equal(await visit.text("position-cell"), "cell 5, 6 · pixel ");
    assert.match(await visit.text("points"), /hall cell 5, 6/);
    assert.match(await page.evaluate(() => location.hash), /#map=inn&finding=\d$/);

    await page.reload();
    await page.locator("#findings [aria-current=true]", { hasText: "cannot stand" }).waitFor();
    await untilMatch(visit, "summary", /^inn/);
    await page.goBack();
    await untilMatch(visit, "summary", /^village/);
    await page.goBack();
    await page.locator("#chart-pane").waitFor();
  },
);

// The first link into the cellar is one that no play takes, and lands in a sealed nook.
const room = (name, walls, more) =>
  write(`${name}.level.json`, {
    layers: [paint(`${name}.pbm`, 240, 120, [[0, 0, 240, 4], ...walls])],
    ...more,
  });
const errand = [{ goto: "brass" }, { goto: "stairs" }, { take: "stairs" }, { hold: "right", frames: 20 }];
const digging = [
  { carve: "40x40", at: [60, 100] },
  { shut: "hatch" },
  { wait: 5 },
  { expect: { map: "cellar" } },
];
write("house.world.json", {
  maps: [
    room("attic", [], { points: { ladder: [40, 60] } }),
    room("hall", [], {
      points: { spawn: [20, 60], brass: [60, 60], stairs: [200, 60] },
      gates: [{ name: "door", rect: [120, 0, 8, 120], opened_by: "brass" }],
    }),
    room("cellar", [[40, 0, 40, 120]], {
      points: { nook: [20, 60], foot: [120, 60] },
      gates: [{ name: "hatch", rect: [220, 100, 20, 20], shut_by: "nook" }],
    }),
  ],
  bodies: { hero: "12x12" },
  links: [
    { name: "chute", from: "attic:ladder", to: "cellar:nook" },
    { name: "stairs", from: "hall:stairs", to: "cellar:foot", both: true },
  ],
  start: "hall:spawn",
  rules: [{ rule: "unvisited", except: "attic" }],
  traces: [write("errand.trace.json", { start: "hall:spawn", script: [...errand, ...digging] })],
});
walkbake("view", "house.world.json");

visiting(
  "a world's trace plays across maps, with its gates, keys and edits",
  "house.html",
  async (visit, page) => {
    await visit.click("Enter cellar");
    await visit.until("position", "120, 60");
    await visit.click("errand");
    await page.locator("#timeline").waitFor();
    const slider = page.getByRole("slider");
    await slider.fill("0");
    await untilMatch(visit, "summary", /^hall/);
    await assertLabels(visit, "door: shut");
    await visit.pointAt([124, 90]);
    assert.match(await visit.text("at-facts"), /^door is shut · hero does not fit/);
    await slider.fill("26");
    await visit.until("keys", "hall:brass");
    await assertLabels(visit, "door: open");

    await visit.click("Mask");
    await page.keyboard.press("Space");
    await untilMatch(visit, "summary", /^cellar/);
    await visit.until("trace-toggle", "Play");
    assert.equal(await page.getByRole("button", { name: "Mask" }).getAttribute("aria-pressed"), "true");
    await assertLabels(visit, "hatch: shut");
    assert.equal(await visit.colourAt([60, 100]), "236,232,222");
    await visit.pointAt([60, 100]);
    assert.equal(await visit.text("at-facts"), "clear · hero fits");

    await slider.fill("26");
    await untilMatch(visit, "summary", /^hall/);
    await tilt(page, [1, 0]);
    await untilMatch(visit, "position", /^234,/);
    assert.ok(await page.locator("#timeline").isHidden());
  },
);

write("pit.world.json", {
  maps: ["attic", "hall", "cellar"].map((name) => `${name}.level.json`),
  bodies: { hero: "12x12" },
  links: [
    { name: "pit", from: "hall:stairs", to: "cellar:foot" },
    { name: "ladder", from: "hall:brass", to: "attic:ladder", needs: "attic:ladder" },
  ],
  start: "hall:spawn",
  end: "hall:230,20",
});
walkbake("view", "pit.world.json");
visiting(
  "a card opens the map where the way is cut, and a proof ends beyond its link",
  "pit.html",
  async (visit) => {
    await visit.click("the map attic cannot be reached");
    await untilMatch(visit, "summary", /^hall/);
    await assertLabels(visit, "cuts off attic");
    await visit.click("who takes");
    await visit.click("Watch it happen");
    await untilMatch(visit, "summary", /^cellar/);
    await visit.click("Take over");
    await visit.until("position", "120, 60");
    await visit.click("Bring hero here");
    await untilMatch(visit, "summary", /^hall/);
    const [x] = await position(visit);
    assert.ok(x > 150 && x < 190 && (await visit.text("keys")) === "hall:brass", `${x}`);
  },
);

visiting("each save has its own name, and holds as a test", "house.html", async (visit, page) => {
  const downloads = join(folder, "Downloads");
  mkdirSync(downloads);
  const { targetInfo } = await (await page.context().newCDPSession(page)).send("Target.getTargetInfo");
  const session = await browser.newBrowserCDPSession();
  const { browserContextId } = targetInfo;
  const behaviour = { behavior: "allow", downloadPath: downloads, browserContextId, eventsEnabled: true };
  await session.send("Browser.setDownloadBehavior", behaviour);
  const progress = on(session, "Browser.downloadProgress");

  await visit.click("Enter hall");
  await untilMatch(visit, "summary", /^hall/);
  await holdUntil(visit, "d", "contact", /^stop/);
  await page.keyboard.press("r");
  assert.match(await visit.text("notice"), /last walk can be saved/);
  const names = [];
  while (names.length < 2) {
    await visit.click("Save as trace");
    while ((await progress.next()).value[0].state !== "completed");
    names.push(await visit.text("saved-name"));
  }
  assert.deepEqual(readdirSync(downloads), names);

  assert.ok(await page.locator("#as-test").isVisible());
  renameSync(join(downloads, names[1]), join(folder, names[1]));
  const file = await visit.text("traces-file");
  write(file, { ...JSON.parse(read(file)), traces: [JSON.parse(await visit.text("traces-entry"))] });
  assert.equal(check(file), 0);
  paint("hall.pbm", 240, 120, [[220, 0, 20, 120]]);
  assert.equal(check(file), 1);
});

walkbake("view", "house.world.json", "--gates", "open", "-o", "open.html");
visiting("a page with flags does not advise listing its trace", "open.html", async (visit, page) => {
  await visit.click("Enter hall");
  await untilMatch(visit, "summary", /^hall/);
  await page.keyboard.press("s");
  await visit.click("Save as trace");
  assert.ok(
    (await page.locator("#replay-command").isVisible()) && (await page.locator("#as-test").isHidden()),
  );
});

walkbake("view", join(samples, "crypt/stuck.level.json"));
visiting(
  "on a phone, Bring stops short of a trap and Help opens at its top",
  "stuck.html",
  async (visit, page) => {
    await page.locator("#findings button").first().tap();
    await page.locator("#bring").tap();
    await visit.until("keys", "brass key (1 spent)");
    assert.ok((await position(visit))[1] < 5 * 32);
    await visit.click("Walk to iron key");
    await untilMatch(visit, "keys", /iron key/);
    await page.locator("#open-help").tap();
    const [top, spare] = await page
      .locator("#help")
      .evaluate((help) => [help.scrollTop, help.scrollHeight - help.clientHeight]);
    assert.ok(top === 0 && spare > 0);
  },
  phone,
);

const cells = Array.from({ length: 60 }, (_, i) => `a room with the number ${i}`);
write("maze.world.json", {
  maps: cells.map((name) =>
    write(`${name}.level.json`, { size: [32, 32], movement: "tiles", cell: 16, points: { p: [8, 8] } }),
  ),
  links: cells.slice(1).map((name, i) => ({ from: `${cells[i >> 1]}:p`, to: `${name}:p`, both: true })),
  start: `${cells[0]}:p`,
});
walkbake("view", "maze.world.json");
visiting(
  "the picture of many maps can be read, searched, dragged and pinched",
  "maze.html",
  async (visit, page) => {
    const pane = await page.locator("#chart-pane").boundingBox();
    const boxOf = (selector) => page.locator(`#chart-pane ${selector} text`).boundingBox();
    const isLegible = ({ x, y, width, height }) =>
      height >= 10 && x >= 0 && x + width <= pane.width && y >= pane.y && y + height <= pane.y + pane.height;
    assert.ok(isLegible(await boxOf(".start")));
    await page.getByRole("searchbox").fill("number 59");
    const found = await boxOf(".found");
    assert.ok(isLegible(found));

    const session = await page.context().newCDPSession(page);
    const touch = async (...moments) => {
      for (const [i, xs] of [...moments, []].entries()) {
        const type = i === 0 ? "touchStart" : xs.length > 0 ? "touchMove" : "touchEnd";
        const touchPoints = xs.map((x, id) => ({ x, y: found.y + 4, id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await visit.text("verdict");
      return boxOf(".found");
    };
    const dragged = await touch([150], [200], [250]);
    assert.ok(Math.abs(dragged.x - found.x - 100) < 2, `${dragged.x - found.x}`);
    const pinched = await touch([150, 200], [125, 225]);
    assert.ok(Math.abs(pinched.width / found.width - 2) < 0.2);
    await page.mouse.move(pane.width / 2, pane.y + pane.height / 2);
    await page.mouse.wheel(0, 240);
    await page.waitForFunction(
      (wide) => document.querySelector(".found").getBoundingClientRect().width < wide,
      pinched.width,
    );
    await page.getByRole("searchbox").press("Enter");
    await untilMatch(visit, "summary", /number 59/);
  },
  phone,
);
