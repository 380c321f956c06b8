import { Handle } from "./handle.js";
import { pixel, WalkbakeError } from "./memory.js";

/** @import { Mask } from "./mask.js" */
/** @import { Memory, Point } from "./memory.js" */

/**
 * Written as a body is, such as `24x32`, `ellipse:64x64` or `12x8@6,7`; or the solid pixels of a mask, placed by
 * its middle unless it has an anchor.
 * @typedef {string | Mask | { mask: Mask, anchor: Point }} Shape
 */

const written =
  /^(?:(?<form>ellipse|capsule):)?(?<w>\d{1,9})x(?<h>\d{1,9})(?:@(?<x>-?\d{1,9}),(?<y>-?\d{1,9}))?$/;

/** @type {(memory: Memory, shape: Shape) => { address: number, anchor: Point | null }} */
function create(memory, shape) {
  if (typeof shape !== "string") {
    const { mask, anchor } = shape instanceof Handle ? { mask: shape, anchor: null } : shape;
    const source = Handle.addressOf(mask, memory, "mask");
    return { address: memory.create("shape_of_mask", source), anchor };
  }
  const parts = written.exec(shape)?.groups;
  if (!parts)
    throw new WalkbakeError("invalid_argument", `"${shape}" is no shape; write 24x32 or ellipse:24x16`);
  const address = memory.create(`shape_${parts.form ?? "box"}`, Number(parts.w), Number(parts.h));
  return { address, anchor: parts.x ? [Number(parts.x), Number(parts.y)] : null };
}

/**
 * Gives `use` the address of `shape`, which lives until it returns.
 * @type {(memory: Memory, shape: Shape, use: (address: number) => void) => void}
 */
export function lendShape(memory, shape, use) {
  const { address, anchor } = create(memory, shape);
  try {
    if (anchor) memory.call("shape_set_anchor", address, ...pixel(anchor));
    use(address);
  } finally {
    memory.invoke("shape_free", address);
  }
}
