// The lists of maps, links and points. Their buttons do for a keyboard what clicking and dragging do for a mouse.

import { walkTo, walkToLink } from "../orders.js";
import { linkText, placeText } from "../words.js";
import { button, byId, fillList, find, make, setAttribute, whenChanged } from "./dom.js";

/** @import { Point } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

/** @type {(text: string) => HTMLElement} */
function muted(text) {
  return make("span", { class: "muted" }, text);
}

/** @type {(viewer: Viewer, name: string, at: Point, action: HTMLElement, walk: () => void) => HTMLElement} */
function placeRow(viewer, name, at, action, walk) {
  const show = () => viewer.showArea({ x: at[0], y: at[1], w: 1, h: 1 });
  return make(
    "li",
    {},
    button({ title: "Show it" }, show, name, " ", muted(placeText(viewer.level, at))),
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
    // A chest may lie where nobody can stand.
    const walk = () => walkTo(viewer, viewer.game.roomNear(at));
    return placeRow(
      viewer,
      name,
      at,
      button({ "aria-label": `Place the body at ${name}` }, place, "Place"),
      walk,
    );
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
    return placeRow(viewer, name, link.at, take, () => walkToLink(viewer, link));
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
    const notes = [
      isStart && "start",
      isCutOff && viewer.world.errors.length === 0 && "cut off",
      state === "broken" && "error",
    ];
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
  filter.addEventListener("keydown", ({ key }) => {
    const first = rows.findIndex(({ hidden }) => !hidden);
    if (key === "Enter" && first >= 0) viewer.enterMap(first);
  });
  byId("maps").addEventListener("click", () => byId("map").focus());
  return whenChanged(
    () => viewer.level,
    ({ index }) => rows.forEach((row, i) => setAttribute(row, "aria-current", i === index)),
  );
}
