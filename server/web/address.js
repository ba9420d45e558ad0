// This file reads and writes the link in the address bar, and the browser's history.
//
// A browser limits how often a page may do that. After 100 calls in 10 seconds Safari throws, and
// Chromium ignores the calls after 200. So the screen never waits for the address. A link that the
// browser has refused is *pending*: it is tried again each second, and a reload goes on from it.
import { keepForTab, keptByTab } from "./store.js";

const RETRY_MS = 1000;

/**
 * @typedef {object} Address
 * @property {string} link This is the fragment, such as "#play?n=8".
 * @property {string} [key] This names a record of the store. It is in the history's entry, but not in the link.
 */

/** `over` is the URL that the browser shows meanwhile. @type {Address & {isNewEntry: boolean, over: string} | null} */
let pending = keptByTab("pending");
if (pending?.over !== location.href) pending = null;
let retryTimer = 0;

/** @param {Address} address */
const isWritten = ({ link, key }) => location.hash === link && history.state?.key === key;

function dropPending() {
  clearTimeout(retryTimer);
  retryTimer = 0;
  pending = null;
  keepForTab("pending", null);
}

function writePending() {
  if (!pending) return;
  const { link, key, isNewEntry } = pending;
  try {
    if (isNewEntry) history.pushState({ key }, "", link);
    else if (!isWritten(pending)) history.replaceState({ key }, "", link);
  } catch {
    // The check below notices this refusal, and a silent one too.
  }
  if (isWritten(pending)) dropPending();
  else retryTimer = setTimeout(writePending, RETRY_MS);
}

/** @param {Address} address @param {boolean} isNewEntry If this is true, Back leads to the address before. */
export function writeAddress(address, isNewEntry) {
  pending = { ...address, isNewEntry: isNewEntry || Boolean(pending?.isNewEntry), over: location.href };
  if (!retryTimer) writePending();
  if (pending) keepForTab("pending", pending);
}

/**
 * Acts on the first address, and on each one that Back, Forward or a link leads to.
 * @param {(address: Address) => void} act
 */
export function onAddress(act) {
  const current = () => ({ link: location.hash, key: history.state?.key });
  addEventListener("popstate", () => {
    dropPending();
    act(current());
  });
  act(pending ?? current());
}
