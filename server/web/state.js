// Only this file changes the state of a view. A state is written as the query of a link, as in
// #play?n=8&queens=0:2. Each view's latest state is also kept for this tab, and for the next new tab.
import { writeAddress } from "./address.js";
import { queryOf } from "./api.js";
import { hideCurls } from "./curl.js";
import { element, field } from "./dom.js";
import { onChange, readField } from "./presses.js";
import { keep, keepForTab, kept, keptByTab, markOpen } from "./store.js";

/**
 * An Entry is one step of the browser's history. `key` names the game or the draft that the step shows.
 * @typedef {{query: string, key?: string}} Entry
 */

/** @type {Map<string, View<any>>} */
const views = new Map();
/** @type {View<any> | undefined} */
let shownView;
let showing = new AbortController();

/** @template {Record<string, any>} State */
export class View {
  /**
   * @param {string} name
   * @param {{[Name in keyof State]: import("./rules.js").Rule<State[Name]>}} rules
   * @param {(signal: AbortSignal) => void} show This draws the state. The signal aborts when the next state comes.
   * @param {(entry: Entry, notes: string[]) => Entry} [arrive] This may correct an entry that is about to be shown,
   *   and add notes that tell the user why.
   */
  constructor(name, rules, show, arrive = (entry) => entry) {
    this.name = name;
    this.rules = rules;
    this.show = show;
    this.arrive = arrive;
    /** @type {Map<string, HTMLInputElement>} */
    this.fields = new Map();
    /** This is null until this tab has shown the view. @type {Entry | null} */
    this.entry = keptByTab(name);
    this.state = this.read(this.latest().query).state;
    this.navLink = /** @type {HTMLAnchorElement} */ (element(`${name}-tab`));
    this.navLink.href = this.link();
    this.navLink.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (shownView !== this) this.visit(this.latest());
    });
    views.set(name, this);
  }

  /** Returns the entry that this tab showed last, or else the entry that any tab showed last. @returns {Entry} */
  latest() {
    const { query = "", key } = this.entry ?? kept(this.name) ?? {};
    return { query, key };
  }

  /** Reads a query. A value that breaks its rule is replaced by the default, and gets a note. @param {string} query */
  read(query) {
    const given = new URLSearchParams(query);
    /** @type {Record<string, any>} */
    const state = {};
    const unknown = [...given.keys()].filter((name) => !Object.hasOwn(this.rules, name));
    const notes = unknown.map((name) => leftOut(name, "this view has no such setting"));
    for (const [name, rule] of Object.entries(this.rules)) {
      const value = given.has(name) ? rule.read(given.get(name), state) : rule.default;
      if (value === undefined) notes.push(leftOut(name, `it must be ${rule.allowed}`));
      state[name] = value ?? rule.default;
    }
    return { state: /** @type {State} */ (state), notes };
  }

  /**
   * Writes the current state, with some changes, as a query. Of the defaults, only n is written.
   * @param {Partial<State>} changes
   */
  query(changes) {
    const values = Object.entries({ ...this.state, ...changes });
    const written = values.filter(([name, value]) => name === "n" || value !== this.rules[name].default);
    return queryOf(Object.fromEntries(written));
  }

  /** Writes a query that has these values, and nothing of the current state. @param {Partial<State>} values */
  freshQuery(values) {
    return this.query({ ...this.read("").state, ...values });
  }

  /** @param {Partial<State>} changes */
  link(changes = {}) {
    return `#${this.name}?${this.query(changes)}`;
  }

  /** Shows an entry as a new step of the history. @param {Entry} entry */
  visit(entry) {
    display(this, entry, true);
  }

  /** Shows an entry in place of the current step. @param {Entry} entry */
  replace(entry) {
    display(this, entry, false);
  }

  /**
   * Shows a changed state. If it differs from the current state, Back leads back.
   * @param {Partial<State>} changes @param {string} [key]
   */
  go(changes, key) {
    const query = this.query(changes);
    display(this, { query, key }, shownView !== this || query !== this.latest().query);
  }

  /**
   * Records a change that is too small for Back. The caller draws it.
   * @param {Partial<State>} changes @param {string} [key]
   */
  amend(changes, key = this.latest().key) {
    this.record({ query: this.query(changes), key }, false);
  }

  /**
   * Makes an entry the current one, in this object, the store and the address.
   * @param {Entry} entry @param {boolean} isNewStep
   */
  record({ query, key }, isNewStep) {
    this.state = this.read(query).state;
    this.entry = { query: this.query({}), key };
    this.navLink.href = this.link();
    markOpen(this.name, key);
    keepForTab(this.name, this.entry);
    keep(this.name, this.entry);
    if (shownView === this) writeAddress({ link: this.link(), key }, isNewStep);
  }

  /**
   * Makes a control show one value of the state. The control acts when the user finishes it with a new, allowed value.
   * @template {keyof State & string} Name
   * @param {string} id @param {Name} name @param {(value: State[Name]) => void} act
   */
  bind(id, name, act) {
    const control = field(id);
    const rule = this.rules[name];
    this.fields.set(name, control);
    onChange(id, () => {
      const value = readField(control, rule, this.state);
      if (value !== undefined && value !== this.state[name]) act(value);
      this.fillFields();
    });
  }

  fillFields() {
    for (const [name, control] of this.fields) {
      if (control.type === "checkbox") control.checked = this.state[name];
      else control.value = this.state[name];
    }
  }
}

/** @param {string} name @param {string} reason */
const leftOut = (name, reason) => `The link's “${name}” was left out: ${reason}.`;

/**
 * Returns an entry without the values that do not apply to it, and adds a note on each.
 * @param {Entry} entry @param {string[]} names @param {string} reason @param {string[]} notes @returns {Entry}
 */
export function leaveOut(entry, names, reason, notes) {
  const query = new URLSearchParams(entry.query);
  for (const name of names.filter((each) => query.has(each))) {
    notes.push(leftOut(name, reason));
    query.delete(name);
  }
  return { ...entry, query: String(query) };
}

/** @param {View<any>} view @param {Entry} entry @param {boolean} isNewStep */
function display(view, { query, key }, isNewStep) {
  const focused = document.activeElement;
  // The view that is left may amend its state as it goes, and that must not reach the new address.
  shownView = undefined;
  showing.abort();
  showing = new AbortController();
  shownView = view;

  const { state, notes } = view.read(query);
  view.record(view.arrive({ query: view.query(state), key }, notes), isNewStep);
  element("link-fault").textContent = notes.join(" ");
  document.title = `${view.navLink.textContent} · nqueens`;
  for (const each of views.values()) {
    element(`${each.name}-view`).hidden = each !== view;
    each.navLink.setAttribute("aria-current", each === view ? "page" : "false");
  }
  hideCurls();
  view.fillFields();
  view.show(showing.signal);
  const isFocusHidden = focused && !focused.getClientRects().length;
  if (isFocusHidden) element(`${view.name}-view`).focus({ preventScroll: true });
}

/** Shows the view and the state that an address names. @param {import("./address.js").Address} address */
export function route({ link, key }) {
  const [, name, query] = link.match(/^#?([^?]*)\??(.*)/) ?? [];
  display(/** @type {View<any>} */ (views.get(name) ?? views.get("explore")), { query, key }, false);
  if (name && !views.has(name)) element("link-fault").prepend(`There is no view named “${name}”. `);
}
