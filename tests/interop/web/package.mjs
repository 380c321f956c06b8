import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { installPackage, paint, run, walkbake, web, write } from "./support.mjs";

const game = `
import { readFileSync } from "node:fs";
import { load, WalkbakeError, type Path, type Point } from "walkbake";

const runtime = await load();
const map = runtime.openMap(readFileSync("room.wbk"));
const hero = map.body("hero");
const path: Path = hero.findPath(map.point("start"), map.point("exit"));
const mover = hero.createMover(map.point("start"), { speed: 3 });
mover.setCourse(path.waypoints);
while (!mover.follow().finished);
const end: Point = mover.position;

const coin = runtime.createMask({ data: new Uint8Array([0, 255, 255, 20]), width: 2, height: 2 }, { tolerance: 20 });
const collision = coin.collide([59, 10], map.mask(), [0, 0]);

let code = "";
try {
  // @ts-expect-error
  hero.fits("start");
} catch (error) {
  if (error instanceof WalkbakeError) code = error.code;
}
console.log(JSON.stringify({ version: runtime.version, waypoints: path.waypoints, end, collision, code }));
`;

const version = installPackage();

test("a TypeScript game builds and runs against the packed module", () => {
  const layers = [paint("room.pbm", 128, 96, [[60, 0, 8, 60]])];
  const points = { start: [20, 20], exit: [100, 20] };
  walkbake(
    "bake",
    write("room.level.json", { layers, cell: 8, bodies: { hero: "8x8" }, points }),
    "-o",
    "room.wbk",
  );
  const [{ waypoints }] = walkbake("path", "room.wbk", "--from", "start", "--to", "exit");

  const options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "nodenext"];
  const types = ["--typeRoots", join(web, "node_modules/@types"), "--types", "node"];
  run(join(web, "node_modules/.bin/tsc"), [...options, ...types, write("game.ts", game)]);
  assert.deepEqual(JSON.parse(run("node", ["game.js"])), {
    version,
    waypoints,
    end: points.exit,
    collision: { rect: { x: 60, y: 10, w: 1, h: 1 }, point: [60.5, 10.5], area: 1 },
    code: "invalid_argument",
  });
});

test("the manual's example walks to its goal", () => {
  const source = process.env.WALKBAKE_SOURCE;
  const [, example] = readFileSync(join(source, "docs/c-api.md"), "utf8").match(/```js\n(.*?)```/s);
  walkbake("bake", join(source, "samples/lakes/lakes.level.json"), "-o", "out/lakes.wbk");
  const [{ waypoints }] = walkbake("path", "out/lakes.wbk", "--from", "camp", "--to", "shrine");
  assert.equal(run("node", [write("example.js", example)]), `${waypoints.at(-1)}\n`);
});

test("the manual's player goes through a door and fetches a key", () => {
  const source = process.env.WALKBAKE_SOURCE;
  const manual = readFileSync(join(source, "docs/c-api.md"), "utf8");
  const [, [, example]] = manual.matchAll(/```js\n(.*?)```/gs);
  walkbake("bake", join(source, "samples/valley/valley.world.json"), "-o", "out/valley/{name}.wbk");
  assert.equal(run("node", [write("player.js", example)]), "inn true\n");
});
