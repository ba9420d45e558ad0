// Draws boards: as SVG, or on a canvas where the queens would be too small to make out.
import { make, withAttributes } from "./dom.js";

/** @typedef {[row: number, col: number]} Square */
/**
 * @typedef {object} Position
 * @property {number} n
 * @property {Square[]} queens
 * @property {Square[]} [blocked]
 * @property {Square[]} [good] Tinted green.
 * @property {Square[]} [bad] Tinted red.
 * @property {{a: Square, b: Square}[]} [attacks]
 * @property {boolean} [rays] Whether to draw each queen's reach.
 */

export const MAX_SVG_N = 40;

/** @param {number[]} columns @returns {Square[]} */
export const queensOf = (columns) => columns.map((col, row) => [row, col]);
/** @param {Square[]} squares */
export const spell = (squares) => squares.map((square) => square.join(":")).join(",");
/** @param {Square} square */
export const nameOf = ([row, col]) => `row ${row}, column ${col}`;

/** @param {string} tag @param {Record<string, string | number>} attributes */
const shape = (tag, attributes) => withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
/** @param {string} kind @param {Square} a @param {Square} b */
const line = (kind, a, b) => shape("line", { class: kind, x1: a[1] + 0.5, y1: a[0] + 0.5, x2: b[1] + 0.5, y2: b[0] + 0.5 });
/** @param {Square} square */
const outline = ([row, col]) => `M${col} ${row}h1v1h-1z`;

/** @param {number} n @param {Square} queen */
function raysOf(n, [row, col]) {
  return [[0, n], [n, 0], [n, n], [n, -n]].map(([down, right]) =>
    line("ray", [row - down, col - right], [row + down, col + right]));
}

/** @param {Position} position */
function asSvg({ n, queens, blocked = [], good = [], bad = [], attacks = [], rays = false }) {
  let dark = "";
  for (let row = 0; row < n; row++) for (let col = 1 - (row % 2); col < n; col += 2) dark += outline([row, col]);
  const crosses = blocked.map(([row, col]) => `${outline([row, col])}m.3 .3l.4 .4m0-.4l-.4 .4`);
  const svg = shape("svg", { viewBox: `0 0 ${n} ${n}` });
  svg.append(
    shape("path", { class: "dark", d: dark }),
    shape("path", { class: "good", d: good.map(outline).join("") }),
    shape("path", { class: "bad", d: bad.map(outline).join("") }),
    ...(rays ? queens.flatMap((queen) => raysOf(n, queen)) : []),
    shape("path", { class: "blocked", d: crosses.join("") }),
    ...attacks.map(({ a, b }) => line("attack", a, b)),
    ...queens.map(([row, col]) => shape("image", { href: "queen.svg", x: col + 0.05, y: row + 0.03, width: 0.9, height: 0.9 })),
  );
  return svg;
}

/** @param {Position} position */
function asCanvas({ n, queens }) {
  const square = Math.ceil(800 / n);
  const canvas = withAttributes(document.createElement("canvas"), { width: square * n, height: square * n });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#8a5a2b44";
  for (let row = 0; square >= 6 && row < n; row++)
    for (let col = 1 - (row % 2); col < n; col += 2) pen.fillRect(col * square, row * square, square, square);
  pen.fillStyle = "#1d1a26";
  for (const [row, col] of queens) {
    pen.beginPath();
    pen.arc((col + 0.5) * square, (row + 0.5) * square, Math.max(square * 0.45, 3), 0, 2 * Math.PI);
    pen.fill();
  }
  return canvas;
}

/** @param {Position} position */
export function drawBoard(position) {
  const { n, queens } = position;
  const label = n > MAX_SVG_N ? `${n} queens` : `Queens at ${queens.map(nameOf).join("; ") || "no square"}`;
  return withAttributes((n > MAX_SVG_N ? asCanvas : asSvg)(position), { class: "board", role: "img", "aria-label": label });
}

/** One item of a gallery. @param {Node} picture @param {string} caption */
export const tile = (picture, caption) => make("li", {}, make("figure", {}, picture, make("figcaption", {}, caption)));
