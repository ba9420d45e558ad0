// These functions work on squares and lists of squares, and give squares their names.

/** @typedef {[row: number, col: number]} Square */

/** Turns each row's column, as in [1, 3, 0, 2], into squares. @param {number[]} columns @returns {Square[]} */
export const queensOf = (columns) => columns.map((col, row) => [row, col]);

/** @param {Square[]} squares @param {Square} square */
export const has = (squares, [row, col]) => squares.some((each) => each[0] === row && each[1] === col);

/** @param {Square[]} squares @param {Square[]} others */
export const without = (squares, others) => squares.filter((square) => !has(others, square));

/** @param {Square} a @param {Square} b */
const shareLine = (a, b) => a[0] === b[0] || a[1] === b[1] || Math.abs(a[0] - b[0]) === Math.abs(a[1] - b[1]);

/** Returns the pairs of queens that attack each other. @param {Square[]} queens */
export const attacksAmong = (queens) =>
  queens.flatMap((a, i) => queens.slice(0, i).filter((b) => shareLine(a, b)).map((b) => ({ a, b })));

/**
 * A Numbering gives the label of each row and of each column.
 * @typedef {object} Numbering
 * @property {(row: number) => string} row
 * @property {(col: number) => string} column
 * @property {boolean} [isChess] If this is true, a square is written like "b4".
 */

/** Labels a line with a number, counted from `first`. @param {number} first */
export const numbersFrom = (first) => (/** @type {number} */ index) => String(first + index);

/** Labels a line with a letter, counted from `first`. @param {string} first */
export const lettersFrom = (first) => (/** @type {number} */ index) => String.fromCharCode(first.charCodeAt(0) + index);

/** The service counts like this, and so does every view but Grade. @type {Numbering} */
export const FROM_ZERO = { row: numbersFrom(0), column: numbersFrom(0) };

/** @param {Square} square @param {Numbering} [numbering] */
export function nameOf([row, col], numbering = FROM_ZERO) {
  const [rowLabel, columnLabel] = [numbering.row(row), numbering.column(col)];
  return numbering.isChess ? columnLabel + rowLabel : `row ${rowLabel}, column ${columnLabel}`;
}
