// The level as the page holds it.

/** @import { Bits } from "./bits.js" */

/** @typedef {import("../../runtime/memory.js").Point} Point */
/** @typedef {import("../../runtime/memory.js").Rect} Rect */

/**
 * @typedef {object} Shape
 * @property {Bits} pixels
 * @property {ImageBitmap | null} sprite The image that those pixels came from.
 */

/**
 * @typedef {object} BodyParts
 * @property {string} name
 * @property {string} spec As a user writes it: `24x32`, `ellipse:24x16` or a sprite's file name.
 * @property {Bits} free
 * @property {import("./grid.js").Grid} grid
 * @property {import("../../runtime/body.js").Body | null} engine The same body in the runtime.
 */

/** @typedef {Shape & BodyParts} Body */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} body
 * @property {Point} at
 * @property {Rect} area What a close-up must show.
 * @property {Point[]} route
 * @property {{ shape: Shape, at: Point } | null} figure
 */

/**
 * @typedef {object} Actor
 * @property {string} name
 * @property {Shape} shape
 * @property {number} reach Pixels from its box to its probe.
 * @property {Uint16Array} track x and y at the start and after each frame.
 */

/**
 * @typedef {object} Trace
 * @property {string} name
 * @property {string | null} error Why it could not be replayed.
 * @property {number} frames
 * @property {number} shownFrames Fewer than `frames` if the page could not hold them all.
 * @property {Actor[]} actors
 * @property {{ frame: number, actor: number, kind: string, rect: Rect }[]} events
 * @property {{ frame: number, at: Point, message: string }[]} failures
 */

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} file
 * @property {string} version Of the program that wrote the page.
 * @property {Rect} rect
 * @property {{ image: ImageBitmap, rect: Rect }[]} art In pieces; none if the level has no art.
 * @property {Bits} mask
 * @property {Body[]} bodies
 * @property {{ name: string, at: Point }[]} points
 * @property {{ name: string, rect: Rect, pixels: Bits }[]} gates
 * @property {Finding[]} findings
 * @property {Trace[]} traces
 * @property {boolean} hasRuntime
 */
