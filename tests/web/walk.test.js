// This test takes a seeded random walk over the controls, with two tabs, reloads, Back and a failing
// server. SEED=number takes another walk.
//
// Each kind of step says what it may change on its own tab's screen. After each step, the test checks that
// nothing else has changed in either tab, and that the user's work is still in the browser's store.
// It also checks that each long job is stopped or running as the user left it, with all of its progress.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { enter, openBehind, press, settled } from "./browser.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = process.env.NQUEENS_THOROUGH ? 600 : 160;
const VIEWS = ["explore", "play", "watch", "grade"];
const REQUESTS = /^\/(solve|count|heatmap|validate|puzzle|random|trace|grade)[/?]/;

// This is Park and Miller's generator. It returns a whole number below the bound.
let randomState = SEED;
function below(bound) {
  randomState = (randomState * 48271) % 2147483647;
  return Math.floor(randomState / 7) % bound;
}
const oneOf = (list) => list[below(list.length)];

// ---- Long jobs ----

// Only size 20 has long jobs. Each of these links shows the count, and one other job.
const JOB_LINKS = ["#explore?heat=true&n=20", "#explore?board=9000000001&n=20"];

// This runs in the page, and stands in for the service's long jobs, so that the walk decides when a job
// advances. A cursor is the number of answers so far, and each answer adds a thousandth to the progress.
function holdLongJobs() {
  const NAMES = { count: "count", heatmap: "heat map", "solve/page": "jump" };
  const realFetch = window.fetch;
  window.held = [];
  window.fetch = (url, options) => {
    const [route, query] = url.split("?");
    const { n, cursor = 0 } = Object.fromEntries(new URLSearchParams(query));
    if (n !== "20") return realFetch(url, options);
    const answers = Number(cursor) + 1;
    const answer = { complete: false, cursor: String(answers), progress: answers / 1000, to_skip: 9e9 - answers * 9e6 };
    // The page's own timeout would make the walk depend on the clock, so it does not count as a cancellation.
    const isLive = () => !options.signal.aborted || options.signal.reason.name === "TimeoutError";
    return new Promise((resolve, reject) => {
      window.held.push({ name: NAMES[route], answers, isLive, end: (fails) => (fails ? reject(new Error("No network")) : resolve(Response.json(answer))) });
    });
  };
}

// This is what the user has done to each job, in either tab.
const jobs = Object.fromEntries(["count", "heat map", "jump"].map((name) => [name, { isStopped: false, answers: 0 }]));
const jobsOn = ({ link }) => (link.n === "20" ? ["count", link.heat ? "heat map" : "jump"] : []);

// A tab hears of the other tab's changes a moment later, so this waits until the tab's jobs are as they should be.
async function checkJobs({ page, screen }) {
  if (!jobsOn(screen).length) return;
  const wanted = jobsOn(screen).map((name) => {
    const { isStopped, answers } = jobs[name];
    return { button: `${isStopped ? "Resume" : "Stop"} ${name}`, answers, requests: isStopped ? 0 : 1 };
  });
  const read = () => page.$$eval(".long:has(progress)", (areas) => areas.map((area) => {
    const button = area.querySelector("button").textContent;
    const requests = window.held.filter(({ name, isLive }) => button.endsWith(name) && isLive()).length;
    return { button, answers: Math.round(area.querySelector("progress").value * 1000), requests };
  }));
  for (let tries = 0; tries < 1000 && !isDeepStrictEqual(await read(), wanted); tries++) await sleep(20);
  assert.deepEqual(await read(), wanted);
}

// ---- Screens ----

// This waits until a tab has no request under way but those of long jobs, and returns what the tab shows.
async function screenOf(page) {
  if (!(await page.evaluate(() => /\bn=20\b/.test(location.hash)))) await settled(page);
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

// ---- Steps ----

const followLink = (page, link) => page.evaluate((hash) => new Promise((resolve) => {
  addEventListener("popstate", () => resolve(), { once: true });
  location.hash = hash;
}), link);

// This makes a step that follows one of the links. A link must differ from the address that the page would
// write for it, or else the browser may have nothing to do.
const following = (...links) => async ({ page }) => {
  const link = oneOf(links);
  await followLink(page, link);
  return { name: link, check: (_, after) => assert.equal(after.link.n, link.match(/n=(\d+)/)[1]) };
};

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
      // The walk has seen every step but the free game that a new size opens on the way to its puzzle.
      const { view } = atEntry[entry] ?? { view: "play" };
      const isRecord = ["play", "grade"].includes(view);
      return { name: direction, check: (_, after) => (isRecord ? assert.equal(after.view, view) : same(atEntry[entry], after)) };
    },
    async ({ page }, net) => {
      net.failed = net.failed || below(2) ? null : REQUESTS;
      // Asking again for a puzzle would change the game, so that failure is left as it is.
      const retries = ":not(#puzzle-status) > .failure button";
      if (!net.failed) await page.$$eval(retries, (buttons) => buttons.forEach((each) => each.click()));
      return { name: net.failed ? "the server fails" : "the server works", check: same };
    },
    async ({ page }) => {
      const queen = `${below(7)}:${below(7)}`;
      await followLink(page, `#play?queens=${queen}&n=7`);
      return { name: "a friend's link", check: (_, after) => assert.deepEqual(after.queens, [queen]) };
    },
    following(...JOB_LINKS),
  ],
  jobs: [
    ...Array(2).fill(async ({ page, screen }) => {
      const name = oneOf(jobsOn(screen));
      const words = `${jobs[name].isStopped ? "Resume" : "Stop"} ${name}`;
      await press(page, words);
      jobs[name].isStopped = !jobs[name].isStopped;
      return { name: words, check: same };
    }),
    // Requests that the page has cancelled are answered too, and those answers must change nothing.
    ...Array(2).fill(async ({ page }, net) => {
      const live = await page.evaluate((fails) => window.held.splice(0).filter(({ end, isLive }) => {
        end(fails);
        return isLive();
      }).map(({ name, answers }) => ({ name, answers })), Boolean(net.failed));
      for (const { name, answers } of live) {
        if (net.failed) await page.click(`${name === "count" ? "#count-status" : "#page-status"} .failure button`);
        else jobs[name].answers = Math.max(jobs[name].answers, answers);
      }
      return { name: `the jobs' requests ${net.failed ? "fail" : "are answered"}`, check: same };
    }),
    following("#explore?from=0&n=11"),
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
  await page.context().addInitScript(holdLongJobs);
  await page.reload();
  const tabs = [page, await page.openTab("#play")].map((each) => ({ page: each, screen: undefined, lastIn: {}, atEntry: {} }));
  for (const tab of tabs) await remember(tab, await screenOf(tab.page));

  // The store has room for only so many records, so the latest few of each kind are looked for.
  let work = [];
  const trail = [];
  for (let i = 0; i < STEPS; i++) {
    const [tab, other] = below(2) ? tabs : tabs.toReversed();
    const before = tab.screen;
    // Two steps in five are general steps, among which a change of view counts twice.
    const ownSteps = STEPS_BY_VIEW[jobsOn(before).length ? "jobs" : before.view];
    const steps = below(5) < 2 ? [STEPS_BY_VIEW.any[0], ...STEPS_BY_VIEW.any] : ownSteps;
    try {
      await tab.page.bringToFront();
      const { name, check, isEdit } = await oneOf(steps)(tab, net, other);
      trail.push(`tab ${tabs.indexOf(tab)}: ${name}`);
      const after = await screenOf(tab.page);
      check(before, after);
      same(other.screen, await screenOf(other.page));
      await remember(tab, after);
      for (const each of tabs) await checkJobs(each);

      const stored = await storedWork(tab.page);
      if (isEdit) work = work.filter((each) => each !== workOn(before));
      work = [...new Set([...work, workOn(after)])].filter(Boolean).slice(-8);
      const open = tabs.flatMap(({ lastIn }) => Object.values(lastIn).map(workOn)).filter(Boolean);
      assert.deepEqual([...work, ...open].filter((each) => !stored.has(each)).map((each) => each.trim()), [], "Work is gone.");
    } catch (error) {
      throw new Error(`The walk of seed ${SEED} failed at step ${i}, after:\n${trail.slice(-25).join("\n")}`, { cause: error });
    }
  }
  if (!process.env.SEED) assert.ok(trail.some((step) => step.includes("Resume")), "The walk has never resumed a job.");
  await Promise.all(tabs.map((tab) => tab.page.finish()));
});
