// This file keeps the games of the view Play in the store.
//
// A record of the kind "puzzle" is a puzzle that the user has played from its start. Today's puzzle, or a
// link to the bare puzzle, leads back to that record. Every other game has the kind "game". That includes
// a link that comes with moves, so a friend's solution never becomes the user's own try at the puzzle.
import { keep, kept, keptOfKind, keyForChange, kindOf, limitKind, newKey } from "./store.js";

/**
 * `query` is the game's state, and `past` has the states that Undo leads back through.
 * @typedef {{query: string, past: string[], at?: number}} Game
 */

const MAX_UNDO_STEPS = 200;
const MAX_GAMES = 30;

/** @param {string} query @param {string[]} names */
const valuesOf = (query, ...names) => names.map((name) => new URLSearchParams(query).get(name) ?? "");
/** @param {string} query */
const hasMoves = (query) => valuesOf(query, "queens", "blocked").some(Boolean);
/** @param {string} query */
const isPuzzle = (query) => valuesOf(query, "given", "walls").some(Boolean);
/** Returns a text that is the same for all states of one game. @param {string} query */
export const startOf = (query) => valuesOf(query, "n", "given", "walls", "day").join("/");

/**
 * A game with moves on its board is worth most. A cleared board is next, because Undo brings its moves back.
 * @param {Game} game
 */
function worth({ query, past }) {
  if (hasMoves(query)) return 2;
  return past.some(hasMoves) ? 1 : 0;
}

limitKind("game", { records: MAX_GAMES, characters: 500000, worth });
limitKind("puzzle", { records: 2 * MAX_GAMES, characters: 500000, worth });

/** Returns the games that are more than an empty board, the latest first. @returns {[key: string, game: Game][]} */
export const recentGames = () =>
  keptOfKind("game", "puzzle").filter(([, game]) => worth(game) > 0 || isPuzzle(game.query));

/** Returns the key of the game that a link leads to. @param {string} query */
export function keyFor(query) {
  if (hasMoves(query)) return recentGames().find(([, game]) => game.query === query)?.[0] ?? newKey("game");
  if (!isPuzzle(query)) return newKey("game");
  const ownTry = recentGames().find(([key, game]) => kindOf(key) === "puzzle" && startOf(game.query) === startOf(query));
  return ownTry?.[0] ?? newKey("puzzle");
}

/**
 * Returns the game under a key. If there is none, a game starts from the query.
 * @param {string} key @param {string} query @returns {Game}
 */
export function openGame(key, query) {
  const saved = kept(key);
  if (saved) return saved;
  const game = { query, past: [] };
  if (hasMoves(query) || isPuzzle(query)) keep(key, game);
  return game;
}

/**
 * Saves a game that has changed, and returns the key that the game has from then on.
 * @param {string} key @param {Game} game
 */
export function saveGame(key, { query, past }) {
  const savedKey = keyForChange(key);
  keep(savedKey, { query, past: past.slice(-MAX_UNDO_STEPS) });
  return savedKey;
}

/** Release 1.0.0 kept the states of all games in one list. This splits that list into games. @param {Game} all */
function splitIntoGames(all) {
  /** @type {Game[]} */
  const games = [];
  for (const query of [...all.past, all.query]) {
    const game = games.at(-1);
    if (game && startOf(game.query) === startOf(query)) Object.assign(game, { query, past: [...game.past, game.query] });
    else games.push({ query, past: [] });
  }
  let key;
  for (const game of games.slice(-MAX_GAMES)) {
    key = newKey(isPuzzle(game.query) ? "puzzle" : "game");
    keep(key, game);
  }
  keep("play", { query: all.query, key });
}

if (kept("play")?.past) splitIntoGames(kept("play"));
