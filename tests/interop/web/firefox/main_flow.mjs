// Playwright cannot drive an ordinary Firefox, so Puppeteer does, by WebDriver BiDi.

import { copyFileSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { folder } from "../support.mjs";
import { testMainFlow, visitsIn } from "../viewing.mjs";

const downloads = mkdtempSync(join(folder, "downloads-"));
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  extraPrefsFirefox: {
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    // With no names to look up, it stays offline.
    "network.dns.disabled": true,
    "ui.prefersReducedMotion": 1,
  },
});

async function nextDownload() {
  const earlier = readdirSync(downloads);
  const isNew = (name) =>
    name.endsWith(".json") && !earlier.includes(name) && statSync(join(downloads, name)).size > 0;
  for (let tries = 0; tries < 300; tries++) {
    const name = readdirSync(downloads).find(isNew);
    if (name)
      return { suggestedFilename: () => name, saveAs: (to) => copyFileSync(join(downloads, name), to) };
    await sleep(100);
  }
  throw new Error("nothing was downloaded");
}

function findButton(source) {
  return [...document.querySelectorAll("button, [role=button]")].find(
    (button) => button.checkVisibility() && new RegExp(source).test(button.ariaLabel ?? button.textContent),
  );
}

/** As much of Playwright's page as the main flow uses. */
async function newPage(viewport) {
  const page = await browser.newPage();
  await page.setViewport(viewport);
  const same = ["on", "goto", "waitForSelector", "evaluate", "close"];
  return {
    ...Object.fromEntries(same.map((name) => [name, page[name].bind(page)])),
    keyboard: page.keyboard,
    waitForEvent: nextDownload,
    waitForFunction: (predicate, argument) => page.waitForFunction(predicate, {}, argument),
    getByRole: (_, { name }) => ({
      click: async () => (await page.waitForFunction(findButton, {}, name.source)).click(),
    }),
    locator: (selector) => ({
      textContent: () => page.$eval(selector, (element) => element.textContent),
      count: async () => (await page.$$(selector)).length,
      isHidden: async () => (await page.$(selector)).isHidden(),
      fill: async (text) => {
        await page.focus(selector);
        await page.$eval(selector, (field) => field.select());
        await page.keyboard.type(text);
      },
    }),
  };
}

testMainFlow(
  visitsIn({
    newContext: ({ viewport }) => ({ newPage: () => newPage(viewport), setDefaultTimeout() {}, close() {} }),
    close: () => browser.close(),
  }),
);
