import { followAddress } from "./address.js";
import { Stage } from "./draw/stage.js";
import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeys } from "./input/keyboard.js";
import { PointerInput } from "./input/pointer.js";
import { World } from "./level/world.js";
import { chartPanel } from "./panels/chart.js";
import { byId, find, setText } from "./panels/dom.js";
import { findingsPanel, showVerdict } from "./panels/findings.js";
import { linksPanel, mapsPanel, pointsPanel } from "./panels/places.js";
import { playPanel } from "./panels/play.js";
import { showNotice, statusBar } from "./panels/status.js";
import { toolbar } from "./panels/toolbar.js";
import { tracesPanel } from "./panels/traces.js";
import { reloadWhenStale } from "./reloading.js";
import { Viewer } from "./viewer.js";

const lists = [findingsPanel, mapsPanel, linksPanel, pointsPanel, tracesPanel];

async function start() {
  const packed = JSON.parse(byId("level").textContent);
  // First, since a page with no readable map never gets further.
  if (packed.stamp) reloadWhenStale(packed.stamp);
  const world = await World.read(packed);
  showVerdict(world);
  const viewer = new Viewer(world, await world.level(world.first));
  setText("notice", "");
  viewer.say = showNotice;
  const canvas = find("map", HTMLCanvasElement);
  const updates = [chartPanel, toolbar, playPanel, statusBar, ...lists].map((panel) => panel(viewer));
  const stage = new Stage(canvas, viewer, () => {
    for (const update of updates) update();
  });
  viewer.changed = () => stage.schedule();
  new PointerInput(canvas, viewer);
  listenToKeys(viewer);
  listenToGamepads(viewer);
  canvas.focus();
  stage.draw();
  updates.push(await followAddress(viewer));
  stage.draw();
  document.body.dataset.state = "ready";
}

start().catch((error) => {
  setText("notice", `This cannot be shown: ${error.message}`);
  throw error;
});
