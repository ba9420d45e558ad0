// Shows the view that the URL names.
import { showError } from "./api.js";
import { element, onPress } from "./dom.js";
import { explore } from "./explore.js";
import { grade } from "./grade.js";
import { play } from "./play.js";
import { current } from "./state.js";
import { watch } from "./watch.js";

const views = new Map(Object.entries({ explore, play, watch, grade }));
let showing = new AbortController();

function route() {
  const { view, state } = current();
  const chosen = views.has(view) ? view : "explore";
  showing.abort();
  showing = new AbortController();
  element("error").hidden = true;
  element("copy").textContent = "Copy";
  document.title = `${chosen[0].toUpperCase()}${chosen.slice(1)} · nqueens`;
  for (const [name, each] of views) {
    const link = /** @type {HTMLElement} */ (document.querySelector(`nav [href="#${name}"]`));
    element(`${name}-view`).hidden = name !== chosen;
    if (name === chosen) {
      link.setAttribute("aria-current", "page");
      each.show(state, showing.signal).catch(showError);
    } else {
      link.removeAttribute("aria-current");
      each.hide?.();
    }
  }
}

// A page that is not served over HTTPS has no clipboard, but the selection is there to copy.
onPress("copy", async () => {
  getSelection()?.selectAllChildren(element("curl"));
  const copied = await navigator.clipboard?.writeText(element("curl").innerText).then(() => true, () => false);
  element("copy").textContent = copied ? "Copied" : "Selected";
});
addEventListener("popstate", route);
route();
