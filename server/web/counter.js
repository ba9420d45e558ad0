// The count beside the gallery. It runs on while the gallery pages, until it is stopped.
import { ask, showError } from "./api.js";
import { element, figure, onPress, plural } from "./dom.js";

export const MAX_COUNTED_N = 27;

const bar = /** @type {HTMLProgressElement} */ (element("count-progress"));
const toggle = element("count-toggle");
let count = { n: 0, cursor: "" };
/** @type {AbortController | null} */
let running = null;

function stop() {
  running?.abort();
  running = null;
  toggle.textContent = "Go on";
}

async function run() {
  const { signal } = (running = new AbortController());
  toggle.textContent = "Stop";
  for (;;) {
    const { data } = await ask("count", { ...count, timeout_ms: 400 }, signal);
    bar.hidden = toggle.hidden = data.complete;
    element("count").setAttribute("aria-busy", String(!data.complete));
    if (data.complete) {
      element("count").textContent = `${plural(BigInt(data.count), "board")}, ${figure(BigInt(data.unique))} unique`;
      return;
    }
    element("count").textContent = `${figure(BigInt(data.counted))} so far`;
    bar.value = data.progress;
    count.cursor = data.cursor;
  }
}

function start() {
  run().catch((error) => {
    if (error.name !== "AbortError") stop();
    showError(error);
  });
}

/** Counts the boards of this size, or with 0 of none. @param {number} n */
export function countBoards(n) {
  if (n === count.n) return;
  stop();
  count = { n, cursor: "" };
  bar.hidden = toggle.hidden = true;
  element("count").textContent = n > MAX_COUNTED_N ? "Too many to count" : "";
  if (n >= 1 && n <= MAX_COUNTED_N) start();
}

onPress("count-toggle", () => (running ? stop() : start()));
