import { pointText } from "../words.js";
import { card } from "./card.js";
import { byId, make, setAttribute, setText, whenChanged } from "./dom.js";

/** @type {(viewer: import("../viewer.js").Viewer) => () => void} */
export function findingsPanel(viewer) {
  const { findings, maps, chart } = viewer.world;
  const cards = new Map();
  for (const finding of findings) {
    const { severity, rule, message, at, map } = finding;
    const aside = chart ? maps[map].name : pointText(at, maps[map].origin);
    const parts = { tone: severity, title: rule, note: severity, aside, lines: [message] };
    const element = card(parts, () => viewer.showFinding(finding));
    cards.set(finding, element);
    byId("findings").append(make("li", {}, element));
  }
  byId("findings").hidden = findings.length === 0;
  byId("no-findings").hidden = findings.length > 0;
  byId("no-points").hidden = chart !== null || viewer.level.points.length > 0;
  setText("finding-count", `${findings.length}`);
  byId("bring").addEventListener("click", () => {
    viewer.bringToFinding();
    byId("map").focus();
  });

  const markCurrent = whenChanged(
    () => viewer.finding,
    (current) => {
      for (const [finding, element] of cards) setAttribute(element, "aria-current", finding === current);
      byId("bring").hidden = current === null;
      cards.get(current)?.scrollIntoView({ block: "nearest" });
    },
  );
  return () => {
    setText("bring", `Bring ${viewer.body.name} here`);
    markCurrent();
  };
}
