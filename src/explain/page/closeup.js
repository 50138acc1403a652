// Small drawings of a parity game around the token, for where the whole picture cannot show it.

import { svg } from "./elements.js";

/**
 * @typedef {object} Vertex A position of a parity game.
 * @property {string} id
 * @property {string} name
 * @property {string} priority
 * @property {string} owner
 * @property {string} region
 * @property {string} cycle Who wins a cycle on which this vertex is the most significant.
 *
 * @typedef {{x: number, y: number}} Point
 */

const CANVAS = { width: 360, height: 300 };
const RADIUS = 18;
/** The vertices of a row, and of a ring. */
const [IN_A_ROW, IN_A_RING] = [5, 9];

/**
 * An empty drawing with a title.
 * @param {Element} parent
 * @param {string} title
 */
function canvas(parent, title) {
  const viewBox = `0 0 ${CANVAS.width} ${CANVAS.height}`;
  const drawing = svg(parent, "svg", { class: "closeup", viewBox });
  svg(drawing, "text", { class: "title", x: CANVAS.width / 2, y: 10 }).append(title);
  return drawing;
}

/**
 * @param {Element} drawing
 * @param {Vertex} vertex
 * @param {Point} at
 * @param {Point} caption Where its id goes, from its centre.
 */
function drawVertex(drawing, vertex, { x, y }, caption) {
  const group = svg(drawing, "g", { "data-vertex": vertex.id, class: vertex.region });
  svg(group, "title", {}).append(vertex.name);
  const [corner, side] = [{ x: x - RADIUS, y: y - RADIUS }, 2 * RADIUS];
  const rx = vertex.owner === "even" ? RADIUS : 0;
  svg(group, "rect", { class: "shape", ...corner, width: side, height: side, rx });
  const size = Math.min(15, 52 / vertex.priority.length);
  svg(group, "text", { class: "priority", x, y, "font-size": size }).append(vertex.priority);
  const beside = { x: x + caption.x, y: y + caption.y };
  const fitting = Math.min(12, 110 / vertex.id.length);
  svg(group, "text", { class: "id", ...beside, "font-size": fitting }).append(vertex.id);
}

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 */
function towards({ x, y }, angle, length) {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

/**
 * An arrow through some points.
 * @param {Element} drawing
 * @param {Point[]} shaft
 */
function drawArrow(drawing, shaft, className = "") {
  const [before, tip] = shaft.slice(-2);
  const back = Math.atan2(before.y - tip.y, before.x - tip.x);
  const group = svg(drawing, "g", { class: `arrow ${className}` });
  for (const line of [shaft, [towards(tip, back - 0.42, 9), tip, towards(tip, back + 0.42, 9)]]) {
    svg(group, "polyline", { points: line.map(({ x, y }) => `${x},${y}`).join(" ") });
  }
}

/**
 * @param {Element} drawing
 * @param {Point} from
 * @param {Point} to
 */
function join(drawing, from, to) {
  const [angle, gap] = [Math.atan2(to.y - from.y, to.x - from.x), RADIUS + 9];
  drawArrow(drawing, [towards(from, angle, gap), towards(to, angle, -gap)]);
}

/**
 * The token, below the vertices that it came by and above those that it can go to.
 * @param {Element} parent
 * @param {Vertex[]} path
 * @param {Vertex[]} next
 */
export function drawSurroundings(parent, path, next) {
  const [came, goes] = [path.slice(-IN_A_ROW, -1), next.slice(0, IN_A_ROW)];
  const part = goes.length < next.length ? `${goes.length} of the ${next.length}` : "the";
  const title = next.length ? `the last moves, and ${part} next` : "the last moves";
  const drawing = canvas(parent, `Close-up: ${title}`);
  const token = { x: CANVAS.width / 2, y: 155 };
  /** @type {(index: number, row: Vertex[], y: number) => Point} */
  const inRow = (index, row, y) => ({ x: token.x + 76 * (index - (row.length - 1) / 2), y });
  came.forEach((vertex, index) => {
    const at = inRow(index, came, 65);
    join(drawing, at, index + 1 < came.length ? inRow(index + 1, came, 65) : token);
    drawVertex(drawing, vertex, at, { x: 0, y: -30 });
  });
  goes.forEach((vertex, index) => {
    join(drawing, token, inRow(index, goes, 255));
    drawVertex(drawing, vertex, inRow(index, goes, 255), { x: 0, y: 32 });
  });
  drawVertex(drawing, path[path.length - 1], token, { x: -52, y: 0 });
  svg(drawing, "circle", { class: "token", cx: token.x, cy: token.y, r: 27 });
}

/**
 * A cycle as a ring, the token at the top. A long one keeps its ends and the vertex that decides
 * it, and a dotted arrow stands for what is left out.
 * @param {Element} parent
 * @param {Vertex[]} cycle
 * @param {Vertex} decisive
 */
export function drawCycle(parent, cycle, decisive) {
  const ends = cycle.length <= IN_A_RING ? IN_A_RING : (IN_A_RING - 1) / 2;
  /** @param {number} index */
  const isKept = (index) => index < ends || index >= cycle.length - ends;
  const kept = [...cycle.keys()].filter((index) => isKept(index) || cycle[index] === decisive);
  const part = kept.length < cycle.length ? `${kept.length} of ${cycle.length} vertices on ` : "";
  const drawing = canvas(parent, `Close-up: ${part}the cycle`);
  const [centre, radius] = [{ x: CANVAS.width / 2, y: 163 }, 94];
  const [step, gap] = [(2 * Math.PI) / kept.length, 0.25];
  kept.forEach((index, place) => {
    const angle = place * step - Math.PI / 2;
    const turn = (/** @type {number} */ piece) => angle + gap + ((step - 2 * gap) * piece) / 40;
    const arc = Array.from({ length: 41 }, (_, piece) => towards(centre, turn(piece), radius));
    const skips = (kept[place + 1] ?? cycle.length) > index + 1;
    drawArrow(drawing, arc, skips ? "cycle skips" : "cycle");
    const caption = towards({ x: 0, y: 0 }, angle, 37);
    drawVertex(drawing, cycle[index], towards(centre, angle, radius), caption);
  });
  svg(drawing, "circle", { class: "token", cx: centre.x, cy: centre.y - radius, r: 27 });
}
