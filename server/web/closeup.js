// This file shows one board of Explore close up. A board that is too large to read also gets a *lens*,
// which magnifies the squares around one row's queen.
import { drawBoard, MAX_DRAWN_N } from "./board.js";
import { element, field, make } from "./dom.js";
import { MAX_PLAYED_N, newGame } from "./play.js";
import { enable, onChange, onPress, readField } from "./presses.js";
import { whole } from "./rules.js";
import { numbersFrom, queensOf } from "./squares.js";
import { attempt, replacing } from "./status.js";

/** @typedef {import("./squares.js").Square} Square */
/**
 * @typedef {object} CloseUp
 * @property {number} n
 * @property {number[]} columns This is empty while there is no board to show.
 * @property {Square[]} changed These queens differ from those of the neighbouring board.
 * @property {string} name A saved picture gets this name.
 * @property {number} [row] The user has aimed the lens at this row.
 * @property {(row: number) => void} onAim
 */

const LENS_N = 13;
const lensRow = field("lens-row");

/** @type {{queens: Square[], row: number, signal: AbortSignal} & Pick<CloseUp, "name" | "onAim">} */
let open = { queens: [], row: 0, signal: AbortSignal.abort(), name: "", onAim() {} };

/** @param {number} row */
function aimLens(row) {
  const { queens } = open;
  open.row = row;
  // The queen is in the middle of the lens, unless the lens would then pass an edge of the board.
  const lastStart = queens.length - LENS_N;
  const [top, left] = queens[row].map((index) => Math.max(0, Math.min(index - Math.floor(LENS_N / 2), lastStart)));
  /** @param {Square[]} squares */
  const inLens = (squares) => squares
    .map((square) => /** @type {Square} */ ([square[0] - top, square[1] - left]))
    .filter((square) => square.every((index) => index >= 0 && index < LENS_N));
  const numbering = { row: numbersFrom(top), column: numbersFrom(left) };
  const picture = drawBoard({ n: LENS_N, numbering, queens: inLens(queens), good: inLens([queens[row]]) });
  element("lens").replaceChildren(picture);
  element("lens-column").textContent = `has its queen in column ${queens[row][1]}.`;
  lensRow.value = String(row);
}

/** @param {CloseUp} board @param {AbortSignal} signal */
export function showCloseUp({ n, columns, changed, name, row, onAim }, signal) {
  const needsLens = n > MAX_DRAWN_N && columns.length > 0;
  open = { queens: queensOf(columns), row: 0, signal, name, onAim };
  element("closeup-board").replaceChildren(drawBoard({ n, queens: open.queens, ringed: changed }));
  element("columns").textContent = columns.join(" ");
  element("magnifier").hidden = !needsLens;
  element("play-this").hidden = n > MAX_PLAYED_N;
  for (const id of ["play-this", "save"]) enable(id, columns.length > 0, "No board is shown.");
  if (needsLens) aimLens(Math.min(row ?? changed[0]?.[0] ?? 0, n - 1));
}

onChange("lens-row", () => {
  const row = readField(lensRow, whole(0, open.queens.length - 1, 0));
  if (row !== undefined) open.onAim(row);
  aimLens(row ?? open.row);
});
onPress("play-this", () => newGame({ n: open.queens.length, queens: open.queens }));
onPress("save", () => attempt("save-status", replacing("save", open.signal), "Drawing…", async (ask) => {
  const svg = await ask("solve", {}, JSON.stringify({ n: open.queens.length, queens: open.queens, format: "svg" }));
  // The service marks the queens as given, but they were sent only to say which board to draw.
  const picture = new Blob([svg.replaceAll('"#given"', '"#queen"')], { type: "image/svg+xml" });
  make("a", { href: URL.createObjectURL(picture), download: `${open.name}.svg` }).click();
}));
