// A rule says what one value of a view's state may be. Links and fields are read by the same rules.
import { figure } from "./dom.js";

/**
 * @template T
 * @typedef {object} Rule
 * @property {T} default
 * @property {string} allowed This completes the sentence "The value must be …".
 * @property {string} [refusal] A field that is refused says this, in place of that sentence.
 * @property {(text: string, earlier: Record<string, any>) => T | undefined} read This returns undefined if the
 *   text is not allowed. `earlier` has the values whose rules come before this rule.
 */

/** @param {number} least @param {number} most @param {number} initial @returns {Rule<number>} */
export const whole = (least, most, initial) => ({
  default: initial,
  allowed: `a whole number from ${least} to ${figure(most)}`,
  read(typed) {
    const value = typed.trim() ? Number(typed) : NaN;
    return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
  },
});

/** The first word is the default. @param {string[]} words @returns {Rule<string>} */
export const oneOf = (...words) => ({
  default: words[0],
  allowed: `one of ${words.filter(Boolean).join(", ")}`,
  read: (typed) => words.find((word) => word === typed.trim().toLowerCase()),
});

/** @param {number} [maxN] The flag may be on only up to this size. @returns {Rule<boolean>} */
export const flag = (maxN = Infinity) => ({
  default: false,
  allowed: maxN < Infinity ? `true or false, and off above size ${maxN}` : "true or false",
  refusal: `This works only up to size ${maxN}.`,
  read(typed, { n }) {
    const word = typed.trim().toLowerCase();
    if (["false", "0", "no", "off"].includes(word)) return false;
    return ["true", "1", "yes", "on"].includes(word) && n <= maxN ? true : undefined;
  },
});

/** @type {Rule<string>} */
export const date = {
  default: "",
  allowed: "a date, such as 2026-12-25",
  read: (typed) => typed.match(/^(\d{4}-\d\d-\d\d)?$/)?.[0],
};

/** @type {Rule<string>} */
export const text = { default: "", allowed: "text", read: (typed) => typed };

/** A link may have this value, but the view does not use it. @type {Rule<string>} */
export const ignored = { ...text, read: () => "" };

/** @type {Rule<import("./squares.js").Square[]>} */
export const squares = {
  default: [],
  allowed: "squares on the board, such as 0:2,3:1",
  read(typed, { n }) {
    const names = new Set([...typed.matchAll(/(\d+):(\d+)/g)].map(([, row, col]) => `${Number(row)}:${Number(col)}`));
    if (typed && !names.size) return undefined;
    const found = [...names].map((name) => /** @type {[number, number]} */ (name.split(":").map(Number)));
    return found.flat().every((index) => index < n) ? found : undefined;
  },
};
