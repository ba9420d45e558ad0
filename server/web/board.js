// This file draws a board and its coordinates as SVG. The side of a square is one unit.
import { figure, filled, make } from "./dom.js";
import { FROM_ZERO, has, nameOf, without } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./squares.js").Numbering} Numbering */
/**
 * A square's count of boards is null until it is known, and stops at `cap`.
 * @typedef {{squares: (number | null)[][], cap?: number}} Heat
 */
/**
 * @typedef {object} Position
 * @property {number} n
 * @property {Square[]} queens
 * @property {Square[]} [blocked]
 * @property {Square[]} [fixed] These squares belong to a puzzle, and are violet.
 * @property {Square[]} [good] These squares are green.
 * @property {Square[]} [bad] These squares are red.
 * @property {Square[]} [ringed]
 * @property {{a: Square, b: Square}[]} [attacks]
 * @property {boolean} [rays] If this is true, lines show where each queen can move.
 * @property {Heat} [heat]
 * @property {Numbering} [numbering]
 * @property {boolean} [small] If this is true, the board is shown so small that its coordinates need more room.
 */

export const MAX_DRAWN_N = 40; // Above this size, queens are drawn as dots.
const MARGIN = 0.06; // This share of the board's side is added for the coordinates. style.css relies on it.
const SMALL_MARGIN = 0.1;
const CROSS = "m.3 .3l.4 .4m0-.4l-.4 .4";

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} kind @param {Square} a @param {Square} b */
const line = (kind, a, b) =>
  shape("line", { class: kind, x1: a[1] + 0.5, y1: a[0] + 0.5, x2: b[1] + 0.5, y2: b[0] + 0.5 });

/** @param {string} kind @param {Square[]} squares @param {string} [mark] This path is drawn from each square's corner. */
const tint = (kind, squares, mark = "") =>
  shape("path", { class: kind, d: squares.map(([row, col]) => `M${col} ${row}h1v1h-1z${mark}`).join("") });

/**
 * A dot is a line of no length, with round ends.
 * @param {string} kind @param {Square[]} squares @param {number} width
 */
function dots(kind, squares, width) {
  const d = squares.map(([row, col]) => `M${col + 0.5} ${row + 0.5}h0`).join("");
  return shape("path", { class: kind, "stroke-width": width, d });
}

/**
 * Browsers set very small type badly, so the text is set at 100 px and scaled down.
 * @param {string} text @param {number} x @param {number} y @param {number} size
 */
const label = (text, x, y, size) => shape("text", { transform: `translate(${x} ${y}) scale(${size / 100})` }, text);

/** @param {number} n @param {Square} queen */
const raysOf = (n, [row, col]) => [[0, n], [n, 0], [n, n], [n, -n]].map(([down, right]) =>
  line("ray", [row - down, col - right], [row + down, col + right]));

/**
 * Labels every row and column, or as many as have room.
 * @param {number} n @param {Numbering} numbering @param {number} margin
 */
function coordinates(n, { row, column }, margin) {
  const digits = Math.max(row(0).length, row(n - 1).length, column(n - 1).length);
  const size = margin * (digits > 2 ? 0.45 : 0.6);
  const labelWidth = size * (0.5 + 0.6 * digits); // A digit is 0.6 of the type's size wide, and 0.5 is a gap.
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((each) => each >= labelWidth) ?? 500;
  const labels = [];
  for (let i = 0; i < n; i += step)
    labels.push(label(row(i), -margin / 2, i + 0.5, size), label(column(i), i + 0.5, -margin / 2, size));
  return shape("g", { class: "coordinates" }, ...labels);
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** Writes a count so that it fits on a square, such as "2.7M". @param {number | null} boards @param {number} [cap] */
function heatText(boards, cap) {
  if (boards === null) return "?";
  return `${boards < 1000 ? boards : compact.format(boards)}${boards === cap ? "+" : ""}`;
}

/** The more boards use a square, the darker its green. A square that is not known yet is grey. @param {Heat} heat */
function heatOf({ squares, cap }) {
  const most = Math.max(1, ...squares.flat().map(Number));
  return squares.flatMap((counts, row) => counts.flatMap((boards, col) => {
    if (boards === 0) return [];
    const text = heatText(boards, cap);
    const fill = `hsl(165 ${boards ? 60 : 0}% ${92 - (42 * Number(boards)) / most}%)`;
    const patch = shape("rect", { x: col + 0.03, y: row + 0.03, width: 0.94, height: 0.94, rx: 0.1, fill });
    return [patch, label(text, col + 0.5, row + 0.5, Math.min(0.55, 1.25 / text.length))];
  }));
}

/** Returns all that is drawn on the squares, the lowest layer first. @param {Position} position */
function marksOf({ n, queens, blocked = [], fixed = [], good = [], bad = [], ringed = [], attacks = [], rays, heat }) {
  // A dot grows with the board, so that it stays a few pixels wide.
  if (n > MAX_DRAWN_N)
    return [dots("dot", queens, Math.max(0.9, n / 170)), dots("dot changed", ringed, Math.max(1.4, n / 50))];
  const all = [...Array(n * n).keys()].map((index) => /** @type {Square} */ ([Math.floor(index / n), index % n]));
  return [
    tint("dark", all.filter(([row, col]) => (row + col) % 2 === 1)),
    shape("g", { class: "heat" }, ...(heat ? heatOf(heat) : [])),
    tint("fixed", fixed),
    tint("good", good),
    tint("bad", bad),
    ...(rays ? queens.flatMap((queen) => raysOf(n, queen)) : []),
    tint("blocked", without(blocked, fixed), CROSS),
    tint("wall", blocked.filter((square) => has(fixed, square)), CROSS),
    ...attacks.map(({ a, b }) => line("attack", a, b)),
    ...ringed.map(([row, col]) => shape("circle", { class: "ring", cx: col + 0.5, cy: row + 0.5, r: 0.45 })),
    ...queens.map(([row, col]) =>
      shape("image", { href: "queen.svg", x: col + 0.05, y: row + 0.03, width: 0.9, height: 0.9 })),
  ];
}

/** Describes a board for a screen reader. @param {Position} position */
function describe({ n, queens, heat, numbering }) {
  if (n > MAX_DRAWN_N) return `${figure(queens.length)} queens`;
  if (!queens.length) return heat ? "A heat map" : "No queens";
  return `Queens at ${queens.map((queen) => nameOf(queen, numbering)).join("; ")}`;
}

/** @param {Position} position */
export function drawBoard(position) {
  const { n, small, numbering = FROM_ZERO } = position;
  const margin = n * (small ? SMALL_MARGIN : MARGIN);
  const viewBox = `${-margin} ${-margin} ${n + margin} ${n + margin}`;
  // The inner svg element cuts the rays off at the edge of the board.
  return shape("svg", { class: "board", role: "img", "aria-label": describe(position), viewBox },
    coordinates(n, numbering, margin),
    shape("svg", { width: n, height: n }, shape("rect", { class: "light", width: n, height: n }), ...marksOf(position)));
}

/** Makes one item of a gallery. @param {Node} picture @param {(Node | string)[]} caption */
export const tile = (picture, ...caption) =>
  make("li", {}, make("figure", {}, picture, make("figcaption", {}, ...caption)));
