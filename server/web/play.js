// Play: place queens and block squares; the service says where that leaves the puzzle.
import { ask, showCurl } from "./api.js";
import { drawBoard, queensOf, spell } from "./board.js";
import { announce, element, enable, field, onPress, plural } from "./dom.js";
import { labelSquares, onSquare } from "./squares.js";
import { go } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{n: number, queens: Square[], blocked: Square[]}} Game */

const size = field("play-n");
/** @type {Game} */
let game = { n: 8, queens: [], blocked: [] };
/** @type {Game[]} */
const earlier = [];
/** @type {Square[]} */
let completion = [];

/** @param {Square[]} squares @param {Square} square */
const has = (squares, square) => squares.some((each) => String(each) === String(square));
/** @param {Square[]} squares @param {Square} square */
const without = (squares, square) => squares.filter((each) => String(each) !== String(square));
/** @param {Game} of */
const stateOf = (of) => ({ n: of.n, queens: spell(of.queens), blocked: spell(of.blocked) });

/** @param {string | null} text @returns {Square[]} */
const squaresIn = (text) => [...(text ?? "").matchAll(/(\d+):(\d+)/g)].map(([, row, col]) => [Number(row), Number(col)]);

/** @param {Partial<Game>} changes */
function change(changes) {
  earlier.push(game);
  go("play", stateOf({ ...game, ...changes }));
}

/** @param {{a: Square, b: Square}[]} attacks @param {boolean} solved */
function draw(attacks, solved) {
  const bad = game.queens.filter((queen) => attacks.some(({ a, b }) => has([a, b], queen)));
  element("play-board").replaceChildren(drawBoard({ ...game, attacks, bad, good: solved ? game.queens : [], rays: !solved }));
  const names = new Map();
  for (const square of game.blocked) names.set(String(square), "blocked");
  for (const square of game.queens) names.set(String(square), has(bad, square) ? "queen, attacked" : "queen");
  labelSquares(game.n, (square) => names.get(String(square)) ?? "empty");
}

/** @param {AbortSignal} signal */
async function countWays(signal) {
  const left = `${plural(game.n - game.queens.length, "queen")} to go`;
  announce("verdict", "plain", "Can be finished", `${left}.`);
  const { data } = await ask("count", { ...stateOf(game), timeout_ms: 1000 }, signal);
  const ways = data.complete ? plural(BigInt(data.count), "way") : `at least ${plural(BigInt(data.counted) || 1, "way")}`;
  announce("verdict", "plain", "Can be finished", `${left}, in ${ways}.`);
}

/** @type {import("./state.js").View} */
export const play = {
  async show(state, signal) {
    const n = Number(state.get("n") ?? 8);
    enable("hint", false);
    enable("finish", false);
    if (!Number.isInteger(n) || n < 1 || n > Number(size.max)) throw new Error(`Choose a size from 1 to ${size.max}.`);
    game = { n, queens: squaresIn(state.get("queens")), blocked: squaresIn(state.get("blocked")) };
    if (Number(size.value) !== n) size.value = String(n);
    enable("undo", earlier.length > 0);
    draw([], false);
    announce("verdict", "plain", "Checking…", "");

    const request = { n, board: spell(game.queens) || "[]", notation: "squares", blocked: spell(game.blocked) };
    showCurl("validate", request);
    const { data } = await ask("validate", request, signal);
    draw(data.conflicts, data.solved);
    completion = queensOf(data.completion ?? []);
    enable("hint", data.completable && !data.solved);
    enable("finish", data.completable && !data.solved);
    if (data.conflict_count) announce("verdict", "bad", "In conflict", `${plural(data.conflict_count, "pair")} of queens on a shared line.`);
    else if (data.solved) announce("verdict", "good", "Solved", "Every queen is safe.");
    else if (data.completable) await countWays(signal);
    else if (data.completable === null) announce("verdict", "warn", "Undecided", "Time ran out before the search did.");
    else announce("verdict", "warn", "A dead end", "No queen is attacked, but this cannot be finished.");
  },
};

onSquare((square, block) => {
  const kind = block || field("block-tool").checked ? "blocked" : "queens";
  const next = { queens: without(game.queens, square), blocked: without(game.blocked, square) };
  if (!has(game[kind], square)) next[kind].push(square);
  change(next);
});
size.addEventListener("input", () => size.value && change({ n: Number(size.value), queens: [], blocked: [] }));
onPress("hint", () => change({ queens: [...game.queens, completion.filter((square) => !has(game.queens, square))[0]] }));
onPress("finish", () => change({ queens: completion }));
onPress("clear", () => change({ queens: [], blocked: [] }));
onPress("undo", () => go("play", stateOf(earlier.pop() ?? game)));
