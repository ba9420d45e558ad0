// A *job* is a search that may take many requests: a count, a heat map, or a jump to a far board. Every
// job shows its progress, stops and goes on in the same way.
//
// How it works: each answer has a cursor for the next request. The latest answer is the job's record in
// the store, and the record also says whether the user has stopped the job. So neither the progress nor
// the stop is lost on a reload, or on a visit to another view. Two tabs may run one job together.
import { button, capitalised, make } from "./dom.js";
import { attempt, replacing, setStatus, waitingNote } from "./status.js";
import { keep, kept, markOpen, onOtherTab } from "./store.js";

/**
 * @typedef {object} Job
 * @property {string} key This names the job's record.
 * @property {string} area This names the status area for the job's progress and its Stop button.
 * @property {string} name Two jobs may be on the screen at once, so their buttons have this noun, as in "Stop count".
 * @property {string} doing These words complete the sentence "The page is …".
 * @property {boolean} isLong If this is true, the job can be stopped even before its first answer.
 * @property {(ask: import("./api.js").Ask, cursor?: string) => Promise<any>} advance This makes one request. It returns
 *   `complete`, or else a `cursor` and perhaps the `progress`, with whatever else the record should hold.
 * @property {(record: any) => void} [draw] This shows the record, at the start and after each change.
 * @property {(record: any) => void} [finish] This is called when the job is complete.
 */

/**
 * Runs a job until it is complete, the user stops it, or the signal aborts.
 * @param {Job} job @param {AbortSignal} signal
 */
export function runJob({ key, area, name, doing, isLong, advance, draw, finish }, signal) {
  const record = () => kept(key) ?? {};
  const bar = make("progress", { "aria-label": "Progress" });
  let wasStopped = false;

  function update() {
    const latest = record();
    if (latest.progress !== undefined) bar.setAttribute("value", latest.progress);
    draw?.(latest);
  }

  /** @param {string} words @param {string} action @param {boolean} stopped The button saves this in the record. */
  function controls(words, action, stopped) {
    const toggle = button(`${action} ${name}`, () => {
      keep(key, { ...record(), stopped });
      start();
    });
    return make("span", { class: "long" }, make("span", {}, words), bar, toggle);
  }

  /** @param {import("./api.js").Ask} ask */
  async function step(ask) {
    const asked = record().cursor;
    const answer = await advance(ask, asked);
    // If another tab has moved the job on meanwhile, this answer could move the job back.
    const latest = record();
    const isNews = !latest.complete && (answer.complete || latest.cursor === asked);
    if (isNews) keep(key, { ...latest, ...answer, asked });
  }

  /** Shows the job as its record has it, and goes on with the job unless it is complete or stopped. */
  function start() {
    if (signal.aborted) return;
    const running = replacing(`job ${area}`, signal);
    wasStopped = Boolean(record().stopped);
    update();
    if (record().complete) return finish?.(record());
    if (wasStopped) {
      bar.setAttribute("value", record().progress ?? 0); // A bar with no value would look busy.
      running.addEventListener("abort", () => setStatus(area));
      return setStatus(area, controls(`Stopped ${doing}.`, "Resume", false));
    }
    const words = `${capitalised(doing)}…`;
    const working = controls(words, "Stop", true);
    attempt(area, running, isLong || record().cursor ? working : waitingNote(words), async (ask) => {
      await step(ask);
      running.throwIfAborted();
      while (!record().complete) {
        update();
        if (!working.isConnected) setStatus(area, working);
        await step(ask);
        running.throwIfAborted();
      }
      start();
    });
  }

  markOpen(area, key);
  onOtherTab(signal, (changed) => {
    if (changed !== key) return;
    if (record().complete || Boolean(record().stopped) !== wasStopped) start();
    else update();
  });
  start();
}
