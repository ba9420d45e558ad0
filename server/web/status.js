// Each request has a status area on the screen. The area shows that the page is waiting, or it shows
// the request's failure and a way to try again.
import { askUntil } from "./api.js";
import { button, element, make } from "./dom.js";

/**
 * Replaces what a status area shows. If the keyboard's focus was in the area, it stays in the area.
 * @param {string} id @param {(Node | string)[]} content
 */
export function setStatus(id, ...content) {
  const area = element(id);
  const hadFocus = area.contains(document.activeElement);
  area.replaceChildren(...content);
  delete area.dataset.tone;
  if (hadFocus) (area.querySelector("button") ?? area).focus({ preventScroll: true });
}

/** Makes a note that appears only if the wait is long enough to notice. @param {string} words */
export const waitingNote = (words) => make("span", { class: "waiting" }, words);

/**
 * Does work that needs the service. When the signal aborts, the area is emptied and the work is dropped.
 * @param {string} id This names the status area.
 * @param {AbortSignal} signal
 * @param {string | HTMLElement} doing The area shows this until the work has ended, or has written there itself.
 * @param {(ask: import("./api.js").Ask) => Promise<void>} work
 */
export async function attempt(id, signal, doing, work) {
  if (signal.aborted) return;
  const note = typeof doing === "string" ? waitingNote(doing) : doing;
  setStatus(id, note);
  signal.addEventListener("abort", () => setStatus(id));
  try {
    await work(askUntil(signal));
    if (note.isConnected) setStatus(id);
  } catch (error) {
    if (signal.aborted) return;
    const cause = make("span", {}, /** @type {Error} */ (error).message);
    const retry = button("Try again", () => attempt(id, signal, doing, work));
    setStatus(id, make("span", { class: "failure", role: "alert" }, cause, retry));
  }
}

/** @type {Map<string, AbortController>} */
const latestWork = new Map();

/**
 * Returns a signal for work that replaces all earlier work of the same name, as when a button is pressed
 * twice. The new signal aborts with the given signal, or at the next call with this name.
 * @param {string} name @param {AbortSignal} signal
 */
export function replacing(name, signal) {
  const next = new AbortController();
  latestWork.get(name)?.abort();
  latestWork.set(name, next);
  return AbortSignal.any([signal, next.signal]);
}
