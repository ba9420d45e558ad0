// A Grid is a layer of invisible cells over the picture of a board. It makes each square reachable by
// pointer, by keyboard and by screen reader.
import { element, make } from "./dom.js";
import { nameOf } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */

/** @param {Event} event @returns {Square} */
function squareOf(event) {
  const { row, col } = /** @type {HTMLElement} */ (event.target).dataset;
  return [Number(row), Number(col)];
}

/** @param {KeyboardEvent} event */
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

export class Grid {
  /** @param {string} id */
  constructor(id) {
    this.node = element(id);
    // The Tab key stops at only one cell, which is the cell that had the focus last.
    this.onFocus((square) => {
      this.node.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      this.cellAt(square)?.setAttribute("tabindex", "0");
    });
    this.node.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  /** @param {Square} square */
  cellAt([row, col]) {
    return /** @type {HTMLElement | undefined} */ (this.node.children[row]?.children[col]);
  }

  /**
   * Gives each cell its description. While the size stays the same, the cells stay too, and so keep the focus.
   * @param {number} n @param {(square: Square) => string} describe
   */
  label(n, describe) {
    const indexes = [...Array(n).keys()];
    if (this.node.children.length !== n) {
      /** @param {number} row @param {number} col */
      const cell = (row, col) => make("div", { role: "gridcell", "data-row": row, "data-col": col, tabindex: -1 });
      const rows = indexes.map((row) => make("div", { role: "row" }, ...indexes.map((col) => cell(row, col))));
      this.node.replaceChildren(...rows);
      this.cellAt([0, 0])?.setAttribute("tabindex", "0");
    }
    for (const row of indexes)
      for (const col of indexes)
        this.cellAt([row, col])?.setAttribute("aria-label", `${nameOf([row, col])}: ${describe([row, col])}`);
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const [row, col] = squareOf(event);
    /** @type {Record<string, Square>} */
    const targets = {
      ArrowUp: [row - 1, col], ArrowDown: [row + 1, col], ArrowLeft: [row, col - 1], ArrowRight: [row, col + 1],
      Home: [row, 0], End: [row, this.node.children.length - 1],
    };
    if (hasModifier(event) || !(event.key in targets)) return;
    event.preventDefault();
    this.cellAt(targets[event.key])?.focus();
  }

  /** @param {(square: Square) => void} act */
  onFocus(act) {
    this.node.addEventListener("focusin", (event) => act(squareOf(event)));
  }

  /**
   * A click, Enter or Space chooses a square. A right click or B chooses it to be blocked.
   * @param {(square: Square, toBlock: boolean) => void} act
   */
  onChoice(act) {
    /** @param {Event} event @param {boolean} toBlock */
    const choose = (event, toBlock) => {
      event.preventDefault();
      // If a size was typed just before the press, the pressed cell belongs to a board that is gone.
      if (this.cellAt(squareOf(event)) === event.target) act(squareOf(event), toBlock);
    };
    this.node.addEventListener("click", (event) => choose(event, false));
    this.node.addEventListener("contextmenu", (event) => choose(event, true));
    this.node.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!hasModifier(event) && ["enter", " ", "b"].includes(key)) choose(event, key === "b");
    });
  }
}
