// Opens pages in headless Chromium, plays on each, and prints what happened as JSON. The Rust tests
// judge it.
//
// Usage: node player.js CHROMIUM PAGE...

import { DESKTOP, PHONE, launch, log, open } from "./chromium.js";

/** @import { Page } from "playwright-core" */

/** The random games on each page, at each width. */
const GAMES = 25;

/**
 * Clicks moves, on the board where it has them, until none is offered.
 * @param {Page} page
 * @param {string} kind Narrows the moves that are preferred.
 */
async function playOut(page, kind) {
  const choices = [`#board [data-move]${kind}`, `#moves [data-move]${kind}`, "[data-move]"];
  for (let turn = 0; ; turn += 1) {
    const offered = choices.map((selector) => page.locator(`${selector}:visible`));
    const counts = await Promise.all(offered.map((moves) => moves.count()));
    const first = counts.findIndex((count) => count > 0);
    if (first < 0) break;
    const move = offered[first].nth(counts[first] - 1 - ((turn * 7) % counts[first]));
    const shape = move.locator(".shape");
    // A vertex's priority takes the click for its shape, and a cell for the dot on it.
    await ((await shape.count()) ? shape : move).click({ force: true });
  }
  const [sides, status] = [await page.innerText("#sides"), await page.innerText("#status")];
  return { sides, status, log: await log(page) };
}

/**
 * Plays seeded games from each start in turn. It runs inside the page, for speed.
 * @param {{games: number, seed: number}} series
 */
function playAtRandom({ games, seed }) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const chooser = /** @type {HTMLSelectElement} */ (all("#start")[0]);
  return Array.from({ length: games }, (_, number) => {
    chooser.selectedIndex = number % chooser.length;
    chooser.dispatchEvent(new Event("change"));
    for (let moves = all("button.move"); moves.length; moves = all("button.move")) {
      seed = (seed * 48271) % 2147483647;
      moves[seed % moves.length].click();
    }
    const log = all("#log li").map((entry) => [entry.className, entry.dataset.played]);
    return { sides: all("#sides")[0].innerText, status: all("#status")[0].innerText, log };
  });
}

/** @param {Page} page */
async function play(page) {
  const opening = await log(page);
  const finished = await playOut(page, ":not(.short)");
  await page.click("#undo");
  const undone = await log(page);
  await page.click("#restart");
  const restarted = await log(page);
  const random = await page.evaluate(playAtRandom, { games: GAMES, seed: 1 });
  await page.setViewportSize(PHONE.viewport);
  random.push(...(await page.evaluate(playAtRandom, { games: GAMES, seed: 2 })));
  return { opening, finished, undone, restarted, random };
}

const [executable, ...files] = process.argv.slice(2);
const browser = await launch(executable);
const results = [];
for (const file of files) {
  const { page, complaints } = await open(browser, file, DESKTOP);
  const games = (await page.locator("#status").count()) ? await play(page) : null;
  /** @param {string} selector */
  const texts = (selector) => page.locator(selector).allTextContents();
  const [drawn, written] = [await texts("svg text"), await texts("pre, td, a, #log li, option")];
  const [bold, malformed] = [await texts("b"), await texts("parsererror")];
  results.push({ games, drawn, written, bold, complaints: [...complaints, ...malformed] });
  await page.close();
}
await browser.close();
console.log(JSON.stringify(results));
