import { createRequire } from "node:module";
import { join } from "node:path";

import { web } from "./support.mjs";
import { testMainFlow, visitsIn } from "./viewing.mjs";

const { firefox } = createRequire(join(web, "package.json"))("playwright-core");
// This channel is an ordinary Firefox, driven by WebDriver BiDi. With no names to look up, it stays offline.
const browser = await firefox.launch({
  channel: "moz-firefox",
  executablePath: process.env.FIREFOX,
  firefoxUserPrefs: { "network.dns.disabled": true, "ui.prefersReducedMotion": 1 },
});
// Firefox cannot be told to emulate these.
testMainFlow(visitsIn(browser, { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null }));
