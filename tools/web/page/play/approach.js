// Where to put the body so that something lies before it.

import { boundsOf, boxAt, covers, intersection } from "../level/overlap.js";
import { sides } from "../level/tiling.js";

/** @import { Link, Point } from "../level/types.js" */
/** @import { Game } from "./game.js" */

const mostTries = 64; // Each plans a route.

/** @type {(game: Game, from: Point, to: Point) => Point[]} Its turns, by the rules of play. Empty if there is none. */
function routeOf({ body, player }, from, to) {
  const options = { pixelFallback: true, pinned: true, player: player.engine ?? undefined };
  const route = body.engine?.findPath(from, to, options);
  return route?.found && !route.reason ? route.waypoints : [];
}

/** @type {(game: Game, route: Point[]) => Generator<Point>} Every position on it, from its end. */
function* backAlong({ level: { bits } }, route) {
  for (let i = route.length - 1; i > 0; i--) {
    const [[x, y], [toX, toY]] = [bits.at(route[i]), bits.at(route[i - 1])];
    const steps = Math.max(1, Math.abs(toX - x), Math.abs(toY - y));
    for (let step = 0; step <= steps; step++) {
      const [dx, dy] = [toX - x, toY - y].map((whole) => Math.round((whole * step) / steps));
      yield bits.centreOf([x + dx, y + dy]);
    }
  }
}

/** @type {(game: Game, position: Point) => boolean} Whether the body fits there, and is on no gate or link. */
function isClear({ level, body }, position) {
  const bit = level.bits.at(position);
  const doors = level.links.filter(({ anywhere, area, at }) => !anywhere && covers(area, level.bits.at(at)));
  const isOn = (/** @type {{ area: Link["area"] }} */ { area }) =>
    level.tiling ? covers(area, bit) : intersection(boxAt(body, position), boundsOf(level, area)) !== null;
  return body.free.test(...bit) && ![...level.gates, ...doors].some(isOn);
}

/**
 * `vantage`, or else the closest place that is clear of doors on the way by which play comes to it.
 * @type {(game: Game, vantage: Point) => Point}
 */
export function placeBefore(game, vantage) {
  const { level, world, body } = game;
  const goal = game.inside(game.roomNear(vantage));
  if (isClear(game, goal)) return goal;
  for (const entry of [world.entranceOf(level), ...world.maps[level.index].entries].slice(0, mostTries)) {
    for (const position of backAlong(game, routeOf(game, game.roomNear(entry), goal))) {
      if (isClear(game, position)) return position;
    }
  }
  // Play comes in on that very door, or not at all.
  const { width, height } = body.pixels;
  const around = [1, 2, 3].flatMap((far) =>
    sides.map(({ step: [dx, dy] }) => game.inside([goal[0] + far * dx * width, goal[1] + far * dy * height])),
  );
  const isJoined = (/** @type {Point} */ position) =>
    !body.engine || routeOf(game, position, goal).length > 0;
  return around.find((position) => isClear(game, position) && isJoined(position)) ?? goal;
}

/**
 * Where to walk in order to take a link, whose own cell may be blocked, as a door in a wall is.
 * @type {(game: Game, link: Link) => Point}
 */
export function placeAt(game, link) {
  const { level, player } = game;
  const { at: corner, bits } = link.area;
  const nearest = game.roomNear(link.at);
  if (!level.tiling || link.anywhere) return nearest;
  /** @type {Point[]} */
  const cells = [];
  for (let y = 0; y < bits.height; y++) {
    for (let x = 0; x < bits.width; x++) {
      if (bits.test(x, y)) cells.push(level.bits.centreOf([corner[0] + x, corner[1] + y]));
    }
  }
  const away = (/** @type {Point} */ [x, y]) => Math.hypot(x - link.at[0], y - link.at[1]);
  cells.sort((a, b) => away(a) - away(b));
  return cells.slice(0, mostTries).find((cell) => routeOf(game, player.position, cell).length > 0) ?? nearest;
}
