// This file works out what a player could take back, to get out of a dead end.
import { has, queensOf, without } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./api.js").Parameters} Parameters */

/**
 * Returns the parameters of /validate. That route needs a placement, so a board with no queens sends an empty list.
 * @param {{n: number, queens: Square[], blocked: Square[]}} position @returns {Parameters}
 */
export const validationOf = ({ n, queens, blocked }) => ({ n, queens: queens.length ? queens : "[]", blocked });

/**
 * Returns squares to unblock, if that is enough. Otherwise it returns queens to lift, if that is enough,
 * and otherwise some of each. It also returns the requests to /validate whose answers give those squares.
 * @param {import("./api.js").Ask} ask
 * @param {{n: number} & Record<"queens" | "blocked" | "given" | "walls", Square[]>} game
 * @returns {Promise<{squares: Square[], requests: Parameters[]}>}
 */
export async function whatToLift(ask, { n, queens, blocked, given, walls }) {
  // The service must not advise lifting a given queen. With the rest of her row blocked, that would not help.
  const columns = [...Array(n).keys()];
  const givenRows = given.flatMap(([row]) => columns.map((col) => /** @type {Square} */ ([row, col])));
  const besideGiven = without(givenRows, given);
  /**
   * @param {Square[]} ownQueens @param {Square[]} ownBlocked
   * @returns {Promise<{request: Parameters, remove?: Square[] | null, completion?: number[]}>}
   */
  async function validate(ownQueens, ownBlocked) {
    const allBlocked = [...besideGiven, ...without([...walls, ...ownBlocked], besideGiven)];
    const request = validationOf({ n, queens: [...given, ...ownQueens], blocked: allBlocked });
    return { request, ...await ask("validate", request) };
  }
  /** Returns the player's blocked squares that a board needs. @param {number[]} [completion] */
  const inTheWay = (completion = []) => blocked.filter((square) => has(queensOf(completion), square));

  const unblocked = await validate(queens, []);
  if (unblocked.completion) return { squares: inTheWay(unblocked.completion), requests: [unblocked.request] };
  const asItStands = blocked.length ? await validate(queens, blocked) : unblocked;
  if (asItStands.remove) return { squares: asItStands.remove, requests: [asItStands.request] };
  if (!unblocked.remove) return { squares: [], requests: [unblocked.request] };
  const lifted = await validate(without(queens, unblocked.remove), []);
  const squares = [...unblocked.remove, ...inTheWay(lifted.completion)];
  return { squares, requests: [unblocked.request, lifted.request] };
}
