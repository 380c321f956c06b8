import { covers } from "../level/overlap.js";

/** @import { Body, Level, Point } from "../level/types.js" */

/** The keys that have been reached, in any map, and what they open. */
export class Locks {
  /** @type {Set<number>} Indices into the world's keys. */
  held = new Set();
  /** The switch that opens every gate and link. */
  areOpen = false;

  /** @param {{ keys: number[] }} lock A gate or a link. */
  missingFor({ keys }) {
    return this.areOpen ? [] : keys.filter((key) => !this.held.has(key));
  }

  /**
   * The names of the gates that should be shut. The runtime opens all the gates of one name together.
   * @param {Level} level
   */
  shutIn({ gates, gatesAreWalls }) {
    const shut = new Set(gatesAreWalls ? [] : gates.map(({ name }) => name));
    for (const gate of gates) if (this.missingFor(gate).length === 0) shut.delete(gate.name);
    return shut;
  }

  /**
   * Picks up what `body` reaches at `position`, and returns those keys.
   * @type {(level: Level, body: Body, position: Point) => number[]}
   */
  visit(level, body, position) {
    const bit = level.bits.at(position);
    /** @param {Body["keys"][number]} key */
    const isReached = ({ reach, touch }) => {
      if (covers(reach, bit)) return true;
      // Nobody steers onto one exact pixel, so a touch will do if the body could go on to where check wants it.
      const near = covers(touch, bit) && reach.bits.nearest([bit[0] - reach.at[0], bit[1] - reach.at[1]]);
      if (!near) return false;
      const wanted = level.bits.centreOf([near[0] + reach.at[0], near[1] + reach.at[1]]);
      return body.engine?.connected(position, wanted) ?? false;
    };
    const found = body.keys.filter((key) => !this.held.has(key.key) && isReached(key)).map(({ key }) => key);
    for (const key of found) this.held.add(key);
    return found;
  }
}

/**
 * Shuts just those gates, and returns the steps that make a replay do the same.
 * @type {(level: Level, shut: Set<string>) => object[]}
 */
export function setGates(level, shut) {
  const opening = [...level.shut].filter((name) => !shut.has(name));
  const shutting = [...shut].filter((name) => !level.shut.has(name));
  for (const name of opening) level.engine?.openGate(name);
  for (const name of shutting) level.engine?.shutGate(name);
  level.shut = shut;
  return [...opening.map((name) => ({ open: name })), ...shutting.map((name) => ({ shut: name }))];
}
