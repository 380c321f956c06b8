// An open page of `check --watch`.

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { keepNotices, launch, patience } from "./browser.mjs";
import { folder, read, write } from "./support.mjs";
import { samples } from "./viewing.mjs";

test("it follows each save, in the map that it was showing", { timeout: 600_000 }, async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  cpSync(join(folder, samples, "valley"), join(folder, "valley"), { recursive: true });
  const words = ["check", "valley", "--watch", "--html", "my é.html"];
  const options = { cwd: folder, stdio: ["ignore", "ignore", "pipe"] };
  const watch = spawn(join(process.env.WALKBAKE_BUILD, "walkbake"), words, options);
  t.after(() => watch.kill() && once(watch, "exit"));
  for await (const [line] of on(createInterface(watch.stderr), "line")) if (/^watching/.test(line)) break;

  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  await page.addInitScript(keepNotices);
  const shows = (id, text) => page.locator(id, { hasText: text }).waitFor();
  await page.goto(pathToFileURL(join(folder, "my é.html")).href);
  await page.getByRole("button", { name: "Enter keep" }).click();
  await shows("#summary", /^keep/);

  cpSync(join(folder, samples, "valley-broken/maps/village.tmx"), join(folder, "valley/maps/village.tmx"));
  await shows("#verdict", /[1-9]\d* error/);
  await shows("#summary", /^keep/);

  const tiles = read("valley/tiles.tsx");
  write("valley/tiles.tsx", "<tileset");
  await shows("#notice", "cannot be shown");

  const world = read("valley/valley.world.json");
  write("valley/valley.world.json", "{");
  await shows("body", /could not make this page.*valley\.world\.json:1/s);
  write("valley/tiles.tsx", tiles);
  write("valley/maps/inn.tmx", "<map");
  write("valley/valley.world.json", world);
  await shows("#verdict", /^Bad input/);
});
