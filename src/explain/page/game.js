// Walks the graph of positions that the page holds. It chooses no move for the proof: each reply
// is looked up, and a move that has none is not offered.

import { byId } from "./elements.js";

/**
 * @typedef {[played: string, node: number]} Move
 *
 * @typedef {object} Position
 * @property {unknown} at What the board needs in order to draw it.
 * @property {Move[]} [moves] The reader's moves.
 * @property {boolean} [more] Whether further moves are legal.
 * @property {Move} [reply] The proof's move.
 * @property {number} [leaf] The text that says why the proof itself names no move.
 * @property {number} [over] The text that says who has won.
 *
 * @typedef {{label: string, sides: string, command: string, node: number}} Start
 * @typedef {{side: "reader" | "proof", played: string, from: Position, to: Position}} Ply
 *
 * @typedef {object} Data
 * @property {"parity" | "sylver" | "domineering"} game
 * @property {unknown} setting What the board needs in order to draw any position.
 * @property {Start[]} starts
 * @property {Position[]} nodes
 * @property {string[]} texts
 *
 * @typedef {object} Table What a board does when it is clicked.
 * @property {(played: string) => void} attempt Makes a legal move, if the page holds its reply.
 * @property {(reason: string) => void} refuse Says why a click was no move.
 *
 * @typedef {object} Board
 * @property {() => void} draw Shows the line so far, and the moves that are offered.
 * @property {boolean} listsMoves Whether the moves are buttons beside the board as well.
 * @property {(played: string, to: Position) => string} [describe]
 * @property {() => string} [where] The position, as the end of "Your move …".
 * @property {(played?: string) => void} [preview] Shows what a move would do, or stops that.
 * @property {() => Element} [sight] What the reader should see after a move.
 * @property {() => string} [judgeCycle] Who has won by the cycle that play has closed.
 * @property {(next?: string) => string | undefined} [command] Plays on, where `play` would not.
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** The number of the start, and the moves since. */
export const game = { start: 0, line: /** @type {Ply[]} */ ([]) };

const finishable = finishableNodes();

/** For each node, whether some game from it ends on this page, in an ending or in a cycle. */
function finishableNodes() {
  const next = data.nodes.map((node) => node.moves ?? (node.reply ? [node.reply] : []));
  /** @type {number[][]} */
  const before = next.map(() => []);
  next.forEach((moves, node) => moves.forEach(([, to]) => before[to].push(node)));
  const open = next.map((moves, node) => moves.length + Number("over" in data.nodes[node]));
  const stopped = [...open.keys()].filter((node) => open[node] === 0);
  for (const node of stopped) {
    for (const earlier of before[node]) if (--open[earlier] === 0) stopped.push(earlier);
  }
  return open.map((count) => count > 0);
}

export function outset() {
  return data.nodes[data.starts[game.start].node];
}

/** The positions of the line, the start first. */
export function visited() {
  return [outset(), ...game.line.map((ply) => ply.to)];
}

export function current() {
  return game.line.at(-1)?.to ?? outset();
}

/** The cycle that play has closed, or no positions. Only a parity game can come back to one. */
export function closedCycle() {
  const positions = visited();
  return positions.slice(positions.indexOf(current()), -1);
}

export function isOver() {
  return current().over !== undefined || closedCycle().length > 0;
}

/** The reader's moves, but for those that the page holds no reply to. */
export function offered() {
  /** @param {Position} position */
  const isAnswered = (position) => position.reply || position.leaf === undefined;
  const moves = (!isOver() && current().moves) || [];
  return moves.filter(([, node]) => isAnswered(data.nodes[node]));
}

/** The moves that the reader has made. */
export function ownMoves() {
  return game.line.filter((ply) => ply.side === "reader").map((ply) => ply.played);
}

/** Makes the proof's moves. */
function advance() {
  const seen = new Set(visited().slice(0, -1));
  for (let from = current(); from.reply && !seen.has(from); from = current()) {
    seen.add(from);
    game.line.push({ side: "proof", played: from.reply[0], from, to: data.nodes[from.reply[1]] });
  }
}

/**
 * Makes a move with its replies, if it is offered, and says whether it was.
 * @param {string} played
 */
export function play(played) {
  const move = offered().find(([name]) => name === played);
  if (!move) return false;
  game.line.push({ side: "reader", played, from: current(), to: data.nodes[move[1]] });
  advance();
  return true;
}

/** Takes back the reader's last move, with its replies. */
export function undo() {
  const last = game.line.findLastIndex((ply) => ply.side === "reader");
  if (last >= 0) game.line.length = last;
}

/** @param {number} start */
export function begin(start) {
  Object.assign(game, { start, line: [] });
  advance();
}

/**
 * Marks an element as standing for a move that is offered, or for none.
 * @param {HTMLElement | SVGElement} element
 * @param {Move | undefined} move
 */
export function mark(element, move) {
  element.classList.toggle(element instanceof HTMLElement ? "move" : "playable", Boolean(move));
  element.classList.toggle("short", Boolean(move && !finishable[move[1]]));
  if (move) element.dataset.move = move[0];
  else delete element.dataset.move;
}
