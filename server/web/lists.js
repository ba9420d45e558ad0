// This file gets the boards at any position of a list. A *position* is the number of boards that come before.
//
// How it works: the service skips a few boards quickly, but it may need hours to skip billions. A cursor
// leads straight back to a position, so the store keeps the cursors that the service has given. Suppose
// that the user asks for position 1,000,000. A job, the *jump*, skips to position 999,700. The page then
// *walks* the last 300 boards, which means that it lists them and keeps only the cursor. So Previous can
// walk from the same jump, for many pages.
//
// A cursor does not say what its position is. So a cursor from a link is never used: nothing could show
// that the cursor belongs to the boards' numbers in that link.
import { search } from "./api.js";
import { curlOf, showCurl } from "./curl.js";
import { figure } from "./dom.js";
import { keep, kept, keptOfKind, limitKind } from "./store.js";

/** @typedef {{n: number, unique: boolean}} List */
/** @typedef {import("./api.js").Ask} Ask */
/** A request starts from a cursor or from an offset. @typedef {{cursor?: string, offset?: number}} Start */

const ROUTE = "solve/page";
const MAX_OFFSET = 1000; // One request skips this many boards without a jump.
const JUMP_MARGIN = 300;
const MAX_WALK = 2 * JUMP_MARGIN;

// Both kinds of record have a cursor for the position in their key. If a complete record has no cursor,
// the list ends at that position or before it. The kinds are apart so that paging cannot push out a jump.
limitKind("jump", { records: 30, characters: 200000 });
limitKind("cursor", { records: 60, characters: 200000 });

/** @param {"jump" | "cursor"} kind @param {List} list @param {number | ""} position */
const keyOf = (kind, { n, unique }, position) => `${kind}-${n}-${unique ? "unique" : "all"}-${position}`;

/** @param {List} list @param {Start} start @param {number} limit */
const requestOf = ({ n, unique }, start, limit) => ({ n, unique, format: "columns", limit, ...start });

/**
 * Returns the records from which one can walk to a position, the nearest first.
 * @param {List} list @param {number} position
 */
function recordsBefore(list, position) {
  return keptOfKind("jump", "cursor")
    .filter(([key]) => key.startsWith(keyOf("jump", list, "")) || key.startsWith(keyOf("cursor", list, "")))
    .map(([key, { complete, cursor }]) => ({ position: Number(key.split("-").at(-1)), complete, cursor }))
    .filter((record) => record.position <= position && position - record.position <= MAX_WALK)
    .sort((a, b) => b.position - a.position);
}

/**
 * Returns the jump that has to be complete before `boardsAt` can reach a position, if any.
 * @param {List} list @param {number} position
 * @returns {Pick<import("./jobs.js").Job, "key" | "advance" | "draw"> | undefined}
 */
export function jumpTowards(list, position) {
  const near = recordsBefore(list, position);
  if (position <= MAX_OFFSET || near.some(({ complete }) => complete)) return undefined;
  const target = near[0]?.position ?? position - JUMP_MARGIN;
  /**
   * The jump asks for the last board before its target, because that answer's cursor is at the target.
   * @param {string} [cursor]
   */
  const requestFrom = (cursor) => requestOf(list, cursor ? { cursor } : { offset: target - 1 }, 1);
  const remark = `going on from here to board ${figure(target)}. Until that is reached, a 422 gives the progress`;
  return {
    key: keyOf("jump", list, target),
    draw({ complete, cursor }) {
      if (!complete) showCurl("boards", curlOf(ROUTE, requestFrom(cursor)), remark);
    },
    async advance(ask, cursor) {
      const answer = await search(ask, ROUTE, requestFrom(cursor));
      if (answer.complete || answer.columns?.length) return { complete: true, cursor: answer.cursor };
      if (!answer.to_skip) return { cursor: answer.cursor };
      return { cursor: answer.cursor, progress: 1 - answer.to_skip / target };
    },
  };
}

/**
 * Lists `limit` boards, or fewer at the list's end, and keeps the cursor that follows them.
 * @param {Ask} ask @param {List} list @param {number} position @param {Start} start @param {number} limit
 */
async function listBoards(ask, list, position, start, limit) {
  /** @type {number[][]} */
  const boards = [];
  let answer;
  do { // An answer may be short of boards if time runs out.
    answer = await search(ask, ROUTE, requestOf(list, answer ? { cursor: answer.cursor } : start, limit - boards.length));
    boards.push(...(answer.columns ?? []));
  } while (!answer.complete && boards.length < limit);
  keep(keyOf("cursor", list, position + boards.length), { complete: true, cursor: answer.cursor });
  return { boards, hasMore: !answer.complete };
}

/**
 * Returns a start from which one quick request gives the boards at a position. It returns undefined if the
 * list is known to end before them.
 * @param {Ask} ask @param {List} list @param {number} position @returns {Promise<Start | undefined>}
 */
async function startAt(ask, list, position) {
  const nearest = recordsBefore(list, position).find(({ complete }) => complete);
  if (nearest && !nearest.cursor) return undefined;
  if (nearest?.position === position) return { cursor: nearest.cursor };
  if (!nearest || position <= MAX_OFFSET) return { offset: position || undefined };
  await listBoards(ask, list, nearest.position, { cursor: nearest.cursor }, position - nearest.position);
  const cursor = kept(keyOf("cursor", list, position))?.cursor;
  return cursor && { cursor };
}

/** @param {Ask} ask @param {List} list @param {number} position @param {number} limit */
export async function boardsAt(ask, list, position, limit) {
  const start = await startAt(ask, list, position);
  return start ? listBoards(ask, list, position, start, limit) : { boards: [], hasMore: false };
}

/**
 * Returns the command that prints just these boards.
 * @param {Ask} ask @param {List} list @param {number} position @param {number} limit
 */
export async function curlAt(ask, list, position, limit) {
  const start = await startAt(ask, list, position);
  return curlOf(ROUTE, requestOf(list, start ?? { offset: position || undefined }, limit));
}
