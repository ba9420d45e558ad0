// The store holds what outlasts a reload, in the browser's local storage, which all tabs share.
//
// How it works: each game, text and long job is a *record* under a key such as "game-123", whose first
// word is the record's *kind*. A record is read afresh each time, so no tab writes back what another tab
// has since changed. Each tab lists the keys that it has open in a record of the kind "tab". When a kind
// has too many records, some are dropped: never an open record, and empty records before those with work.
import { element } from "./dom.js";
import { afterPress } from "./presses.js";

const PREFIX = "nqueens-";

/**
 * @typedef {object} Limit
 * @property {number} records This many records stay, besides the open records.
 * @property {number} characters The records of the kind may take this many characters in all.
 * @property {(record: any) => number} [worth] Records of the least worth are dropped first, and of those the oldest.
 */

/** A tab that crashes leaves its list behind, so those lists need a limit too. @type {Record<string, Limit>} */
const limits = { tab: { records: 50, characters: 500000 } };

/** A kind that is given no limit keeps all its records. @param {string} kind @param {Limit} limit */
export function limitKind(kind, limit) {
  limits[kind] = limit;
}

/** A record that could not be saved lasts as long as the page. @type {Map<string, object>} */
const unsaved = new Map();

/**
 * Returns the action's result, or null if the browser refuses.
 * @template T @param {() => T} action @returns {T | null}
 */
function tried(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @param {string} key */
export const kindOf = (key) => key.split("-")[0];

/** @param {string} kind */
export const newKey = (kind) => `${kind}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

/** @param {string} key */
const textOf = (key) => tried(() => localStorage.getItem(PREFIX + key));

/** Returns a record, or null. @param {string} key @returns {any} */
export const kept = (key) => unsaved.get(key) ?? tried(() => JSON.parse(textOf(key) ?? "null"));

/**
 * Returns the records of some kinds, the newest first.
 * @param {string[]} kinds @returns {[key: string, record: any][]}
 */
export function keptOfKind(...kinds) {
  const names = tried(() => Object.keys(localStorage)) ?? [];
  const saved = names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
  return [...new Set([...saved, ...unsaved.keys()])]
    .filter((key) => kinds.includes(kindOf(key)))
    .map((key) => /** @type {[string, any]} */ ([key, kept(key)]))
    .filter(([, record]) => record)
    .sort(([, a], [, b]) => (b.at ?? 0) - (a.at ?? 0));
}

/** @param {string} key */
function dropUnsaved(key) {
  unsaved.delete(key);
  if (!unsaved.size) element("store-fault").textContent = "";
}

/** @param {string} key */
export function forget(key) {
  dropUnsaved(key);
  tried(() => localStorage.removeItem(PREFIX + key));
}

/** Returns a value that only this tab keeps. @param {string} key @returns {any} */
export const keptByTab = (key) => tried(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null"));

/** @param {string} key @param {unknown} value */
export const keepForTab = (key, value) => tried(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));

// ---- Open records ----

const ownTab = newKey("tab");

/**
 * This has the key that the tab has open for each purpose, such as "play".
 * @type {Record<string, string | undefined>}
 */
const openHere = keptByTab("open") ?? {};

const publishOpenKeys = () => keep(ownTab, { keys: Object.values(openHere).filter(Boolean) });

/** @returns {string[]} */
const openElsewhere = () => keptOfKind("tab").flatMap(([tab, { keys }]) => (tab === ownTab ? [] : keys));

/**
 * Marks a record as open, in place of the one that was open for this purpose.
 * @param {string} purpose @param {string} [key]
 */
export function markOpen(purpose, key) {
  if (openHere[purpose] === key) return;
  openHere[purpose] = key;
  keepForTab("open", openHere);
  publishOpenKeys();
}

/**
 * Returns the key under which to save a change to a game or a draft. That is a new key if another tab has
 * the record open too, so that the other tab keeps what it shows.
 * @param {string} key
 */
export const keyForChange = (key) => (openElsewhere().includes(key) ? newKey(kindOf(key)) : key);

addEventListener("pageshow", publishOpenKeys);
addEventListener("pagehide", () => forget(ownTab));

// ---- Writing ----

/**
 * Drops the records that exceed a limit, given one that is being written.
 * @param {string} written @param {number} length @param {Limit} limit
 */
function makeRoom(written, length, { records, characters, worth = () => 0 }) {
  const openKeys = new Set([...Object.values(openHere), ...openElsewhere()]);
  const others = keptOfKind(kindOf(written)).filter(([key]) => key !== written);
  const closed = others.filter(([key]) => !openKeys.has(key)).sort(([, a], [, b]) => worth(b) - worth(a));
  let used = length;
  for (const [key] of others) used += textOf(key)?.length ?? 0;
  for (let count = closed.length; count > 0 && (count > records || used > characters); count--) {
    const [key] = closed[count - 1];
    used -= textOf(key)?.length ?? 0;
    forget(key);
  }
}

let lastWriteTime = 0;

/** Saves a record, with the time as its member `at`. @param {string} key @param {object} value */
export function keep(key, value) {
  lastWriteTime = Math.max(lastWriteTime + 1, Date.now()); // Writes within one millisecond keep their order.
  const record = { ...value, at: lastWriteTime };
  const text = JSON.stringify(record);
  const limit = limits[kindOf(key)];
  const fits = !limit || text.length <= limit.characters;
  if (limit && fits) makeRoom(key, text.length, limit);

  const isSaved = fits && tried(() => localStorage.setItem(PREFIX + key, text)) !== null;
  if (isSaved) return dropUnsaved(key);
  unsaved.set(key, record);
  const cause = fits ? "the browser refused to keep it" : "the text is too long to keep";
  element("store-fault").textContent =
    `Some work here is not saved, and will be lost when this tab closes or reloads: ${cause}.`;
}

/**
 * Acts on each key that another tab writes, until the signal aborts.
 * @param {AbortSignal} signal @param {(key: string) => void} act
 */
export function onOtherTab(signal, act) {
  addEventListener("storage", ({ key }) => afterPress(() => {
    if (key?.startsWith(PREFIX) && !signal.aborted) act(key.slice(PREFIX.length));
  }), { signal });
}
