import { Stage } from "./draw/stage.js";
import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeys } from "./input/keyboard.js";
import { PointerInput } from "./input/pointer.js";
import { World } from "./level/world.js";
import { chartPanel } from "./panels/chart.js";
import { byId, find, setText } from "./panels/dom.js";
import { findingsPanel } from "./panels/findings.js";
import { linksPanel, mapsPanel, pointsPanel } from "./panels/places.js";
import { playPanel } from "./panels/play.js";
import { showNotice, statusBar } from "./panels/status.js";
import { toolbar } from "./panels/toolbar.js";
import { tracesPanel } from "./panels/traces.js";
import { keepMap, reloadWhenStale } from "./reloading.js";
import { Viewer } from "./viewer.js";

const lists = [findingsPanel, mapsPanel, linksPanel, pointsPanel, tracesPanel];

async function start() {
  const packed = JSON.parse(byId("level").textContent);
  // First, since a page with no readable map never gets further.
  if (packed.stamp) reloadWhenStale(packed.stamp);
  const world = await World.read(packed);
  const viewer = new Viewer(world, await world.level(world.first));
  const canvas = find("map", HTMLCanvasElement);
  const updates = [chartPanel, toolbar, playPanel, statusBar, ...lists].map((panel) => panel(viewer));
  const stage = new Stage(canvas, viewer, () => {
    for (const update of updates) update();
    document.body.dataset.state ??= "ready";
  });
  viewer.changed = () => stage.schedule();
  viewer.say = showNotice;
  new PointerInput(canvas, viewer);
  listenToKeys(viewer);
  listenToGamepads(viewer);
  setText("notice", "");
  canvas.focus();
  if (packed.stamp) keepMap(viewer);
}

start().catch((error) => {
  setText("notice", `This cannot be shown: ${error.message}`);
  throw error;
});
