import { restart } from "../orders.js";
import { counted, linkText, listed, placeText, pointText, rectText } from "../words.js";
import { byId, find, make, returnFocusAfterMouse, setAttribute, setText, whenChanged } from "./dom.js";
import { saveTrace } from "./saving.js";

/** @import { Viewer } from "../viewer.js" */

/** @param {Viewer} viewer */
function keysText({ keys, world, playback, game }) {
  const spent = (playback?.standing ?? game).spent;
  return (listed(keys.map((key) => world.keys[key].name)) || "none") + (spent > 0 ? ` (${spent} spent)` : "");
}

/** @param {Viewer} viewer */
function recordedText({ game: { recording }, player }) {
  const frames = counted(recording?.frames ?? 0, "frame");
  const text = recording !== null && recording !== player.recording ? `${frames}, from before` : frames;
  return player.recording.canBeReplayed
    ? text
    : `${text}. No trace can start with the locks as they are now.`;
}

/** @param {Viewer} viewer */
function routeText({ playback, level, player: { route } }) {
  if (playback || !route) return "–";
  if (route.reason) return route.reason.replaceAll("_", " ");
  return `${route.length.toFixed(1)} px to ${placeText(level, route.goal)}`;
}

/** @param {Viewer} viewer */
function overlapText({ playback, level, game: { overlap } }) {
  if (playback) return "–";
  if (!overlap) return "none";
  return level.tiling ? "a blocked cell" : `${overlap.area} px, ${rectText(level, overlap.rect)}`;
}

/**
 * The field never shows a speed that is not in use, but while one is being typed.
 * @type {(viewer: Viewer) => () => void}
 */
function speedField(viewer) {
  const { game } = viewer;
  const field = find("speed", HTMLInputElement);
  const show = () => (field.valueAsNumber = game.speed);
  returnFocusAfterMouse(field);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && byId("map").focus());
  field.addEventListener("blur", () => viewer.changed());
  field.addEventListener("change", () => {
    if (field.validity.valid) {
      game.speed = field.valueAsNumber;
      viewer.placeBody(viewer.player.position);
    } else {
      viewer.say(`A speed is from ${field.min} to ${field.max} pixels a frame, so it stays ${game.speed}`);
    }
    show();
  });
  return () => document.activeElement !== field && field.valueAsNumber !== game.speed && show();
}

/**
 * The list that says which of a trace's actors the readouts describe.
 * @type {(viewer: Viewer) => () => void}
 */
function actorField(viewer) {
  const field = find("actor", HTMLSelectElement);
  returnFocusAfterMouse(field);
  field.addEventListener("change", () => {
    if (viewer.playback) viewer.playback.actor = field.selectedIndex;
    viewer.changed();
  });
  const fill = whenChanged(
    () => viewer.playback,
    (playback) => {
      field.replaceChildren();
      for (const { name } of playback?.trace.actors ?? []) field.append(make("option", {}, name));
      byId("actor-label").hidden = byId("actor-choice").hidden = playback === null;
    },
  );
  return () => {
    fill();
    const chosen = viewer.playback?.actor ?? -1;
    if (field.selectedIndex !== chosen) field.selectedIndex = chosen;
  };
}

/** @type {(viewer: Viewer) => () => void} */
function locksAndLinks(viewer) {
  const { game } = viewer;
  const openAll = find("open-all", HTMLInputElement);
  for (const id of ["open-all-label", "keys-label", "keys"]) byId(id).hidden = !game.hasLocks;
  openAll.addEventListener("change", () => {
    game.openAll(openAll.checked);
    viewer.changed();
  });
  byId("take").addEventListener("click", () => viewer.follow());
  byId("take-over").addEventListener("click", () => viewer.takeOver());
  return () => {
    openAll.checked = game.areOpen;
    setText("keys", keysText(viewer));
    byId("take-over").hidden = viewer.playback === null;
    const link = viewer.playback ? null : game.atHand.find(({ anywhere }) => !anywhere);
    byId("take").hidden = !link;
    if (link) setText("take", `Go through ${linkText(link)}`);
  };
}

/** @type {(viewer: Viewer) => () => void} */
export function playPanel(viewer) {
  const { game } = viewer;
  byId("no-runtime").hidden = viewer.canWalk;
  document.body.classList.toggle("without-runtime", !viewer.canWalk);

  const parts = [speedField, actorField, locksAndLinks].map((part) => part(viewer));
  const probe = find("probe", HTMLInputElement);
  probe.addEventListener("change", () => {
    viewer.showsProbe = probe.checked;
    viewer.changed();
  });
  const save = find("save", HTMLButtonElement);
  save.addEventListener("click", () => game.recording && saveTrace(viewer.world, game.recording));
  byId("restart").addEventListener("click", () => restart(viewer));
  const hideHint = whenChanged(
    () => game.recording,
    () => (byId("replay-hint").hidden = true),
  );

  return () => {
    const { playback, player, level } = viewer;
    const contact = playback ? playback.contactOf(playback.actor, level) : player.contact;
    for (const update of [...parts, hideHint]) update();
    setText("position-cell", level.tiling ? `${placeText(level, viewer.focus)} · pixel ` : "");
    setText("position", pointText(viewer.focus, level.origin));
    setText("overlap", overlapText(viewer));
    setAttribute(byId("overlap"), "class", game.overlap && !playback ? "error" : "");
    setText("contact", contact?.rect ? `${contact.kind}, ${rectText(level, contact.rect)}` : "none");
    setText("route", routeText(viewer));
    setText("recorded", recordedText(viewer));
    probe.checked = viewer.showsProbe;
    save.disabled = game.recording === null;
  };
}
