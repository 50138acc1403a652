// Opens files in headless Chromium, and reads a game off its page.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const DESKTOP = { viewport: { width: 1150, height: 800 }, hasTouch: false };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };

/** @param {string} executablePath */
export function launch(executablePath) {
  return chromium.launch({ executablePath, args: FLAGS });
}

/**
 * A file in a new tab, and whatever it then logs, throws or requests.
 * @param {Browser} browser
 * @param {string} file
 * @param {BrowserContextOptions} screen
 */
export async function open(browser, file, screen) {
  const [page, url] = [await browser.newPage(screen), pathToFileURL(file).href];
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  await page.goto(url);
  return { page, complaints };
}

/**
 * Each move so far, as who made it and what it was.
 * @param {Page} page
 */
export function log(page) {
  return page
    .locator("#log li")
    .evaluateAll((entries) => entries.map((entry) => [entry.className, entry.dataset.played]));
}
