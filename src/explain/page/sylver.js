// The board of Sylver Coinage: a button for each number. A button keeps its place, and so the
// focus, whatever becomes of its number.

import { byId, html } from "./elements.js";
import { current, game, isOver, mark, offered, outset, visited } from "./game.js";

/** @import { Board, Position, Table } from "./game.js" */

/** The numbers up to here are shown even if all are sums. */
const FEWEST_NUMBERS = 20;
/** @type {Record<string, string>} What a screen reader says of a number that is not offered. */
const REMARKS = { gone: "a sum", unheld: "not on this page", left: "left" };

/** @param {Position} position */
function generators(position) {
  return /** @type {number[]} */ (position.at);
}

/** Who has named each number. */
function namers() {
  const named = new Map(generators(outset()).map((number) => [number, "given"]));
  for (const { played, side } of game.line) named.set(Number(played), side);
  return named;
}

/**
 * For each number up to the last, the fewest of these that add up to it, if any do.
 * @param {number[]} named
 * @param {number} last
 */
function shortestSums(named, last) {
  /** @type {(number[] | undefined)[]} */
  const sums = [[]];
  for (let total = 1; total <= last; total += 1) {
    for (const term of named) {
      const [rest, best] = [sums[total - term], sums[total]];
      if (rest && (!best || rest.length + 1 < best.length)) sums[total] = [term, ...rest];
    }
  }
  return sums;
}

/**
 * "8 + 9", "8 + 8" or "3×8 + 9".
 * @param {number[]} terms
 */
function spellSum(terms) {
  /** @param {number} term */
  const copies = (term) => {
    const all = terms.filter((other) => other === term);
    return all.length > 2 ? `${all.length}×${term}` : all.join(" + ");
  };
  return [...new Set(terms)].sort((a, b) => a - b).map(copies).join(" + ");
}

/**
 * @param {Table} table
 * @returns {Board}
 */
export function sylverBoard(table) {
  const grid = byId("board").appendChild(html("div", "", "numbers"));

  /** @param {number} number */
  function name(number) {
    const named = namers();
    const terms = shortestSums([...named.keys()], number)[number];
    if (named.has(number)) table.refuse(`${number} has been named already.`);
    else if (terms) table.refuse(`${number} = ${spellSum(terms)}, so it cannot be named.`);
    else table.attempt(`${number}`);
  }

  return {
    listsMoves: false,
    where: () => ` in {${generators(current()).join(", ")}}`,
    // `play` solves an ender in its own way, so after one it need not reach this position.
    command(next) {
      if (game.line.every((ply) => ply.from.leaf === undefined)) return undefined;
      const numbers = [...generators(current()), ...(next ? [next] : [])];
      return `certamen sylver solve ${numbers.join(",")} -o on.cert && certamen play on.cert`;
    },
    draw() {
      const largest = visited().map(({ moves = [] }) => Number(moves.at(-1)?.[0] ?? 0));
      const last = Math.max(FEWEST_NUMBERS, ...largest);
      while (grid.children.length < last) {
        const number = grid.children.length + 1;
        grid.appendChild(html("button", `${number}`)).onclick = () => name(number);
      }
      const named = namers();
      const sums = shortestSums([...named.keys()], last);
      const moves = new Map(offered().map((move) => [Number(move[0]), move]));
      const free = isOver() ? "left" : "unheld";
      grid.querySelectorAll("button").forEach((button, index) => {
        const number = index + 1;
        const move = moves.get(number);
        const state = named.get(number) ?? (sums[number] ? "gone" : free);
        button.className = number > last ? "spare" : move ? "" : state;
        button.tabIndex = move ? 0 : -1;
        button.ariaLabel = move ? null : `${number}, ${REMARKS[state] ?? "named"}`;
        mark(button, move);
      });
    },
  };
}
