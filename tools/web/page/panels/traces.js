import { counted } from "../words.js";
import { card } from "./card.js";
import {
  byId,
  fillList,
  find,
  make,
  returnFocusAfterMouse,
  setAttribute,
  setText,
  whenChanged,
} from "./dom.js";

/** @import { Trace } from "../level/types.js" */
/** @import { Viewer } from "../viewer.js" */

const tickPlaces = 500; // Along the slider. Marks that fall on one share it.

/** @param {Trace} trace */
function describe({ name, error, frames, shownFrames, actors, failures }) {
  const lines = error === null ? failures.slice(0, 3).map(({ message }) => message) : [error];
  const passes = lines.length === 0;
  if (shownFrames < frames) lines.push(`The page holds the first ${counted(shownFrames, "frame")}.`);
  const note = `${passes ? "passes" : "fails"}${actors.length > 1 ? `, ${counted(actors.length, "actor")}` : ""}`;
  return {
    tone: passes ? "good" : "error",
    title: name.replace(/\.trace$/, ""),
    note,
    aside: counted(frames, "frame"),
    lines,
  };
}

/**
 * Marks above the slider for contacts and failures.
 * @param {Trace} trace
 */
function ticksOf({ events, failures, shownFrames }) {
  /** @type {(marks: { frame: number }[], tone: string) => HTMLElement[]} */
  const ticks = (marks, tone) => {
    const frames = marks.map(({ frame }) => frame).filter((frame) => frame <= shownFrames);
    const places = new Set(
      frames.map((frame) => Math.round((tickPlaces * frame) / Math.max(1, shownFrames))),
    );
    return [...places].map((place) =>
      make("i", { class: tone, style: `left: ${(100 * place) / tickPlaces}%` }),
    );
  };
  return [...ticks(events, ""), ...ticks(failures, "error")];
}

/**
 * The list of traces, and the timeline of the one that is open.
 * @type {(viewer: Viewer) => () => void}
 */
export function tracesPanel(viewer) {
  /** @type {HTMLElement[]} */
  let cards = [];
  const listed = () => [...viewer.world.traces, ...(viewer.showsChart ? [] : viewer.level.traces)];
  const listTraces = whenChanged(
    () => viewer.showsChart || viewer.level,
    () => {
      cards = listed().map((trace) => card(describe(trace), () => viewer.playTrace(trace)));
      fillList(
        "traces",
        cards.map((element) => make("li", {}, element)),
      );
    },
  );

  const slider = find("trace-frame", HTMLInputElement);
  const rate = find("trace-rate", HTMLSelectElement);
  returnFocusAfterMouse(rate);
  slider.addEventListener("input", () => viewer.playback?.seek(slider.valueAsNumber));
  byId("trace-toggle").addEventListener("click", () => viewer.playback?.toggle());
  byId("trace-close").addEventListener("click", () => {
    viewer.dismiss();
    byId("map").focus();
  });
  for (const type of ["input", "click"]) byId("timeline").addEventListener(type, () => viewer.changed());

  let current = viewer.playback;
  return () => {
    listTraces();
    const { playback } = viewer;
    listed().forEach((trace, i) => setAttribute(cards[i], "aria-current", trace === playback?.trace));
    if (playback !== current) {
      current = playback;
      byId("timeline").hidden = playback === null;
      byId("trace-ticks").replaceChildren(...(playback ? ticksOf(playback.trace) : []));
      slider.max = `${playback?.trace.shownFrames ?? 0}`;
    }
    if (!playback) return;
    playback.rate = Number(rate.value);
    slider.valueAsNumber = playback.frame;
    setText("trace-toggle", playback.isPlaying ? "Pause" : "Play");
    setText("trace-counter", `${`${playback.frame}`.padStart(slider.max.length, "\u2007")} / ${slider.max}`);
  };
}
