// The C API's structs and flags, as objects. The offsets are those of walkbake.h on wasm32.

import { WalkbakeError } from "./memory.js";

/** @import { Memory, Point, Rect, Vector } from "./memory.js" */

/**
 * What one frame did.
 * @typedef {object} Motion
 * @property {boolean} moved
 * @property {boolean} deflected An obstacle turned the body aside.
 * @property {boolean} blocked The frame ended with the body unable to step.
 * @property {boolean} arrived It has reached the last point of its course.
 * @property {boolean} finished It has arrived, or has come to rest short of that.
 */

/**
 * @typedef {object} MoveOptions
 * @property {"slide" | "stop"} [response] With `stop` it stops at its first contact, as a dash or a bullet does.
 */

/**
 * What one frame's displacement did.
 * @typedef {object} Travel
 * @property {Point} position
 * @property {Vector} exact The position with its fraction, to draw a sprite at.
 * @property {number} distance Pixels travelled.
 * @property {Vector} left The part of the displacement that obstacles took.
 * @property {Vector | null} normal After a contact, a unit vector away from what the body last met.
 * @property {boolean} moved It is on another pixel.
 * @property {boolean} deflected An obstacle turned it aside.
 * @property {boolean} blocked It ended unable to go on.
 */

/**
 * @typedef {object} Hit
 * @property {Point} point The first solid pixel, or position where the body does not fit.
 * @property {Point | null} lastFree The one before it; null if the ray starts in an obstacle.
 * @property {Vector} normal A unit vector out of the surface; zero if the ray starts in an obstacle.
 * @property {number} distance From the start to `point`.
 */

/**
 * A way from an area of one map to a place in it or in another.
 * @typedef {object} Link
 * @property {string} name Empty if it has none.
 * @property {Rect} area The box round its area.
 * @property {Point} at A pixel of that area.
 * @property {number} within It can be taken from that many pixels away.
 * @property {boolean} anywhere It can be taken from all of its map.
 * @property {string} toMap
 * @property {Point | null} to Null if the map was baked without the one that could tell.
 * @property {number} cost In cells.
 * @property {string[]} needs Places that must have been reached, as `MAP:POINT` or `MAP:X,Y`.
 * @property {boolean} any One of them is enough.
 * @property {"touch" | "choice"} trigger Whether it takes the player when he comes onto it, or when he chooses.
 */

/** @type {(flags: number) => Motion} */
export function motionOf(flags) {
  const [moved, deflected, blocked, arrived, finished] = [1, 2, 4, 8, 16].map((bit) => (flags & bit) !== 0);
  return { moved, deflected, blocked, arrived, finished };
}

/** @param {MoveOptions} options */
export function responseFlags({ response = "slide" }) {
  if (response === "slide" || response === "stop") return Number(response === "stop");
  throw new WalkbakeError("invalid_argument", `response is "slide" or "stop", not "${response}"`);
}

/** @type {(memory: Memory) => Travel} */
export function readTravel(memory) {
  const [at] = memory.out;
  const normal = memory.vector(at + 32);
  const { moved, deflected, blocked } = motionOf(memory.unsigned(at + 64));
  return {
    position: memory.point(at + 56),
    exact: memory.vector(at),
    distance: memory.number(at + 48),
    left: memory.vector(at + 16),
    normal: normal[0] === 0 && normal[1] === 0 ? null : normal,
    moved,
    deflected,
    blocked,
  };
}

/** @type {(memory: Memory) => Hit | null} */
export function readHit(memory) {
  const [at] = memory.out;
  if (!memory.flag(at + 40)) return null;
  const distance = memory.number(at + 16);
  const lastFree = distance === 0 ? null : memory.point(at + 32);
  return { point: memory.point(at + 24), lastFree, normal: memory.vector(at), distance };
}

/** @type {(memory: Memory) => Omit<Link, "needs" | "any" | "trigger">} */
export function readLink(memory) {
  const [at] = memory.out;
  return {
    name: memory.textAt(at),
    area: memory.rect(at + 16),
    at: memory.point(at + 32),
    within: memory.unsigned(at + 48),
    anywhere: memory.flag(at + 52),
    toMap: memory.textAt(at + 4),
    to: memory.flag(at + 53) ? memory.point(at + 40) : null,
    cost: memory.number(at + 8),
  };
}
