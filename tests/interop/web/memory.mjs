// Maps from memory, batches of searches and whole grids, held against the native program.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../../../tools/web/runtime/index.js";
import { paint, read, seeded, walkbake, wasmFile, write } from "./support.mjs";

const runtime = await load(wasmFile);
const refused = (action) => assert.throws(action, { name: "WalkbakeError", code: "invalid_argument" });
const [width, height] = [320, 200];

/** Seeded boxes, as a level's layer and as a byte for each pixel. */
function boxes(name, count, random) {
  const shapes = Array.from({ length: count }, () => [random(0, 290), random(0, 170), random(2, 30), 30]);
  const data = new Uint8Array(width * height);
  for (const [x, top, w, h] of shapes)
    for (let y = top; y < top + h; y++) data.fill(1, y * width + x, y * width + x + w);
  return { layer: paint(name, width, height, shapes), data };
}

test("a map from pixels has the grid, the paths and the costs of the program", () => {
  const random = seeded(5);
  const [walls, mud] = [boxes("walls.pbm", 30, random), boxes("mud.pbm", 20, random)];
  const layers = [walls.layer, { ...mud.layer, op: "cost", cost: 2.5 }];
  const level = write("mud.level.json", { layers, cell: 4, bodies: { hero: "7x9" } });
  const mask = runtime.createMask({ data: walls.data, width, height });
  const map = runtime.createMap(mask, { terrain: { kinds: mud.data, costs: [1, 2.5] } });
  const hero = map.addBody("hero", "7x9", { cell: 4 });
  assert.deepEqual(map.mask().pixels(), { data: walls.data, width, height });

  walkbake("bake", level, "-o", "grid.json", "-o", "mud.wbk");
  const cells = hero.cells();
  assert.deepEqual([...cells.blocked], JSON.parse(read("grid.json")).grid.flat());
  assert.deepEqual(cells, runtime.openMap(read("mud.wbk")).body().cells());
  assert.deepEqual(new Set(cells.costs), new Set([1, 2.5]));

  const anywhere = () => [random(0, width - 1), random(0, height - 1)];
  const trips = Array.from({ length: 100 }, () => [anywhere(), anywhere()]);
  write("queries.txt", trips.map((trip) => `${trip.flat().join(" ")}\n`).join(""));
  const native = walkbake("path", level, "--queries", "queries.txt");
  assert.deepEqual(new Set(native.map(({ found }) => found)), new Set([true, false]));
  const [paths, costs] = [hero.findPaths(trips), hero.findCosts(trips)];
  native.forEach(({ found, waypoints, cost }, i) => {
    assert.deepEqual(paths[i].waypoints, waypoints);
    assert.ok(found ? Math.abs(costs[i] - cost) < 1e-4 : costs[i] === Infinity);
  });
  assert.deepEqual(hero.findPaths([]), []);
  refused(() => hero.findPaths([[[1, 2]]]));
  refused(() => runtime.createMap(mask, { terrain: { kinds: mud.data.subarray(1), costs: [1, 2] } }));
  refused(() => runtime.createMap(walls.data));
});

test("a map from tiles is walked from cell to cell", () => {
  const mask = runtime.createMask({ data: Uint8Array.of(0, 1, 0, 0, 0, 0), width: 3, height: 2 });
  const map = runtime.createMap(mask, { tile: [10, 20] });
  const walker = map.body();
  assert.deepEqual([map.movement, map.width, map.height], ["tiles", 30, 40]);
  assert.deepEqual([...walker.cells().exits], [4, 0, 4, 3, 10, 9]);
  assert.deepEqual([...walker.createField([[0, 0]]).distances()], [0, Infinity, 4, 1, 2, 3]);

  const mover = walker.createMover([0, 0], { speed: 25 });
  mover.setCourse(walker.findPath([0, 0], [25, 0]).waypoints);
  mover.follow();
  assert.deepEqual(mover.course.flat(), [25, 30, 25, 10]);
  assert.deepEqual([mover.position, mover.stepEnd].flat(), [10, 30, 15, 30]);
  refused(() => runtime.createMap(mask, { tile: [0, 20] }));
});
