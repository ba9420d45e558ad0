// This file shows Explore's heat map, which says for each square how many boards have a queen there.
import { search } from "./api.js";
import { drawBoard } from "./board.js";
import { showSearchCurl } from "./curl.js";
import { element, plural } from "./dom.js";
import { Grid } from "./grid.js";
import { runJob } from "./jobs.js";
import { nameOf } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */

export const MAX_MAPPED_N = 20;
const MIN_LONG_MAP_N = 16;

const grid = new Grid("heat-squares");
const scroller = element("heat-scroller");

/** A count is null until it is known. @type {(number | null)[][] | undefined} */
let counts;
/**
 * The map has room only for rounded figures, so this square's exact figure is shown above it.
 * @type {Square | undefined}
 */
let chosen;

/** @param {Square} square */
function describe([row, col]) {
  const boards = counts?.[row][col] ?? null;
  return boards === null ? "not yet known" : plural(boards, "board");
}

function showExactFigure() {
  element("heat-figure").textContent =
    chosen ? `At ${nameOf(chosen)}: ${describe(chosen)}` : "Choose a square for its exact figure.";
}

/** @param {{n: number, unique: boolean}} state @param {AbortSignal} signal */
export function showHeatMap({ n, unique }, signal) {
  chosen = undefined;
  element("heat").style.setProperty("--n", String(n));
  runJob({
    key: `heatmap-${n}`, area: "page-status", name: "heat map", doing: "counting each square",
    isLong: n >= MIN_LONG_MAP_N,
    advance: (ask, cursor) => search(ask, "heatmap", { n, cursor }),
    draw(record) {
      counts = record.squares;
      element("heat-board").replaceChildren(drawBoard({ n, queens: [], heat: counts && { squares: counts } }));
      grid.label(n, describe);
      showExactFigure();
      showSearchCurl("heat", { n }, record);
    },
    finish() {
      element("page-status").textContent = `Boards with a queen on each square${unique ? ", of all: copies too" : ""}`;
    },
  }, signal);
}

grid.onFocus((square) => {
  chosen = square;
  showExactFigure();
});
new ResizeObserver(() => {
  element("heat-cue").hidden = scroller.scrollWidth <= scroller.clientWidth;
}).observe(scroller);
