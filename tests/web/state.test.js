// The page loses no work.
import assert from "node:assert/strict";
import test from "node:test";

import { audit, enter, isOff, open, press, queens, shows, square, tab } from "./browser.js";
import { projectFile, startServer } from "./support.js";
import { backAndForward, twoTabs } from "./tabs.js";

test("each tab keeps its view's work, through a click on itself and a reload", async (t) => {
  const page = await open(t, "#play");
  await square(page, 0, 0).click();
  await tab(page, "Play");
  await tab(page, "Explore");
  await shows(page, "#page-status", "Boards 1 to 12");
  await press(page, "Next");
  await tab(page, "Watch");
  await shows(page, "#narration", "Step 0");
  await press(page, "Step");
  await tab(page, "Grade");
  await enter(page, "#grade-n", "4");
  await page.fill("#output", "1302 2031");
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await tab(page, "Play");
    await shows(page, "#ways", "in 4 ways");
    await tab(page, "Explore");
    await shows(page, "#page-status", "Boards 13 to 24");
    await tab(page, "Watch");
    await shows(page, "#narration", "Step 1 of");
    await tab(page, "Grade");
    assert.deepEqual([await page.inputValue("#grade-n"), await page.inputValue("#output")], ["4", "1302 2031"]);
  }
  await page.finish();
});

test("two tabs see each other's work, and neither overwrites it", async (t) => {
  const page = await open(t, "", { base: `${(await startServer(t, "--max-timeout-ms", "300")).url}/` });
  const other = await page.openTab("");
  await twoTabs(page, other);
  await Promise.all([page.finish(), other.finish()]);
});

test("Back and Forward lose nothing, from any view", async (t) => {
  const page = await open(t, "");
  await backAndForward(page);
  await page.finish();
});

test("a field acts once it is finished, and a refused value changes nothing", async (t) => {
  const page = await open(t, "#play?n=8&queens=0:0");
  const entries = () => page.evaluate(() => history.length);
  const [url, before] = [page.url(), await entries()];
  await enter(page, "#play-n", "30");
  await shows(page, ".refusal", "from 1 to 27");
  assert.deepEqual([page.url(), await page.inputValue("#play-n"), await queens(page)], [url, "8", 1]);
  await tab(page, "Explore");
  await enter(page, "#explore-n", "1000");
  await page.click("#explore-heat");
  await shows(page, ".refusal", "This works only up to size 20.");
  assert.equal(await entries(), before + 2);
  await shows(page, "#page-status", "Boards 1 to 3");
  await page.fill("#explore-n", "");
  await press(page, "Next");
  await shows(page, ".refusal", "from 1 to 1,000.");
  await press(page, "Next");
  await shows(page, "#page-status", "Boards 4 to 6");
  await page.finish();
});

test("Undo outlasts a reload, and a new size leaves the game among the recent ones", async (t) => {
  const page = await open(t, "#play");
  assert.ok((await isOff(page, "#clear")) && (await isOff(page, "#undo")));
  await enter(page, "#play-n", "10");
  for (const [row, col] of [[0, 0], [1, 2], [2, 4], [3, 6]]) await square(page, row, col).click();
  await page.keyboard.press("Control+z");
  assert.deepEqual([await queens(page), await page.inputValue("#play-n")], [3, "10"]);
  await page.reload();
  await press(page, "Undo");
  await enter(page, "#play-n", "5");
  await page.click("#recent summary");
  await audit(page, "play-recent");
  await press(page, "A free game: size 10, with 2 queens");
  await press(page, "Undo");
  assert.deepEqual([await queens(page), await page.inputValue("#play-n")], [1, "10"]);
  await page.finish();
});

test("the store keeps what another tab has open", async (t) => {
  const page = await open(t, "#play?n=9&queens=4:4", { refusals: true });
  await page.follow("#grade?n=4");
  const long = (text) => text + " ".repeat(9000);
  await page.fill("#output", long("1302 2031"));
  await press(page, "Grade");
  await shows(page, "#mark", /^Correct/);

  const other = await page.openTab("#grade?n=5");
  for (let i = 0; i < 11; i++) {
    await other.fill("#output", long(`${i} 1 2 3 4`));
    await press(other, "Grade");
  }
  for (let i = 0; i < 36; i++) await other.follow(`#play?n=6&queens=${i % 6}:${Math.floor(i / 6)}`);
  const stored = (kind) => other.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).length, `nqueens-${kind}-`);
  assert.ok((await stored("text")) <= 10 && (await stored("game")) <= 33);
  await shows(other, "#recent", "size 9, with 1 queen");
  await page.reload();
  await shows(page, "#mark", /^Correct/);
  await Promise.all([page.finish(), other.finish()]);
});

test("empty games never push a real game out of the store", async (t) => {
  const page = await open(t, "#play?n=9&queens=4:4");
  await page.evaluate(() => {
    for (let i = 0; i < 40; i++)
      for (const selector of ["#new-game", "#play-heat", "#squares [role=gridcell]", "#clear"]) document.querySelector(selector).click();
  });
  await shows(page, "#recent", "size 9, with 1 queen");
  assert.ok((await page.locator("#games li").count()) <= 31);
  await page.finish();
});

test("a friend's solved link does not become the user's daily puzzle", async (t) => {
  const friend = await open(t, "#play");
  await press(friend, "Today's puzzle");
  await shows(friend, "#play-title", "puzzle of");
  const given = await queens(friend);
  await press(friend, "Finish");
  await press(friend, "Share");
  const page = await open(t, new URL(await friend.textContent("#shared code")).hash);
  await shows(page, "#verdict", "Finished with help");
  await press(page, "Today's puzzle");
  await shows(page, "#verdict", "Can be finished");
  assert.equal(await queens(page), given);
  await Promise.all([page.finish(), friend.finish()]);
});

test("the page works under Safari's limit on history calls, and its address catches up", async (t) => {
  const script = () => {
    window.callsLeft = 3;
    for (const name of ["pushState", "replaceState"]) {
      history[name] = (...values) => {
        if (window.callsLeft-- <= 0) throw new DOMException("Attempt to use history too often", "SecurityError");
        History.prototype[name].apply(history, values);
      };
    }
  };
  const page = await open(t, "#explore?n=8", { script });
  for (let presses = 0; presses < 5; presses++) await press(page, "Next");
  await shows(page, "#page-status", "Boards 61 to 72");
  assert.match(page.url(), /from=36$/); // Each press has cost one call.
  await page.reload();
  await shows(page, "#page-status", "Boards 61 to 72");
  await page.evaluate(() => (window.callsLeft = 0));
  await tab(page, "Play");
  await square(page, 0, 0).click();
  await shows(page, "#ways", "in 4 ways");
  await page.evaluate(() => (window.callsLeft = 100));
  await page.waitForURL(/#play\?n=8&queens=0:0$/);
  await page.goBack();
  await shows(page, "#page-status", "Boards 61 to 72");
  await page.finish();
});

test("the page says when the browser refuses to save", async (t) => {
  const page = await open(t, "#play?n=6&queens=5:5");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) try { localStorage.setItem(`other-${size}`, "x".repeat(size)); } catch { /* It is full. */ }
  });
  await square(page, 0, 1).click();
  await shows(page, "#store-fault", "the browser refused");
  await square(page, 1, 3).click();
  assert.equal(await queens(page), 3);
  await audit(page, "play-unsaved");
  await page.finish();
});

async function openWithStore(t, store) {
  const page = await open(t, "healthz", { refusals: true });
  await page.evaluate((records) => Object.assign(localStorage, records), store);
  return page;
}

// The page of that release wrote this fixture. Users keep such stores and links, so never change it.
test("what release 1.1.0 stored and linked to still opens", async (t) => {
  const { store, links } = JSON.parse(projectFile("tests/fixtures/page-1.1.0.json"));
  const page = await openWithStore(t, store);
  await page.follow(links.watch);
  await shows(page, "#narration", "Step 1 of");
  await tab(page, "Explore");
  await shows(page, "#page-status", "Boards 7 to 12");
  await shows(page, "#count", "325,409,304 so far");
  await shows(page, "#count-status", "Resume count");
  await tab(page, "Grade");
  assert.equal(await page.inputValue("#output"), "unsent");
  await tab(page, "Play");
  await shows(page, "#play-title", "puzzle of 2026-12-25");
  await page.click("#recent summary");
  await press(page, "A free game: size 8, with 3 queens");
  await press(page, "Undo");
  assert.equal(await queens(page), 2);

  const cases = [
    [links.board, "#columns", "7 9 2 0 5 1 10 6 11 3 8 4"],
    [links.pasted, "#mark", /^Correct/],
    [links.shared, "#verdict", "4 queens to go"],
    ["#explore?n=8&heat=true", "#heat-board", "18"],
    ["#play?n=8&queens=0:0,1:2&lift=1:2", "#ways", "Lift the ringed queen, at row 1, column 2."],
    [links.puzzle, "#verdict", "4 queens to go"], // The bare puzzle leads to the user's own try, which has one move.
  ];
  for (const [link, where, text] of cases) {
    await page.follow(link);
    await shows(page, where, text);
    assert.equal(await page.textContent("#link-fault"), "");
  }
  await press(page, "Undo");
  await shows(page, "#verdict", "5 queens to go");
  await page.finish();
});

// Users keep such stores, so never change this fixture.
test("what release 1.0.0 stored still opens", async (t) => {
  const page = await openWithStore(t, JSON.parse(projectFile("tests/fixtures/store.json")));
  await page.follow("#watch?n=4");
  await tab(page, "Explore");
  await shows(page, "#page-status", "Boards 7 to 12");
  await shows(page, "#count", "3,615,272,868 so far");
  await tab(page, "Grade");
  assert.equal(await page.inputValue("#output"), "unsent");
  await page.follow("#grade?n=4&pasted=1798518750058");
  await shows(page, "#mark", /^Correct/);
  await tab(page, "Play");
  await page.reload();
  await shows(page, "#play-title", "puzzle of 2026-12-25");
  assert.equal(await queens(page), 3);
  await press(page, "Undo");
  assert.equal(await queens(page), 2);
  await page.click("#recent summary");
  await press(page, "A free game: size 8, with 2 queens");
  await press(page, "Undo");
  await shows(page, "#ways", "in 4 ways");
  await page.finish();
});

test("a link shows the boards that have its numbers, whatever its cursor says", async (t) => {
  const cursorAfterTwo = "BAIQ5IMjABFmmlBtGTAW";
  const page = await open(t, `#explore?n=8&cursor=${cursorAfterTwo}&from=91&board=92`);
  await shows(page, "#columns", "7 3 0 2 5 1 6 4");
  await page.follow(`#explore?n=8&cursor=${cursorAfterTwo}&board=1`);
  await shows(page, "#columns", "0 4 7 5 2 6 1 3");
  await page.follow("#explore?n=12&board=10000");
  await shows(page, "#columns", "7 9 2 0 5 1 10 6 11 3 8 4");
  await press(page, "Close");
  await press(page, "Next");
  await shows(page, "#page-status", "Boards 10,009 to 10,020");
  await page.goto(page.url().replace("n=12", "n=13"));
  await shows(page, "#page-status", "Boards 10,009 to 10,014");
  await page.follow("#explore?n=6&unique=1");
  await shows(page, "#page-status", "Boards 1 to 1");
  await page.finish();
});

// Users keep such links, so add to this list, but never change a link in it.
test("links from release 1.0.0 still open", async (t) => {
  const page = await open(t, "");
  const links = [
    ["#explore?n=8&cursor=BAIQ5IMjABFmmlBtGTAW&from=2", "#page-status", "Boards 3 to 14"],
    ["#explore?n=9&unique=true", "#count", "352 boards, 46 unique"],
    ["#play?n=8&queens=0:3,2:6,5:3,4:1&blocked=6:5,6:6", "#verdict", "2 pairs"],
    ["#watch?n=8&method=bits&speed=5&step=120", "#narration", "Step 120 of 4,204"],
    ["#grade?n=4&notation=columns1&unique=true&text=2+4+1+3%0A", "#mark", /^Correct/],
    ["#grade?n=12&pasted=1700000000000", "#mark", "too long to keep in the link"],
  ];
  for (const [hash, where, text] of links) {
    await page.follow(hash);
    await shows(page, where, text);
    assert.equal(await page.textContent("#link-fault"), "");
  }
  await page.finish();
});

test("a link with a bad value says so, and opens without it", async (t) => {
  const page = await open(t, "");
  const links = [
    ["#play?n=40", "from 1 to 27", "#ways", "92 ways"], ["#play?n=6&queens=9:9", "squares on the board", "#ways", "4 ways"],
    ["#explore?from=-5", "from 0", "#page-status", "Boards 1 to 12"], ["#explore?n=100&unique=true", "off above size 27", "#page-status", "Boards 1 to 3"],
    ["#explore?size=9", "no such setting", "#page-status", "Boards 1 to 12"], ["#explore?heat=on&board=3", "no one board", "#page-status", "each square"],
    ["#play?n=4&given=0:1&puzzle=easy&heat=true", "give the puzzle away", "#verdict", "Can be finished"], ["#watch?n=4&step=99", "past the end", "#narration", "over"],
    ["#watch?method=luck", "one of scan", "#narration", "Step 0"],
  ];
  for (const [hash, fault, where, text] of links) {
    await page.follow(hash);
    await shows(page, "#link-fault", fault);
    await shows(page, where, text);
  }
  await page.finish();
});
