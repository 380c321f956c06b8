// The picture of a world's maps and links, as `check --picture` lays it out.

import { byId, setAttribute, whenChanged } from "./dom.js";

/** @import { Chart, Point, Rect } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const margin = 24;
const largestFit = 1.25; // A few maps should not fill a screen with their names.

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(rect: Rect) => Point} */
function middleOf({ x, y, w, h }) {
  return [x + w / 2, y + h / 2];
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
  const size = 0.62 * rect.h;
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
  const width = 2 * margin + chart.boxes.reduce((most, { rect }) => Math.max(most, rect.x + rect.w), 0);
  const height = 2 * margin + chart.boxes.reduce((most, { rect }) => Math.max(most, rect.y + rect.h), 0);
  const boxes = chart.boxes.map((box, index) => boxOf(box, () => viewer.enterMap(index)));
  const picture = shape("svg", { viewBox: `${-margin} ${-margin} ${width} ${height}` });
  for (const part of [...arrowsOf(chart), ...boxes]) picture.append(part);
  pane.append(picture);
  byId("open-chart").hidden = false;
  byId("open-chart").addEventListener("click", () => viewer.toggleChart());

  /** How much larger than the pane the picture is. */
  let zoom = 1;
  const resize = () => {
    const fit = Math.min(largestFit, pane.offsetWidth / width, pane.offsetHeight / height);
    picture.style.width = `${Math.floor(zoom * fit * width)}px`;
  };
  /** @param {number} factor */
  const zoomBy = (factor) => {
    const x = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    const y = (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
    zoom = Math.max(1, Math.min(64, zoom * factor));
    resize();
    pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight - pane.clientHeight / 2);
  };
  new ResizeObserver(resize).observe(byId("frame"));
  byId("chart-in").addEventListener("click", () => zoomBy(1.6));
  byId("chart-out").addEventListener("click", () => zoomBy(1 / 1.6));
  byId("chart-fit").addEventListener("click", () => zoomBy(0));

  return whenChanged(
    () => viewer.showsChart,
    (isShown) => {
      document.body.classList.toggle("on-chart", isShown);
      setAttribute(byId("open-chart"), "aria-pressed", isShown);
      boxes.forEach((box, index) => setAttribute(box, "aria-current", index === viewer.level.index));
      resize();
      (isShown ? pane : byId("map")).focus();
    },
  );
}
