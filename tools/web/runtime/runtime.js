import { Handle } from "./handle.js";
import { BakedMap } from "./map.js";
import { Mask } from "./mask.js";
import { bytesOf, Memory, pixel, whole } from "./memory.js";
import { Play } from "./play.js";

/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/** One instance of the WebAssembly module. */
export class Runtime {
  #memory;

  /**
   * Use `load`.
   * @param {WebAssembly.Instance} instance
   */
  constructor(instance) {
    this.#memory = new Memory(instance.exports);
    /** @readonly */
    this.version = this.#memory.text(this.#memory.invoke("version"));
  }

  /** @param {BufferSource} wasm The contents of walkbake.wasm. */
  static async compile(wasm) {
    const module = await WebAssembly.compile(wasm);
    // The runtime does no input or output. Only the C library's code for aborting asks for any.
    const unsupported = () => 52;
    const system = Object.fromEntries(
      WebAssembly.Module.imports(module).map(({ name }) => [name, unsupported]),
    );
    return new Runtime(await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system }));
  }

  /**
   * Copies the contents of a `.wbk` file. Safe on untrusted bytes.
   * @param {ArrayBuffer | ArrayBufferView} bytes
   */
  openMap(bytes) {
    const memory = this.#memory;
    return memory.lend(
      bytes,
      (at) => new BakedMap(memory, memory.create("map_open", at, bytes.byteLength, 0)),
    );
  }

  /**
   * A map from memory, with one body of a pixel. `addBody` bakes others.
   * @param {Mask} solid
   * @param {object} [options]
   * @param {[w: number, h: number]} [options.tile] Each bit is a tile of that many pixels, under tile movement.
   * @param {{ kinds: Uint8Array, costs: readonly number[] }} [options.terrain] A kind for each bit, row by row,
   *   and what ground of each kind costs. Plain ground costs 1.
   */
  createMap(solid, { tile, terrain } = {}) {
    const memory = this.#memory;
    const mask = Handle.addressOf(solid, memory, "mask");
    /** @param {number} ground */
    const create = (ground) =>
      tile
        ? memory.create("map_of_tiles", mask, ground, ...pixel(tile))
        : memory.create("map_of_pixels", mask, ground);
    if (!terrain) return new BakedMap(memory, create(0));
    const costs = Float64Array.from(terrain.costs);
    const address = memory.lend(terrain.kinds, (kindsAt) =>
      memory.lend(costs, (costsAt) =>
        memory.lend(Uint32Array.of(kindsAt, terrain.kinds.byteLength, costsAt, costs.length), create),
      ),
    );
    return new BakedMap(memory, address);
  }

  /**
   * The rules of a game, from the `.wbk` files of all its maps. It reads only their points, gates and links.
   * Safe on untrusted bytes.
   * @param {(Bytes | { bytes: Bytes, name: string })[]} files A `name` takes the place of the stored one.
   * @param {{ locks?: boolean }} [options] Without locks every gate is open, and no link needs anything.
   */
  openPlay(files, { locks = true } = {}) {
    const memory = this.#memory;
    // One block holds a walkbake_play_file of 12 bytes for each, and then their bytes and names.
    let end = 12 * files.length;
    const parts = files.map((file) => {
      const { bytes, name } = file instanceof Object && "name" in file ? file : { bytes: file, name: "" };
      const [content, text] = [bytesOf(bytes), new TextEncoder().encode(`${name}\0`)];
      const at = 8 * Math.ceil(end / 8);
      end = at + content.length + text.length;
      return { at, content, text };
    });
    return memory.lend(new Uint8Array(end), (block) => {
      const bytes = new Uint8Array(memory.view.buffer, block, end);
      const table = new Uint32Array(memory.view.buffer, block, 3 * parts.length);
      parts.forEach(({ at, content, text }, i) => {
        bytes.set(content, at);
        bytes.set(text, at + content.length);
        table.set([block + at, content.length, block + at + content.length], 3 * i);
      });
      return new Play(memory, memory.create("play_open", block, parts.length, locks ? 0 : 1));
    });
  }

  /**
   * Solid where alpha is greater than `tolerance`.
   * @param {{ data: ArrayBufferView, width: number, height: number }} image An `ImageData`, or any rows of
   *   pixels of one to four bytes whose last is alpha.
   * @param {{ tolerance?: number }} [options] From 0, the default, to 255.
   */
  createMask({ data, width, height }, { tolerance = 0 } = {}) {
    const memory = this.#memory;
    return memory.lend(data, (at) => {
      const channels = data.byteLength / (whole(width) * whole(height));
      const layout = [width, height, Number.isInteger(channels) ? channels : 0, width * channels];
      return new Mask(memory, memory.create("mask_create", at, data.byteLength, ...layout, whole(tolerance)));
    });
  }
}
