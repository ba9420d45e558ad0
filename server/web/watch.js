// The view Watch replays the steps of a backtracking search, which it gets from /trace.
import { drawBoard } from "./board.js";
import { curlOf, showCurl } from "./curl.js";
import { announce, element, field, figure, make, plural } from "./dom.js";
import { enable, isPressing, onPress } from "./presses.js";
import { oneOf, whole } from "./rules.js";
import { nameOf } from "./squares.js";
import { View } from "./state.js";
import { attempt } from "./status.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {{op: string, row: number, col: number, by: Square}} Step */
/** @typedef {{n: number, complete: boolean, solutions: number, checks: number, steps: Step[]}} Trace */

const METHODS = Object.entries({
  scan: "walks each line of the board",
  sets: "looks up the taken lines",
  bits: "visits free squares only",
});
const MAX_STEPS = 20000;
const SAVE_EVERY_MS = 1000; // Browsers limit how often the link may change.
const MAX_FRAME_MS = 100; // A longer gap between frames, as in a hidden tab, skips no steps.

const view = new View("watch", {
  n: whole(1, 10, 6),
  method: oneOf(...METHODS.map(([name]) => name)),
  speed: whole(0, 10, 2), // The replay makes 2 ** speed steps a second.
  step: whole(0, MAX_STEPS, 0),
}, show);

const scrubber = field("scrubber");
/** This is undefined until the trace for the current state has come. @type {Trace | undefined} */
let trace;
let stepsDone = 0;
/** This is the request for the replay's next frame. It is 0 while the replay is paused. */
let frame = 0;

/** @param {Trace} trace @param {number} found This many solutions have come so far. */
function narrate({ steps, complete, solutions, checks }, found) {
  const step = steps[stepsDone - 1];
  const totals = `${plural(solutions, "solution")}${checks ? ` with ${plural(checks, "check")}` : ""}`;
  const length = `${complete ? "" : "the first "}${figure(steps.length)}`;
  const place = `Step ${figure(stepsDone)} of ${length}; ${plural(found, "solution")} so far.`;
  if (stepsDone === steps.length && complete) {
    announce("narration", "good", "The search is over", `It found ${totals}, in ${plural(stepsDone, "step")}.`);
  } else if (stepsDone === steps.length) {
    const sofar = `After ${plural(stepsDone, "step")} it has ${figure(found)}`;
    announce("narration", "warn", "The replay ends here", `${sofar}; the whole search finds ${totals}.`);
  } else if (!step) {
    announce("narration", "plain", "An empty board", place);
  } else if (step.op === "solution") {
    announce("narration", "good", `Solution ${figure(found)}`, place);
  } else if (step.op === "reject") {
    announce("narration", "bad", `Reject ${nameOf([step.row, step.col])}`, `Attacked from ${nameOf(step.by)}. ${place}`);
  } else {
    const action = step.op === "place" ? "Place a queen at" : "Take back";
    announce("narration", "plain", `${action} ${nameOf([step.row, step.col])}`, place);
  }
}

/** Returns how many steps are done at the next solution, or else at the end. @param {Trace} trace */
function nextSolution({ steps }) {
  const index = steps.findIndex(({ op }, i) => i >= stepsDone && op === "solution");
  return index < 0 ? steps.length : index + 1;
}

/** Shows the search as it is after some steps. @param {number} count */
function seek(count) {
  if (!trace) return;
  stepsDone = Math.max(0, Math.min(Math.floor(count), trace.steps.length));
  /** @type {Square[]} */
  const queens = [];
  let solutions = 0;
  for (const { op, row, col } of trace.steps.slice(0, stepsDone)) {
    if (op === "place") queens.push([row, col]);
    if (op === "remove") queens.pop();
    if (op === "solution") solutions++;
  }
  const step = trace.steps[stepsDone - 1];
  /** @type {import("./board.js").Position} */
  const position = { n: trace.n, queens };
  if (step?.op === "reject") {
    position.bad = [[step.row, step.col]];
    position.attacks = [{ a: step.by, b: [step.row, step.col] }];
  } else if (step?.op !== "remove") {
    position.good = step?.op === "solution" ? queens : queens.slice(-1);
  }
  element("watch-board").replaceChildren(drawBoard(position));
  narrate(trace, solutions);
  scrubber.value = String(stepsDone);
  enable("step-back", stepsDone > 0, "This is the start.");
  for (const id of ["step", "next-solution"]) enable(id, stepsDone < trace.steps.length, "This is the end.");
}

function halt() {
  cancelAnimationFrame(frame);
  frame = 0;
  element("run").textContent = "Play";
  element("narration").removeAttribute("aria-live");
}

/** @param {number} count */
function pauseAt(count) {
  halt();
  seek(count);
  view.amend({ step: stepsDone });
}

/** Starts the replay. If the trace has not come yet, as just after a size was typed, the replay waits for it. */
function replay() {
  if (stepsDone === trace?.steps.length) seek(0);
  let exactSteps = stepsDone; // At a low speed, each frame adds only a fraction of a step.
  let lastFrameAt = performance.now();
  let savedAt = lastFrameAt;
  element("run").textContent = "Pause";
  element("narration").setAttribute("aria-live", "off"); // The steps come too fast to be read aloud.
  frame = requestAnimationFrame(function advance() {
    frame = requestAnimationFrame(advance);
    if (!trace || isPressing()) return; // During a press, a longer narration could move the button.
    const now = performance.now();
    exactSteps += (Math.min(now - lastFrameAt, MAX_FRAME_MS) / 1000) * 2 ** view.state.speed;
    lastFrameAt = now;
    if (exactSteps >= trace.steps.length) return pauseAt(exactSteps);
    if (Math.floor(exactSteps) !== stepsDone) seek(exactSteps);
    if (now - savedAt < SAVE_EVERY_MS) return;
    view.amend({ step: stepsDone });
    savedAt = now;
  });
}

/** @param {number} n @param {AbortSignal} signal */
function compareMethods(n, signal) {
  const requests = METHODS.map(([method]) => ({ n, method, limit: 1 }));
  element("checks").replaceChildren();
  showCurl("checks", curlOf("trace", ...requests));
  attempt("checks-status", signal, "Comparing…", async (ask) => {
    const answers = await Promise.all(requests.map((request) => ask("trace", request)));
    const checks = answers.map((answer) => answer.checks);
    element("checks").replaceChildren(...METHODS.map(([name, how], i) => make("tr", {},
      make("th", { scope: "row" }, name, make("small", {}, how)),
      make("td", {}, make("progress", { value: checks[i], max: Math.max(...checks, 1), "aria-hidden": "true" })),
      make("td", {}, checks[i] ? figure(checks[i]) : "needs none"))));
  });
}

/** If the trace cannot be had, a replay that waits for it is called off. */
function refusePlay() {
  halt();
  enable("run", false);
}

/** @param {AbortSignal} signal @returns {void} */
function show(signal) {
  const { n, method, step } = view.state;
  trace = undefined;
  stepsDone = step;
  for (const id of ["step-back", "step", "next-solution"]) enable(id, false);
  scrubber.max = "0";
  element("watch-board").replaceChildren(drawBoard({ n, queens: [] }));
  signal.addEventListener("abort", () => {
    if (frame) pauseAt(stepsDone);
  });
  showCurl("search", curlOf("trace", { n, method }));
  attempt("narration", signal, "Loading the search…", async (ask) => {
    enable("run", true);
    const answer = await ask("trace", { n, method }).catch((error) => {
      if (!signal.aborted) refusePlay();
      throw error;
    });
    trace = answer;
    scrubber.max = String(answer.steps.length);
    seek(step);
    if (stepsDone < step)
      element("link-fault").append(` The link's “step” is past the end, which is at ${figure(stepsDone)}.`);
  });
  compareMethods(n, signal);
}

view.bind("watch-n", "n", (n) => view.go({ n, step: 0 }));
view.bind("method", "method", (method) => view.go({ method, step: 0 }));
view.bind("speed", "speed", (speed) => view.amend({ speed }));
scrubber.addEventListener("input", () => {
  halt();
  seek(Number(scrubber.value));
});
scrubber.addEventListener("change", () => {
  if (trace) pauseAt(stepsDone);
});
onPress("run", () => (frame ? pauseAt(stepsDone) : replay()));
// These buttons are greyed out until the trace has come.
onPress("step", () => pauseAt(stepsDone + 1));
onPress("step-back", () => pauseAt(stepsDone - 1));
onPress("next-solution", () => pauseAt(nextSolution(/** @type {Trace} */ (trace))));
