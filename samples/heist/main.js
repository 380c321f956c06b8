// Loads the level, reads the keys and the stick, and runs 60 frames a second.

import { load } from "walkbake";

import { draw, zoom } from "./draw.js";
import { Game } from "./game.js";

/** @import { Vector } from "walkbake" */

const frameTime = 1000 / 60;
const deadZone = 0.15;

const runtime = await load();
const level = await (await fetch("heist.wbk")).arrayBuffer();
const walls = Object.assign(new Image(), { src: "walls.png" });
await walls.decode();

let game = new Game(runtime, level);
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("view"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
canvas.width = game.map.width * zoom;
canvas.height = game.map.height * zoom;

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => {
  held.add(event.code);
  if (event.code === "Space") game.dropBomb();
  if (event.code === "KeyR") game = new Game(runtime, level);
  if (event.code === "Space" || event.code.startsWith("Arrow")) event.preventDefault();
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

/** @returns {Vector} No longer than 1. */
function readStick() {
  const pad = navigator.getGamepads().find(Boolean);
  if (pad?.buttons[0]?.pressed) game.dropBomb();
  const down = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => held.has(code)));
  const keys = [
    down("ArrowRight", "KeyD") - down("ArrowLeft", "KeyA"),
    down("ArrowDown", "KeyS") - down("ArrowUp", "KeyW"),
  ];
  const [dx, dy] = pad && Math.hypot(pad.axes[0], pad.axes[1]) > deadZone ? pad.axes : keys;
  const length = Math.max(1, Math.hypot(dx, dy));
  return [dx / length, dy / length];
}

function news() {
  if (game.state === "won") return "The gold is yours.";
  if (game.state === "caught") return "Caught.";
  return game.hasKey ? "The door is open. Blow up the vault." : "Find the key.";
}

let clock = performance.now();
requestAnimationFrame(function tick(now) {
  // After a pause, such as in a hidden tab, the game does not race to catch up.
  for (clock = Math.max(clock, now - 4 * frameTime); clock + frameTime <= now; clock += frameTime)
    game.step(readStick());
  draw(pen, game, walls);
  if (status.textContent !== news()) status.textContent = news();
  requestAnimationFrame(tick);
});
