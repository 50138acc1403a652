// What a reader sees and does on a page, at a desk and on a phone.
//
// Usage: node reader.js CHROMIUM FOLDER      `wider.rs` fills the folder with pages.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, launch, log, open } from "./chromium.js";

/** @import { Page } from "playwright-core" */

const [executable, folder] = process.argv.slice(2);
const browser = await launch(executable);
after(() => browser.close());

/**
 * A test at each width. The page must stay silent, and no wider than the screen.
 * @param {string} file
 * @param {string} name
 * @param {(page: Page, isPhone: boolean) => Promise<void>} steps
 */
function on(file, name, steps) {
  for (const screen of [DESKTOP, PHONE]) {
    test(`${file}, ${screen.viewport.width} px: ${name}`, async () => {
      const { page, complaints } = await open(browser, `${folder}/${file}.html`, screen);
      await steps(page, screen === PHONE);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.deepEqual({ complaints, width }, { complaints: [], width: screen.viewport.width });
      await page.close();
    });
  }
}

/** @type {(page: Page, selector: string) => Promise<DOMRect>} */
const box = (page, selector) =>
  page.locator(selector).first().evaluate((element) => element.getBoundingClientRect().toJSON());

/** @type {(page: Page, played: string) => Promise<void>} */
const move = (page, played) => page.click(`button[data-move="${played}"]`);

/** @type {(page: Page, selector: string, pattern: RegExp) => Promise<void>} */
const says = async (page, selector, pattern) =>
  assert.match(await page.locator(selector).first().innerText(), pattern);

/**
 * Requires that an element lie on the screen, or within another element.
 * @param {Page} page
 * @param {string} selector
 * @param {string} [frame]
 */
async function inView(page, selector, frame) {
  const { width, height } = page.viewportSize() ?? assert.fail();
  const inner = await box(page, selector);
  const outer = frame ? await box(page, frame) : { left: 0, top: 0, right: width, bottom: height };
  const margins = [inner.left - outer.left, inner.top - outer.top];
  margins.push(outer.right - inner.right, outer.bottom - inner.bottom);
  assert.ok(Math.min(...margins) > -1, `${selector} sticks out: ${margins}`);
}

on("5x5", "the game is whole", async (page) => {
  await says(page, "#extent", /holds the whole game/);
  await says(page, "#how", /cover two free cells.*no room for one loses/);
  await page.selectOption("#start", "Right starts");
  await move(page, "(4,0)");
  const moves = page.locator("button.move");
  while (await moves.count()) await moves.last().click();
  await says(page, "#status", /^The proof wins: no horizontal domino fits/);
});

on("part", "the first screen says that the game is not whole", async (page) => {
  await says(page, "#extent", /only part of the game/);
  await inView(page, "#extent");
});

on("8,14", "each move that is offered is answered", async (page) => {
  await move(page, "87");
  await says(page, "#status", /You played 87\. The proof replied \d+\./);
  await inView(page, "#status");
  await page.click("#restart");
  const lengths = await page.locator("button.move").evaluateAll((buttons) =>
    buttons.slice(1).map((button) => {
      button.dispatchEvent(new MouseEvent("click"));
      const length = document.querySelectorAll("#log li").length;
      document.getElementById("undo")?.click();
      return length;
    }),
  );
  assert.deepEqual(lengths, Array(119).fill(2));
});

on("13", "a move without a reply is not offered, and says so", async (page) => {
  await page.locator(".unheld").last().click();
  await says(page, "#status", /is legal, but this page holds no reply.*--line '\d+'/s);
  assert.deepEqual(await log(page), []);
});

on("8,14", "an illegal number is explained, and so are the rules", async (page) => {
  await says(page, "#how", /not a sum of.*Whoever names 1 loses/);
  await says(page, ".panel", /An ender is a position in which/);
  await move(page, "9");
  const before = await log(page);
  const reasons = { 17: /^17 = 8 \+ 9,/, 16: /^16 = 8 \+ 8,/, 24: /^24 = 3×8,/, 9: /^9 has been/ };
  for (const [number, reason] of Object.entries(reasons)) {
    await page.click(`.numbers :text-is("${number}")`);
    await says(page, "#status", reason);
  }
  assert.deepEqual(await log(page), before);
});

on("5x5", "a cell is previewed and played", async (page, isPhone) => {
  await page.selectOption("#start", "Left starts");
  const cell = page.locator('#board [data-cell="(2,2)"]');
  /** @type {(y: number) => {position: {x: number, y: number}}} */
  const at = (y) => ({ position: { x: 24, y } });
  for (const [y, played] of Object.entries({ 6: "(2,3)", 42: "(2,2)" })) {
    await cell.hover(at(Number(y)));
    assert.equal(await page.getAttribute(".preview", "data-played"), played);
  }
  await page.hover('button[data-move="(0,4)"]');
  assert.equal(await page.getAttribute(".preview", "data-played"), "(0,4)");
  await (isPhone ? cell.tap(at(6)) : cell.click(at(6)));
  assert.deepEqual((await log(page))[0], ["reader", "(2,3)"]);
  await cell.click();
  await says(page, "#status", /^\(2,2\) is covered/);
});

on("opened", "a losing first move lies on the board", async (page) => {
  assert.equal(await page.locator(".domino").count(), 2);
  await page.click('#board [data-cell="(0,0)"]');
  await says(page, "#status", /^\(0,0\) is covered/);
});

for (const file of ["5x5", "8,14", "ring"]) {
  on(file, "the controls stay in place", async (page) => {
    const opening = await log(page);
    await page.locator("button.move").last().click();
    await page.locator("button.move").last().click();
    await inView(page, "#undo");
    const place = await box(page, "#undo");
    for (const click of [1, 2, 3]) {
      await page.mouse.click(place.x + 10, place.y + 10);
      assert.deepEqual(await box(page, "#undo"), place, `after click ${click}`);
    }
    assert.deepEqual(await log(page), opening);
  });
}

for (const file of ["5x5", "8,14", "regions"]) {
  on(file, "the keyboard keeps its focus, and each answer is in view", async (page) => {
    await page.locator(file === "8,14" ? '[data-move="37"]' : "button.move").last().focus();
    while (await page.locator("button.move").count()) {
      // The number that was named keeps the focus, and those that are left lie before it.
      if (file === "8,14") await page.keyboard.press("Shift+Tab");
      await page.keyboard.press("Enter");
      assert.equal(await page.locator(".table button:focus, #status:focus").count(), 1);
      const last = (await log(page)).at(-1)?.[1] ?? assert.fail();
      assert.ok((await page.getByRole("status").innerText()).includes(`${last}.`));
      await inView(page, "#status");
    }
    await says(page, "#status", /^The proof wins/);
  });
}

on("5x5", "the chooser and the game agree after Back", async (page) => {
  await page.selectOption("#start", "Right starts");
  await move(page, "(4,0)");
  const before = await log(page);
  await page.goto("about:blank");
  await page.goBack();
  assert.equal(await page.inputValue("#start"), "Right starts");
  await says(page, "#sides", /You are Right/);
  assert.deepEqual(await log(page), before);
});

on("regions", "a cycle is named and marked, and sizes have their noun", async (page) => {
  await says(page, "h1", /Even wins from 4 vertices and Odd from 3 vertices/);
  await says(page, "#how", /Even wins if the largest priority on the cycle is even/);
  await page.selectOption("#start", { label: "vertex 0 “start”" });
  await move(page, "2");
  await move(page, "0");
  await says(page, "#status", /priority, 4, is even\. The cycle is 0 → 2 → 3 → 0\./);
  const marked = await page
    .locator("[data-vertex].cycle:visible")
    .evaluateAll((groups) => groups.map((group) => group.dataset.vertex));
  assert.deepEqual(marked, ["0", "2", "3"]);
  assert.equal(await page.locator(".cycle:not([data-vertex]):visible").count(), 3);
});

on("ring", "the picture follows the token", async (page) => {
  while (await page.locator("button.move").count()) {
    await page.locator("button.move").last().click();
    const id = (await log(page)).at(-1)?.[1];
    await inView(page, ".token:visible", "#board");
    await inView(page, ".token:visible");
    const token = await box(page, ".token:visible");
    assert.ok(token.top > (await box(page, "#status")).bottom - 1, "the status hides the token");
    const vertex = await box(page, `[data-vertex="${id}"]:visible >> nth=-1 >> .shape`);
    assert.ok(Math.abs(token.x + token.width / 2 - vertex.x - vertex.width / 2) < 1);
    assert.ok(vertex.width > 24, "a vertex is too small to read");
  }
  await says(page, "#status", /The cycle is (\d+) → .* more → \1\./);
  assert.ok((await page.locator(".closeup [data-vertex].cycle").count()) >= 8);
});

on("ledger", "the failure is first, linked and readable", async (page) => {
  await inView(page, "nav a");
  await says(page, "td", /^fifth-family/);
  await page.click("nav a");
  await says(page, ":target", /fifth-family.*refuted.*x = 13/s);
  await inView(page, ":target strong");
  assert.ok((await box(page, ":target td:last-child")).width > 300);
});
