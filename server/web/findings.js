// This file shows the answer of /grade in a student's words, and in the numbering of their own output.
import { queryOf } from "./api.js";
import { drawBoard, tile } from "./board.js";
import { announce, button, capitalised, element, figure, make } from "./dom.js";
import { lineWithNumber, numberingOf, spanOfBoard } from "./output.js";
import { attacksAmong, nameOf, queensOf } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./squares.js").Numbering} Numbering */
/**
 * These are other settings to grade the output with.
 * @typedef {{n?: number, expect?: string, unique?: boolean}} Suggestion
 */
/**
 * A board has a `place` among the `boards` of the output, and the first place is 1.
 * @typedef {{place: number, boards: number}} Place
 */

const MAX_SHOWN_N = 100; // Above this size, the service leaves out the queens of an example.

/** @type {Record<string, string>} */
export const NOTATIONS = {
  auto: "whatever fits",
  boards: "lists of rows, as on LeetCode",
  grid: "drawn grids",
  matrix: "nested lists of cells",
  columns: "columns, counted from 0",
  columns1: "columns, counted from 1",
  squares: "row and column, from 0",
  squares1: "row and column, from 1",
  algebraic: "chess squares, such as a1",
  fen: "FEN",
};

/** @type {Record<string, string>} */
const EXPECTATIONS = { all: "every board", one: "one board", count: "a count" };

const box = /** @type {HTMLTextAreaElement} */ (element("output"));

// ---- Links into the output ----

/**
 * Selects a line of the output, or one board in that line, and scrolls to it.
 * @param {number} number @param {Place} [board]
 */
function goToLine(number, board) {
  const lines = box.value.split("\n");
  const line = lines[number - 1] ?? "";
  const lineStart = lines.slice(0, number - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const [start, end] = board ? spanOfBoard(lines, line, board.place, board.boards) : [0, line.length];
  box.focus();
  box.setSelectionRange(lineStart + start, lineStart + end);
  // All characters have the same width, and the longest line sets the width that can be scrolled.
  const longest = lines.reduce((most, each) => Math.max(most, each.length), 1);
  box.scrollLeft = (box.scrollWidth * start) / longest - box.clientWidth / 3;
  box.scrollTop = (number - 1) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 3;
}

/** @param {string} word @param {number} number @param {Place} [board] */
const lineLink = (word, number, board) =>
  button(`${word} ${figure(number)}`, () => goToLine(number, board), { class: "link" });

// ---- Wording ----

/**
 * Puts a sentence of the service into the page's words, and makes each "line 3" a link. What the sentence
 * quotes from the output stays as it is.
 * @param {string} sentence @param {(words: string) => string} [reword]
 * @param {Place} [board] The links lead to this board.
 * @returns {(Node | string)[]}
 */
function inOurWords(sentence, reword = (words) => words, board = undefined) {
  const [, before, quotation = "", after = ""] = sentence.match(/^([^"]*)(".*")?(.*)$/s) ?? [];
  /** @param {string} words */
  const translate = (words) => reword(words)
    .replace(/\bn = /gi, "size ")
    .replace(/\bset notation\b/g, "set “Read as”");
  /** @param {string} words */
  const withLinks = (words) => words.split(/\b(line \d+)/i).map((part) => {
    const [, word, number] = part.match(/^(line) (\d+)$/i) ?? [];
    return word ? lineLink(word, Number(number), board) : part.replace(/\d{4,}/g, figure);
  });
  const opening = /^[A-Z]/.test(sentence) ? capitalised(translate(before)) : translate(before);
  return [...withLinks(opening), quotation, ...withLinks(translate(after))];
}

/**
 * Returns a function that renames the squares in the service's words.
 * @param {string} notation @param {Numbering} numbering
 */
function renamer(notation, numbering) {
  const { isChess } = numbering;
  /**
   * The service gives a square off the board as it was written, except for the row in a list of columns.
   * @param {number} a @param {number} b
   */
  function offBoard(a, b) {
    if (notation === "algebraic") return `${numbering.column(a - 1)}${b}`;
    return notation === "columns1" ? nameOf([a, b - 1], numbering) : `row ${a}, column ${b}`;
  }
  return (/** @type {string} */ words) => words
    .replace(/in row (\d+), column (\d+)/g, (_, a, b) => `at ${offBoard(Number(a), Number(b))}`)
    .replace(/\((\d+),(\d+)\)/g, (_, row, col) => nameOf([Number(row), Number(col)], numbering))
    .replace(/row (\d+) has/, (_, row) => `${isChess ? "rank" : "row"} ${numbering.row(Number(row))} has`)
    .replace("share a row", isChess ? "share a rank" : "$&")
    .replace("share a column", isChess ? "share a file" : "$&");
}

/**
 * Writes a board as the output would.
 * @param {number[]} columns @param {string} notation @param {Numbering} numbering
 */
function written(columns, notation, numbering) {
  if (notation === "fen") return columns.map((col) => `${col || ""}Q${columns.length - 1 - col || ""}`).join("/");
  return queensOf(columns).map(([row, col]) => {
    if (numbering.isChess) return nameOf([row, col], numbering);
    return notation.startsWith("squares") ? `(${numbering.row(row)},${numbering.column(col)})` : numbering.column(col);
  }).join(" ");
}

/** @param {Suggestion} suggestion */
function wordingOf({ n, expect, unique }) {
  const copies = unique ? "no turned or mirrored copies" : "turned and mirrored copies too";
  const parts = [n && `size ${n}`, expect && EXPECTATIONS[expect], unique !== undefined && copies];
  return parts.filter(Boolean).join(", with ");
}

// ---- Verdicts ----

/**
 * Adds a button for each suggestion to the verdict.
 * @param {string} words @param {Suggestion[]} suggestions @param {(suggestion: Suggestion) => void} regrade
 */
export function suggest(words, suggestions, regrade) {
  const buttons = suggestions.flatMap((suggestion) => [" ", button(wordingOf(suggestion), () => regrade(suggestion))]);
  element("mark").append(make("span", { class: "suggestion" }, words, ...buttons));
}

/** Shows why the service gave no verdict. @param {{detail: string, line?: number}} problem */
export function reportDoubt({ detail, line }) {
  const cause = detail.replace(/; the boards are right$/, "");
  const sentence = line && !cause.startsWith("line ") ? `line ${line}: ${cause}` : cause;
  const praise = cause === detail ? "" : "The boards are right, but a number is in doubt. ";
  announce("mark", "warn", "No verdict", praise, ...inOurWords(`${capitalised(sentence)}.`));
}

/** @param {string} title @param {number} total @param {HTMLElement[]} items @param {"list" | "gallery"} layout */
function section(title, total, items, layout) {
  const heading = `${title}: ${figure(total)}${items.length < total ? `, of which here are ${items.length}` : ""}`;
  return items.length ? [make("h3", {}, heading), make("ul", { class: layout }, ...items)] : [];
}

/** @param {any} result This is the answer of /grade. @param {Numbering} numbering */
function listFindings(result, numbering) {
  const { n, notation, given: boards, examples, remarks } = result;
  /** @param {Square[]} queens */
  const picture = (queens) => drawBoard({ n, queens, attacks: attacksAmong(queens), numbering, small: true });
  /** @param {number} place @param {number} line */
  const boardOnLine = (place, line) => [`${figure(place)}, on `, lineLink("line", line, { place, boards })];

  /** @param {{place: number, line: number, reason: string, queens: Square[]}} example */
  function wrong({ place, line, reason, queens }) {
    const caption = ["Board ", ...boardOnLine(place, line), ": ", ...inOurWords(reason, renamer(notation, numbering))];
    if (n > MAX_SHOWN_N) return make("li", {}, ...caption);
    const drawing = picture(queens);
    drawing.addEventListener("click", () => goToLine(line, { place, boards }));
    return tile(drawing, ...caption);
  }
  /** A missing board has no line, so it links to the same board in Play. @param {number[]} columns */
  function missing(columns) {
    const href = `#play?${queryOf({ n, queens: queensOf(columns) })}`;
    return tile(make("a", { href }, picture(queensOf(columns))), written(columns, notation, numbering));
  }
  /** @param {Record<"place" | "line" | "same_as" | "same_as_line", number>} example */
  const repeated = ({ place, line, same_as: index, same_as_line: earlierLine }) => make("li", {},
    "Board ", ...boardOnLine(place, line), ", repeats board ", ...boardOnLine(index + 1, earlierLine), ".");
  /** @param {{line: number, text: string}} remark */
  const other = ({ line, text }) => make("li", {}, lineLink("Line", line), `: ${text}`);

  element("findings").replaceChildren(
    ...section("Wrong", result.invalid, examples.invalid.map(wrong), n <= MAX_SHOWN_N ? "gallery" : "list"),
    ...section("Missing", result.missing, examples.missing.map(missing), "gallery"),
    ...section("Repeated", result.duplicates, examples.duplicates.map(repeated), "list"),
    ...section("Other lines", remarks.count, remarks.lines.map(other), "list"),
  );
}

/**
 * Shows the verdict on the text in the box.
 * @param {any} result This is the answer of /grade. @param {(suggestion: Suggestion) => void} regrade
 */
export function report(result, regrade) {
  const { n, correct, expect, notation, given, invalid, duplicates, missing, suggestion } = result;
  const numbering = numberingOf(box.value, notation, n);
  // The headline takes the place of "Correct: ", and a button takes the place of the suggestion.
  let summary = result.summary.replace(/^[^:]*: /, "").replace(/(; it would be right with [^"]*)?\.$/, "");
  const [claim, digits] = summary.match(/^the output says -?(\d+)/) ?? [];
  const claimLine = claim && lineWithNumber(box.value, digits);
  if (claimLine) summary = summary.replace("the output", `line ${claimLine}`);

  const hasBoards = expect !== "count" && given > 0;
  const isOnlyTotalWrong = !correct && hasBoards && invalid + duplicates + missing === 0;
  const [firstInvalid] = result.examples.invalid; // The summary names the line of this board.
  const namedBoard = firstInvalid && { place: firstInvalid.place, boards: given };
  announce("mark", correct ? "good" : "bad", correct ? "Correct" : "Not correct",
    box.value.trim() ? "" : "The output is empty. ",
    isOnlyTotalWrong ? "The boards are right, but the total is not. " : "",
    ...inOurWords(`${capitalised(summary)}.`, renamer(notation, numbering), namedBoard),
    hasBoards ? ` The boards were read as ${NOTATIONS[notation]}.` : "");
  const isBareNumber = summary.includes("has a number, and no board");
  if (suggestion) suggest("It would be right for", [suggestion], regrade);
  else if (isBareNumber) suggest("If that is the total, grade it as", [{ expect: "count" }], regrade);
  listFindings(result, numbering);
}
