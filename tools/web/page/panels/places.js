// The lists of maps, links and points. Their buttons do for a keyboard what clicking and dragging do for a mouse.

import { linkText, pointText } from "../words.js";
import { button, byId, fillList, find, make, setAttribute, whenChanged } from "./dom.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

/** @type {(text: string) => HTMLElement} */
function muted(text) {
  return make("span", { class: "muted" }, text);
}

/** @type {(viewer: Viewer, name: string, at: Point, action: HTMLElement) => HTMLElement} */
function placeRow(viewer, name, at, action) {
  const show = () => viewer.showArea({ x: at[0], y: at[1], w: 1, h: 1 });
  // A chest or a door may lie where nobody can stand.
  const walk = () => viewer.walkTo(viewer.game.roomNear(at));
  return make(
    "li",
    {},
    button({ title: "Show it" }, show, name, " ", muted(pointText(at, viewer.level.origin))),
    action,
    button({ "aria-label": `Walk to ${name}`, class: "live" }, walk, "Walk"),
  );
}

/** @type {(viewer: Viewer) => () => void} */
export function pointsPanel(viewer) {
  /** @type {(point: { name: string, at: Point }) => HTMLElement} */
  const rowOf = ({ name, at }) => {
    const place = () => {
      viewer.placeBody(at);
      viewer.camera.follow(at);
    };
    return placeRow(viewer, name, at, button({ "aria-label": `Place the body at ${name}` }, place, "Place"));
  };
  return whenChanged(
    () => viewer.level,
    ({ points }) => fillList("points", points.map(rowOf)),
  );
}

/** @type {(viewer: Viewer) => () => void} */
export function linksPanel(viewer) {
  /** @type {(link: import("../level/types.js").Link) => HTMLElement} */
  const rowOf = (link) => {
    const name = linkText(link);
    const take = button({ "aria-label": `Take ${name}` }, () => viewer.follow(link), "Take");
    return placeRow(viewer, name, link.at, take);
  };
  return whenChanged(
    () => viewer.level,
    ({ links }) => fillList("links", links.map(rowOf)),
  );
}

/** @type {(viewer: Viewer) => () => void} */
export function mapsPanel(viewer) {
  const boxes = viewer.world.chart?.boxes.filter(({ isMissing }) => !isMissing) ?? [];
  const rows = boxes.map(({ name, isStart, isCutOff, state }, index) => {
    const notes = [isStart && "start", isCutOff && "cut off", state === "broken" && "error"];
    const note = muted(notes.filter(Boolean).join(", "));
    return make(
      "li",
      {},
      button({ title: "Enter it" }, () => viewer.enterMap(index), name, " ", note),
    );
  });
  fillList("maps", rows);
  const filter = find("map-filter", HTMLInputElement);
  filter.hidden = rows.length < 12;
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase();
    rows.forEach((row, i) => (row.hidden = !boxes[i].name.toLowerCase().includes(wanted)));
  });
  byId("maps").addEventListener("click", () => byId("map").focus());
  return whenChanged(
    () => viewer.level,
    ({ index }) => rows.forEach((row, i) => setAttribute(row, "aria-current", i === index)),
  );
}
