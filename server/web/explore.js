// The view Explore shows a page of boards, one board close up, a random board, or the heat map.
import { drawBoard, MAX_DRAWN_N, tile } from "./board.js";
import { showCloseUp } from "./closeup.js";
import { countBoards, MAX_COUNTED_N, totalOf } from "./counter.js";
import { curlOf, showCurl } from "./curl.js";
import { button, element, field, figure, make, plural } from "./dom.js";
import { MAX_MAPPED_N, showHeatMap } from "./heatmap.js";
import { runJob } from "./jobs.js";
import { boardsAt, curlAt, jumpTowards } from "./lists.js";
import { enable, onChange, onPress, readField } from "./presses.js";
import { flag, ignored, text, whole } from "./rules.js";
import { queensOf } from "./squares.js";
import { leaveOut, View } from "./state.js";
import { attempt, setStatus } from "./status.js";

/** @typedef {import("./state.js").Entry} Entry */

const MAX_N = 1000;
const MAX_SMALL_TILE_N = 12;
const MAX_BOARD = 10 ** 15;

const view = new View("explore", {
  n: whole(1, MAX_N, 8),
  unique: flag(MAX_COUNTED_N),
  from: whole(0, MAX_BOARD, 0), // This many boards come before the page.
  board: whole(0, MAX_BOARD, 0), // The board with this number is open. The first is 1, and 0 opens none.
  seed: text, // The random board of this seed is open.
  heat: flag(MAX_MAPPED_N),
  lens: whole(0, MAX_N, 0), // The lens is aimed at this row. The first is 1, and 0 lets the page choose.
  cursor: ignored, // lists.js says why.
}, show, arrive);

/** @param {number} n */
function pageSize(n) {
  if (n > MAX_DRAWN_N) return 3;
  return n > MAX_SMALL_TILE_N ? 6 : 12;
}

/**
 * Returns the `from` of a page that has the board: the given `from`, if that will do.
 * @param {{n: number, from: number}} state @param {number} board
 */
function pageWith({ n, from }, board) {
  const isOnPage = board > from && board <= from + pageSize(n);
  return isOnPage ? from : board - 1 - ((board - 1) % pageSize(n));
}

/** @param {Entry} entry @param {string[]} notes @returns {Entry} */
function arrive(entry, notes) {
  const { state } = view.read(entry.query);
  if (state.heat) return leaveOut(entry, ["from", "board", "seed", "lens"], "a heat map shows no one board", notes);
  if (state.seed) return leaveOut(entry, ["board"], "a random board has no number", notes);
  return state.board ? { query: view.query({ ...state, from: pageWith(state, state.board) }) } : entry;
}

/** This is the latest page that has come. Opening or closing one of its boards needs no new page. */
let page = { name: "", boards: /** @type {number[][]} */ ([]), hasMore: false };

/**
 * Returns the queens in which a large board differs from its neighbour. They are few, and hard to spot.
 * @param {number} index
 */
function changesIn(index) {
  const columns = page.boards[index] ?? [];
  const neighbour = page.boards[index ? index - 1 : 1] ?? columns;
  return columns.length > MAX_DRAWN_N ? queensOf(columns).filter(([row, col]) => neighbour[row] !== col) : [];
}

/** @param {number[]} columns @param {number} index */
function boardTile(columns, index) {
  const { n, from } = view.state;
  const board = from + index + 1;
  const ringed = changesIn(index);
  const picture = drawBoard({ n, queens: queensOf(columns), ringed, small: n <= MAX_SMALL_TILE_N });
  const neighbour = index ? board - 1 : board + 1;
  const difference = `: the ${plural(ringed.length, "red queen")} differ from board ${figure(neighbour)}`;
  return tile(make("a", { href: view.link({ board }) }, picture), figure(board), ringed.length ? difference : "");
}

/** @param {number[]} columns @param {import("./squares.js").Square[]} changed @param {AbortSignal} signal */
function closeUp(columns, changed, signal) {
  const { n, unique, board, seed, lens } = view.state;
  const numbered = `${unique ? "unique" : "board"}-${board}`;
  const name = `queens-${n}-${seed ? `random-${seed.replace(/\W/g, "")}` : numbered}`;
  const onAim = (/** @type {number} */ row) => view.amend({ lens: row + 1 });
  showCloseUp({ n, columns, changed, name, row: lens ? lens - 1 : undefined, onAim }, signal);
}

function sayNoSuchBoard() {
  const { n, unique, from, board } = view.state;
  if (!from && !board) return setStatus("page-status", "No board of this size exists");
  const total = totalOf(n, unique);
  const wayBack = total ? button("Go to the last", () => openBoard(total)) : button("Back to the boards", () => goTo({}));
  enable("previous", false, "This is past the last board.");
  setStatus("page-status", make("span", { class: "long" }, `There is no board ${figure(board || from + 1)}`, wayBack));
}

/** @param {AbortSignal} signal */
function drawPage(signal) {
  const { from, board } = view.state;
  const last = from + page.boards.length;
  const open = page.boards[board - from - 1];
  element("gallery").replaceChildren(...page.boards.map(boardTile));
  closeUp(open ?? [], changesIn(board - from - 1), signal);
  enable("next", page.hasMore || (board > 0 && board < last), "No board follows.");
  if (open) setStatus("page-status", `Board ${figure(board)}`);
  else if (!board && last > from) setStatus("page-status", `Boards ${figure(from + 1)} to ${figure(last)}`);
  else sayNoSuchBoard();
}

/** @param {AbortSignal} signal */
function showPage(signal) {
  const { n, unique, from, board } = view.state;
  const [list, limit, name] = [{ n, unique }, pageSize(n), `${n} ${unique} ${from}`];
  const placeholder = () => tile(make("div", { class: "board" }), "\u00a0");
  enable("next", false);
  element("gallery").style.setProperty("--tile", n > MAX_SMALL_TILE_N ? "19rem" : "9.5rem");
  element("gallery").replaceChildren(...Array.from({ length: limit }, placeholder));

  const load = () => attempt("page-status", signal, "Loading…", async (ask) => {
    const found = page.name === name ? page : await boardsAt(ask, list, from, limit);
    const curl = await (board ? curlAt(ask, list, board - 1, 1) : curlAt(ask, list, from, limit));
    signal.throwIfAborted();
    page = { ...found, name };
    drawPage(signal);
    showCurl("boards", curl);
  });
  const jump = jumpTowards(list, from);
  if (from > 0 && from >= (totalOf(n, unique) ?? Infinity)) {
    page = { name, boards: [], hasMore: false };
    drawPage(signal);
  } else if (jump) {
    const doing = `going to board ${figure(board || from + 1)}`;
    runJob({ ...jump, area: "page-status", name: "jump", doing, isLong: true, finish: load }, signal);
  } else {
    load();
  }
}

/** @param {AbortSignal} signal */
function showRandom(signal) {
  const { n, seed, unique } = view.state;
  const request = { n, seed, format: "columns" };
  showCurl("boards", curlOf("random", request));
  attempt("page-status", signal, "Drawing…", async (ask) => {
    const [columns] = await ask("random", request);
    closeUp(columns ?? [], [], signal);
    if (columns) setStatus("page-status", `A random board${unique ? ", from all: copies too" : ""}`);
    else setStatus("page-status", "No board of this size exists");
  });
}

/**
 * Shows one of the view's three parts, and scrolls its top clear of the pager, which sticks to the screen.
 * @param {string} part
 */
function reveal(part) {
  for (const id of ["heat", "closeup", "gallery"]) element(id).hidden = id !== part;
  const overlap = element("pager").getBoundingClientRect().bottom - element(part).getBoundingClientRect().top;
  if (overlap > 0) scrollBy(0, -overlap);
}

/** @param {AbortSignal} signal @returns {void} */
function show(signal) {
  const { n, from, board, seed, heat } = view.state;
  if (heat) reveal("heat");
  else reveal(seed || board ? "closeup" : "gallery");
  countBoards(n, signal);
  closeUp([], [], signal);
  enable("first", Boolean(heat || seed || board || from), "This is the first page.");
  if (heat || seed) {
    for (const id of ["previous", "next"]) enable(id, false, "This works only in the list of boards.");
    if (heat) showHeatMap(view.state, signal);
    else showRandom(signal);
  } else {
    enable("previous", board ? board > 1 : from > 0, "No board comes before.");
    showPage(signal);
  }
}

/** Goes to the first page, or to wherever the changes lead. @param {Partial<typeof view.state>} changes */
const goTo = (changes) => view.go({ from: 0, board: 0, seed: "", heat: false, ...changes });

/** @param {number} board */
const openBoard = (board) => goTo({ from: pageWith(view.state, board), board });

/**
 * Gives the focus to the closed board's tile once that is drawn, unless the user has moved the focus.
 * @param {number} index
 */
function focusTile(index) {
  setTimeout(() => {
    const link = element("gallery").querySelectorAll("a")[index];
    if (document.activeElement === element("explore-view")) link?.focus();
  });
}

view.bind("explore-n", "n", (n) => {
  const { unique, heat } = view.state;
  goTo({ n, lens: 0, unique: unique && n <= MAX_COUNTED_N, heat: heat && n <= MAX_MAPPED_N });
});
view.bind("explore-unique", "unique", (unique) => goTo({ unique, heat: view.state.heat }));
view.bind("explore-heat", "heat", (heat) => goTo({ heat, lens: 0 }));
onPress("first", () => goTo({}));
onPress("previous", () => {
  const { n, from, board } = view.state;
  if (board) openBoard(board - 1);
  else goTo({ from: Math.max(0, from - pageSize(n)) });
});
onPress("next", () => {
  const { from, board } = view.state;
  const last = from + page.boards.length;
  if (!board) goTo({ from: last });
  else if (board < last) openBoard(board + 1);
  else goTo({ from: last, board: last + 1 });
});
onPress("random", () => view.go({ seed: String(Math.floor(Math.random() * 2 ** 32)), board: 0, heat: false }));
onPress("close", () => {
  const { n, unique, board } = view.state;
  // A board past the last one has no page of its own, so it closes to the last page.
  const total = totalOf(n, unique) ?? Infinity;
  const from = view.state.from < total ? view.state.from : pageWith(view.state, Math.max(total, 1));
  view.go({ seed: "", board: 0, from });
  if (board) focusTile(board - from - 1);
  else element("random").focus();
});
onChange("board-number", () => {
  const control = field("board-number");
  const board = readField(control, whole(1, MAX_BOARD, 1));
  if (board !== undefined) openBoard(board);
  control.value = "";
});
