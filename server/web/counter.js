// This file counts the boards of the size that Explore shows.
import { search } from "./api.js";
import { showSearchCurl } from "./curl.js";
import { element, figure, plural } from "./dom.js";
import { runJob } from "./jobs.js";
import { kept } from "./store.js";

export const MAX_COUNTED_N = 27;
const MIN_LONG_COUNT_N = 18;

/** Returns the number of boards or of classes, if it has been counted. @param {number} n @param {boolean} unique */
export function totalOf(n, unique) {
  const record = kept(`count-${n}`);
  if (!record?.complete) return undefined;
  return Number(unique ? record.unique : record.count);
}

/** @param {number} n */
function draw(n) {
  const record = kept(`count-${n}`) ?? {};
  const { complete, count, unique, counted, stopped } = record;
  const output = element("count");
  output.setAttribute("aria-busy", String(n <= MAX_COUNTED_N && !complete && !stopped));
  if (n > MAX_COUNTED_N) output.textContent = "Too many to count";
  else if (complete) output.textContent = `${plural(count, "board")}, ${figure(unique)} unique`;
  else output.textContent = counted === undefined ? "" : `${figure(counted)} so far`;
  showSearchCurl("count", { n }, record);
}

/** This is the count that is under way, and the signal of the latest state that has asked for it. */
let current = { n: 0, controller: new AbortController(), wantedUntil: AbortSignal.abort() };

function endUnlessWanted() {
  if (current.wantedUntil.aborted) current.controller.abort();
}

/**
 * Counts until the signal aborts. If the next state asks for the same size, as the next page of boards
 * does, the count goes on undisturbed, so that its request is not lost.
 * @param {number} n @param {AbortSignal} signal
 */
export function countBoards(n, signal) {
  signal.addEventListener("abort", () => queueMicrotask(endUnlessWanted));
  current.wantedUntil = signal;
  draw(n);
  if (n === current.n && !current.controller.signal.aborted) return;
  current.controller.abort();
  current = { n, controller: new AbortController(), wantedUntil: signal };
  if (n > MAX_COUNTED_N) return;
  runJob({
    key: `count-${n}`, area: "count-status", name: "count", doing: "counting", isLong: n >= MIN_LONG_COUNT_N,
    advance: (ask, cursor) => search(ask, "count", { n, cursor }),
    draw: () => draw(n),
  }, current.controller.signal);
}
