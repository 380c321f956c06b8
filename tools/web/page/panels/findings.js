import { pointText } from "../words.js";
import { card } from "./card.js";
import { byId, make, setAttribute, setText } from "./dom.js";

/** @type {(viewer: import("../viewer.js").Viewer) => () => void} */
export function findingsPanel(viewer) {
  const { findings } = viewer.level;
  const cards = findings.map((finding) => {
    const { severity, rule, message, at } = finding;
    const parts = { tone: severity, title: rule, note: severity, aside: pointText(at), lines: [message] };
    return card(parts, () => viewer.showFinding(finding));
  });
  for (const element of cards) byId("findings").append(make("li", {}, element));
  byId("findings").hidden = findings.length === 0;
  byId("no-findings").hidden = findings.length > 0;
  byId("no-points").hidden = viewer.level.points.length > 0;
  setText("finding-count", `${findings.length}`);
  byId("bring").addEventListener("click", () => viewer.bringToFinding());

  let current = viewer.finding;
  return () => {
    setText("bring", `Bring ${viewer.body.name} here`);
    if (viewer.finding === current) return;
    current = viewer.finding;
    findings.forEach((finding, i) => setAttribute(cards[i], "aria-current", finding === current));
    byId("bring").hidden = current === null;
    if (current) cards[findings.indexOf(current)].scrollIntoView({ block: "nearest" });
  };
}
