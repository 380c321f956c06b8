import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { load } from "../../../tools/web/runtime/index.js";
import { paint, read, scatter, seeded, walkbake, wasmFile, write } from "./support.mjs";

const side = 768;
const runtime = await load(wasmFile);
const bodies = { hero: "13x18", ball: "ellipse:22x16" };
const obstacles = scatter("field.pbm", side, 110, seeded(1));
const swamp = { ...paint("swamp.pbm", side, side, [[200, 100, 300, 500, true]]), op: "cost", cost: 2.5 };

/** Bakes a map natively and opens it in WebAssembly. */
function bake(name, layers, ...flags) {
  const file = `${name}.wbk`;
  walkbake("bake", write(`${name}.level.json`, { layers, cell: 8, bodies }), "-o", file, ...flags);
  return { file, map: runtime.openMap(read(file)) };
}

const maps = [
  bake("plain", [obstacles]),
  bake("indexed", [obstacles], "--index"),
  bake("dear", [obstacles, swamp]),
];

const anywhere = (random) => [random(0, side - 1), random(0, side - 1)];
const hashOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

function freeSpot(body, random) {
  for (;;) {
    const spot = anywhere(random);
    if (body.fits(spot)) return spot;
  }
}

/** Plays a random step, and returns it as a trace would write it. */
function playStep(body, mover, random, positions) {
  const frames = random(1, 60);
  const kind = random(0, 9);
  if (kind < 7) {
    const reach = kind < 5 ? 1 : 9;
    const direction = [random(-reach, reach), random(-reach, reach)].map((part) =>
      kind === 6 ? part / 10 : part,
    );
    for (let i = 0; i < frames; i++) {
      mover.hold(direction);
      positions.push(mover.position);
    }
    return { hold: direction, frames };
  }
  const goal = freeSpot(body, random);
  const path = body.findPath(mover.position, goal, { pixelFallback: true });
  const isPlanned = kind === 9 && path.found;
  mover.setCourse(isPlanned ? path.waypoints : [goal]);
  for (let i = 0; i < frames && `${mover.position}` !== `${goal}`; i++) {
    const { blocked } = mover.follow();
    positions.push(mover.position);
    if (blocked) break;
  }
  return { [isPlanned ? "goto" : "toward"]: goal, frames };
}

test("a long seeded trace gives the same hash", () => {
  const actors = [
    ["hero", { speed: 4 }],
    ["ball", { speed: 2.7, slide: 5 }],
    ["hero", { speed: 11.25, diagonal: "full" }],
  ];
  actors.forEach(([name, options], i) => {
    const [{ file, map }, random] = [maps[i], seeded(10 + i)];
    const body = map.body(name);
    const start = freeSpot(body, random);
    const mover = body.createMover(start, options);
    const positions = [];
    const script = Array.from({ length: 2500 }, () => playStep(body, mover, random, positions));
    const trace = write("long.trace.json", { body: name, start, ...options, script });
    const [native] = walkbake("replay", file, "--trace", trace, "--frames");
    assert.ok(positions.length > 50_000 && new Set(positions.map(String)).size > 10_000);
    assert.equal(hashOf(positions), hashOf(native.actors[0].positions), file);
  });
});

test("paths have the same waypoints", () => {
  const choices = [
    [{}],
    [{ fourWay: true }, "--moves", "4"],
    [{ smooth: true, nearest: true }, "--smooth", "--nearest"],
  ];
  for (const { file, map } of maps) {
    const [body, random] = [map.body(), seeded(2)];
    const queries = Array.from({ length: 150 }, () => [freeSpot(body, random), anywhere(random)]);
    write("queries.txt", queries.map((query) => query.flat().join(" ")).join("\n"));
    for (const [options, ...flags] of choices) {
      const native = walkbake("path", file, "--queries", "queries.txt", ...flags);
      assert.ok(native.filter(({ found }) => found).length > 30);
      queries.forEach(([from, to], i) => {
        const path = body.findPath(from, to, options);
        assert.deepEqual([path.found, path.waypoints], [native[i].found, native[i].waypoints ?? []]);
        if (!path.found) assert.equal(path.reason, native[i].reason);
      });
    }
  }
});

test("bad arguments are refused, and leave the runtime usable", async () => {
  const { file, map } = maps[0];
  const body = map.body();
  const refused = (code, action) => assert.throws(action, { name: "WalkbakeError", code });
  refused("wrong_file", () => runtime.openMap(new TextEncoder().encode("not a baked map")));
  refused("damaged", () => runtime.openMap(read(file).subarray(0, 1000)));
  refused("invalid_argument", () => runtime.openMap(file));
  refused("missing", () => map.body("troll"));
  refused("missing", () => map.point("nowhere"));
  refused("blocked", () => body.createMover([0, 0]));
  for (const point of [[1.5, 2], [NaN, 0], [2 ** 32, 0], [2 ** 30, 0], { x: 1, y: 2 }, undefined]) {
    refused("invalid_argument", () => body.fits(point));
  }
  const start = freeSpot(body, seeded(3));
  refused("invalid_argument", () => body.createMover(start, { speed: -1 }));
  refused("invalid_argument", () => body.createMover(start, { diagonal: "fast" }));
  refused("invalid_argument", () => runtime.createMask({ data: new Uint8Array(7), width: 2, height: 2 }));
  const foreign = (await load(wasmFile)).openMap(read(file)).mask();
  for (const other of [foreign, body])
    refused("invalid_argument", () => map.mask().collide([0, 0], other, [0, 0]));

  const mover = body.createMover(start);
  const copy = mover.clone();
  body.free();
  body.free();
  refused("invalid_argument", () => body.fits(start));
  assert.deepEqual(mover.hold([0.25, -0.5]), copy.hold([1, -2]));
  assert.deepEqual(mover.position, copy.position);
});
