// Explore: a gallery of boards, a page at a time.
import { ask, showCurl } from "./api.js";
import { drawBoard, MAX_SVG_N, queensOf, spell, tile } from "./board.js";
import { countBoards, MAX_COUNTED_N } from "./counter.js";
import { element, enable, field, figure, make, onPress } from "./dom.js";
import { go, linkTo } from "./state.js";

const size = field("explore-n");
const unique = field("explore-unique");
let nextPage = { cursor: "", from: 0 };

const chosen = () => ({ n: size.value, unique: unique.checked && Number(size.value) <= MAX_COUNTED_N });

/** @param {number[]} columns @param {number} number */
function boardTile(columns, number) {
  const position = { n: columns.length, queens: queensOf(columns) };
  const picture = drawBoard(position);
  const href = linkTo("play", { n: position.n, queens: spell(position.queens) });
  return tile(position.n <= MAX_COUNTED_N ? make("a", { href }, picture) : picture, figure(number));
}

/** @type {import("./state.js").View} */
export const explore = {
  async show(state, signal) {
    const asked = state.get("n") ?? "8";
    const n = Number(asked);
    const from = Number(state.get("from")) || 0;
    if (size.value !== asked) size.value = asked;
    unique.checked = state.get("unique") === "true";
    unique.disabled = n > MAX_COUNTED_N;
    countBoards(Number.isInteger(n) && n <= Number(size.max) ? n : 0);

    const [limit, width] = n > MAX_SVG_N ? [2, "26rem"] : n > 12 ? [6, "19rem"] : [12, "9.5rem"];
    const request = { n: asked, unique: unique.checked, limit, format: "columns", cursor: state.get("cursor") };
    showCurl("solve", request);
    enable("first-page", Boolean(request.cursor));
    enable("next-page", false);
    const gallery = element("gallery");
    try {
      /** @type {{data: number[][], headers: Headers}} */
      const { data, headers } = await ask("solve", request, signal);
      gallery.style.setProperty("--tile", width);
      gallery.replaceChildren(...data.map((columns, i) => boardTile(columns, from + i + 1)));
      nextPage = { cursor: headers.get("Solve-Cursor") ?? "", from: from + data.length };
      enable("next-page", Boolean(nextPage.cursor));
      const none = from ? "No more boards" : "No board of this size exists";
      element("page-range").textContent = data.length ? `Boards ${figure(from + 1)} to ${figure(nextPage.from)}` : none;
    } catch (error) {
      if (signal.aborted) return;
      gallery.replaceChildren();
      element("page-range").textContent = "";
      throw error;
    }
  },
  hide: () => countBoards(0),
};

size.addEventListener("input", () => size.value && go("explore", chosen()));
unique.addEventListener("change", () => go("explore", chosen()));
onPress("first-page", () => go("explore", chosen()));
onPress("next-page", () => go("explore", { ...chosen(), ...nextPage }));
