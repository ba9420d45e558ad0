// The view Grade sends a solver's output to /grade. A verdict shows only under the text that it is for.
import { Problem } from "./api.js";
import { curlOf, printfOf, showCurl } from "./curl.js";
import { announce, element, field, figure, make } from "./dom.js";
import { NOTATIONS, report, reportDoubt, suggest } from "./findings.js";
import { onPress, refuse } from "./presses.js";
import { flag, oneOf, text, whole } from "./rules.js";
import { leaveOut, View } from "./state.js";
import { attempt, replacing, setStatus } from "./status.js";
import { newKey } from "./store.js";
import { draftKeyFor, draftText, dropSentDraft, keepText, openText, saveDraft } from "./texts.js";

/** @typedef {import("./state.js").Entry} Entry */

const MAX_TEXT_IN_LINK = 8000;
const MAX_TEXT_IN_CURL = 100000;
const MAX_FILE_BYTES = 8 * 2 ** 20;
const EMPTY_OUTPUT = "\n"; // An empty output is right for sizes 2 and 3, but an empty text means that nothing is graded.
/** This is the largest size for each kind of output. @type {Record<string, number>} */
const MAX_N = { all: 13, one: 1000000, count: 18 };

const view = new View("grade", {
  n: whole(1, MAX_N.one, 8),
  expect: oneOf(...Object.keys(MAX_N)),
  notation: oneOf(...Object.keys(NOTATIONS)),
  unique: flag(),
  text, // This text is graded.
  pasted: text, // A text that is too long for the link is in the store, under this name.
}, show, arrive);

/**
 * Each step of the history has a key for its draft, whether or not anything has been typed.
 * @param {Entry} entry @param {string[]} notes @returns {Entry}
 */
function arrive(entry, notes) {
  const { pasted } = view.read(entry.query).state;
  const { query } = pasted ? leaveOut(entry, ["text"], "it names another text too", notes) : entry;
  return { query, key: entry.key ?? draftKeyFor(view.link(view.read(query).state)) };
}

const draftKey = () => /** @type {string} */ (view.latest().key);
const [output, file] = ["output", "file"].map(field);
let showing = AbortSignal.abort();

function request() {
  const { n, expect, notation, unique } = view.state;
  return { n, expect: expect === "all" ? "" : expect, notation: notation === "auto" ? "" : notation, unique };
}

/** @param {string} written */
function showCurlOf(written) {
  const curl = curlOf("grade", request());
  if (view.state.n > MAX_N[view.state.expect]) return; // There is no verdict to get.
  if (written.length > MAX_TEXT_IN_CURL)
    showCurl("verdict", `${curl} --data-binary @output.txt`, "with the text saved as output.txt");
  else showCurl("verdict", `${printfOf(written || EMPTY_OUTPUT)} | ${curl} --data-binary @-`);
}

/** Takes away the verdict, also one that is still on its way. It returns the signal for the next verdict. */
function withdrawVerdict() {
  const signal = replacing("mark", showing);
  setStatus("mark");
  element("findings").replaceChildren();
  return signal;
}

/** The size and the kind of output are chosen one after the other, so a size that is too large is kept. */
function saySizeIsTooLarge() {
  const { n, expect } = view.state;
  const what = expect === "all" ? "Every board" : "A count";
  announce("mark", "warn", "No verdict", `${what} can be graded only up to size ${MAX_N[expect]}.`);
  const possible = Object.keys(MAX_N).filter((each) => n <= MAX_N[each]);
  suggest(`Size ${figure(n)} can be graded as`, possible.map((each) => ({ expect: each })), submit);
}

/** @param {AbortSignal} signal @returns {void} */
function show(signal) {
  const { n, expect, unique, pasted } = view.state;
  showing = signal;
  const graded = pasted ? openText(pasted) : view.state.text;
  const draft = draftText(draftKey());
  const written = draft ?? graded ?? "";
  output.value = written === EMPTY_OUTPUT ? "" : written;
  element("grade-note").textContent = unique && expect === "one" ? "This does not apply to one board." : "";
  showCurlOf(written);
  const verdictSignal = withdrawVerdict();
  if (n > MAX_N[expect]) return saySizeIsTooLarge();
  if (draft !== undefined || graded === "") return;
  if (graded === undefined)
    return announce("mark", "warn", "Paste it again", "This output was too long to keep in the link.");
  attempt("mark", verdictSignal, "Grading…", async (ask) => {
    try {
      report(await ask("grade", request(), graded), (suggestion) => submit(suggestion, graded));
    } catch (error) {
      if (!(error instanceof Problem && error.report.code.endsWith("_board"))) throw error;
      reportDoubt(error.report);
    }
  });
}

/**
 * Grades a text with changed settings. An empty text only changes the settings.
 * @param {Partial<typeof view.state>} changes @param {string} [written]
 */
function submit(changes, written = output.value) {
  const isLong = written.length > MAX_TEXT_IN_LINK;
  const sentDraft = draftKey();
  view.go({ ...changes, text: isLong ? "" : written, pasted: isLong ? keepText(written) : "" }, newKey("draft"));
  dropSentDraft(sentDraft, written);
}

/** FileReader goes by a byte order mark, and so reads UTF-16 too. @param {File | undefined} chosen */
function openFile(chosen) {
  if (!chosen) return;
  if (showing.aborted) view.visit(view.latest());
  if (chosen.size > MAX_FILE_BYTES) return refuse(file, "That file is over 8 MiB, the most that can be graded.");
  const reader = new FileReader();
  reader.addEventListener("load", () => submit({}, String(reader.result) || EMPTY_OUTPUT));
  reader.addEventListener("error", () => refuse(file, "That file cannot be read."));
  reader.readAsText(chosen);
}

field("notation").append(...Object.entries(NOTATIONS).map(([value, words]) => make("option", { value }, words)));
onPress("submit", () => submit({}, output.value || EMPTY_OUTPUT));
view.bind("grade-n", "n", (n) => submit({ n }));
view.bind("expect", "expect", (expect) => submit({ expect }));
view.bind("notation", "notation", (notation) => submit({ notation }));
view.bind("grade-unique", "unique", (unique) => submit({ unique }));
output.addEventListener("input", () => {
  view.amend({}, saveDraft(draftKey(), view.link(), output.value));
  showCurlOf(output.value);
  withdrawVerdict();
});
file.addEventListener("change", () => {
  openFile(file.files?.[0]);
  file.value = "";
});
// A file may be dropped anywhere on the page. Otherwise the browser would show the file in place of the page.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") openFile(event.dataTransfer.files[0]);
  });
}
