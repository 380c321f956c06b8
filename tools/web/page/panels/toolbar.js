// The header, and the bar above the map.

import { layerNames, regionColour } from "../draw/layers.js";
import { css, palette } from "../draw/palette.js";
import {
  button,
  byId,
  find,
  make,
  returnFocusAfterMouse,
  setAttribute,
  setText,
  whenChanged,
} from "./dom.js";

/** @import { Viewer } from "../viewer.js" */

const legend = {
  art: { label: "Art", colour: palette.ground, help: "The level as it was painted" },
  mask: { label: "Mask", colour: /** @type {const} */ ([130, 138, 158]), help: "The solid pixels" },
  free: { label: "Free space", colour: palette.free, help: "The positions where the body can stand" },
  grid: { label: "Grid", colour: palette.blocked, help: "The cells, and which of them are blocked" },
  regions: { label: "Regions", colour: regionColour(1), help: "The groups of connected cells" },
  costs: { label: "Costs", colour: palette.warning, help: "Dear cells in orange and cheap ones in blue" },
  marks: {
    label: "Marks",
    colour: palette.point,
    help: "Points, gates, links, fences, one-way sides and findings",
  },
};

export function openHelp() {
  find("help", HTMLDialogElement).showModal();
  byId("help").scrollTop = 0;
}

/** @type {(viewer: Viewer) => () => void} */
export function toolbar(viewer) {
  const { world, camera } = viewer;
  setText("version", `walkbake ${world.version}`);
  byId("open-help").addEventListener("click", openHelp);

  const bodies = find("body", HTMLSelectElement);
  returnFocusAfterMouse(bodies);
  bodies.addEventListener("change", () => viewer.chooseBody(viewer.level.bodies[bodies.selectedIndex]));

  const switches = layerNames.map((name, i) => {
    const { label, colour, help } = legend[name];
    const attributes = { title: `${help} (${i + 1})`, "aria-keyshortcuts": `${i + 1}` };
    const element = button(attributes, () => viewer.toggleLayer(name), label);
    element.style.setProperty("--swatch", css(colour));
    return element;
  });
  byId("layers").append(...switches);

  byId("zoom-in").addEventListener("click", () => camera.zoomBy(2));
  byId("zoom-out").addEventListener("click", () => camera.zoomBy(0.5));
  byId("zoom-fit").addEventListener("click", () => camera.fit());
  byId("zoom").addEventListener("click", () => viewer.changed());

  const showLevel = whenChanged(
    () => viewer.level,
    (level) => {
      const title = world.chart ? level.name : level.file.replace(/.*\//, "");
      const lack = level.art?.isWhole === false ? " · a tileset is damaged" : "";
      setText("summary", `${title} · ${level.rect.w}×${level.rect.h}${lack}`);
      const names = level.bodies.map(({ name, spec }) =>
        spec === name || spec === "" ? name : `${name} (${spec})`,
      );
      bodies.replaceChildren(...names.map((name) => make("option", {}, name)));
      byId("body-choice").hidden = level.tiling !== null;
      switches[layerNames.indexOf("art")].disabled = !level.art;
      switches[layerNames.indexOf("costs")].disabled = level.bodies.every(
        ({ grid }) => grid.terrain.length === 0,
      );
    },
  );
  return () => {
    showLevel();
    const chosen = viewer.level.bodies.indexOf(viewer.body);
    if (bodies.selectedIndex !== chosen) bodies.selectedIndex = chosen;
    layerNames.forEach((name, i) => setAttribute(switches[i], "aria-pressed", viewer.shown.has(name)));
    setText("zoom-level", `${Math.round((100 * camera.scale) / devicePixelRatio)}%`);
  };
}
