// In the view Play, the user places queens and blocks squares, freely or in a puzzle. After each move,
// the service says whether the position can still be finished.
import { queryOf, search } from "./api.js";
import { drawBoard } from "./board.js";
import { curlOf, showCurl, showSearchCurl } from "./curl.js";
import { announce, button, copy, element, field, figure, make, plural } from "./dom.js";
import { keyFor, openGame, recentGames, saveGame, startOf } from "./games.js";
import { Grid } from "./grid.js";
import { validationOf, whatToLift } from "./hints.js";
import { runJob } from "./jobs.js";
import { enable, onChange, onPress, refuse } from "./presses.js";
import { date, flag, oneOf, squares, whole } from "./rules.js";
import { attacksAmong, has, nameOf, queensOf, without } from "./squares.js";
import { leaveOut, View } from "./state.js";
import { attempt, replacing, setStatus } from "./status.js";
import { keep, kept, kindOf, limitKind, newKey, onOtherTab } from "./store.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./state.js").Entry} Entry */

export const MAX_PLAYED_N = 27;
const MIN_PUZZLE_N = 4;
const DAILY_N = 8;
const MAX_COUNTED_ROWS = 15; // With more rows to fill, counting every way takes more than a moment.
const ROUGH_CAP = 99; // With more rows to fill, the overlay stops counting a square's boards here.

// A puzzle's link holds its squares and not its seed, because a later release may make another puzzle of that seed.
const view = new View("play", {
  n: whole(1, MAX_PLAYED_N, 8),
  queens: squares,
  blocked: squares,
  given: squares, // These queens belong to the puzzle.
  walls: squares, // These blocked squares belong to the puzzle.
  puzzle: oneOf("", "easy", "medium", "hard"),
  day: date,
  hinted: squares, // Hint or Finish has placed these queens.
  // The player has asked Hint what to take back. A link of release 1.1.0 has squares here, so any text means yes.
  lift: { ...flag(), read: Boolean },
  heat: flag(), // The *overlay* is on. It shows for each square how many boards use it.
}, show, arrive);

/** @typedef {typeof view.state} State */

const grid = new Grid("squares");
limitKind("overlay", { records: 8, characters: 100000, worth: ({ complete }) => (complete ? 0 : 1) });

/**
 * A whole game is one step of the history, and always shows as it was last left.
 * @param {Entry} entry @param {string[]} notes @returns {Entry}
 */
function arrive(entry, notes) {
  const allowed = view.read(entry.query).state.puzzle
    ? leaveOut(entry, ["heat"], "it would give the puzzle away", notes)
    : leaveOut(entry, ["day"], "this is no puzzle", notes);
  const query = view.query(view.read(allowed.query).state);
  const key = entry.key ?? keyFor(query);
  return { query: openGame(key, query).query, key };
}

const gameKey = () => /** @type {string} */ (view.latest().key);
const currentGame = () => openGame(gameKey(), view.query({}));

/** The player has turned on the overlay for the puzzle with this start. That choice stays out of the puzzle's link. */
let revealedPuzzle = "";
const showsOverlay = () => (view.state.puzzle ? revealedPuzzle === startOf(view.query({})) : view.state.heat);

/** This is what the service has said of the position on the screen. It holds until the signal aborts. */
let known = {
  signal: AbortSignal.abort(),
  completion: /** @type {Square[]} */ ([]),
  advice: /** @type {Square[]} */ ([]), // Hint advises to take back what is on these squares.
  marks: /** @type {Partial<import("./board.js").Position>} */ ({}),
};

/** Returns the squares of the puzzle and of the player together. @param {State} state */
function position({ n, queens, blocked, given, walls } = view.state) {
  return { n, queens: [...given, ...without(queens, given)], blocked: [...walls, ...without(blocked, walls)] };
}

/**
 * Returns the queens that are attacked, or stand on a blocked square.
 * @param {{queens: Square[], blocked: Square[]}} position
 */
function badQueens({ queens, blocked }) {
  const attacked = attacksAmong(queens).flatMap(({ a, b }) => [a, b]);
  return queens.filter((queen) => has(attacked, queen) || has(blocked, queen));
}

// ---- Drawing ----

/** Draws the board, with these marks and those that have come before. @param {typeof known.marks} marks */
function draw(marks) {
  const { n, queens, blocked } = position();
  const { given, walls, hinted } = view.state;
  const { heat, good } = Object.assign(known.marks, marks);
  const fixed = [...given, ...walls];
  const ringed = known.advice.length ? known.advice : hinted;
  const bad = badQueens({ queens, blocked });
  const rays = !good && !heat?.squares.flat().some(Boolean);
  const picture = drawBoard({ n, queens, blocked, attacks: attacksAmong(queens), bad, fixed, ringed, rays, heat, good });
  element("play-board").replaceChildren(picture);

  /** @param {Square} square */
  function contentOf(square) {
    if (has(queens, square)) return "queen";
    if (has(blocked, square)) return "blocked";
    const boards = heat?.squares[square[0]][square[1]];
    if (!boards) return "empty";
    return `empty, boards: ${figure(boards)}${boards === heat.cap ? " or more" : ""}`;
  }
  const qualities = Object.entries({ given: fixed, attacked: bad, marked: ringed });
  grid.label(n, (square) => {
    const words = qualities.filter(([, list]) => has(list, square)).map(([word]) => word);
    return [contentOf(square), ...words].join(", ");
  });
}

/** @param {number} left This many queens are still to be placed. */
function countWays(left) {
  attempt("ways", known.signal, "Counting the ways…", async (ask) => {
    const answer = await ask("count", position());
    const ways = answer.complete ? plural(answer.count, "way") : `at least ${plural(answer.counted || 1, "way")}`;
    setStatus("ways", `The ${left === 1 ? "queen fits" : "queens fit"} in ${ways}.`);
    showSearchCurl("count", position(), answer);
  });
}

/** @param {string} verb @param {string} noun @param {Square[]} list */
function adviceOn(verb, noun, list) {
  if (list.length === 1) return `${verb} the ringed ${noun}, at ${nameOf(list[0])}. `;
  return list.length ? `${verb} the ${list.length} ringed ${noun}s. ` : "";
}

/** Finds out what to take back, and shows that in rings and in words. */
function advise() {
  attempt("ways", known.signal, "Looking for what to take back…", async (ask) => {
    const { squares: advice, requests } = await whatToLift(ask, view.state);
    if (!advice.length) return setStatus("ways", "Nothing that you could take back is known to help.");
    known.advice = advice;
    draw({});
    const toUnblock = without(advice, view.state.queens);
    setStatus("ways", adviceOn("Lift", "queen", without(advice, toUnblock)), adviceOn("Unblock", "square", toUnblock));
    showCurl("hint", curlOf("validate", ...requests), "from “remove” or “completion”");
  });
}

/** @param {any} answer This is the answer of /validate. */
function showVerdict({ n, solved, completable, completion, conflict_count: conflicts, on_blocked: onBlocked }) {
  const left = n - position().queens.length;
  const hasNoBoard = n === 2 || n === 3;
  const hasMoves = view.state.queens.length + view.state.blocked.length > 0;
  const canTakeBack = completable === false && hasMoves && !hasNoBoard;
  if (canTakeBack && view.state.lift) advise();
  known.completion = queensOf(completion ?? []);
  const reason = solved ? "The board is solved." : "No way is known to finish from here.";
  enable("hint", !solved && (completable || canTakeBack), reason);
  enable("finish", !solved && completable, reason);

  if (solved) {
    draw({ good: position().queens });
    const helped = view.state.hinted.length;
    if (!helped) announce("verdict", "good", "Solved", "Every queen is safe.");
    else announce("verdict", "plain", "Finished with help", `Hint or Finish placed ${plural(helped, "ringed queen")}.`);
  } else if (hasNoBoard) {
    const cause = `${n} queens cannot stand in peace on ${n} by ${n} squares. Try size 4.`;
    announce("verdict", "warn", "No board exists", cause);
  } else if (conflicts) {
    announce("verdict", "bad", "In conflict", `${plural(conflicts, "pair")} of queens on a shared line.`);
  } else if (onBlocked.length) {
    announce("verdict", "bad", "In conflict", "A queen is on a blocked square.");
  } else if (completable) {
    const isEmpty = left === n && !position().blocked.length;
    announce("verdict", "plain", isEmpty ? "An empty board" : "Can be finished", `${plural(left, "queen")} to go.`);
    if (left <= MAX_COUNTED_ROWS && !view.state.puzzle) countWays(left);
  } else if (completable === null) {
    throw new Error("Time ran out before the search could tell whether this can be finished.");
  } else {
    const cause = left < n ? "No queen is attacked, but the rest cannot fit." : "The blocked squares leave no board.";
    announce("verdict", "warn", "A dead end", cause);
  }
}

function showOverlay() {
  const { n, queens } = position();
  const cap = n - queens.length > MAX_COUNTED_ROWS ? ROUGH_CAP : undefined;
  const request = { ...position(), cap };
  runJob({
    key: `overlay-${queryOf(request)}`, area: "heat-status", name: "search", doing: "finding the usable squares",
    isLong: false,
    advance: (ask, cursor) => search(ask, "heatmap", { ...request, cursor }),
    draw(record) {
      if (!record.squares) return;
      // Every board uses the squares of the placed queens, so those squares get no figure.
      const counts = structuredClone(record.squares);
      for (const [row, col] of queens) counts[row][col] = 0;
      draw({ heat: { squares: counts, cap } });
      showSearchCurl("heat", request, record);
    },
    finish(record) {
      if (!record.squares.flat().some(Boolean))
        setStatus("heat-status", "No square is usable, since no board can be made from here.");
    },
  }, known.signal);
}

/** Returns a puzzle's title, or nothing for a free game. @param {State} state */
function titleOf({ puzzle, day }) {
  if (!puzzle) return "";
  if (day) return `The ${puzzle} puzzle of ${day}`;
  return `${puzzle === "easy" ? "An" : "A"} ${puzzle} puzzle`;
}

const timeFormat = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function listGames() {
  const others = recentGames().filter(([key]) => key !== gameKey());
  element("recent").hidden = !others.length;
  element("games").replaceChildren(...others.map(([key, { query, at }]) => {
    const { state } = view.read(query);
    const { n, queens, blocked } = position(state);
    const isSolved = queens.length === n && !badQueens({ queens, blocked }).length;
    const outcome = state.hinted.length ? "finished with help" : "solved ✓";
    const progress = isSolved ? outcome : `with ${plural(queens.length, "queen")}`;
    const words = `${titleOf(state) || "A free game"}: size ${n}, ${progress}`;
    const time = make("span", { class: "help" }, timeFormat.format(at));
    return make("li", {}, button(words, () => view.visit({ query, key }), { class: "link" }), " ", time);
  }));
}

/** Each queen that Hint or Finish has placed is in the completion of the position just before that move. */
function showHintCurl() {
  if (!view.state.hinted.length) return;
  const latestFirst = [...currentGame().past].reverse().map((query) => view.read(query).state);
  const sources = view.state.hinted.flatMap((queen) => latestFirst.find(({ hinted }) => !has(hinted, queen)) ?? []);
  const requests = [...new Set(sources)].map((state) => validationOf(position(state)));
  if (requests.length) showCurl("hint", curlOf("validate", ...requests), "from “completion”");
}

/** @param {AbortSignal} signal @returns {void} */
function show(signal) {
  const { n, queens, blocked } = view.state;
  known = { signal, completion: [], advice: [], marks: {} };
  element("play-view").style.setProperty("--n", String(n));
  // The date has an element of its own, so that no line breaks at its hyphens.
  const [words, day = ""] = (titleOf(view.state) || "Place the queens").split(/(\d.*)/);
  element("play-title").replaceChildren(words, make("span", {}, day));
  field("play-heat").checked = showsOverlay();
  for (const id of ["shared", "heat-status", "puzzle-status"]) setStatus(id);
  enable("hint", false);
  enable("finish", false);
  enable("undo", currentGame().past.length > 0, "There is no move to undo.");
  enable("clear", queens.length + blocked.length > 0, "You have placed nothing.");
  draw({});
  showHintCurl();
  listGames();
  onOtherTab(signal, (key) => {
    if (["game", "puzzle"].includes(kindOf(key))) listGames();
  });
  const request = validationOf(position());
  showCurl("verdict", curlOf("validate", request));
  attempt("verdict", signal, "Checking…", async (ask) => showVerdict(await ask("validate", request)));
  if (showsOverlay()) showOverlay();
}

// ---- Moves ----

/**
 * Saves and shows a change to the game. Undo passes over the change, unless `past` gains a state.
 * @param {Partial<State>} changes @param {string[]} [past]
 */
function change(changes, past = currentGame().past) {
  const query = view.query(changes);
  view.replace({ query, key: saveGame(gameKey(), { query, past }) });
}

/** Makes a move, which ends Hint's advice unless the changes keep it. @param {Partial<State>} changes */
function move(changes) {
  const { queens, hinted } = { ...view.state, ...changes };
  const stillHinted = hinted.filter((square) => has(queens, square));
  change({ lift: false, ...changes, hinted: stillHinted }, [...currentGame().past, view.query({})]);
}

function undo() {
  const { past } = currentGame();
  const { state } = view.read(past[past.length - 1]);
  change({ ...state, heat: view.state.heat }, past.slice(0, -1));
}

/** @param {Square} square @param {boolean} toBlock */
function toggleSquare(square, toBlock) {
  const { queens, blocked, given, walls } = view.state;
  if (has([...given, ...walls], square))
    return refuse(grid.cellAt(square) ?? grid.node, "This square belongs to the puzzle.");
  const kind = toBlock || field("block-tool").checked ? "blocked" : "queens";
  const emptied = { queens: without(queens, [square]), blocked: without(blocked, [square]) };
  if (!has(view.state[kind], square)) move({ ...emptied, [kind]: [...emptied[kind], square] });
  else move({ ...emptied, lift: has(known.advice, square) && known.advice.length > 1 }); // More may have to go.
}

/** Places at most this many of the queens that the completion adds. @param {number} most */
function placeForPlayer(most) {
  const { queens, hinted } = view.state;
  const added = without(known.completion, position().queens).slice(0, most);
  move({ queens: [...queens, ...added], hinted: [...hinted, ...added] });
}

// ---- Other games ----

/** Starts a game. The game that is left stays among the recent games. @param {Partial<State>} values */
export const newGame = (values) => view.visit({ query: view.freshQuery(values) });

/** @param {number} n @param {string} day This is the date of a daily puzzle. It is empty for a new puzzle. */
function startPuzzle(n, day) {
  const difficulty = field("difficulty").value;
  attempt("puzzle-status", replacing("puzzle", known.signal), "Setting a puzzle…", async (ask) => {
    const puzzle = await ask("puzzle", { n, seed: day, difficulty });
    const query = view.freshQuery({ n, given: puzzle.queens, walls: puzzle.blocked, puzzle: puzzle.difficulty, day });
    // Small sizes have few puzzles. A new puzzle starts afresh even if the user has played it before.
    const key = day ? keyFor(query) : newKey("puzzle");
    const isShown = key === gameKey() || query === view.query({});
    if (!isShown) {
      revealedPuzzle = "";
      view.visit({ query, key });
    }
    if (puzzle.difficulty !== difficulty) setStatus("puzzle-status", `No ${difficulty} puzzle of size ${n} was found.`);
    else if (isShown) setStatus("puzzle-status", day ? "This is today's puzzle." : "The same puzzle came up again.");
  });
}

/** Returns the date in the user's time zone, such as "2026-12-25". */
function today() {
  const now = new Date();
  now.setUTCMinutes(now.getUTCMinutes() - now.getTimezoneOffset());
  return now.toISOString().split("T")[0];
}

grid.onChoice(toggleSquare);
view.bind("play-n", "n", (n) => newGame({ n, heat: view.state.heat }));
onChange("play-heat", () => {
  const { checked } = field("play-heat");
  if (!view.state.puzzle) return change({ heat: checked });
  revealedPuzzle = checked ? startOf(view.query({})) : "";
  view.replace(view.latest());
});
field("difficulty").value = kept("difficulty")?.level ?? "medium";
onChange("difficulty", () => keep("difficulty", { level: field("difficulty").value }));
onPress("hint", () => (known.completion.length ? placeForPlayer(1) : change({ lift: true })));
onPress("finish", () => placeForPlayer(Infinity));
onPress("clear", () => move({ queens: [], blocked: [] }));
onPress("undo", undo);
onPress("new-game", () => newGame({ n: view.state.n }));
onPress("new-puzzle", () => startPuzzle(Math.max(view.state.n, MIN_PUZZLE_N), ""));
onPress("daily", () => startPuzzle(DAILY_N, today()));
onPress("share", async () => {
  const link = make("code", {}, new URL(view.link({ lift: false }), location.href).href);
  setStatus("shared", link);
  link.before(`${await copy(link)}: `);
});
// The browser itself would undo the typing in whichever field was used last.
addEventListener("keydown", (event) => {
  const isUndoKey = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (!isUndoKey || known.signal.aborted || event.target === field("play-n")) return;
  event.preventDefault();
  element("undo").click();
});
