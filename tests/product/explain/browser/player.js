// Opens pages in headless Chromium, plays on each by clicks, and prints what happened as JSON.
// The Rust tests judge it.
//
// Usage: node player.js CHROMIUM PAGE...      A screenshot of each goes to PAGE.png.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** @param {Page} page */
function log(page) {
  return page
    .locator("#log li")
    .evaluateAll((entries) => entries.map((entry) => [entry.className, entry.dataset.played]));
}

/**
 * Clicks moves, on the board where it has them, until none is offered.
 * @param {Page} page
 * @param {string} kind Narrows the moves that are preferred.
 */
async function playOut(page, kind) {
  const choices = [`#board [data-move]${kind}`, `#moves [data-move]${kind}`, "[data-move]"];
  for (let turn = 0; ; turn += 1) {
    const offered = choices.map((selector) => page.locator(selector));
    const counts = await Promise.all(offered.map((moves) => moves.count()));
    const first = counts.findIndex((count) => count > 0);
    if (first < 0) break;
    const move = offered[first].nth(counts[first] - 1 - ((turn * 7) % counts[first]));
    const mark = move.locator(".shape, .handle");
    // A vertex's priority lies over its shape, and takes the click for the same group.
    await ((await mark.count()) ? mark : move).click({ force: true });
  }
  const [sides, status] = [await page.innerText("#sides"), await page.innerText("#status")];
  return { sides, status, log: await log(page) };
}

/** @param {Page} page */
async function play(page) {
  const opening = await log(page);
  const finished = await playOut(page, ":not(.short)");
  await page.click("#undo");
  const undone = await log(page);
  await page.click("#restart");
  const restarted = await log(page);
  const starts = await page.locator("#start option").count();
  if (starts > 1) await page.selectOption("#start", { index: starts - 1 });
  return { opening, finished, undone, restarted, other: await playOut(page, ".short") };
}

const [executablePath, ...files] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: FLAGS });
const results = [];
for (const file of files) {
  const page = await browser.newPage({ viewport: { width: 1150, height: 800 } });
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  await page.goto(url);
  const games = (await page.locator("#status").count()) ? await play(page) : null;
  /** @param {string} selector */
  const texts = (selector) => page.locator(selector).allTextContents();
  const [drawn, written] = [await texts("svg text"), await texts("pre, td, #log li, option")];
  const [bold, malformed] = [await texts("b"), await texts("parsererror")];
  if (file.endsWith(".html")) await page.screenshot({ path: `${file}.png`, fullPage: true });
  results.push({ games, drawn, written, bold, complaints: [...complaints, ...malformed] });
  await page.close();
}
await browser.close();
console.log(JSON.stringify(results));
