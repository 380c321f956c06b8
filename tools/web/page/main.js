import { Stage } from "./draw/stage.js";
import { listenToKeys } from "./input/keyboard.js";
import { PointerInput } from "./input/pointer.js";
import { readLevel } from "./level/read.js";
import { byId, find, setText } from "./panels/dom.js";
import { findingsPanel } from "./panels/findings.js";
import { playPanel } from "./panels/play.js";
import { pointsPanel } from "./panels/points.js";
import { showNotice, statusBar } from "./panels/status.js";
import { toolbar } from "./panels/toolbar.js";
import { tracesPanel } from "./panels/traces.js";
import { Viewer } from "./viewer.js";

async function start() {
  const viewer = new Viewer(await readLevel(JSON.parse(byId("level").textContent)));
  const canvas = find("map", HTMLCanvasElement);
  pointsPanel(viewer);
  const updates = [toolbar, findingsPanel, playPanel, tracesPanel, statusBar].map((panel) => panel(viewer));
  const stage = new Stage(canvas, viewer, () => {
    for (const update of updates) update();
    document.body.dataset.state ??= "ready";
  });
  viewer.changed = () => stage.schedule();
  viewer.say = showNotice;
  new PointerInput(canvas, viewer);
  listenToKeys(viewer);
  setText("notice", "");
  canvas.focus();
}

start().catch((error) => {
  setText("notice", `This level cannot be shown: ${error.message}`);
  throw error;
});
