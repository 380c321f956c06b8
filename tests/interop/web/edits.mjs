// What the module does with edits, crowds, rays, fields, tiles and links, held against the native program.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { load } from "../../../tools/web/runtime/index.js";
import { paint, read, seeded, walkbake, wasmFile, write } from "./support.mjs";

const runtime = await load(wasmFile);
const hashOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
const refused = (code, action) => assert.throws(action, { name: "WalkbakeError", code });

// Two halls, joined by a door at y = 100 and a gate at y = 300.
const walls = [
  [316, 0, 12, 100],
  [316, 120, 12, 180],
  [316, 332, 12, 68],
  [180, 170, 40, 40, true],
  [420, 60, 50, 30, true],
];
const level = {
  layers: [paint("halls.pbm", 640, 400, walls)],
  cell: 8,
  bodies: { hero: "ellipse:14x10@7,8", walker: "ellipse:12x12" },
  points: { west: [100, 316], east: [540, 316] },
  gates: [{ name: "gate", rect: [316, 300, 12, 32], opened_by: "west" }],
  links: [{ name: "warp", from: "west", to: "east", within: 5, cost: 2, needs: "east" }],
};
walkbake("bake", write("halls.level.json", level), "-o", "halls.wbk");
const openHalls = () => runtime.openMap(read("halls.wbk"));

function randomEdit(random) {
  const kind = random(0, 11);
  if (kind < 2) return kind === 0 ? { open: "gate" } : { shut: "gate" };
  const shape = `${kind === 3 ? "capsule" : "ellipse"}:${random(4, 30)}x${random(4, 30)}`;
  if (kind < 4) return { carve: shape, at: [random(170, 470), random(140, 390)] };
  return kind === 4 ? { fill: shape, at: [random(170, 270), random(20, 380)] } : null;
}

function applyEdit(map, edit) {
  if (edit.open) map.openGate(edit.open);
  if (edit.shut) map.shutGate(edit.shut);
  if (edit.carve) map.carve(edit.carve, edit.at);
  if (edit.fill) map.fill(edit.fill, edit.at);
}

test("a long run with move, edits and a crowd has one hash, natively and here", () => {
  const [map, random] = [openHalls(), seeded(7)];
  const crowd = map.createCrowd();
  const script = [];
  const actors = [{ name: "hero", body: "hero", start: [240, 250], script }];
  crowd.add(map.body("hero"), actors[0].start);
  const walker = map.body("walker");
  for (let i = 0; i < 24; i++) {
    const ends = [30, 530].map((left) => [left + 30 * (i % 3), 30 + 40 * Math.floor(i / 3)]);
    const [start, goal] = i % 2 ? ends : ends.reverse();
    const speed = random(1, 5) / 8;
    actors.push({
      name: `w${i}`,
      body: "walker",
      start,
      speed,
      script: [{ goto: goal, smooth: true, patience: 9999 }],
    });
    crowd.goTo(crowd.add(walker, start, { speed }), goal);
  }

  const frames = [];
  while (frames.length < 6000) {
    const step = { move: [random(-300, 300) / 100, random(-300, 300) / 100], frames: random(1, 50) };
    const edit = randomEdit(random);
    script.push(step, ...(edit ? [edit] : []));
    for (let frame = 1; frame <= step.frames; frame++) {
      const { position } = crowd.move(0, step.move);
      // In a replay the edit follows the hero's turn, and comes before the others'.
      if (edit && frame === step.frames) applyEdit(map, edit);
      crowd.step();
      frames.push([...position, ...crowd.positions().subarray(2)]);
    }
  }

  const [native] = walkbake(
    "replay",
    "halls.wbk",
    "--trace",
    write("run.json", { on_contact: "avoid", actors }),
    "--frames",
  );
  const nativeFrames = frames.map((_, frame) => native.actors.flatMap(({ positions }) => positions[frame]));
  assert.equal(hashOf(frames), hashOf(nativeFrames));
  assert.equal(hashOf(frames), "cd36e08c1880eae3");
});

test("a field follows an edit that frees its goal", () => {
  const map = openHalls();
  const body = map.body("walker");
  const [west, inGate] = [map.point("west"), [322, 316]];
  map.shutGate("gate");
  const field = body.createField([inGate]);
  assert.equal(field.flow(west), null);
  map.openGate("gate");
  assert.notEqual(field.flow(west), null);
  assert.deepEqual(field.flow(west), body.createField([inGate]).flow(west));
});

test("movers, paths and fields follow edits", () => {
  const map = openHalls();
  const body = map.body("walker");
  const [west, east] = [map.point("west"), map.point("east")];
  const [field, mover] = [body.createField([east]), body.createMover([322, 316])];
  const [open, near] = [body.findPath(west, east).length, field.flow(west).distance];
  map.shutGate("gate");
  const lock = { openedBy: ["west"], shutBy: [], any: false, spends: false };
  assert.deepEqual(map.gates, [
    { name: "gate", area: { x: 316, y: 300, w: 12, h: 32 }, shut: true, ...lock },
  ]);
  assert.deepEqual(mover.position, [310, 316]);
  assert.deepEqual(mover.move([3, 0.5]), {
    ...{ position: [310, 316], exact: [310, 316.5], distance: 0.5, left: [3, 0], normal: [-1, 0] },
    ...{ moved: false, deflected: true, blocked: false },
  });
  assert.ok(body.findPath(west, east).length > open + 100 && field.flow(west).distance > near + 10);

  map.fill("12x24", [322, 110]);
  assert.deepEqual([body.connected(west, east), field.flow(west)], [false, null]);
  assert.deepEqual(body.nearestFree(east, { reachableFrom: west }), [310, 316]);
  map.carve({ mask: body.mask(), anchor: [0, 0] }, [316, 200]);
  assert.ok(map.addBody("rat", "2x2", { cell: 2 }).findPath(west, east).found && !body.connected(west, east));
  map.openGate("gate");
  mover.place(west);
  for (let flow, frame = 0; frame < 200 && (flow = field.flow(mover.position)).distance > 0; frame++) {
    mover.setCourse([flow.next]);
    mover.follow();
  }
  assert.equal(field.flow(mover.position).distance, 0);

  refused("missing", () => map.shutGate("hatch"));
  refused("invalid_argument", () => map.carve("big", west));
  refused("invalid_argument", () => map.addBody("rat", "3x3"));
  refused("invalid_argument", () => mover.move([NaN, 0]));
  refused("missing", () => map.createCrowd().halt(0));
  refused("invalid_argument", () => openHalls().createCrowd().add(body, west));
});

test("rays, sweeps and the shapes of paths are the program's", () => {
  const [map, random] = [openHalls(), seeded(5)];
  const queries = Array.from({ length: 100 }, () => [0, 1].map(() => [random(0, 639), random(0, 399)]));
  const asked = [
    "halls.wbk",
    "--queries",
    write("rays.txt", queries.map((query) => query.flat().join(" ")).join("\n")),
  ];
  const hero = map.body("hero");
  const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(6)) + 0);
  const same = (hit, native) =>
    assert.deepEqual(
      hit && [hit.point, hit.lastFree, rounded([...hit.normal, hit.distance])],
      native.hit ? [native.point, native.last_free, [...native.normal, native.distance]] : null,
    );
  walkbake("ray", ...asked).forEach((native, i) => same(map.ray(...queries[i]), native));
  walkbake("ray", ...asked, "--body", "hero").forEach((native, i) => same(hero.sweep(...queries[i]), native));
  // The program also takes the map's link, which `findPath` leaves to the game.
  const walked = walkbake("path", ...asked, "--body", "hero", "--tidy", "--margin", "9")
    .map(({ legs = [] }, i) => ({ legs, query: queries[i] }))
    .filter(({ legs }) => legs.length < 2);
  assert.ok(walked.length > 50);
  for (const { legs, query } of walked)
    assert.deepEqual(hero.findPath(...query, { tidy: true, margin: 9 }).waypoints, legs[0]?.waypoints ?? []);
});

test("a grid that is too coarse comes with the cell that the program suggests", () => {
  const slit = [
    [44, 0, 8, 20],
    [44, 27, 8, 21],
  ];
  paint("slit.pbm", 96, 48, slit);
  walkbake("bake", "slit.pbm", "--solid", "dark", "--body", "6x6", "--cell", "9", "-o", "slit.wbk");
  write("slit.txt", "10 10 80 10");
  const [native] = walkbake("path", "slit.wbk", "--queries", "slit.txt");
  const path = runtime.openMap(read("slit.wbk")).body().findPath([10, 10], [80, 10]);
  assert.deepEqual([path.reason, path.suggestedCell], ["grid_too_coarse", native.suggested_cell]);
  assert.ok(path.suggestedCell < 9);
});

test("a map lists its links, and a body knows when it is at one", () => {
  const map = openHalls();
  const [{ name, at, to, within, cost, needs, anywhere }] = map.links;
  assert.deepEqual([name, at, to, within, cost, anywhere], ["warp", [100, 316], [540, 316], 5, 2, false]);
  assert.match(needs.join(), /east$/);
  const body = map.body("walker");
  assert.deepEqual([body.linksAt([111, 316]), body.linksAt([112, 316])], [map.links, []]);
  assert.deepEqual(map.body("hero").anchor, [7, 8]);
});

test("under tile movement a mover steps as a replay's actor does", () => {
  const flags = ["--movement", "tiles", "--cell", "16", "--solid", "dark"];
  walkbake("bake", "halls.pbm", ...flags, "-o", "tiles.wbk", "-o", "tiles.json");
  const [map, random] = [runtime.openMap(read("tiles.wbk")), seeded(9)];
  const body = map.body();
  assert.deepEqual(
    [map.movement, body.grid],
    ["tiles", { columns: 40, rows: 25, cellSize: [16, 16], offset: [0, 0] }],
  );
  const { exits } = JSON.parse(read("tiles.json"));
  assert.deepEqual(
    exits.map((row, y) => row.map((_, x) => body.exits([x, y]))),
    exits,
  );
  assert.equal(body.findPath([8, 8], [56, 56]).cost, 6);

  const mover = body.createMover([290, 300], { speed: 2.5 });
  const positions = [];
  const script = Array.from({ length: 300 }, () => ({
    hold: [random(-1, 1), random(-1, 1)],
    frames: random(1, 30),
  }));
  for (const { hold, frames } of script) {
    for (let frame = 0; frame < frames; frame++) {
      mover.hold(hold);
      positions.push(mover.position);
    }
  }
  const trace = write("tiles.trace.json", { start: [290, 300], speed: 2.5, script });
  assert.equal(
    hashOf(walkbake("replay", "tiles.wbk", "--trace", trace, "--frames")[0].actors[0].positions),
    hashOf(positions),
  );
});
