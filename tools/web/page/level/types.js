// The level as the page holds it.

/** @import { Bits } from "./bits.js" */

/** @typedef {import("../../runtime/memory.js").Point} Point */
/** @typedef {import("../../runtime/memory.js").Rect} Rect */

/** @typedef {{ at: Point, bits: Bits }} Patch A part of a map, in the bits of its mask. */
/**
 * A place that a gate or a link names. The runtime counts them in the same order.
 * @typedef {object} Key
 * @property {string} name After that of its map, in a world.
 * @property {number | null} map Null if there is no such place.
 * @property {Point} at
 * @property {boolean} isPoint If not, it was written as X,Y.
 */

/**
 * @typedef {object} Shape
 * @property {Bits} pixels
 * @property {Point} anchor From the first of them to the position.
 * @property {ImageBitmap | null} sprite The image that those pixels came from.
 */

/**
 * @typedef {object} BodyParts
 * @property {string} name
 * @property {string} spec As a user writes it: `24x32`, `ellipse:24x16` or a sprite's file name.
 * @property {Bits} free With the gates open.
 * @property {import("./grid.js").Grid} grid
 * @property {import("../../runtime/body.js").Body | null} engine The same body in the runtime.
 */

/** @typedef {Shape & BodyParts} Body */

/**
 * Where a finding shows in one map.
 * @typedef {object} Mark
 * @property {Finding} finding
 * @property {number} map
 * @property {Point} at
 * @property {Rect} area What a close-up must show.
 * @property {string} caption What is wrong, in a few words.
 * @property {Point | null} vantage Next to it, on ground that its rule's play reaches.
 * @property {boolean} isLanding The finding's link leads here.
 */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string} file
 * @property {number} line 0 if unknown.
 * @property {string} body
 * @property {Mark[]} marks The first lies where the edit most likely belongs.
 * @property {number} map That of the positions below.
 * @property {Point} at
 * @property {Point[]} route
 * @property {{ shape: Shape, at: Point } | null} figure
 * @property {Point | null} keyAt Where the key lies that it is about.
 * @property {number[]} keys Those that its rule's play reaches.
 * @property {Trace | null} proof The play that shows it.
 */

/**
 * @typedef {object} Actor
 * @property {string} name
 * @property {string | null} body As each map calls it: empty for the first, null if the trace draws its own.
 * @property {Shape} shape That of its start.
 * @property {number} reach Pixels from its box to its probe.
 * @property {Uint16Array} track x and y at the start and after each frame.
 * @property {{ frame: number, map: number }[]} legs Each begins at its start, or where a link lands.
 */

/** @typedef {{ map: number, area: Patch, isSolid: boolean }} Edit The bits that a trace carves or fills. */

/**
 * @typedef {object} Progress
 * @property {number[]} locks The runtime's own words for the state of all keys and locks.
 * @property {number[]} keys Those that are newly reached.
 * @property {number} spent How many small keys are by now.
 * @property {{ map: number, gate: number, isShut: boolean, smallKeys: number }[]} gates Those that change.
 */

/**
 * It has one of the three. A gate is `held` by the script, whatever its keys say.
 * @typedef {{ frame: number, progress?: Progress, held?: { map: number, gate: number, isShut: boolean },
 *   edit?: Edit }} Change
 */

/**
 * @typedef {object} Trace
 * @property {string} name
 * @property {string | null} error Why it could not be replayed.
 * @property {number} frames
 * @property {number} shownFrames Fewer if the page could not hold them all, and one more after a last link.
 * @property {Actor[]} actors
 * @property {{ frame: number, actor: number, other: number | null, kind: string, rect: Rect }[]} events
 * @property {{ frame: number, map: number, at: Point, message: string }[]} failures
 * @property {Change[]} changes
 */

/**
 * @typedef {object} Gate
 * @property {string} name
 * @property {Patch} area
 * @property {boolean} startsShut
 * @property {boolean} isShut As play last left it.
 * @property {number} [smallKeys] Those in hand that it would take.
 */

/**
 * @typedef {object} Link
 * @property {string} name Empty if it has none.
 * @property {Point} at
 * @property {Patch} area
 * @property {number} within
 * @property {boolean} anywhere
 * @property {boolean} isByTouch If not, it is taken by choice.
 * @property {number[]} keys Those that it needs.
 * @property {boolean} any One of them is enough.
 * @property {string} toName The name of the map that it leads to.
 * @property {number | null} toMap
 * @property {Point | null} landing Null if it is broken.
 * @property {string} problem Why it is.
 */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {{ name: string, rect: Rect, state: string, isStart: boolean, isCutOff: boolean,
 *   isMissing: boolean }[]} boxes The world's maps, then those that links name in vain.
 * @property {{ from: number, to: number, state: string }[]} arrows
 */

/**
 * @typedef {object} Art
 * @property {import("./pieces.js").Pieces | null} pieces
 * @property {boolean} isWhole If not, one of its tilesets is damaged.
 * @property {{ image: ImageBitmap, rect: Rect }[]} painted Its image layers, in parts of the picture. They lie on top.
 */

/**
 * @typedef {object} Level
 * @property {number} index Among the world's maps.
 * @property {string} name
 * @property {string} file
 * @property {Rect} rect
 * @property {Point} origin What the user calls its pixel 0,0.
 * @property {Point} firstCell What the user calls its cell 0,0.
 * @property {import("./projection.js").Projection} projection
 * @property {Art | null} art
 * @property {import("./tiling.js").Tiling | null} tiling Null under pixel movement.
 * @property {import("./lattice.js").Lattice} bits Those of its mask: pixels, or under tile movement cells.
 * @property {Bits} mask
 * @property {Body[]} bodies
 * @property {{ name: string, at: Point }[]} points
 * @property {Gate[]} gates
 * @property {boolean} gatesAreWalls They are in the mask, and nothing opens them.
 * @property {Edit[]} edits Those that a trace has made to the mask so far.
 * @property {Link[]} links
 * @property {Trace[]} traces
 * @property {import("../../runtime/map.js").BakedMap | null} engine The same map in the runtime.
 */
