/** @typedef {[x: number, y: number]} Point In whole pixels; x runs right and y down. */
/** @typedef {[x: number, y: number]} Vector In pixels, with fractions. */
/** @typedef {{ x: number, y: number, w: number, h: number }} Rect Half-open: it holds x but not x + w. */

/** By the C API's status. */
const codes = /** @type {const} */ ([
  "ok",
  "invalid_argument",
  "too_large",
  "wrong_file",
  "wrong_version",
  "damaged",
  "missing",
  "blocked",
  "out_of_memory",
  "wrong_game",
]);

/** A call that the runtime refused. */
export class WalkbakeError extends Error {
  /**
   * @param {Exclude<(typeof codes)[number], "ok">} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "WalkbakeError";
    this.code = code;
  }
}

/**
 * WebAssembly would silently truncate anything else.
 * @param {number} value
 */
export function whole(value) {
  if (value === (value | 0)) return value;
  throw new WalkbakeError("invalid_argument", `expected a whole number, but got ${value}`);
}

/** @type {(point: Readonly<Point>) => Point} */
export function pixel(point) {
  if (point?.length !== 2) throw new WalkbakeError("invalid_argument", "expected a point as [x, y]");
  return [whole(point[0]), whole(point[1])];
}

/** Calls into one instance of the WebAssembly module, and moves values in and out of its memory. */
export class Memory {
  #exports;
  #memory;
  #view;

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.#exports = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#view = new DataView(this.#memory.buffer);
    this.#exports._initialize();
    const results = this.#exports.malloc(128);
    /** The addresses of three places, each of 16 bytes, for a call's results. A struct may fill them all. */
    this.out = [results, results + 16, results + 32];
  }

  /** Growing the memory detaches the old buffer. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /**
   * Calls `walkbake_<name>` and returns its result.
   * @param {string} name
   * @param {number[]} values
   */
  invoke(name, ...values) {
    return this.#exports[`walkbake_${name}`](...values);
  }

  /**
   * The same for a function that returns a status. A failure is thrown.
   * @param {string} name
   * @param {number[]} values
   */
  call(name, ...values) {
    this.#check(this.invoke(name, ...values));
  }

  /**
   * The same, but says whether what was asked for is there instead of throwing if it is missing.
   * @param {string} name
   * @param {number[]} values
   */
  finds(name, ...values) {
    const status = this.invoke(name, ...values);
    if (codes[status] === "missing") return false;
    this.#check(status);
    return true;
  }

  /** @param {number} status */
  #check(status) {
    const code = codes[status];
    if (code !== "ok") throw new WalkbakeError(code, this.text(this.invoke("status_text", status)));
  }

  /**
   * The same for a function whose last parameter gets a new handle, which is returned.
   * @param {string} name
   * @param {number[]} values
   */
  create(name, ...values) {
    this.call(name, ...values, this.out[0]);
    return this.unsigned(this.out[0]);
  }

  /**
   * Gives `use` the address of a copy of `data`, which ends with a zero byte and lives until it returns.
   * @template T
   * @param {ArrayBuffer | ArrayBufferView} data
   * @param {(address: number) => T} use
   */
  lend(data, use) {
    const bytes = bytesOf(data);
    const address = bytes.length < 2 ** 31 ? this.#exports.malloc(bytes.length + 1) >>> 0 : 0;
    if (address === 0) throw new WalkbakeError("out_of_memory", "out of memory");
    try {
      new Uint8Array(this.view.buffer).set(bytes, address);
      this.view.setUint8(address + bytes.length, 0);
      return use(address);
    } finally {
      this.#exports.free(address);
    }
  }

  /** @param {number} address */
  unsigned(address) {
    return this.view.getUint32(address, true);
  }

  /** @param {number} address */
  flag(address) {
    return this.view.getUint8(address) !== 0;
  }

  /** @type {(address: number) => Point} */
  point(address) {
    return [this.view.getInt32(address, true), this.view.getInt32(address + 4, true)];
  }

  /** @param {number} address */
  number(address) {
    return this.view.getFloat64(address, true);
  }

  /** @type {(address: number) => Vector} */
  vector(address) {
    return [this.number(address), this.number(address + 8)];
  }

  /**
   * The text that the pointer at `address` points to.
   * @param {number} address
   */
  textAt(address) {
    return this.text(this.unsigned(address));
  }

  /**
   * The list of 32-bit numbers whose pointer and length lie at those addresses.
   * @type {(pointer: number, length: number) => number[]}
   */
  wordsAt(pointer, length) {
    return [...new Uint32Array(this.view.buffer, this.unsigned(pointer), this.unsigned(length))];
  }

  /**
   * Gives `use` the address of a copy of `text`.
   * @type {<T>(text: string, use: (address: number) => T) => T}
   */
  lendText(text, use) {
    return this.lend(new TextEncoder().encode(text), use);
  }

  /**
   * Gives `use` the address of a copy of `points`.
   * @type {<T>(points: readonly Readonly<Point>[], use: (address: number) => T) => T}
   */
  lendPoints(points, use) {
    return this.lend(Int32Array.from(points.flatMap(pixel)), use);
  }

  /**
   * Gives `fill` room for `count` numbers, and returns them as a new typed array.
   * @template {Uint8ArrayConstructor | Float64ArrayConstructor} Type
   * @param {Type} Type
   * @param {number} count
   * @param {(address: number) => void} fill
   * @returns {Type["prototype"]}
   */
  receive(Type, count, fill) {
    const numbers = new Type(count);
    return this.lend(numbers, (address) => {
      fill(address);
      bytesOf(numbers).set(new Uint8Array(this.view.buffer, address, numbers.byteLength));
      return numbers;
    });
  }

  /**
   * The list of points whose pointer and length lie at those addresses.
   * @type {(pointer: number, length: number) => Point[]}
   */
  pointsAt(pointer, length) {
    const first = this.unsigned(pointer);
    return Array.from({ length: this.unsigned(length) }, (_, i) => this.point(first + 8 * i));
  }

  /**
   * Reads the items of a list, for as long as it `has` one.
   * @type {<T>(has: (index: number) => boolean, read: (index: number) => T) => T[]}
   */
  list(has, read) {
    const items = [];
    while (has(items.length)) items.push(read(items.length));
    return items;
  }

  /** @type {(address: number) => Rect} */
  rect(address) {
    const [[x, y], [w, h]] = [this.point(address), this.point(address + 8)];
    return { x, y, w, h };
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.view.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** @param {ArrayBuffer | ArrayBufferView} data */
export function bytesOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data?.byteLength === "number") return new Uint8Array(data);
  throw new WalkbakeError("invalid_argument", "expected bytes, as an ArrayBuffer or a typed array");
}
