// This test takes a seeded random walk over the controls, with two tabs, reloads, Back and a failing
// server. SEED=number takes another walk.
//
// Each kind of step says what it may change on its own tab's screen. After each step, the test checks that
// nothing else has changed in either tab, and that the user's work is still in the browser's store.
import assert from "node:assert/strict";
import test from "node:test";

import { enter, openBehind, settled } from "./browser.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = process.env.NQUEENS_THOROUGH ? 600 : 150;
const VIEWS = ["explore", "play", "watch", "grade"];
const REQUESTS = /^\/(solve|count|heatmap|validate|puzzle|random|trace|grade)[/?]/;

// This is Park and Miller's generator. It returns a whole number below the bound.
let randomState = SEED;
function below(bound) {
  randomState = (randomState * 48271) % 2147483647;
  return Math.floor(randomState / 7) % bound;
}
const oneOf = (list) => list[below(list.length)];

// This waits until a tab has no request under way, and returns what the tab shows.
async function screenOf(page) {
  await settled(page);
  return page.evaluate(() => {
    const view = document.querySelector("section:not([hidden])").id.replace("-view", "");
    const link = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
    const cells = view === "play" ? [...document.querySelectorAll("#squares [aria-label*=': queen']:not([aria-label*=given])")] : [];
    const queens = cells.map(({ dataset }) => `${dataset.row}:${dataset.col}`);
    return { view, link, queens, text: view === "grade" ? document.querySelector("#output").value : "" };
  });
}

// A tab remembers its screen, the last screen of each view, and the screen at each entry of its history.
async function remember(tab, screen) {
  tab.screen = screen;
  tab.lastIn[screen.view] = screen;
  tab.atEntry[await tab.page.evaluate(() => window.navigation.currentEntry.key)] = screen;
}

// A game is known by its size, its puzzle and the player's queens.
const gameOf = ({ n, given = "", queens = "" }) => `${n}/${given}/${queens.split(",").sort()}`;

// This returns the games and the texts that are in the store.
async function storedWork(page) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  const recordsOf = (kinds) => entries.filter(([key]) => kinds.test(key)).map(([, json]) => JSON.parse(json));
  const games = recordsOf(/^nqueens-(game|puzzle)-/).map(({ query }) => gameOf(Object.fromEntries(new URLSearchParams(query))));
  return new Set([...games, ...recordsOf(/^nqueens-(draft|text)-/).map(({ text }) => text)]);
}

// This returns the work on a screen that only the store keeps. A short text that has been graded is in its link.
function workOn({ view, link, text }) {
  if (view === "play") return link.queens ? gameOf(link) : undefined;
  return text && text !== link.text ? text : undefined;
}

const same = (before, after) => assert.deepEqual(after, before);
const numberIn = ({ link }, name) => Number(link[name] ?? 0);

// This makes a step that presses a button. A greyed button must refuse, and change nothing.
const pressing = (id, check, isEdit = false) => async ({ page }) => {
  const isGreyed = (await page.getAttribute(id, "aria-disabled")) === "true";
  await page.click(id, { force: true });
  if (!isGreyed) return { name: id, check, isEdit };
  await page.locator(".refusal").waitFor();
  return { name: `greyed ${id}`, check: same };
};

// A step acts on a tab. It returns its name and its check, and `isEdit` if it may replace the work on the screen.
const STEPS_BY_VIEW = {
  any: [
    async ({ page, lastIn, screen }) => {
      const view = oneOf(VIEWS.filter((each) => each !== screen.view));
      await page.click(`#${view}-tab`);
      const last = lastIn[view];
      return { name: `view ${view}`, check: (_, after) => (last ? same(last, after) : assert.equal(after.view, view)) };
    },
    async ({ page }) => {
      await page.reload();
      return { name: "reload", check: same };
    },
    // A new tab takes this tab's place, and goes to the view of the other tab. So the two often show the same work.
    async (tab, _, other) => {
      await tab.page.finish();
      Object.assign(tab, { page: await other.page.openTab(other.screen.view === "watch" ? "#explore?n=11" : "#watch"), lastIn: {}, atEntry: {} });
      await remember(tab, await screenOf(tab.page));
      await tab.page.click(`#${other.screen.view}-tab`);
      return { name: "a new tab", check: (_, after) => assert.equal(after.view, other.screen.view) };
    },
    async ({ page, atEntry }) => {
      const direction = oneOf(["back", "back", "forward"]);
      const entry = await page.evaluate(async (way) => {
        const { navigation } = window;
        if (way === "back" ? !navigation.canGoBack : !navigation.canGoForward) return null;
        const popped = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
        history[way]();
        await popped;
        return navigation.currentEntry.key;
      }, direction);
      if (!entry) return { name: `no way ${direction}`, check: same };
      // A game or a draft shows as it was last left, which may have been at another step of the history.
      const isRecord = ["play", "grade"].includes(atEntry[entry].view);
      return { name: direction, check: (_, after) => (isRecord ? assert.equal(after.view, atEntry[entry].view) : same(atEntry[entry], after)) };
    },
    async ({ page }, net) => {
      net.failed = net.failed || below(2) ? null : REQUESTS;
      // Asking again for a puzzle or a hint would change the game, so those failures are left as they are.
      const retries = ":not(#puzzle-status, #ways) > .failure button";
      if (!net.failed) await page.$$eval(retries, (buttons) => buttons.forEach((each) => each.click()));
      return { name: net.failed ? "the server fails" : "the server works", check: same };
    },
    async ({ page }) => {
      const queen = `${below(7)}:${below(7)}`;
      await page.evaluate((hash) => new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        location.hash = hash;
      }), `#play?queens=${queen}&n=7`);
      return { name: "a friend's link", check: (_, after) => assert.deepEqual(after.queens, [queen]) };
    },
  ],
  explore: [
    pressing("#next", (before, after) => {
      const [name, distance] = before.link.board ? ["board", 1] : ["from", 12];
      assert.equal(numberIn(after, name), numberIn(before, name) + distance);
    }),
    pressing("#previous", (before, after) => {
      const [name, distance] = before.link.board ? ["board", 1] : ["from", 12];
      assert.equal(numberIn(after, name), Math.max(0, numberIn(before, name) - distance));
    }),
    pressing("#first", (before, after) => assert.deepEqual(after.link, { n: before.link.n })),
    async ({ page }) => {
      const board = String(1 + below(3000));
      await enter(page, "#board-number", board);
      return { name: `board ${board}`, check: (_, after) => assert.equal(after.link.board, board) };
    },
  ],
  play: [
    ...Array(3).fill(async ({ page, screen }) => {
      const [row, col] = [below(5), below(5)];
      const square = `${row}:${col}`;
      await page.click(`#squares [data-row="${row}"][data-col="${col}"]`);
      const isFixed = `${screen.link.given},${screen.link.walls}`.split(",").includes(square);
      const toggled = screen.queens.includes(square) ? screen.queens.filter((each) => each !== square) : [...screen.queens, square];
      return { name: `square ${square}`, isEdit: true, check: isFixed ? same : (_, after) => assert.deepEqual(after.queens.toSorted(), toggled.sort()) };
    }),
    pressing("#undo", (before, after) => assert.equal(after.link.given, before.link.given), true),
    pressing("#clear", (_, after) => assert.deepEqual(after.queens, []), true),
    pressing("#hint", (before, after) => assert.ok([0, 1].includes(after.queens.length - before.queens.length)), true),
    pressing("#new-game", (before, after) => assert.deepEqual(after.link, { n: before.link.n })),
    async (tab, net) => pressing("#daily", net.failed ? same : (_, after) => assert.ok(after.link.day))(tab),
    async ({ page, screen }, net) => {
      const n = oneOf(["5", "6", "7", "9"].filter((each) => each !== screen.link.n));
      await page.fill("#play-n", n);
      await page.click("#new-puzzle");
      return { name: `a puzzle of size ${n}`, check: (_, { link, queens }) => assert.deepEqual([link.n, Boolean(link.puzzle), queens], [n, !net.failed, []]) };
    },
    async ({ page }) => {
      const count = await page.locator("#games button").count();
      if (!count) return { name: "no recent game", check: same };
      await page.$eval("#recent", (list) => (list.open = true));
      const game = page.locator("#games button").nth(below(count));
      const [, n] = (await game.textContent()).match(/size (\d+)/);
      await game.click();
      return { name: "a recent game", check: (_, after) => assert.equal(after.link.n, n) };
    },
  ],
  watch: [
    pressing("#step", (before, after) => assert.equal(numberIn(after, "step"), numberIn(before, "step") + 1)),
    pressing("#step-back", (before, after) => assert.equal(numberIn(after, "step"), numberIn(before, "step") - 1)),
  ],
  grade: [
    ...Array(2).fill(async ({ page, screen }) => {
      const text = `1302\nAttempt ${below(10 ** 6)}${" ".repeat(oneOf([0, 9000]))}`;
      await page.fill("#output", text);
      // Typing replaces a draft, but a long text that was graded must stay in the store for Back.
      const isOverGraded = screen.link.pasted && (await page.evaluate((name) => JSON.parse(localStorage[`nqueens-text-${name}`]).text, screen.link.pasted)) === screen.text;
      return { name: "typing", isEdit: !isOverGraded, check: (before, after) => same({ ...before, text }, after) };
    }),
    pressing("#submit", (before, after) => assert.equal(after.text, before.text), true),
  ],
};

test("a random walk loses no work, and nothing happens unasked", async (t) => {
  const { net, page } = await openBehind(t, "#explore?n=11");
  const tabs = [page, await page.openTab("#play")].map((each) => ({ page: each, screen: undefined, lastIn: {}, atEntry: {} }));
  for (const tab of tabs) await remember(tab, await screenOf(tab.page));

  // The store has room for only so many records, so the latest few of each kind are looked for.
  let work = [];
  const trail = [];
  for (let i = 0; i < STEPS; i++) {
    const [tab, other] = below(2) ? tabs : tabs.toReversed();
    const before = tab.screen;
    // Two steps in five are general steps, among which a change of view counts twice.
    const steps = below(5) < 2 ? [STEPS_BY_VIEW.any[0], ...STEPS_BY_VIEW.any] : STEPS_BY_VIEW[before.view];
    try {
      await tab.page.bringToFront();
      const { name, check, isEdit } = await oneOf(steps)(tab, net, other);
      trail.push(`tab ${tabs.indexOf(tab)}: ${name}`);
      const after = await screenOf(tab.page);
      check(before, after);
      same(other.screen, await screenOf(other.page));
      await remember(tab, after);

      const stored = await storedWork(tab.page);
      if (isEdit) work = work.filter((each) => each !== workOn(before));
      work = [...new Set([...work, workOn(after)])].filter(Boolean).slice(-8);
      const open = tabs.flatMap(({ lastIn }) => Object.values(lastIn).map(workOn)).filter(Boolean);
      assert.deepEqual([...work, ...open].filter((each) => !stored.has(each)).map((each) => each.trim()), [], "Work is gone.");
    } catch (error) {
      throw new Error(`The walk of seed ${SEED} failed at step ${i}, after:\n${trail.slice(-25).join("\n")}`, { cause: error });
    }
  }
  await Promise.all(tabs.map((tab) => tab.page.finish()));
});
