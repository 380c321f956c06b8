/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {import("./level/types.js").Point} point */
export function pointText([x, y]) {
  return `${x}, ${y}`;
}

/** @param {import("./level/types.js").Rect} rect */
export function rectText({ x, y, w, h }) {
  return `${w}×${h} at ${x}, ${y}`;
}

/**
 * One argument for a POSIX shell.
 * @param {string} text
 */
export function shellWord(text) {
  return /^[\w./:=,@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
