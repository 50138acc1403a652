// The board of a parity game. The picture scrolls to keep the token in view, and gives way to a
// close-up where it lacks a vertex that matters or cannot show a cycle at once.

import { drawCycle, drawSurroundings } from "./closeup.js";
import { byId, html, overlay, svg } from "./elements.js";
import { closedCycle, current, data, isOver, mark, offered, visited } from "./game.js";

/**
 * @import { Vertex } from "./closeup.js"
 * @import { Board, Position, Table } from "./game.js"
 */

/** The picture shrinks to fit, but no further than this, so that it can be read. */
const LEAST_SCALE = 0.8;
/** The vertices of a cycle that are named. */
const NAMED = 12;

/** @param {Position} position */
function vertexAt(position) {
  return /** @type {Vertex} */ (position.at);
}

/**
 * The vertex of a cycle whose priority is the most significant.
 * @param {Vertex[]} cycle
 */
function decisiveVertex(cycle) {
  const { leastDecides } = /** @type {{leastDecides: boolean}} */ (data.setting);
  /** @param {Vertex} vertex */
  const weight = (vertex) => BigInt(vertex.priority) * (leastDecides ? -1n : 1n);
  return cycle.reduce((best, vertex) => (weight(vertex) > weight(best) ? vertex : best));
}

function judgeCycle() {
  const cycle = closedCycle().map(vertexAt);
  const ids = cycle.slice(0, NAMED).map((vertex) => vertex.id);
  if (cycle.length > NAMED) ids.push(`… ${cycle.length - NAMED} more`);
  return `${decisiveVertex(cycle).cycle} The cycle is ${[...ids, ids[0]].join(" → ")}.`;
}

/**
 * The vertices of a drawing.
 * @param {Element} drawing
 */
function groupsOf(drawing) {
  return [...drawing.querySelectorAll("g")].filter((group) => group.dataset.vertex);
}

/**
 * Scrolls some elements to the middle of a frame, if they fit in it, and says whether they do.
 * @param {HTMLElement} frame
 * @param {Element[]} elements
 */
function bringIntoFrame(frame, elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left));
  const right = Math.max(...boxes.map((box) => box.right));
  const top = Math.min(...boxes.map((box) => box.top));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  const { x, y } = frame.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = frame;
  if (right - left > width || bottom - top > height) return false;
  frame.scrollBy((left + right - width) / 2 - x, (top + bottom - height) / 2 - y);
  return true;
}

/**
 * @param {Table} table
 * @returns {Board}
 */
export function parityBoard(table) {
  const picture = /** @type {SVGSVGElement} */ (byId("board").querySelector("svg"));
  const frame = byId("board").appendChild(html("div", "", "frame"));
  frame.append(picture);
  picture.style.minWidth = `${LEAST_SCALE * picture.width.baseVal.value}px`;
  const groups = new Map(groupsOf(picture).map((group) => [group.dataset.vertex, group]));

  /**
   * Draws the line on the picture, and says whether all that matters is then in view.
   * @param {Vertex[]} cycle
   * @param {Vertex[]} next
   */
  function drawOnPicture(cycle, next) {
    const [layer, here] = [overlay(picture), vertexAt(current())];
    const steps = cycle.map(({ id }, index) => `${id} ${cycle[(index + 1) % cycle.length].id}`);
    const edges = [...picture.querySelectorAll("g")].filter((edge) => edge.dataset.edge);
    const onCycle = edges.filter((edge) => steps.includes(edge.dataset.edge ?? ""));
    edges.forEach((edge) => edge.classList.toggle("cycle", onCycle.includes(edge)));
    for (const vertex of new Set(visited().map(vertexAt))) {
      const shape = groups.get(vertex.id)?.querySelector(".shape");
      if (!(shape instanceof SVGGraphicsElement)) continue;
      const { x, y, width, height } = shape.getBBox();
      const kind = vertex === here ? "token" : "trail";
      svg(layer, "circle", { class: kind, cx: x + width / 2, cy: y + height / 2, r: 25 });
    }
    const needed = [here, ...cycle, ...next];
    const drawn = needed.flatMap(({ id }) => groups.get(id) ?? []);
    if (drawn.length < needed.length) return false;
    const token = [...layer.querySelectorAll(".token")];
    if (bringIntoFrame(frame, [...token, ...drawn, ...onCycle])) return true;
    return cycle.length === 0 && bringIntoFrame(frame, token);
  }

  byId("board").onclick = ({ target }) => {
    const group = target instanceof Element && target.closest("[data-vertex]");
    if (!(group instanceof SVGElement)) return;
    const [{ moves, more }, id = ""] = [current(), group.dataset.vertex];
    if (isOver() || !moves || group.dataset.move) table.attempt(id);
    else table.refuse(`${more ? "This page holds" : "You have"} no move to vertex ${id}.`);
  };

  return {
    listsMoves: true,
    describe: (_, to) => vertexAt(to).name,
    where: () => ` from vertex ${vertexAt(current()).name}`,
    judgeCycle,
    sight() {
      const token = (byId("board").querySelector(".closeup") ?? picture).querySelector(".token");
      return token && !isOver() ? token : byId("board");
    },
    draw() {
      const [cycle, moves] = [closedCycle().map(vertexAt), offered()];
      const next = moves.map(([, node]) => vertexAt(data.nodes[node]));
      byId("board").querySelector(".closeup")?.remove();
      const suffices = drawOnPicture(cycle, next);
      frame.classList.toggle("covered", !suffices);
      if (!suffices && cycle.length) drawCycle(byId("board"), cycle, decisiveVertex(cycle));
      else if (!suffices) drawSurroundings(byId("board"), visited().map(vertexAt), next);
      for (const group of groupsOf(byId("board"))) {
        const id = group.dataset.vertex;
        mark(group, moves.find(([played]) => played === id));
        group.classList.toggle("cycle", cycle.some((vertex) => vertex.id === id));
      }
    },
  };
}
