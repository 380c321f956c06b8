import { bringToFinding, showMark, watchProof } from "../findings.js";
import { counted, placeText } from "../words.js";
import { card } from "./card.js";
import { byId, make, setAttribute, setText, whenChanged } from "./dom.js";

/** @import { Finding } from "../level/types.js" */
/** @import { World } from "../level/world.js" */
/** @import { Viewer } from "../viewer.js" */

/** @type {(world: World) => [text: string, tone: string]} */
function verdictOf({ findings, errors, isChecked }) {
  if (errors.length > 0) return ["Bad input", "error"];
  const counts = ["error", "warning", "note"]
    .map((noun) => ({ noun, count: findings.filter(({ severity }) => severity === noun).length }))
    .filter(({ count }) => count > 0);
  if (counts.length > 0)
    return [counts.map(({ noun, count }) => counted(count, noun)).join(", "), counts[0].noun];
  return isChecked ? ["No findings", "good"] : ["Nothing checked", "muted"];
}

/**
 * It needs no map, since bad input may leave none to show.
 * @param {World} world
 */
export function showVerdict(world) {
  const { findings, errors, isChecked } = world;
  const [text, tone] = verdictOf(world);
  setText("verdict", text);
  byId("verdict").classList.add(tone);
  for (const error of errors) byId("errors").append(make("li", { class: "callout error" }, error));
  byId("errors-panel").hidden = errors.length === 0;
  byId("findings-panel").hidden = errors.length > 0 && findings.length === 0;
  byId("findings").hidden = findings.length === 0;
  byId("no-findings").hidden = findings.length > 0 || !isChecked;
  byId("no-rules").hidden = findings.length > 0 || isChecked;
  setText("finding-count", `${findings.length}`);
}

/** @type {(viewer: Viewer, finding: Finding) => HTMLElement} */
function cardOf(viewer, { severity, rule, message, file, line, marks: [mark] }) {
  const { world } = viewer;
  const aside = world.chart ? world.maps[mark.map].name : placeText(world.coordinatesOf(mark.map), mark.at);
  const source = line > 0 ? `${file}:${line}` : file;
  const parts = { tone: severity, title: rule, note: severity, aside, lines: [message], source };
  return card(parts, () => showMark(viewer, mark));
}

/** @type {(viewer: Viewer) => () => void} */
export function findingsPanel(viewer) {
  const { findings, maps } = viewer.world;
  const cards = new Map(findings.map((finding) => [finding, cardOf(viewer, finding)]));
  for (const element of cards.values()) byId("findings").append(make("li", {}, element));

  const otherMark = () => viewer.finding?.marks.find((mark) => mark !== viewer.mark);
  byId("bring").addEventListener("click", () => bringToFinding(viewer));
  byId("watch").addEventListener("click", () => watchProof(viewer));
  byId("other-end").addEventListener("click", () => {
    const mark = otherMark();
    if (mark) showMark(viewer, mark);
  });
  byId("actions").addEventListener("click", () => byId("map").focus());

  const markCurrent = whenChanged(
    () => viewer.finding,
    (current) => {
      for (const [finding, element] of cards) setAttribute(element, "aria-current", finding === current);
      if (current) cards.get(current)?.scrollIntoView({ block: "nearest" });
    },
  );
  return () => {
    const { finding, mark, playback, body } = viewer;
    const other = otherMark();
    byId("bring").hidden = !finding || playback !== null;
    setText("bring", `Bring ${body.name} ${mark?.isLanding ? "to the link" : "here"}`);
    byId("watch").hidden = !finding?.proof || playback !== null;
    byId("other-end").hidden = !other || playback !== null;
    const what = other?.isLanding ? "the landing in " : mark?.isLanding ? "the link in " : "";
    if (other) setText("other-end", `Show ${what}${maps[other.map].name}`);
    markCurrent();
  };
}
