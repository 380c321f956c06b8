import { counted, pointText, rectText, shellWord } from "../words.js";
import { byId, find, make, returnFocusAfterMouse, setAttribute, setText } from "./dom.js";

/** @import { Viewer } from "../viewer.js" */

/** @param {Viewer} viewer */
function saveTrace({ level, player }) {
  const name = `${level.name.replace(/[^\p{L}\p{N}_-]+/gu, "_")}-played.trace.json`;
  const url = URL.createObjectURL(
    new Blob([player.recording.text(player.position)], { type: "application/json" }),
  );
  make("a", { href: url, download: name }).click();
  // A browser reads it only after this returns.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  setText("replay-command", `walkbake replay ${shellWord(level.file)} --trace ${name}`);
  byId("replay-hint").hidden = false;
}

/** @param {Viewer} viewer */
function routeText({ playback, player: { route } }) {
  if (playback || !route) return "–";
  if (route.reason) return route.reason.replaceAll("_", " ");
  return `${route.length.toFixed(1)} px to ${pointText(route.goal)}`;
}

/** @type {(viewer: Viewer) => () => void} */
export function playPanel(viewer) {
  byId("no-runtime").hidden = viewer.canWalk;
  document.body.classList.toggle("without-runtime", !viewer.canWalk);

  const speed = find("speed", HTMLInputElement);
  returnFocusAfterMouse(speed);
  speed.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && speed.validity.valid && byId("map").focus(),
  );
  speed.addEventListener("change", () => {
    if (!speed.reportValidity()) return;
    viewer.speed = speed.valueAsNumber;
    viewer.placeBody(viewer.player.position);
  });
  const probe = find("probe", HTMLInputElement);
  probe.addEventListener("change", () => {
    viewer.showsProbe = probe.checked;
    viewer.changed();
  });
  const save = find("save", HTMLButtonElement);
  save.addEventListener("click", () => saveTrace(viewer));
  byId("restart").addEventListener("click", () => viewer.placeBody(viewer.player.position));

  return () => {
    const { playback, player } = viewer;
    const { recording } = player;
    const overlap = playback ? null : viewer.overlap;
    const contact = playback ? playback.contacts.get(0) : player.contact;
    setText("position", pointText(viewer.focus));
    setText("overlap", overlap ? `${overlap.area} px, ${rectText(overlap.rect)}` : "none");
    setAttribute(byId("overlap"), "class", overlap ? "error" : "");
    setText("contact", contact?.rect ? `${contact.kind}, ${rectText(contact.rect)}` : "none");
    setText("route", routeText(viewer));
    setText("recorded", counted(recording.frames, "frame"));
    probe.checked = viewer.showsProbe;
    save.disabled = recording.frames === 0;
    if (save.disabled) byId("replay-hint").hidden = true;
  };
}
