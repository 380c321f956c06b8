// The picture of a world's maps and links, as `check --picture` lays it out.

import { ChartView, middleOf } from "./chart_view.js";
import { byId, find, setAttribute, whenChanged } from "./dom.js";

/** @import { Chart, Point, Rect } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const margin = 24;
const lettering = 0.62; // Of a box's height.
const legible = 11; // CSS pixels of lettering.

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(boxes: Chart["boxes"]) => Rect} With a margin. */
function hullOf(boxes) {
  const rects = boxes.map(({ rect }) => rect);
  const left = Math.min(...rects.map(({ x }) => x)) - margin;
  const top = Math.min(...rects.map(({ y }) => y)) - margin;
  const right = Math.max(...rects.map(({ x, w }) => x + w)) + margin;
  const bottom = Math.max(...rects.map(({ y, h }) => y + h)) + margin;
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** @type {(chart: Chart) => SVGElement[]} A way that leads both to and fro is a plain line. */
function arrowsOf({ boxes, arrows }) {
  const states = new Map(arrows.map(({ from, to, state }) => [`${from} ${to}`, state]));
  return arrows.map(({ from, to, state }) => {
    const { rect } = boxes[to];
    const [start, end] = [middleOf(boxes[from].rect), middleOf(rect)];
    const [dx, dy] = [start[0] - end[0], start[1] - end[1]];
    const length = Math.hypot(dx, dy);
    const rim = length * Math.min((rect.w / 2 + 2) / Math.abs(dx), (rect.h / 2 + 2) / Math.abs(dy));
    /** @type {(along: number, aside: number) => Point} */
    const at = (along, aside) => [
      end[0] + (along * dx - aside * dy) / length,
      end[1] + (along * dy + aside * dx) / length,
    ];
    const isTwoWay = states.get(`${to} ${from}`) === state;
    const head = isTwoWay ? "" : `M${at(rim + 12, 6)} L${at(rim, 0)} L${at(rim + 12, -6)}`;
    return shape("path", { class: state, d: `M${start} L${end} ${head}` });
  });
}

/** @type {(box: Chart["boxes"][number], enter: () => void) => SVGElement} */
function boxOf({ name, rect, state, isStart, isCutOff, isMissing }, enter) {
  const [x, y] = middleOf(rect);
  const size = lettering * rect.h;
  const text = shape("text", { x, y, "font-size": size }, name);
  if (0.6 * size * name.length > rect.w - 8) {
    text.setAttribute("textLength", `${rect.w - 8}`);
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  const kind = isMissing ? "missing" : isStart ? "start" : isCutOff ? "cut-off" : "reached";
  const plate = shape("rect", { x: rect.x, y: rect.y, width: rect.w, height: rect.h, rx: 4 });
  const box = shape("g", { class: `box ${kind} ${state}` }, plate, text);
  if (isMissing) return box;
  box.setAttribute("role", "button");
  box.setAttribute("tabindex", "0");
  box.setAttribute("aria-label", `Enter ${name}`);
  box.addEventListener("click", enter);
  box.addEventListener("keydown", ({ key }) => key === "Enter" && enter());
  return box;
}

/** @type {(viewer: Viewer) => () => void} */
export function chartPanel(viewer) {
  const { chart } = viewer.world;
  if (!chart) return () => {};
  const pane = byId("chart-pane");
  // What can be reached is not known then.
  document.body.classList.toggle("unchecked", viewer.world.errors.length > 0);
  const boxes = chart.boxes.map((box, index) => boxOf(box, () => viewer.enterMap(index)));
  const picture = shape("g", {});
  for (const part of [...arrowsOf(chart), ...boxes]) picture.append(part);
  pane.append(shape("svg", {}, picture));
  byId("open-chart").hidden = false;
  byId("open-chart").addEventListener("click", () => viewer.toggleChart());

  const view = new ChartView(pane, picture, hullOf(chart.boxes));
  /** @type {(shown: Chart["boxes"], first: Chart["boxes"][number]) => void} As many as stay legible. */
  const show = (shown, { rect }) => view.show(hullOf(shown), legible / lettering / rect.h, middleOf(rect));
  byId("chart-in").addEventListener("click", () => view.zoomBy(2));
  byId("chart-out").addEventListener("click", () => view.zoomBy(0.5));
  byId("chart-fit").addEventListener("click", () => view.show(view.whole));
  pane.addEventListener("keyup", ({ key, target }) => {
    const box = chart.boxes[boxes.findIndex((element) => element === target)];
    if (key === "Tab" && box) show(chart.boxes, box);
  });

  const filter = find("map-filter", HTMLInputElement);
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase();
    const found = chart.boxes.filter(({ name }) => wanted !== "" && name.toLowerCase().includes(wanted));
    boxes.forEach((box, index) => box.classList.toggle("found", found.includes(chart.boxes[index])));
    pane.classList.toggle("searching", wanted !== "");
    if (found.length > 0 && viewer.showsChart) show(found, found[0]);
  });

  return whenChanged(
    () => viewer.showsChart,
    (isShown) => {
      document.body.classList.toggle("on-chart", isShown);
      setAttribute(byId("open-chart"), "aria-pressed", isShown);
      boxes.forEach((box, index) => setAttribute(box, "aria-current", index === viewer.level.index));
      if (isShown) show(chart.boxes, chart.boxes[viewer.level.index]);
      (isShown ? pane : byId("map")).focus();
    },
  );
}
