// The URL's fragment is the page's state: #play?n=8&queens=0:2
import { queryOf } from "./api.js";

/**
 * @typedef {object} View
 * @property {(state: URLSearchParams, signal: AbortSignal) => Promise<void>} show
 *   Draws a state. The signal aborts when the next one comes.
 * @property {() => void} [hide]
 */

export function current() {
  const [view, query] = location.hash.slice(1).split("?", 2);
  return { view, state: new URLSearchParams(query) };
}

/** @param {string} view @param {import("./api.js").Parameters} state */
export const linkTo = (view, state) => `#${view}?${queryOf(state)}`;

/**
 * Shows a state at once, even if it is the current one.
 * @param {string} view @param {import("./api.js").Parameters} state
 */
export function go(view, state) {
  const link = linkTo(view, state);
  if (link !== location.hash) history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keeps the URL up with a change too small for the back button. @param {string} view @param {import("./api.js").Parameters} state */
export const remember = (view, state) => history.replaceState(null, "", linkTo(view, state));
