// Saves a recording, and says what to do with the file.

import { shellWord } from "../words.js";
import { byId, make, setText } from "./dom.js";

/** @import { World } from "../level/world.js" */
/** @import { Recording } from "../play/recording.js" */

let lastSecond = 0;

/**
 * Such as `valley-20250131-142233.trace.json`. A browser would rename a second file of one name unseen.
 * @param {World} world
 */
function newName({ name }) {
  const now = new Date();
  lastSecond = Math.max(lastSecond + 1, Math.floor(now.getTime() / 1000) - 60 * now.getTimezoneOffset());
  const stamp = new Date(1000 * lastSecond).toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${name.replace(/[^\p{L}\p{N}_-]+/gu, "_")}-${stamp}.trace.json`;
}

/** @type {(world: World, recording: Recording) => void} */
export function saveTrace(world, recording) {
  const name = newName(world);
  const url = URL.createObjectURL(new Blob([recording.text()], { type: "application/json" }));
  make("a", { href: url, download: name }).click();
  // A browser reads it only after this returns.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);

  const words = recording.argumentsFor(world.replayArguments);
  const canList = /\.(level|world)\.json$/i.test(world.file);
  const folder = canList ? world.file.replace(/[^/\\]*$/, "") : "";
  // `check` would replay it without these.
  const flags = words.filter((word) => word.startsWith("--"));
  setText("saved-name", name);
  setText("saved-folder", folder || "the folder where you made this page");
  setText(
    "replay-command",
    ["walkbake", "replay", ...words, "--trace", folder + name].map(shellWord).join(" "),
  );
  setText("traces-entry", JSON.stringify(name));
  setText("traces-file", world.file);
  byId("as-test").hidden = !canList || flags.length > 0;
  byId("replay-hint").hidden = false;
}
