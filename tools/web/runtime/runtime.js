import { BakedMap } from "./map.js";
import { Mask } from "./mask.js";
import { Memory, whole } from "./memory.js";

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
