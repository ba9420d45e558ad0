// This file works out what a player could take back, to get out of a dead end.
import { has, queensOf, without } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */

/**
 * Returns squares to unblock, if that is enough. Otherwise it returns queens to lift, if that is enough,
 * and otherwise some of each.
 * @param {import("./api.js").Ask} ask
 * @param {{n: number} & Record<"queens" | "blocked" | "given" | "walls", Square[]>} game
 * @returns {Promise<Square[]>}
 */
export async function whatToLift(ask, { n, queens, blocked, given, walls }) {
  // The service must not advise lifting a given queen. With the rest of her row blocked, that would not help.
  const columns = [...Array(n).keys()];
  const besideGiven = given.flatMap(([row, col]) => columns.filter((each) => each !== col).map((each) => [row, each]));
  /**
   * @param {Square[]} ownQueens @param {Square[]} ownBlocked
   * @returns {Promise<{remove?: Square[] | null, completion?: number[]}>}
   */
  const validate = (ownQueens, ownBlocked) => ask("validate", {},
    JSON.stringify({ n, queens: [...given, ...ownQueens], blocked: [...walls, ...besideGiven, ...ownBlocked] }));
  /** Returns the player's blocked squares that a board needs. @param {number[]} [completion] */
  const inTheWay = (completion = []) => blocked.filter((square) => has(queensOf(completion), square));

  const unblocked = await validate(queens, []);
  if (unblocked.completion) return inTheWay(unblocked.completion);
  const asItStands = blocked.length ? await validate(queens, blocked) : unblocked;
  if (asItStands.remove) return asItStands.remove;
  if (!unblocked.remove) return [];
  const lifted = await validate(without(queens, unblocked.remove), []);
  return [...unblocked.remove, ...inTheWay(lifted.completion)];
}
