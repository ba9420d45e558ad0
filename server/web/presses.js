// This file makes sure that a press either acts at once, or is visibly refused.
//
// How it works: a user types a size, and then presses New puzzle. The press takes the focus from the
// field, so the field reports its change while the finger is still down. If the page were redrawn at
// that moment, the button could move away, and the release would miss it. An answer from the service
// could move the button too. So whatever would redraw the page is postponed until the press has ended.
// If the typed size is then refused, the press is refused with it, or the button would act on the old size.
import { element, make } from "./dom.js";

const ACTS_ON_RELEASE = "button, a, summary, label, [role=gridcell]";
const ACTS_ON_PRESS = "select, [type=number], [type=range]"; // These controls may be inside a label.
const CLICK_DELAY_MS = 100; // On a touch screen, the click comes a moment after the finger has lifted.

/** These actions wait for the end of the press. The list is null between presses. @type {(() => void)[] | null} */
let postponed = null;
let endTimer = 0;
let refusalCount = 0;

export const isPressing = () => postponed !== null;

/** Runs an action at once, or else just before the click that ends the current press. @param {() => void} action */
export function afterPress(action) {
  if (postponed) postponed.push(action);
  else action();
}

/** Waits until the current press, if there is one, has ended and its click has been handled. */
export async function pressHandled() {
  if (isPressing()) await new Promise((resolve) => afterPress(() => setTimeout(resolve)));
}

/** @param {MouseEvent} event */
function beginPress({ target, button }) {
  if (button !== 0 || !(target instanceof Element)) return;
  if (!target.closest(ACTS_ON_RELEASE) || target.closest(ACTS_ON_PRESS)) return;
  clearTimeout(endTimer);
  postponed ??= [];
}

function endPress() {
  const actions = postponed ?? [];
  postponed = null;
  for (const action of actions) action();
}

function endPressSoon() {
  clearTimeout(endTimer);
  endTimer = setTimeout(endPress, CLICK_DELAY_MS);
}

/** @param {MouseEvent} event */
function endPressByClick(event) {
  const box = event.target instanceof HTMLInputElement ? event.target : null;
  const isChecked = Boolean(box?.checked);
  const earlierRefusals = refusalCount;
  endPress();
  if (refusalCount > earlierRefusals) {
    event.preventDefault();
    event.stopPropagation();
  } else if (box) {
    // The browser has already toggled a clicked tick box, and a redraw must not toggle the box back.
    box.checked = isChecked;
  }
}

// A tap sends the mouse's events too, after the pointer's events. The focus moves only then.
addEventListener("pointerdown", beginPress, true);
addEventListener("mousedown", beginPress, true);
addEventListener("click", endPressByClick, true);
for (const name of ["pointerup", "mouseup", "pointercancel", "contextmenu"]) addEventListener(name, endPressSoon, true);
addEventListener("blur", endPressSoon);

/**
 * Says why a control did not act. The note floats under the control, so that it moves nothing.
 * @param {HTMLElement} control @param {string} reason
 */
export function refuse(control, reason) {
  refusalCount++;
  const note = make("span", { class: "refusal", role: "alert" }, reason);
  element("main").append(note);
  const { left, bottom } = control.getBoundingClientRect();
  const lastLeft = document.documentElement.clientWidth - note.offsetWidth;
  note.style.left = `${scrollX + Math.min(left, lastLeft)}px`;
  note.style.top = `${scrollY + bottom}px`;
  for (const name of ["pointerdown", "keydown", "popstate"])
    addEventListener(name, () => note.remove(), { once: true, capture: true });
}

/**
 * Greys a button out, unless `isOn`. Unlike the attribute `disabled`, this lets the button keep the
 * keyboard's focus, and answer a press with the reason.
 * @param {string} id @param {boolean} isOn @param {string} [reason]
 */
export function enable(id, isOn, reason = "This needs an answer from the server, and none has come yet.") {
  element(id).setAttribute("aria-disabled", String(!isOn));
  element(id).dataset.reason = reason;
}

/** @param {string} id @param {() => void} action */
export function onPress(id, action) {
  const control = element(id);
  control.addEventListener("click", () => {
    if (control.getAttribute("aria-disabled") === "true") refuse(control, control.dataset.reason ?? "");
    else action();
  });
}

/** Acts when the user has finished with a field. @param {string} id @param {() => void} action */
export const onChange = (id, action) => element(id).addEventListener("change", () => afterPress(action));

/**
 * Returns a field's value as the rule reads it, or refuses the field and returns undefined.
 * @template T
 * @param {HTMLInputElement} control @param {import("./rules.js").Rule<T>} rule
 * @param {Record<string, any>} [earlier] The rule may depend on these other values.
 */
export function readField(control, rule, earlier = {}) {
  const value = rule.read(control.type === "checkbox" ? String(control.checked) : control.value, earlier);
  if (value === undefined) refuse(control, rule.refusal ?? `This must be ${rule.allowed}.`);
  return value;
}
