import { pointText } from "../words.js";
import { button, byId, make, setText } from "./dom.js";

/**
 * The named points. Their buttons do for a keyboard what clicking and dragging do for a mouse.
 * @param {import("../viewer.js").Viewer} viewer
 */
export function pointsPanel(viewer) {
  const { points } = viewer.level;
  byId("points-panel").hidden = points.length === 0;
  setText("point-count", `${points.length}`);
  for (const { name, at } of points) {
    const show = () => viewer.showArea({ x: at[0], y: at[1], w: 1, h: 1 });
    const place = () => {
      viewer.placeBody(at);
      viewer.camera.follow(at);
    };
    byId("points").append(
      make(
        "li",
        {},
        button({ title: "Show it" }, show, name, " ", make("span", { class: "muted" }, pointText(at))),
        button({ "aria-label": `Place the body at ${name}` }, place, "Place"),
        button({ "aria-label": `Walk to ${name}`, class: "live" }, () => viewer.walkTo(at), "Walk"),
      ),
    );
  }
}
