// The board of Domineering. A cell stands for the domino that covers it and its nearer free
// neighbour, and that domino is shown before it is played.

import { byId, overlay, svg } from "./elements.js";
import { current, data, game, isOver, mark, offered } from "./game.js";

/**
 * @import { Board, Table } from "./game.js"
 * @typedef {{played: string, direction: unknown}} Domino Named by its upper or right-hand cell.
 */

/**
 * The cell so many steps down from this one, or to its left. Coordinates may pass 2^53.
 * @param {string} cell
 * @param {unknown} direction
 * @param {bigint} steps
 */
function along(cell, direction, steps) {
  const [x, y] = cell.slice(1, -1).split(",").map(BigInt);
  return direction === "vertical" ? `(${x},${y - steps})` : `(${x - steps},${y})`;
}

/** The dominoes on the board, with a first move that the start has made. */
function placedDominoes() {
  const opening = /** @type {(Domino | null)[]} */ (data.setting)[game.start];
  const played = game.line.map(({ side, played, from }) => ({ side, played, direction: from.at }));
  return opening ? [{ side: "reader", ...opening }, ...played] : played;
}

/**
 * The legal move that covers a cell. Of two, it is the one on the pointer's side.
 * @param {SVGElement} cell
 * @param {MouseEvent} pointer
 */
function moveAt(cell, pointer) {
  const { at: direction, moves = [] } = current();
  const { top, right, width } = cell.getBoundingClientRect();
  const depth = direction === "vertical" ? pointer.clientY - top : right - pointer.clientX;
  const own = cell.dataset.cell ?? "";
  const other = along(own, direction, -1n);
  // The very middle of a cell plays the move that has its name.
  const preferred = depth < 0.45 * width ? [other, own] : [own, other];
  return preferred.find((played) => moves.some(([legal]) => legal === played));
}

/**
 * Why no legal move covers a cell.
 * @param {string} cell
 */
function obstacle(cell) {
  /** @param {Domino} domino */
  const covers = ({ played, direction }) => [played, along(played, direction, 1n)].includes(cell);
  if (placedDominoes().some(covers)) return `${cell} is covered.`;
  const { at: direction, moves, more } = current();
  if (!moves || more) return `This page holds no move on ${cell}.`;
  return `No ${direction} domino fits on ${cell}.`;
}

/**
 * @param {Table} table
 * @returns {Board}
 */
export function domineeringBoard(table) {
  const picture = byId("board").querySelector("svg");
  if (!picture) return { listsMoves: true, draw() {} };
  const cells = new Map([...picture.querySelectorAll("rect")].map((at) => [at.dataset.cell, at]));

  /** @param {Domino} domino */
  function outline({ played, direction }) {
    const { x, y, width: side } = /** @type {SVGRectElement} */ (cells.get(played)).getBBox();
    const [left, wide, tall] = direction === "vertical" ? [x, 1, 2] : [x - side, 2, 1];
    const [width, height] = [wide * side - 8, tall * side - 8];
    const centre = { x: left + 4 + width / 2, y: y + 4 + height / 2 };
    return { box: { x: left + 4, y: y + 4, width, height, rx: 7 }, centre };
  }

  /** @param {string} [played] */
  const preview = (played) => {
    picture.querySelector(".preview")?.remove();
    const isOffered = offered().some(([name]) => name === played);
    picture.classList.toggle("aimed", isOffered);
    if (!played || !isOffered) return;
    const { box } = outline({ played, direction: current().at });
    svg(picture, "rect", { class: "preview", "data-played": played, ...box });
  };

  for (const [name = "", cell] of cells) {
    cell.onpointermove = cell.onpointerdown = (pointer) => preview(moveAt(cell, pointer));
    cell.onpointerleave = () => preview();
    cell.onclick = (pointer) => {
      const played = moveAt(cell, pointer);
      if (played) table.attempt(played);
      else table.refuse(isOver() ? "The game is over." : obstacle(name));
    };
  }

  return {
    listsMoves: true,
    preview,
    draw() {
      preview();
      const layer = overlay(picture);
      placedDominoes().forEach(({ side, ...domino }, index) => {
        const { box, centre } = outline(domino);
        svg(layer, "rect", { class: `domino ${side}`, ...box });
        svg(layer, "text", { class: `ply ${side}`, ...centre }).append(`${index + 1}`);
      });
      for (const move of offered()) {
        const { centre } = outline({ played: move[0], direction: current().at });
        mark(svg(layer, "circle", { class: "handle", cx: centre.x, cy: centre.y, r: 5 }), move);
      }
    },
  };
}
