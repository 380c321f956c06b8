import { ArtPainter } from "./art.js";
import { tintsOf } from "./layers.js";
import { css, packed, palette } from "./palette.js";
import { newSurface } from "./surface.js";

/** @import { Body, Level, Rect } from "../level/types.js" */
/** @import { Projection } from "../level/projection.js" */
/** @import { Camera } from "./camera.js" */
/** @import { LayerName, Tint } from "./layers.js" */

const tileSide = 256; // Pixels.
const paintBudget = 6; // Milliseconds a frame; tiles that do not fit wait for the next.
const spareTiles = 384; // Kept beyond those in view: 96 MB.

/**
 * The chosen layers, flattened into a pyramid of tiles that are painted when first seen. So a frame costs
 * the same whatever the size of the map and the number of layers.
 */
export class Tiles {
  /** @type {Map<string, HTMLCanvasElement>} The least recently drawn comes first. */
  #cache = new Map();
  #scratch = newSurface(tileSide, tileSide);
  #image = new ImageData(tileSide, tileSide);
  #art;

  /**
   * @param {Level} level
   * @param {Body} body
   * @param {Set<LayerName>} shown
   */
  constructor(level, body, shown) {
    this.level = level;
    this.body = body;
    this.shown = new Set(shown);
    this.#art = level.art && shown.has("art") ? new ArtPainter(level.art, tileSide) : null;
    const { x, y, w, h } = level.projection.rect;
    /** The picture that they cover, from its 0,0. */
    this.size = { w: x + w, h: y + h };
    /** The depth at which one tile holds the whole map. */
    this.top = Math.max(0, Math.ceil(Math.log2(Math.max(this.size.w, this.size.h) / tileSide)));
  }

  /** @type {(body: Body, shown: Set<LayerName>) => boolean} */
  shows(body, shown) {
    return body === this.body && shown.size === this.shown.size && [...shown].every((x) => this.shown.has(x));
  }

  /**
   * Returns whether every tile was ready. If not, coarser ones stood in, and it should be called again.
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    const depth = Math.min(this.top, Math.max(0, Math.floor(-Math.log2(camera.scale))));
    const span = tileSide * 2 ** depth;
    const [left, top] = camera.toPicture([0, 0]).map((edge) => Math.max(0, Math.floor(edge / span)));
    const [right, bottom] = camera.toPicture([camera.width, camera.height]);
    const deadline = performance.now() + paintBudget;
    let [drawn, missing] = [0, 0];
    context.imageSmoothingEnabled = camera.scale < 2 && camera.scale !== 1;
    for (let row = top; row * span <= Math.min(bottom, this.size.h - 1); row++) {
      for (let column = left; column * span <= Math.min(right, this.size.w - 1); column++) {
        const area = this.#areaOf(depth, column, row);
        const found = performance.now() < deadline ? depth : this.#finestReady(depth, column, row);
        this.#blit(context, camera, area, found);
        drawn++;
        if (found !== depth) missing++;
      }
    }
    for (const key of this.#cache.keys()) {
      if (this.#cache.size <= drawn + spareTiles) break;
      this.#cache.delete(key);
    }
    return missing === 0;
  }

  /** @type {(depth: number, column: number, row: number) => Rect} */
  #areaOf(depth, column, row) {
    const span = tileSide * 2 ** depth;
    const [x, y] = [column * span, row * span];
    return { x, y, w: Math.min(span, this.size.w - x), h: Math.min(span, this.size.h - y) };
  }

  /** @type {(depth: number, column: number, row: number) => number} */
  #finestReady(depth, column, row) {
    if (depth === this.top || this.#cache.has(`${depth} ${column} ${row}`)) return depth;
    return this.#finestReady(depth + 1, column >> 1, row >> 1);
  }

  /**
   * Draws `area` of the map from the tile that holds it at `depth`.
   * @type {(context: CanvasRenderingContext2D, camera: Camera, area: Rect, depth: number) => void}
   */
  #blit(context, camera, { x, y, w, h }, depth) {
    const step = 2 ** depth;
    const [column, row] = [x, y].map((edge) => Math.floor(edge / step / tileSide));
    const key = `${depth} ${column} ${row}`;
    const tile = this.#cache.get(key) ?? this.#paint(this.#areaOf(depth, column, row), depth);
    this.#cache.delete(key);
    this.#cache.set(key, tile);
    // Neighbours round their shared edge alike, which leaves no seam.
    const [left, top] = camera.fromPicture([x, y]).map(Math.round);
    const [right, bottom] = camera.fromPicture([x + w, y + h]).map(Math.round);
    const [fromX, fromY] = [(x / step) % tileSide, (y / step) % tileSide];
    context.drawImage(tile, fromX, fromY, w / step, h / step, left, top, right - left, bottom - top);
  }

  /** @type {(area: Rect, depth: number) => HTMLCanvasElement} */
  #paint(area, depth) {
    const step = 2 ** depth;
    const tile = newSurface(Math.ceil(area.w / step), Math.ceil(area.h / step), { alpha: false });
    const { projection } = this.level;
    tile.fillStyle = css(palette.ground);
    tile.fillRect(0, 0, tileSide, tileSide);
    this.#art?.paint(tile, area, step);
    for (const tint of tintsOf(this.level, this.body, this.shown, depth)) {
      const pixels = new Uint32Array(this.#image.data.buffer);
      if (projection.isIsometric) sampleProjected(pixels, tint, area, step, projection);
      else sample(pixels, tint, area, step);
      if (tint.hatch) hatch(pixels, tint.hatch);
      this.#scratch.putImageData(this.#image, 0, 0);
      tile.drawImage(this.#scratch.canvas, 0, 0);
    }
    return tile.canvas;
  }
}

/**
 * Draws a light and a dark stripe across the tinted pixels of a tile, as the program's pictures do. Any tint
 * is lost on art of its own colour, but no art is both light and dark.
 * @type {(pixels: Uint32Array, slant: 1 | -1) => void}
 */
function hatch(pixels, slant) {
  const period = 8; // Pixels. It divides a tile's side, so stripes run on from tile to tile.
  [palette.white, palette.ink].forEach((stripe, offset) => {
    const colour = packed(stripe, 0.72);
    for (let y = 0; y < tileSide; y++) {
      for (let x = (offset - slant * y) & (period - 1); x < tileSide; x += period) {
        if (pixels[y * tileSide + x] !== 0) pixels[y * tileSide + x] = colour;
      }
    }
  });
}

/**
 * Fills a tile's pixels from a tint, which is asked once for each of its samples.
 * @type {(pixels: Uint32Array, tint: Tint, area: Rect, step: number) => void}
 */
function sample(pixels, { samples: { first }, colourAt }, area, step) {
  const width = Math.ceil(area.w / step);
  let lastRow = NaN;
  for (let y = 0; y * step < area.h; y++) {
    const start = y * tileSide;
    const row = Math.floor((area.y + y * step - first.y) / first.h);
    if (row === lastRow) {
      pixels.copyWithin(start, start - tileSide, start);
      continue;
    }
    lastRow = row;
    for (let x = 0, lastColumn = NaN, colour = 0; x < width; x++) {
      const column = Math.floor((area.x + x * step - first.x) / first.w);
      if (column !== lastColumn) colour = colourAt(column, row);
      lastColumn = column;
      pixels[start + x] = colour;
    }
  }
}

/**
 * The same for an isometric map, where it is asked for each pixel.
 * @type {(pixels: Uint32Array, tint: Tint, area: Rect, step: number, projection: Projection) => void}
 */
function sampleProjected(pixels, { samples, colourAt }, area, step, projection) {
  for (let y = 0; y * step < area.h; y++) {
    for (let x = 0; x * step < area.w; x++) {
      const pixel = projection.pixelAt([area.x + (x + 0.5) * step, area.y + (y + 0.5) * step]);
      pixels[y * tileSide + x] = colourAt(...samples.at(pixel));
    }
  }
}
