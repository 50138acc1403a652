// What every game's page shares: the controls, the status, the list of moves and the log.
//
// The controls and the status stay in view, and nothing above them changes with a move.

import { domineeringBoard } from "./domineering.js";
import { byId, html } from "./elements.js";
import { begin, current, data, game, isOver, mark, offered, ownMoves, play, undo } from "./game.js";
import { parityBoard } from "./parity.js";
import { sylverBoard } from "./sylver.js";

/** @import { Move, Position } from "./game.js" */

/** Of a run of the proof's own moves, the status names the last few. */
const ANNOUNCED = 5;

const chooser = /** @type {HTMLSelectElement} */ (byId("start"));
const boards = { parity: parityBoard, sylver: sylverBoard, domineering: domineeringBoard };
const board = boards[data.game]({ attempt, refuse });

/** @type {(played: string, to: Position) => string} */
const describe = board.describe ?? ((played) => played);

/**
 * Replaces the status, which a screen reader reads out.
 * @param {"playing" | "over" | "stopped" | "refused"} kind
 * @param {string} headline
 * @param {...(string | Element)} details
 */
function announce(kind, headline, ...details) {
  byId("status").className = kind;
  byId("status").replaceChildren(html("strong", headline), " ", ...details);
}

/**
 * The command that goes on in a terminal from here, or from one more move.
 * @param {string} [next]
 */
function command(next) {
  const moves = [...ownMoves(), ...(next ? [next] : [])];
  const line = moves.length ? ` --line '${moves.join(" ")}'` : "";
  return html("code", board.command?.(next) ?? data.starts[game.start].command + line);
}

/** The reader's last move and the proof's replies, in words. */
function lastExchange() {
  const own = game.line.findLastIndex((ply) => ply.side === "reader");
  const replies = game.line.slice(own + 1).map((ply) => ply.played);
  const run = replies.length > ANNOUNCED ? ["…", ...replies.slice(-ANNOUNCED)] : replies;
  const proof = `The proof ${own < 0 ? "played" : "replied"} ${run.join(", ")}. `;
  return (own < 0 ? "" : `You played ${game.line[own].played}. `) + (run.length ? proof : "");
}

function result() {
  const { over } = current();
  return over === undefined ? (board.judgeCycle?.() ?? "") : data.texts[over];
}

function showStatus() {
  const { leaf } = current();
  if (isOver()) {
    announce("over", result(), lastExchange());
  } else if (offered().length) {
    announce("playing", `Your move${board.where?.() ?? ""}.`, lastExchange());
  } else {
    const why = leaf === undefined ? "" : `The proof names no move: ${data.texts[leaf]}. `;
    const headline = "The page stops here, and the game is not over.";
    announce("stopped", headline, lastExchange(), why, "To play on, run: ", command());
  }
}

/** @param {string} reason */
function refuse(reason) {
  if (isOver()) announce("over", reason, result());
  else if (offered().length) announce("refused", reason, "It is still your move.");
  else showStatus();
}

/**
 * Scrolls no further than it takes to bring an element between the status and the window's edge.
 * @param {Element} element
 */
function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const roomAbove = top - byId("status").getBoundingClientRect().bottom;
  window.scrollBy(0, Math.min(roomAbove, Math.max(0, bottom - window.innerHeight)));
}

/** @param {string} played */
function attempt(played) {
  if (play(played)) {
    show();
    if (board.sight) reveal(board.sight());
  } else if (isOver() || !current().moves) {
    refuse("The game is over.");
  } else {
    const headline = `${played} is legal, but this page holds no reply to it.`;
    announce("stopped", headline, "Choose another move, or run: ", command(played));
  }
}

/** @param {Move} move */
function moveButton(move) {
  const [played, node] = move;
  const button = html("button", describe(played, data.nodes[node]));
  mark(button, move);
  button.onclick = () => attempt(played);
  button.onpointermove = () => board.preview?.(played);
  button.onfocus = () => button.matches(":focus-visible") && board.preview?.(played);
  button.onpointerleave = button.onblur = () => board.preview?.();
  return button;
}

/** The focus stays at its place in the list, or goes to the status when no move is left. */
function showMoves() {
  const list = byId("moves");
  const focused = [...list.children].findIndex((button) => button === document.activeElement);
  const buttons = offered().map(moveButton);
  list.replaceChildren(...buttons);
  if (focused < 0) return;
  const button = buttons[focused] ?? buttons.at(-1);
  (button ?? byId("status")).focus({ preventScroll: true });
  if (button) list.scrollTop = button.offsetTop + button.offsetHeight - list.clientHeight + 4;
}

function showLog() {
  const log = byId("log");
  log.replaceChildren();
  for (const { side, played, from, to } of game.line) {
    const entry = log.appendChild(html("li", "", side));
    entry.dataset.played = played;
    entry.append(html("b", side === "reader" ? "You" : "Proof"), describe(played, to));
    if (from.leaf !== undefined) {
      entry.append(html("small", `Solved and checked afresh (${data.texts[from.leaf]})`));
    }
  }
  log.scrollTop = log.scrollHeight;
}

function show() {
  chooser.selectedIndex = game.start;
  // A button that is disabled outright would drop the focus.
  byId("undo").ariaDisabled = `${ownMoves().length === 0}`;
  byId("sides").textContent = data.starts[game.start].sides;
  showStatus();
  board.draw();
  if (board.listsMoves) showMoves();
  showLog();
  history.replaceState({ start: game.start, moves: ownMoves() }, "");
}

/** Takes up the game that was left, as far as it can be played on this page. */
function resume() {
  const { start, moves } = data.starts[history.state?.start] ? history.state : { start: 0 };
  begin(start);
  moves?.every(play);
  show();
}

/** @param {number} start */
function restart(start) {
  begin(start);
  show();
}

byId("moves").hidden = !board.listsMoves;
chooser.append(...data.starts.map(({ label }) => new Option(label)));
chooser.hidden = data.starts.length === 1;
chooser.onchange = () => restart(chooser.selectedIndex);
byId("restart").onclick = () => restart(game.start);
byId("undo").onclick = () => {
  undo();
  show();
};
window.onresize = () => board.draw();
resume();
