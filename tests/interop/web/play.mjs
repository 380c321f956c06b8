// Keys, gates and links in the module and in the page's play, held against the native program.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { World } from "../../../tools/web/page/level/world.js";
import { Game } from "../../../tools/web/page/play/game.js";
import { placeAt } from "../../../tools/web/page/play/approach.js";
import { load } from "../../../tools/web/runtime/index.js";
import { paint, read, scatter, seeded, walkbake, wasmFile, write } from "./support.mjs";

const runtime = await load(wasmFile);
const refused = (code, action) => assert.throws(action, { name: "WalkbakeError", code });

// The hall's lock takes a small key that lies in the shed.
const corridor = {
  layers: [paint("corridor.pbm", 120, 20, [[0, 0, 120, 2]])],
  cell: 4,
  bodies: { hero: "6x6" },
};
write("hall.level.json", {
  ...corridor,
  points: { spawn: [40, 10], trip: [100, 10] },
  gates: [
    { name: "lock", rect: [60, 0, 4, 20], opened_by: "shed:coin", spends: true },
    { name: "bars", rect: [80, 0, 4, 20], shut_by: "trip" },
  ],
  links: [{ name: "door", rect: [10, 0, 4, 20], to: "shed:mat" }],
});
write("shed.level.json", {
  ...corridor,
  points: { mat: [40, 10], coin: [20, 10] },
  links: [{ name: "hatch", from: "mat", to: "hall:spawn", needs: ["coin", "hall:trip"], any: true }],
});
write("farm.world.json", { maps: ["hall.level.json", "shed.level.json"], start: "hall:spawn" });
walkbake("bake", "farm.world.json", "-o", "{name}.wbk");
const files = [read("hall.wbk"), read("shed.wbk")];

test("a player takes a small key from one map to a lock in another, and his progress can be saved", () => {
  const [hall, shed] = files.map((file) => runtime.openMap(file));
  assert.deepEqual(
    hall.gates.map(({ openedBy, shutBy, spends }) => [openedBy, shutBy, spends]),
    [
      [["shed:coin"], [], true],
      [[], ["trip"], false],
    ],
  );
  assert.deepEqual(
    [hall.links[0].trigger, shed.links[0].trigger, shed.links[0].any],
    ["touch", "choice", true],
  );

  const play = runtime.openPlay(files);
  assert.deepEqual(play.mapNames, ["hall", "shed"]);
  assert.deepEqual(play.keys[0], { name: "coin", map: 1, at: [20, 10] });
  const player = play.createPlayer();
  let mover = player.enter(hall, hall.body(), hall.point("spawn"));
  assert.deepEqual(mover.move([100, 0]).position, [57, 10]);
  assert.deepEqual(mover.move([-100, 0]).position, [16, 10]);
  const { links, points } = player.events();
  assert.deepEqual([links, points], [[0], [0]]);

  mover = player.enter(shed, shed.body(), hall.links[0].to, { speed: 20 });
  assert.deepEqual([player.links(), player.meetsNeeds("shed", 0)], [[], false]);
  mover.hold([-1, 0]);
  mover.hold([1, 0]);
  assert.deepEqual([player.links(), player.hasReached("shed", 1), player.hasKey(0)], [[0], true, true]);
  const saved = JSON.stringify(player.save());

  mover = player.enter(hall, hall.body(), shed.links[0].to);
  mover.move([100, 0]);
  assert.deepEqual(mover.move([-100, 0]).position, [87, 10]);
  assert.deepEqual(player.gate("hall", 0), { open: true, smallKeys: 0 });

  const later = runtime.openPlay(files).createPlayer();
  later.load(JSON.parse(saved));
  assert.deepEqual(later.gate("hall", 0), { open: false, smallKeys: 1 });
  refused("wrong_game", () => runtime.openPlay([files[0]]).createPlayer().load(JSON.parse(saved)));
  refused("invalid_argument", () => later.load(saved));
  refused("missing", () => later.gate("barn", 0));
  refused("invalid_argument", () => later.enter(hall, hall.body(), [40, 10], { as: "shed" }));
});

test("a game may name its maps, lack some, or go without locks", () => {
  const play = runtime.openPlay([{ bytes: files[0], name: "höll" }]);
  assert.deepEqual([play.mapNames, play.keys[0].map], [["höll"], null]);
  assert.equal(runtime.openPlay(files, { locks: false }).createPlayer().gate("hall", 0).open, true);
  refused("damaged", () => runtime.openPlay([files[0], files[1].subarray(0, 200)]));
  refused("invalid_argument", () => runtime.openPlay(["hall.wbk"]));
});

/** The world of a page that `walkbake view` writes. */
function pageOf(...words) {
  const [{ page }] = walkbake("view", ...words);
  const json = /<script[^>]* id="level"[^>]*>(.*?)<\/script>/s.exec(read(page).toString())[1];
  const packed = JSON.parse(json);
  for (const map of packed.maps) {
    if (map.level.script) map.level = JSON.parse(/{.*}/s.exec(read(join(...map.level.script)).toString())[0]);
    // Node cannot decode images.
    Object.assign(map, { sheets: [] });
    Object.assign(map.level, { painted: [], pieces: undefined });
    for (const shape of map.level.shapes) shape.sprite = null;
  }
  return World.read(packed);
}

/** Drives the body at random through any links, and holds its recording against the replay. */
async function playAtRandom(world, seed, prepare = () => {}) {
  const random = seeded(seed);
  const levels = await Promise.all(world.maps.map((_, index) => world.level(index)));
  const game = new Game(world, levels[0]);
  const follow = (link) => game.refusalOf(link) ?? game.take(link, levels[link.toMap]);
  game.walkedInto = follow;
  game.speed = 0.5 + (seed % 9) * 2.9;
  prepare(game);
  const body = game.level.bodies[seed % game.level.bodies.length];
  game.place(game.roomNear(game.player.position, game.level, body), game.level, body);

  const { player } = game;
  const anywhere = () => game.inside([random(0, game.level.rect.w), random(0, game.level.rect.h)]);
  const near = () => game.inside(player.position.map((value) => value + random(-12, 12)));
  const inputs = [
    () => player.hold([random(-1, 1), random(-1, 1)]),
    () => player.hold([0, 0]),
    () => player.push([random(-7, 7) / 10, random(-7, 7) / 10]),
    () => player.steer(random(0, 1) ? near() : anywhere()),
    () => player.steer(null),
    () => player.walkTo(random(0, 1) ? near() : anywhere()),
    () => player.stop(),
    () => game.atHand.slice(0, 1).forEach(follow),
  ];
  const positions = [];
  const step = player.step.bind(player);
  player.step = () => {
    step();
    positions.push(player.position);
  };
  for (let i = 0; i < 600; i++) {
    inputs[random(0, inputs.length - 1)]();
    for (let frames = random(0, 30); frames > 0 && player.isBusy; frames--) game.step();
  }
  assert.equal(game.player, player, "the recording is one");
  const trace = write("played.trace.json", player.recording.text());
  const words = player.recording.argumentsFor(world.replayArguments);
  const [native] = walkbake("replay", ...words, "--trace", trace, "--frames");
  assert.ok(positions.length > 1000);
  assert.deepEqual(positions, native.actors[0].positions, `seed ${seed}`);
  return { game, script: JSON.parse(read(trace)).script };
}

const bodies = { hero: "13x18", ball: "ellipse:22x16" };

test("among walls, whatever the page records, replay repeats frame for frame", async () => {
  const obstacles = scatter("field.pbm", 768, 110, seeded(1));
  const swamp = { ...paint("swamp.pbm", 768, 768, [[200, 100, 300, 500, true]]), op: "cost", cost: 2.5 };
  write("plain.level.json", { layers: [obstacles], cell: 8, bodies });
  walkbake("bake", "plain.level.json", "--index", "-o", "indexed.wbk");
  write("dear.level.json", { layers: [obstacles, swamp], cell: 8, bodies });
  for (const [i, file] of ["plain.level.json", "indexed.wbk", "dear.level.json"].entries()) {
    const world = await pageOf(file);
    for (let seed = i; seed < 9; seed += 3) {
      const { script } = await playAtRandom(world, 100 + seed);
      assert.ok(script.some((step) => "goto" in step));
    }
  }
});

/** Two maps, with every kind of gate and link at random places. */
function dungeon(seed, movement) {
  const random = seeded(seed);
  const spot = () => [random(20, 300), random(20, 300)];
  const rect = (long) => [...spot(), ...(random(0, 1) ? [long, 16] : [16, long])];
  const names = ["a", "b", "c", "d", "e"];
  const maps = ["up", "down"].map((map, i, all) => {
    const key = () => `${all[random(0, 1)]}:${names[random(0, 4)]}`;
    const kinds = [
      () => ({ opened_by: [key(), key()] }),
      () => ({ opened_by: [key(), key()], any: true }),
      () => ({ opened_by: ["up:a", "up:b", "down:a"], spends: true }),
      () => ({ opened_by: key(), shut_by: key() }),
      () => ({ shut_by: key() }),
      () => ({ opened_by: "e", shut_by: "e" }),
    ];
    const to = () => `${all[1 - i]}:${spot()}`;
    return write(`${map}.level.json`, {
      layers: [scatter(`${map}.pbm`, 320, 6, random)],
      cell: 16,
      ...(movement === "tiles" ? { movement } : { bodies }),
      points: Object.fromEntries(names.map((name) => [name, spot()])),
      gates: [...kinds, kinds[2]].map((kind) => ({ name: "gate", rect: rect(70), ...kind() })),
      links: [
        { name: "door", rect: rect(30), to: to() },
        { rect: rect(30), to: to(), needs: [key(), key()], any: true },
        { name: "door", rect: rect(30), to: spot() },
        { name: "stairs", rect: rect(40), to: to(), trigger: "choice" },
      ],
    });
  });
  const rules = [{ rule: "reachable", from: "up:a", to: "up:a", within: [undefined, 10, 20][seed % 3] }];
  // The page needs no findings, and so many switches make the search for traps slow.
  for (const rule of ["trap", "dead_end"]) rules.push({ rule, severity: "off" });
  return write("dungeon.world.json", { maps, rules, start: "up:a" });
}

for (const movement of ["pixels", "tiles"]) {
  test(`by ${movement} among keys, gates and links, replay repeats that too`, async () => {
    const seen = { take: 0, follow: 0, give: 0, keys: 0 };
    for (let seed = 1; seed <= 12; seed++) {
      const world = await pageOf(dungeon(seed, movement));
      const { game, script } = await playAtRandom(world, seed, (fresh) => {
        if (seed % 4 === 0) fresh.hold([0, 3]);
        if (seed % 6 === 1) fresh.openAll(true);
      });
      for (const kind in seen) seen[kind] += script.filter((step) => kind in step).length;
      seen.keys += game.keys.size;
    }
    assert.ok(seen.take > 50 && seen.follow > 50 && seen.give >= 3 && seen.keys > 40, JSON.stringify(seen));
  });
}

test("the command that the page shows replays a walk in every sample", async () => {
  const samples = join(process.env.WALKBAKE_SOURCE, "samples");
  const filesIn = (name) => readdirSync(join(samples, name)).map((file) => join(samples, name, file));
  const commands = readdirSync(samples)
    .flatMap(filesIn)
    .filter((file) => /\.(level\.json|world\.json|yaml)$/.test(file))
    .map((file) => [file]);
  const vault = join(samples, "editors/vault.ldtk");
  commands.push(
    [vault, "--config", join(samples, "editors/vault.config.json")],
    [vault, "--level", "Hall", "--layer", "Collisions"],
  );
  assert.ok(commands.length > 15);
  for (const words of commands) {
    const world = await pageOf(...words, "-o", "sample.html");
    const game = new Game(world, await world.level(world.first));
    game.player.hold([1, 0]);
    for (let frame = 0; frame < 8 && !game.player.fired; frame++) game.step();
    const trace = write("sample.trace.json", game.recording.text());
    const [{ actors }] = walkbake(
      "replay",
      ...game.recording.argumentsFor(world.replayArguments),
      "--trace",
      trace,
    );
    assert.deepEqual(actors[0].end, game.player.position, `${words}`);
  }
});

const data = process.env.WALKBAKE_DATA;
test(
  "RPG Maker's doors fire when stepped on or walked into, and not in passing",
  { skip: !data },
  async () => {
    const world = await pageOf(join(data, "games/rpgmaker"), "-o", "rpg.html");
    const gameIn = async (name) =>
      new Game(world, await world.level(world.maps.findIndex((map) => map.name === name)));
    /** The link that takes a walker who holds a key from that cell, until he is stopped. */
    const takenFrom = (game, cell, keys) => {
      let taken = null;
      game.walkedInto = (link) => (taken ??= link);
      game.place(game.level.bits.centreOf(cell));
      game.player.hold(keys);
      for (let frame = 0; frame < 40 && !taken; frame++) game.step();
      return taken;
    };
    const town = await gameIn("Map002");
    assert.equal(takenFrom(town, [5, 62], [-1, 0]), null);
    const room = await gameIn("Map009");
    assert.deepEqual(room.level.bits.at(takenFrom(room, [4, 8], [0, 1]).at), [4, 9]);

    const { bits, links } = town.level;
    const inWalls = links.filter(({ at, anywhere }) => !anywhere && !town.body.free.test(...bits.at(at)));
    const pushed = inWalls.filter((door) => {
      const [cell, own] = [bits.at(placeAt(town, door)), bits.at(door.at)];
      return takenFrom(town, cell, [own[0] - cell[0], own[1] - cell[1]].map(Math.sign)) === door;
    });
    assert.ok(pushed.length > inWalls.length / 2, `${pushed.length} of ${inWalls.length}`);
  },
);
