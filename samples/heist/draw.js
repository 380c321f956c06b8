import { blastRadius } from "./game.js";

/** @import { Vector } from "walkbake" */
/** @import { Game } from "./game.js" */

export const zoom = 2;

/** @type {(pen: CanvasRenderingContext2D, at: Vector, radius: number, colour: string) => void} */
function disc(pen, [x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, game: Game, walls: HTMLImageElement) => void} */
export function draw(pen, game, walls) {
  const { map } = game;
  pen.setTransform(zoom, 0, 0, zoom, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.fillStyle = "#d9d2bd";
  pen.fillRect(0, 0, map.width, map.height);
  pen.drawImage(walls, 0, 0);
  for (const at of game.craters) disc(pen, at, 28, "#b3a88c");
  for (const { area, shut } of map.gates) {
    pen.fillStyle = shut ? "#a5642b" : "#c9bd9c";
    pen.fillRect(area.x, area.y, area.w, area.h);
  }
  if (!game.hasKey) disc(pen, map.point("key"), 4, "#a5642b");
  disc(pen, map.point("gold"), 7, "#e0a800");
  if (game.bomb) {
    disc(pen, game.bomb.at, blastRadius, "#d8443c22");
    disc(pen, game.bomb.at, 4, game.bomb.frames % 16 < 8 ? "#171923" : "#d8443c");
  }
  pen.strokeStyle = "#d8443c55";
  for (const { at, isAlert } of game.guards) {
    if (isAlert) {
      pen.beginPath();
      pen.moveTo(...at);
      pen.lineTo(...game.exact);
      pen.stroke();
    }
    disc(pen, at, 7, isAlert ? "#d8443c" : "#8a5a74");
  }
  disc(pen, game.exact, 6, "#2b6fd6");
}
