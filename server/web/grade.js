// Grade: sends a solver's output to /grade, and draws what is wrong with it.
import { ask, showCurl, showError } from "./api.js";
import { drawBoard, queensOf, spell, tile } from "./board.js";
import { announce, element, field, figure, make, onPress, plural } from "./dom.js";
import { go } from "./state.js";

/** @typedef {{index: number, reason: string, queens: import("./board.js").Square[]}} Invalid */

const MAX_TEXT_IN_URL = 8000;
const MAX_FILE_BYTES = 8 * 2 ** 20;
const [output, size, notation, unique, file] = ["output", "grade-n", "notation", "grade-unique", "file"].map(field);
/** Texts too long for the URL, which holds their key instead. @type {Map<string, string>} */
const longTexts = new Map();

function submit() {
  const text = output.value || "\n";
  const state = { n: size.value, notation: notation.value === "auto" ? "" : notation.value, unique: unique.checked };
  if (text.length <= MAX_TEXT_IN_URL) return go("grade", { ...state, text });
  const pasted = [...longTexts].find(([, known]) => known === text)?.[0] ?? String(Date.now());
  longTexts.set(pasted, text);
  go("grade", { ...state, pasted });
}

/** @param {File | undefined} chosen */
async function open(chosen) {
  if (!chosen) return;
  if (chosen.size > MAX_FILE_BYTES) throw new Error(`${chosen.name} is over 8 MiB, the most that can be graded.`);
  output.value = await chosen.text();
  submit();
}

/** @param {string} title @param {number} total @param {HTMLElement[]} items @param {string} [kind] */
function finding(title, total, items, kind = "gallery") {
  const heading = `${title}: ${figure(total)}${items.length < total ? `, of which the first ${items.length}` : ""}`;
  return total ? [make("h3", {}, heading), make("ul", { class: kind }, ...items)] : [];
}

/** @param {number} n @param {Invalid} example @param {AbortSignal} signal */
async function invalidTile(n, { index, reason, queens }, signal) {
  const { data } = await ask("validate", { n, board: spell(queens) || "[]", notation: "squares" }, signal);
  return tile(drawBoard({ n, queens, attacks: data.conflicts }), `Board ${figure(index + 1)}: ${reason}`);
}

/** @param {any} result @param {AbortSignal} signal */
async function report(result, signal) {
  /** @type {{invalid: Invalid[], duplicates: {index: number, same_as: number}[], missing: number[][]}} */
  const { invalid, duplicates, missing } = result.examples;
  const wrong = await Promise.all(invalid.map((example) => invalidTile(result.n, example, signal)));
  signal.throwIfAborted();
  const order = result.correct && !result.in_order ? " They are not in the textbook's order, which is fine." : "";
  announce("mark", result.correct ? "good" : "bad", result.correct ? "Correct" : "Not correct",
    `Read ${plural(result.given, "board")} as ${result.notation}, with ${figure(result.valid)} of the ${figure(result.expected)} expected.${order}`);
  element("mark").hidden = false;
  element("findings").replaceChildren(
    ...finding("Wrong", result.invalid, wrong),
    ...finding("Missing", result.missing, missing.map((columns) =>
      tile(drawBoard({ n: result.n, queens: queensOf(columns) }), columns.join(" ")))),
    ...finding("Repeated", result.duplicates, duplicates.map(({ index, same_as }) =>
      make("li", {}, `Board ${figure(index + 1)} repeats board ${figure(same_as + 1)}.`)), "list"),
  );
}

/** @type {import("./state.js").View} */
export const grade = {
  async show(state, signal) {
    const request = { n: state.get("n") ?? "8", notation: state.get("notation"), unique: state.get("unique") === "true" };
    size.value = request.n;
    notation.value = request.notation ?? "auto";
    unique.checked = request.unique;
    showCurl("grade", request, "--data-binary @output.txt ");
    element("mark").hidden = true;
    element("findings").replaceChildren();

    const text = state.get("text") ?? longTexts.get(state.get("pasted") ?? "");
    if (text === undefined && state.has("pasted")) throw new Error("This output was too long to keep in the link. Paste it again.");
    if (text === undefined) return;
    if (output.value !== text) output.value = text;
    await report((await ask("grade", request, signal, text)).data, signal);
  },
};

onPress("submit", submit);
for (const control of [size, notation, unique]) control.addEventListener("change", () => output.value && submit());
file.addEventListener("change", () => open(file.files?.[0]).catch(showError).finally(() => (file.value = "")));
element("grade-view").addEventListener("dragover", (event) => event.preventDefault());
element("grade-view").addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]).catch(showError);
});
