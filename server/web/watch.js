// Watch: replays the steps of /trace.
import { ask, showCurl } from "./api.js";
import { drawBoard, nameOf } from "./board.js";
import { announce, element, enable, field, figure, make, onPress, plural } from "./dom.js";
import { go, remember } from "./state.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {{op: string, row: number, col: number, by: Square}} Step */
/** @typedef {{n: number, method: string, complete: boolean, steps: Step[]}} Trace */

const METHODS = Object.entries({
  scan: "walks each line of the board",
  sets: "looks up the taken lines",
  bits: "visits free squares only",
});
const [size, method, speed, scrubber] = ["watch-n", "method", "speed", "scrubber"].map(field);
/** @type {Trace} */
let trace = { n: 1, method: "", complete: true, steps: [] };
let shown = 0;
let frame = 0;

/** @param {Step | undefined} step @returns {Parameters<typeof announce>[1]} */
const toneOf = (step) => (step?.op === "solution" ? "good" : step?.op === "reject" ? "bad" : "plain");

/** @param {Step | undefined} step */
function headlineOf(step) {
  if (!step) return "An empty board";
  const square = nameOf([step.row, step.col]);
  if (step.op === "reject") return `Reject ${square}: attacked from ${nameOf(step.by)}`;
  return step.op === "solution" ? "A solution" : `${step.op === "place" ? "Place a queen at" : "Take back"} ${square}`;
}

/** @param {number} count How many steps have happened. */
function seek(count) {
  shown = Math.max(0, Math.min(Math.floor(count), trace.steps.length));
  /** @type {Square[]} */
  const queens = [];
  let solutions = 0;
  for (const { op, row, col } of trace.steps.slice(0, shown)) {
    if (op === "place") queens.push([row, col]);
    if (op === "remove") queens.pop();
    if (op === "solution") solutions++;
  }
  const step = trace.steps[shown - 1];
  /** @type {import("./board.js").Position} */
  const position = { n: trace.n, queens };
  if (step?.op === "reject") {
    position.bad = [[step.row, step.col]];
    position.attacks = [{ a: step.by, b: [step.row, step.col] }];
  } else if (step?.op !== "remove") {
    position.good = step?.op === "solution" ? queens : queens.slice(-1);
  }
  element("watch-board").replaceChildren(drawBoard(position));
  const total = `${trace.complete ? "" : "the first "}${figure(trace.steps.length)}`;
  announce("narration", toneOf(step), headlineOf(step), `Step ${figure(shown)} of ${total}; ${plural(solutions, "solution")} so far.`);
  scrubber.value = String(shown);
  enable("step-back", shown > 0);
  enable("step", shown < trace.steps.length);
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
  remember("watch", { n: trace.n, method: trace.method, speed: speed.value, step: shown });
}

function run() {
  let exact = shown < trace.steps.length ? shown : 0;
  let before = performance.now();
  element("run").textContent = "Pause";
  element("narration").setAttribute("aria-live", "off"); // Too fast to be read aloud.
  frame = requestAnimationFrame(function advance() {
    const now = performance.now();
    exact += (Math.min(now - before, 100) / 1000) * 2 ** Number(speed.value);
    before = now;
    frame = requestAnimationFrame(advance);
    if (exact >= trace.steps.length) pauseAt(exact);
    else if (Math.floor(exact) !== shown) seek(exact);
  });
}

/** @param {string} n @param {AbortSignal} signal */
async function compareMethods(n, signal) {
  const answers = await Promise.all(METHODS.map(([name]) => ask("trace", { n, method: name, limit: 1 }, signal)));
  signal.throwIfAborted();
  const checks = answers.map(({ data }) => data.checks);
  element("checks").replaceChildren(...METHODS.map(([name, how], i) => make("tr", {},
    make("th", { scope: "row" }, name, make("small", {}, how)),
    make("td", {}, make("progress", { value: checks[i], max: Math.max(...checks, 1), "aria-hidden": "true" })),
    make("td", {}, figure(checks[i])))));
}

/** @type {import("./state.js").View} */
export const watch = {
  async show(state, signal) {
    halt();
    const request = { n: state.get("n") ?? "6", method: state.get("method") ?? "scan" };
    if (size.value !== request.n) size.value = request.n;
    method.value = request.method;
    speed.value = state.get("speed") ?? "2";
    showCurl("trace", request);
    trace = (await ask("trace", request, signal)).data;
    scrubber.max = String(trace.steps.length);
    seek(Number(state.get("step")) || 0);
    await compareMethods(request.n, signal);
  },
  hide: halt,
};

for (const control of [size, method])
  control.addEventListener("input", () => size.value && go("watch", { n: size.value, method: method.value, speed: speed.value }));
scrubber.addEventListener("input", () => {
  halt();
  seek(Number(scrubber.value));
});
scrubber.addEventListener("change", () => pauseAt(shown));
speed.addEventListener("change", () => frame || pauseAt(shown));
onPress("run", () => (frame ? pauseAt(shown) : run()));
onPress("step", () => pauseAt(shown + 1));
onPress("step-back", () => pauseAt(shown - 1));
