// The browser draws the tiles of a map as the program's own pictures do.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";

import { launch } from "./browser.mjs";
import { folder, paint, read, seeded, walkbake, write } from "./support.mjs";
import { untilMatch, visitsIn } from "./viewing.mjs";

const visiting = visitsIn(await launch());
const random = seeded(1);

/** Noise that is opaque, translucent and clear by turns. */
function noisePng(side) {
  const word = (number) => Buffer.from([24, 16, 8, 0].map((shift) => number >>> shift));
  const chunk = (type, content) => {
    const body = Buffer.concat([Buffer.from(type), content]);
    const crc = gzipSync(body).subarray(-8).readUint32LE();
    return Buffer.concat([word(content.length), body, word(crc)]);
  };
  const pixel = () => [random(0, 255), random(0, 255), random(0, 255), [255, 255, 140, 0][random(0, 3)]];
  const rows = Array.from({ length: side }, () => [0, ...Array.from({ length: side }, pixel).flat()]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("gAMA", word(20_000)), // Games ignore it, and so must the page.
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

write("small.png", noisePng(32));
const large = noisePng(192);
write("large.png", large);
write("cut.png", noisePng(32).subarray(0, 70));
const stripes = Array.from({ length: 16 * 24 }, (_, i) => (i % 3 ? [255, 0, 255] : [i % 256, 90, 30]));
write("tall.ppm", Buffer.concat([Buffer.from("P6 16 24 255\n"), Buffer.from(stripes.flat())]));

/** A Tiled map whose wall and spawn lie in its last cells, so that nothing else is drawn above those. */
function tiledMap(name, [width, height], orientation = "orthogonal") {
  const cells = (make) => Array.from({ length: width * height }, (_, i) => make(i)).join();
  const layer = (title, attributes, make) =>
    `<layer name="${title}" width="${width}" height="${height}" ${attributes}>
     <data encoding="csv">${cells(make)}</data></layer>`;
  const tileset = (first, image, tall, attributes = "") =>
    `<tileset firstgid="${first}" name="${image}" tilewidth="16" tileheight="${tall}">
     <image source="${image}" ${attributes}/></tileset>`;
  const tall = orientation === "isometric" ? 8 : 16;
  return write(
    `${name}.tmx`,
    `<map orientation="${orientation}" width="${width}" height="${height}" tilewidth="16" tileheight="${tall}"
          backgroundcolor="#204060">
     ${tileset(1, "small.png", 16)} ${tileset(11, "tall.ppm", 24, 'trans="ff00ff"')}
     ${tileset(21, "cut.png", 16)} ${tileset(31, "large.png", 16)}
     ${layer("Ground", "", () => random(1, 2) + random(0, 7) * random(0, 1) * 2 ** 29)}
     ${layer("Trees", 'opacity="0.7" tintcolor="#ffc080" offsetx="3"', () => [0, 0, 11, 21, 45, 46][random(0, 5)])}
     ${layer("Walls", 'visible="0"', (i) => Number(i === width * height - 1))}
     <objectgroup name="Things">
      <object gid="3" x="70.3" y="50" width="45" height="27" rotation="31"/>
      <object name="spawn" x="${(width - 1.5) * tall}" y="${(height - 0.5) * tall}"><point/></object>
     </objectgroup></map>`,
  );
}

/** The greatest difference, in any channel, between the page's map and a picture, in their upper two thirds. */
async function differenceFrom(picture, { page }) {
  return page.evaluate(async (base64) => {
    const pixelsOf = (source) => {
      const copy = new OffscreenCanvas(source.width, source.height).getContext("2d");
      copy.drawImage(source, 0, 0);
      return copy.getImageData(0, 0, source.width, source.height);
    };
    const canvas = document.getElementById("map");
    do await new Promise(requestAnimationFrame);
    while (canvas.ariaBusy === "true");
    const shown = pixelsOf(canvas);
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const wanted = pixelsOf(await createImageBitmap(new Blob([bytes])));

    // The map's upper edge is the first row that is not all backdrop.
    const words = new Uint32Array(shown.data.buffer);
    const corner = words.findIndex((word) => word !== words[0]);
    const scale = (words.indexOf(words[0], corner) - corner) / wanted.width;
    let most = 0;
    for (let y = 0; y < (wanted.height * 2) / 3; y++) {
      for (let x = 0; x < wanted.width; x++) {
        const at = corner + Math.floor((y + 0.5) * scale) * shown.width + Math.floor((x + 0.5) * scale);
        for (let i = 0; i < 3; i++) {
          most = Math.max(
            most,
            Math.abs(shown.data[4 * at + i] - wanted.data[4 * (y * wanted.width + x) + i]),
          );
        }
      }
    }
    return most;
  }, read(picture).toString("base64"));
}

const roundings = 3; // A browser keeps colours multiplied by their alpha.
const sign = { ...paint("sign.pbm", 20, 12, [[2, 2, 9, 5]]), op: "art", offset: [240, 30] };
const maps = {
  square: write("square.level.json", { map: tiledMap("tiles", [18, 12]), movement: "tiles", layers: [sign] }),
  isometric: tiledMap("isometric", [18, 18], "isometric"),
};
for (const [name, file] of Object.entries(maps)) {
  walkbake("bake", file, "--picture", `${name}.png`);
  walkbake("view", file);
  visiting(`the page draws a ${name} map as its picture does`, `${name}.html`, async (visit) => {
    for (const layer of ["Marks", "Grid"]) await visit.click(layer);
    assert.ok((await differenceFrom(`${name}.png`, visit)) <= roundings);
    await visit.click("Art");
    assert.ok((await differenceFrom(`${name}.png`, visit)) > 100);
  });
}

// It is so large that the page keeps its maps in a folder.
const plain = { size: [6000, 6000], movement: "tiles", cell: 200, points: { spawn: [9, 9] } };
write("game.world.json", {
  maps: [write("plain.level.json", plain), maps.square, maps.isometric],
  start: "plain:spawn",
});
walkbake("view", "game.world.json");
visiting(
  "a world holds each tileset once, and opens each map with its art",
  "game.html",
  async (visit, page) => {
    const sheets = readdirSync(join(folder, "game.maps")).filter((name) => name.startsWith("sheet-"));
    assert.equal(sheets.length, 4);
    assert.ok(sheets.every((name) => read(`game.maps/${name}`).length < large.length / 10));
    await visit.click("Enter square");
    await untilMatch(visit, "summary", /^square.*a tileset is damaged/);
    for (const layer of ["Marks", "Grid"]) await visit.click(layer);
    await page.keyboard.press("0");
    assert.ok((await differenceFrom("square.png", visit)) <= roundings);
  },
);
