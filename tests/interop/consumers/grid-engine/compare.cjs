// Bakes seeded maps with recipe.json, and holds every step and cost against grid-engine's own.
const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { GridEngineHeadless, TiledTilemap } = require("grid-engine");

let state = 52;
function below(count) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % count;
}
const chance = (percent) => below(100) < percent;
const oneOf = (list) => list[below(list.length)];

/** Each is a step, and its bit in `exits`. */
const steps = { up: [0, -1, 1], right: [1, 0, 2], down: [0, 1, 4], left: [-1, 0, 8] };

function properties() {
  const list = [];
  if (chance(20)) list.push({ name: "ge_collide", type: "bool", value: chance(60) });
  for (const side of Object.keys(steps))
    if (chance(12)) list.push({ name: `ge_collide_${side}`, type: "bool", value: chance(80) });
  if (chance(40)) list.push({ name: "ge_cost", type: "float", value: oneOf([0, 0.5, 1, 2, 3.5, 10]) });
  return list;
}

/** Its tileset, its layers and its objects have properties too, which grid-engine passes over. */
function seededMap() {
  const [width, height, tilecount] = [2 + below(8), 2 + below(8), 12];
  const layers = Array.from({ length: 1 + below(4) }, (_, i) => ({
    type: "tilelayer",
    name: `layer ${i}`,
    width,
    height,
    visible: chance(80),
    properties: [...properties(), ...(chance(25) ? [{ name: "ge_charLayer", type: "string", value: `floor ${i}` }] : [])],
    data: Array.from({ length: width * height }, () => (chance(i === 0 ? 85 : 35) ? 1 + below(tilecount) : 0)),
  }));
  const objects = [1, 2].map((id) => {
    const box = { x: 16 * below(width), y: 16 * below(height), width: 16, height: 16 };
    return { id, ...box, ...(id === 1 && { gid: 1 + below(tilecount) }), properties: properties() };
  });
  layers.splice(below(layers.length + 1), 0, { type: "objectgroup", name: "things", objects });
  const tiles = Array.from({ length: tilecount }, (_, id) => ({ id, properties: properties() }));
  const size = { tilewidth: 16, tileheight: 16 };
  const tilesets = [{ firstgid: 1, name: "t", ...size, tilecount, tiles, properties: properties() }];
  return { type: "map", orientation: "orthogonal", width, height, ...size, tilesets, layers };
}

const maps = Array.from({ length: 200 }, seededMap);
fs.mkdirSync("maps");
maps.forEach((map, i) => fs.writeFileSync(`maps/${i}.tmj`, JSON.stringify(map)));
execFileSync("walkbake", ["bake", "maps", "--config", "recipe.json", "-o", "out/{name}.json"], { encoding: "utf8" });

const counts = { taken: 0, refused: 0, dear: 0 };
maps.forEach((map, i) => {
  const ours = JSON.parse(fs.readFileSync(`out/${i}.json`));
  // As in Phaser, the engine is given only the layers of tiles.
  const layers = map.layers.filter((layer) => layer.data);
  const engine = new GridEngineHeadless(false);
  engine.create(new TiledTilemap({ ...map, layers }), { characters: [{ id: "hero" }] });
  const charLayer = engine.getCharLayer("hero");
  const canStep = (from, to) =>
    engine.findShortestPath({ position: from, charLayer }, { position: to, charLayer }).path.length === 2;
  for (let y = 0; y < map.height; ++y) {
    for (let x = 0; x < map.width; ++x) {
      const where = `map ${i}, cell ${x},${y}`;
      const sides = Object.entries(steps);
      if (ours.grid[y][x] !== 0) {
        // A tile that is shut on all four sides is as good as blocked.
        const isEntered = sides.some(([, [dx, dy]]) => canStep({ x: x + dx, y: y + dy }, { x, y }));
        assert(!isEntered, `${where} is blocked`);
        continue;
      }
      assert(!engine.isTileBlocked({ x, y }, charLayer), `${where} is open`);
      for (const [name, [dx, dy, bit]] of sides) {
        const isTaken = canStep({ x, y }, { x: x + dx, y: y + dy });
        assert.equal((ours.exits[y][x] & bit) !== 0, isTaken, `${where}, ${name}`);
        ++counts[isTaken ? "taken" : "refused"];
      }
      // What its searches ask; it has no public call for this.
      const cost = engine.gridTilemap.getTileCosts({ position: { x, y }, layer: charLayer });
      assert.equal(ours.costs?.[y][x] ?? 1, cost, `the cost of ${where}`);
      counts.dear += cost > 1;
    }
  }
});
assert(Object.values(counts).every((count) => count > 500), JSON.stringify(counts));
console.log(`ok: grid-engine agrees on ${maps.length} maps`, counts);
