// Under each view, every answer on the screen has a line that gets the same answer from a shell.
import { queryOf } from "./api.js";
import { button, copy, element, make } from "./dom.js";

const TITLES = {
  boards: "Boards", verdict: "Verdict", hint: "Hint", heat: "Heat map", count: "Count", search: "Search",
  checks: "Checks",
};

const rows = Object.fromEntries(Object.keys(TITLES).map((topic) => {
  const title = make("span", { id: `curl-${topic}-title`, class: "help" });
  const code = make("code", { id: `curl-${topic}` });
  const copier = button("Copy", async () => {
    copier.textContent = await copy(code);
  }, { "aria-describedby": title.id });
  const scroller = make("pre", { tabindex: 0, role: "group", "aria-labelledby": title.id }, code);
  const row = make("div", { class: "curl", hidden: "" }, title, scroller, copier);
  element("curls").append(row);
  return [topic, { row, title, code, copier }];
}));

/** Quotes text as one word for a POSIX shell. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Returns the command that sends each of the requests.
 * @param {string} route @param {import("./api.js").Parameters[]} requests
 */
export function curlOf(route, ...requests) {
  const urls = requests.map((request) => new URL(`${route}?${queryOf(request)}`, document.baseURI).href);
  return `curl ${urls.map(quoted).join(" ")}`;
}

/**
 * Returns the command that prints a user's text. A terminal would obey a control character that is pasted
 * into it, even between quotes. So each such character, except a line feed, is written as an escape.
 * @param {string} text
 */
export function printfOf(text) {
  /** @param {string} character */
  const escape = (character) =>
    [...new TextEncoder().encode(character)].map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
  return `printf %b ${quoted(text.replaceAll("\\", "\\\\").replace(/(?!\n)\p{Cc}/gu, escape))}`;
}

/** @param {keyof typeof TITLES} topic @param {string} command @param {string} [remark] This is added to the title. */
export function showCurl(topic, command, remark) {
  const { row, title, code, copier } = rows[topic];
  row.hidden = false;
  title.textContent = remark ? `${TITLES[topic]}, ${remark}` : TITLES[topic];
  if (code.textContent === command) return;
  code.textContent = command;
  copier.textContent = "Copy";
}

/**
 * Shows the line for a count or a heat map. A finished search may have taken many requests, and the line
 * repeats the last. No request can stop just where an unfinished search did, so its line goes on from there.
 * @param {"count" | "heat"} topic @param {import("./api.js").Parameters} request
 * @param {{complete?: boolean, cursor?: string, asked?: string}} record
 */
export function showSearchCurl(topic, request, { complete, cursor, asked }) {
  const route = topic === "heat" ? "heatmap" : "count";
  if (complete) showCurl(topic, curlOf(route, { ...request, cursor: asked }));
  else if (cursor) showCurl(topic, curlOf(route, { ...request, cursor }), "going on from here");
}

export function hideCurls() {
  for (const { row } of Object.values(rows)) row.hidden = true;
}
