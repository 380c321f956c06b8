/** @import { Level, Link, Point, Rect } from "./level/types.js" */
/** @import { Lattice } from "./level/lattice.js" */

/** @typedef {Pick<Level, "origin" | "firstCell"> & { tiling: { cells: Lattice } | null }} Coordinates */

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {(names: string[], type?: Intl.ListFormatType) => string} */
export function listed(names, type = "conjunction") {
  const most = 4;
  const shown =
    names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  return new Intl.ListFormat("en-GB", { type }).format(shown);
}

/** @type {(point: Point, origin: Point) => Point} As the user counts, who calls the map's 0,0 `origin`. */
export function shifted([x, y], origin) {
  return [x + origin[0], y + origin[1]];
}

/** @type {(point: Point, origin: Point) => string} */
export function pointText(point, origin) {
  return shifted(point, origin).join(", ");
}

/** @type {(map: Coordinates, rect: Rect) => string} Under tile movement, the cell at its corner. */
export function rectText(map, { x, y, w, h }) {
  return map.tiling ? placeText(map, [x, y]) : `${w}×${h} at ${placeText(map, [x, y])}`;
}

/** @type {(map: Coordinates, pixel: Point) => string} Under tile movement, its cell. */
export function placeText({ tiling, origin, firstCell }, pixel) {
  return tiling ? `cell ${pointText(tiling.cells.at(pixel), firstCell)}` : pointText(pixel, origin);
}

/** @param {Link} link */
export function linkText({ name, toName }) {
  return `${name || "the link"} to ${toName}`;
}

/**
 * One argument for a POSIX shell.
 * @param {string} text
 */
export function shellWord(text) {
  return /^[\w./:=,@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
