// This file keeps the texts of the view Grade in the store. A record of the kind "text" has been graded,
// and is too long for its link. A *draft* has been typed over what a link shows, and is not graded yet.
import { forget, keep, kept, keptOfKind, keyForChange, limitKind, markOpen, newKey } from "./store.js";

limitKind("text", { records: 8, characters: 3000000 });
limitKind("draft", { records: 30, characters: 500000, worth: ({ text }) => (text?.trim() ? 1 : 0) });

/**
 * Returns the long text that a link names, and marks the text as open. Release 1.0.0 kept its long texts
 * together, under the key "pasted".
 * @param {string} name @returns {string | undefined}
 */
export function openText(name) {
  markOpen("text", `text-${name}`);
  return kept(`text-${name}`)?.text ?? new Map(kept("pasted")).get(name);
}

/** Saves a long text, and returns its name for a link. @param {string} text */
export function keepText(text) {
  const key = keptOfKind("text").find(([, record]) => record.text === text)?.[0] ?? newKey("text");
  markOpen("text", key); // This frees the room of the text that was open before.
  keep(key, { text });
  return key.slice("text-".length);
}

/** Returns the key of the latest draft over a link, or else a key for a new draft. @param {string} link */
export const draftKeyFor = (link) => keptOfKind("draft").find(([, { over }]) => over === link)?.[0] ?? newKey("draft");

/** @param {string} key @returns {string | undefined} */
export const draftText = (key) => kept(key)?.text;

/**
 * Saves a draft, and returns the key that the draft has from then on.
 * @param {string} key @param {string} over @param {string} text
 */
export function saveDraft(key, over, text) {
  const savedKey = keyForChange(key);
  keep(savedKey, { over, text });
  return savedKey;
}

/**
 * Drops a draft if it is the text that has just been sent, and no other tab shows it.
 * @param {string} key @param {string} sent
 */
export function dropSentDraft(key, sent) {
  if (draftText(key) === sent && keyForChange(key) === key) forget(key);
}
