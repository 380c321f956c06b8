// The rules. Every move, sight line and crater is the runtime's, so this file has no geometry of its own.

/** @import { Point, Runtime, Vector } from "walkbake" */

const thiefSpeed = 2.4; // Pixels a frame.
const guardSpeed = 0.8;
const fuse = 45; // Frames.
const crater = "ellipse:56x56";
const reach = 17; // Pixels at which a guard has caught the thief, or the thief has the gold.
export const blastRadius = 36;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Game {
  /** @type {"playing" | "won" | "caught"} */
  state = "playing";
  frame = 0;
  /** @type {{ at: Point, frames: number } | null} */
  bomb = null;
  /** @type {Point[]} */
  craters = [];

  /**
   * @param {Runtime} runtime
   * @param {ArrayBuffer} level The baked map.
   */
  constructor(runtime, level) {
    const map = runtime.openMap(level);
    this.map = map;
    this.crowd = map.createCrowd();
    /** @type {Point} */
    this.position = map.point("start");
    /** @type {Vector} */
    this.exact = this.position;
    const thief = map.body("thief");
    // From here on the level's own rules shut and open its door.
    this.player = runtime.openPlay([level]).createPlayer();
    this.player.enter(map, thief, this.position);
    this.thief = this.crowd.add(thief, this.position);
    const body = map.body("guard");
    this.guards = map.points
      .filter(({ name }) => name.startsWith("guard"))
      .map(({ at }) => ({ actor: this.crowd.add(body, at, { speed: guardSpeed }), at, isAlert: false }));
  }

  get hasKey() {
    return this.player.hasKey(0);
  }

  dropBomb() {
    this.bomb ??= { at: this.position, frames: fuse };
  }

  /** @param {Vector} stick No longer than 1. */
  step([dx, dy]) {
    if (this.state !== "playing") return;
    this.frame++;
    const travel = this.crowd.move(this.thief, [dx * thiefSpeed, dy * thiefSpeed]);
    this.position = travel.position;
    this.exact = travel.exact;
    this.player.walk(this.position);
    if (this.bomb && --this.bomb.frames === 0) this.#explode(this.bomb.at);
    this.#chase();
    if (distance(this.position, this.map.point("gold")) < reach) this.state = "won";
  }

  /** @param {Point} at */
  #explode(at) {
    this.bomb = null;
    this.map.carve(crater, at);
    this.craters.push(at);
    const isHit = (/** @type {{ at: Point }} */ guard) => distance(guard.at, at) < blastRadius;
    for (const { actor } of this.guards.filter(isHit)) this.crowd.remove(actor);
    this.guards = this.guards.filter((guard) => !isHit(guard));
  }

  /** A guard heads for where it last saw the thief. Each plans again four times a second, in turn. */
  #chase() {
    this.crowd.step();
    const positions = this.crowd.positions();
    for (const guard of this.guards) {
      guard.at = [positions[2 * guard.actor], positions[2 * guard.actor + 1]];
      guard.isAlert = this.map.ray(guard.at, this.position) === null;
      if (guard.isAlert && (this.frame + guard.actor) % 15 === 0)
        this.crowd.goTo(guard.actor, this.position, { within: 14 });
      if (guard.isAlert && distance(guard.at, this.position) < reach) this.state = "caught";
    }
  }
}
