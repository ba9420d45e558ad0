// The service says on which line of a solver's output a fault is, and it counts squares from 0. These
// functions look at the output itself, to find how the student numbers squares, and where a board stands.
import { lettersFrom, numbersFrom } from "./squares.js";

/** @typedef {import("./squares.js").Numbering} Numbering */
/** @typedef {[start: number, end: number]} Span */

const LETTERS = 26;
const MAX_LABELLED_N = 100;
const SAMPLE_CHARACTERS = 100000; // Labels are looked for in this much of the output.

/** @param {string} line @returns {string[]} */
const wordsOf = (line) => line.match(/\d+|[a-z]+/gi) ?? [];

/**
 * Returns how a drawing labels its rows and its columns. This drawing has both kinds of label:
 *
 *       a b c d     The columns' labels are all the words of one line.
 *     4 . Q . .     The rows' labels are the first words of n lines in a row, or of every second
 *     3 . . . Q     line, if the rows have rules between them.
 *
 * @param {string[][]} lines These are the words of each line. @param {number} n @returns {Numbering}
 */
function numberingOfDrawing(lines, n) {
  const indexes = [...Array(n).keys()];
  const descending = (/** @type {number} */ row) => String(n - row);
  const ways = [numbersFrom(0), numbersFrom(1), lettersFrom("a"), lettersFrom("A")];
  const firstWords = lines.map((words) => words.find((word) => word.toLowerCase() !== "row"));
  /** @param {Numbering["row"]} label @param {number} stride */
  const labelsRows = (label, stride) =>
    firstWords.some((_, start) => indexes.every((row) => firstWords[start + row * stride] === label(row)));
  /** @param {Numbering["column"]} label */
  const labelsColumns = (label) =>
    lines.some((words) => words.length === n && words.every((word, col) => word === label(col)));

  // Rows from 1 are tried before rows from 0, because a line with the columns' labels may start with 0.
  const row = [descending, ...ways.slice(1), ways[0]].find((label) => labelsRows(label, 1) || labelsRows(label, 2));
  const column = ways.find(labelsColumns);
  // A side with no labels counts from 0 only if the other side does, or has no labels either.
  const unlabelled = numbersFrom([row, column].some((label) => label && label !== ways[0]) ? 1 : 0);
  const hasLetteredColumns = Boolean(column && /[a-z]/i.test(column(0)));
  return { row: row ?? unlabelled, column: column ?? unlabelled, isChess: row === descending && hasLetteredColumns };
}

/**
 * Returns how an output numbers its squares, given the notation in which the service has read the output.
 * @param {string} output @param {string} notation @param {number} n @returns {Numbering}
 */
export function numberingOf(output, notation, n) {
  if (notation === "algebraic" || (notation === "fen" && n <= LETTERS))
    return { row: (row) => String(n - row), column: lettersFrom("a"), isChess: true };
  const lines = output.slice(0, SAMPLE_CHARACTERS).split("\n").map(wordsOf);
  if (notation === "grid" && n <= MAX_LABELLED_N) return numberingOfDrawing(lines, n);

  const numbers = numbersFrom(notation.endsWith("1") ? 1 : 0);
  // A list such as "b d a c" has the notation columns1 too.
  const letterLists = lines.map((words) => words.filter((word) => /^[a-z]$/i.test(word)));
  const letter = notation === "columns1" && letterLists.find((letters) => letters.length >= n)?.at(-1);
  if (!letter) return { row: numbers, column: numbers };
  return { row: numbers, column: lettersFrom(letter === letter.toLowerCase() ? "a" : "A") };
}

/** Returns the bracketed groups of a line, with a list for each depth of nesting. @param {string} line */
function groupsByDepth(line) {
  /** @type {Span[][]} */
  const groups = [];
  /** @type {number[]} */
  const starts = [];
  for (const { 0: bracket, index = 0 } of line.matchAll(/[[\](){}]/g)) {
    if ("[({".includes(bracket)) {
      starts.push(index);
    } else if (starts.length) {
      const start = Number(starts.pop());
      groups[starts.length] ??= [];
      groups[starts.length].push([start, index + 1]);
    }
  }
  return groups;
}

/**
 * Returns where a board stands in its line. If one line has all the boards, as in "[[1,3,0,2],[2,0,3,1]]",
 * that line is cut up in several ways, and a way is right if it gives one piece for each board. In any other
 * case, the result is the whole line.
 * @param {string[]} lines @param {string} line
 * @param {number} place The first board has the place 1. @param {number} boards @returns {Span}
 */
export function spanOfBoard(lines, line, place, boards) {
  const hasAllBoards = lines.filter((each) => 2 * each.length >= line.length).length === 1; // It is by far the longest.
  if (!hasAllBoards) return [0, line.length];
  /** @param {RegExp} piece @returns {Span[]} */
  const cutInto = (piece) => [...line.matchAll(piece)].map(({ 0: text, index = 0 }) => [index, index + text.length]);
  const pieces = [...groupsByDepth(line), ...[/[^;]+/g, /[^|]+/g, /[^,]+/g, /\S+( \S+)*/g, /\S+/g].map(cutInto)]
    .find((spans) => spans?.length === boards);
  if (pieces) return pieces[place - 1];
  // Nothing sets the boards apart, but they may all have equally many numbers.
  const numbers = cutInto(/\d+/g);
  const perBoard = numbers.length / boards;
  if (!perBoard || !Number.isInteger(perBoard)) return [0, line.length];
  return [numbers[(place - 1) * perBoard][0], numbers[place * perBoard - 1][1]];
}

/**
 * Returns the number of the last line that has a number, or 0. "14,200" is one number.
 * @param {string} output @param {string} digits
 */
export function lineWithNumber(output, digits) {
  const lines = output.split("\n").map((line) => wordsOf(line.replace(/(\d)[,._' ](?=\d{3}\b)/g, "$1")));
  return lines.map((words) => words.includes(digits)).lastIndexOf(true) + 1;
}
