// What a person can have the body do, besides steering it.

import { covers, holds } from "./level/overlap.js";
import { placeAt } from "./play/approach.js";
import { placeText } from "./words.js";

/** @import { Link, Point } from "./level/types.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {(viewer: Viewer, link: Link) => void} */
export function walkToLink(viewer, link) {
  viewer.takeOver();
  walkTo(viewer, placeAt(viewer.game, link), link);
  if (!viewer.player.isOnRoute && viewer.game.atHand.includes(link)) viewer.follow(link);
}

/**
 * @param {Viewer} viewer
 * @param {Point} pixel
 * @param {Link} [link] To take on arrival. By default one that lies there itself, and not just near.
 */
export function walkTo(viewer, pixel, link) {
  const { rect, bits, links } = viewer.level;
  if (!holds(rect, pixel)) return;
  const goal = viewer.game.inside(pixel);
  viewer.drive(true, (player) => player.walkTo(goal));
  const liesThere = (/** @type {Link} */ { anywhere, area, at }) =>
    !anywhere && covers(area, bits.at(goal)) && covers(area, bits.at(at));
  viewer.game.aim = link ?? links.find(liesThere) ?? null;
  const [{ name }, place] = [viewer.body, placeText(viewer.level, goal)];
  const reason = viewer.player.route?.reason;
  if (reason === "goal_blocked") viewer.say(`${name} cannot stand at ${place}`);
  else if (reason) viewer.say(`${name} cannot get to ${place} from here`);
}

/**
 * The last recording can still be saved.
 * @param {Viewer} viewer
 */
export function restart(viewer) {
  const isKept = viewer.game.recording !== null;
  viewer.game.hold([]);
  viewer.playback = null;
  viewer.say(
    `Restarted, with no keys${isKept ? ". The last walk can be saved until the body moves again" : ""}`,
  );
  viewer.changed();
}
