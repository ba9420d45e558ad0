// These are small helpers for the page's elements. They insert text only as text, and never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Returns an input, a select or a textarea. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Gives a new node its attributes and its children, and returns the node.
 * @template {Element} T
 * @param {T} node @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export const make = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @param {string} text @param {() => void} action @param {Record<string, string>} [attributes] */
export function button(text, action, attributes = {}) {
  const node = make("button", attributes, text);
  node.addEventListener("click", action);
  return node;
}

/**
 * Copies a node's text, and returns a word for what was done. A page that is served without HTTPS has
 * no clipboard, so the text is also selected, for the user to copy.
 * @param {HTMLElement} node
 */
export async function copy(node) {
  getSelection()?.selectAllChildren(node);
  try {
    await navigator.clipboard.writeText(node.textContent ?? "");
    return "Copied";
  } catch {
    return "Selected";
  }
}

/**
 * Shows a verdict. The tone sets its colour.
 * @param {string} id @param {"good" | "bad" | "warn" | "plain"} tone
 * @param {string} headline @param {(Node | string)[]} detail
 */
export function announce(id, tone, headline, ...detail) {
  element(id).dataset.tone = tone;
  element(id).replaceChildren(make("strong", {}, headline), " ", ...detail);
}

/**
 * Writes 14200 as "14,200". The service sends a count above 2^53 - 1 as a string of digits.
 * @param {number | string} count
 */
export const figure = (count) => BigInt(count).toLocaleString("en");

/** @param {number | string} count @param {string} noun */
export const plural = (count, noun) => `${figure(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.replace(/^./, (letter) => letter.toUpperCase());
