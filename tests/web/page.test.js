// What each view does.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";

import { audit, enter, isOff, open, press, shows, square, tab } from "./browser.js";
import { startServer } from "./support.js";

test("explore pages both ways, goes to a board, and shows a curl that works", async (t) => {
  const page = await open(t, "");
  await shows(page, "#count", "92 boards, 12 unique");
  await press(page, "Next");
  await shows(page, "#page-status", "Boards 13 to 24");
  const [first] = JSON.parse(execSync(`${await page.innerText("#curl")} -s`));
  await page.click("#gallery a");
  await shows(page, "#columns", first.join(" "));
  await press(page, "Previous");
  await shows(page, "#page-status", "Board 12");
  await enter(page, "#board-number", "92");
  await shows(page, "#columns", "7 3 0 2 5 1 6 4");
  assert.ok(await isOff(page, "#next"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
  assert.equal(download.suggestedFilename(), "queens-8-board-92.svg");
  assert.deepEqual(JSON.parse(execSync(`${await page.innerText("#curl")} -s`)), [[7, 3, 0, 2, 5, 1, 6, 4]]);
  assert.match(readFileSync(await download.path(), "utf8"), /^<svg .*"#queen" x="7" y="0"/s);
  await press(page, "Close");
  await press(page, "Previous");
  await shows(page, "#page-status", "Boards 73 to 84");
  await enter(page, "#board-number", "93");
  await shows(page, "#page-status", "There is no board 93");
  await press(page, "Go to the last");
  await shows(page, "#page-status", "Board 92");
  await page.check("#explore-unique");
  await shows(page, "#page-status", "Boards 1 to 12");
  await press(page, "Random");
  await shows(page, "#page-status", "A random board, from all: copies too");
  await press(page, "Play with it");
  await shows(page, "#verdict", "Solved");
  await tab(page, "Explore");
  await page.check("#explore-heat");
  await shows(page, "#heat-board .heat", "18");
  await shows(page, "#page-status", "copies too");
  await enter(page, "#explore-n", "3");
  await page.uncheck("#explore-heat");
  await shows(page, "#page-status", "No board of this size exists");
  await page.finish();
});

test("a far jump and a heat map show their progress, stop and go on, and leave a curl that works", async (t) => {
  const { url } = await startServer(t, "--max-timeout-ms", "100", "--workers", "1");
  const page = await open(t, "#explore?n=17&board=23000000", { base: `${url}/`, refusals: true });
  const pager = page.locator("#page-status");
  const interrupt = async (name) => {
    await pager.locator("progress[value]").waitFor();
    await audit(page, name);
    await pager.getByRole("button", { name: "Stop" }).click();
    await pager.getByRole("button", { name: "Go on" }).click();
  };
  await interrupt("explore-jump");
  await shows(page, "#page-status", "Board 23,000,000");
  const boards = JSON.parse(execSync(`${await page.innerText("#curl")} -s`));
  assert.equal(boards[(23000000 - 1) % 6].join(" "), await page.innerText("#columns"));

  await page.check("#explore-heat");
  await shows(page, "#heat-board .heat", /2\.7M.*\?/);
  await interrupt("explore-mapping");
  await shows(page, "#page-status", "Boards with a queen");
  assert.doesNotMatch(await page.textContent("#heat-board .heat"), /\?/);
  await page.finish();
});

test("large boards are told apart, and can be read closely", async (t) => {
  const page = await open(t, "#explore?n=1000");
  await shows(page, "#gallery figcaption", /3: the \d+ red queens differ from board 2/);
  await audit(page, "explore-1000");
  await page.click("#gallery a >> nth=1");
  await enter(page, "#lens-row", "999");
  await shows(page, "#lens-column", `column ${(await page.innerText("#columns")).split(" ")[999]}.`);
  await press(page, "Next");
  await shows(page, "#page-status", "Board 3");
  await page.reload();
  await shows(page, "#page-status", "Board 3");
  assert.equal(await page.inputValue("#lens-row"), "999");
  await audit(page, "explore-1000-close");
  await page.finish();
});

test("play tells its states apart, and its hints are marked and explain a dead end", async (t) => {
  const page = await open(t, "#play");
  await shows(page, "#ways", "in 92 ways");
  await square(page, 0, 0).click();
  await square(page, 1, 1).click();
  await shows(page, "#verdict", "In conflict");
  assert.equal(await page.locator("#play-board .attack").count(), 1);
  await press(page, "Undo");
  await square(page, 1, 2).click();
  await shows(page, "#verdict", "A dead end");
  await press(page, "Hint");
  await shows(page, "#ways", "Lift the ringed queen, at row 1, column 2.");
  await square(page, 1, 2).click();
  await page.check("#play-heat");
  await page.getByRole("gridcell", { name: "row 1, column 6: empty, boards: 2" }).waitFor();
  await shows(page, "#ways", "in 4 ways");
  await press(page, "Hint");
  await page.getByRole("gridcell", { name: "queen, marked" }).waitFor();
  await shows(page, "#verdict", "6 queens to go");
  await square(page, 7, 7).click({ button: "right" });
  await page.getByRole("gridcell", { name: "queen, marked" }).waitFor();
  await press(page, "Finish");
  await shows(page, "#verdict", "Solved");
  await enter(page, "#play-n", "3");
  await shows(page, "#verdict", "No board exists");
  await page.finish();
});

test("at a dead end the overlay says so, and the rings stay until all is taken back", async (t) => {
  const page = await open(t, "#play?n=4&blocked=0:1,0:2&heat=true");
  await shows(page, "#heat-status", "No square is usable");
  await press(page, "Hint");
  await shows(page, "#ways", /Unblock the ringed square, at row 0, column [12]/);
  await audit(page, "play-unblock");
  await page.getByRole("gridcell", { name: "blocked, marked" }).click({ button: "right" });
  await shows(page, "#verdict", "Can be finished");

  await page.goto(`${page.url().split("#")[0]}#play?n=4&queens=0:0,2:1,3:3`);
  await press(page, "Hint");
  await shows(page, "#ways", "Lift the 3 ringed queens");
  await square(page, 0, 0).click();
  await page.check("#play-heat");
  await shows(page, "#ways", "Lift the 2 ringed queens");
  assert.equal(await page.locator("#play-board .ring").count(), 2);
  await page.finish();
});

test("a puzzle starts without the overlay, never has it in its link, and keeps the chosen difficulty", async (t) => {
  const page = await open(t, "#play?n=4&heat=true");
  await page.selectOption("#difficulty", "hard");
  await press(page, "New puzzle");
  await shows(page, "#puzzle-status", "No hard puzzle of size 4");
  assert.equal(await page.isChecked("#play-heat"), false);
  await page.check("#play-heat");
  await page.locator("#play-board .heat text").first().waitFor();
  assert.doesNotMatch(page.url(), /heat/);
  await press(page, "Hint");
  await page.reload();
  await press(page, "Clear");
  await page.locator("#clear").click({ force: true });
  await shows(page, "#play-title", "puzzle");
  assert.equal(await page.inputValue("#difficulty"), "hard");
  await page.finish();
});

test("a puzzle keeps its given queens, and is shared by a link that holds them", async (t) => {
  const page = await open(t, "#play");
  await page.selectOption("#difficulty", "hard");
  await press(page, "Today's puzzle");
  await shows(page, "#play-title", /^The hard puzzle of \d{4}-\d\d-\d\d$/);
  const start = page.url();
  await page.getByRole("gridcell", { name: "queen, given" }).first().click();
  assert.equal(page.url(), start);
  await shows(page, "#verdict", "Can be finished");
  await press(page, "Hint");
  await press(page, "Share");
  const friend = await open(t, new URL(await page.textContent("#shared code")).hash);
  assert.equal(await friend.locator("#play-board image").count(), await page.locator("#play-board image").count());
  await friend.finish();
  await press(page, "New puzzle");
  await shows(page, "#play-title", "A hard puzzle");

  await page.goto(`${start.split("#")[0]}#play?n=4&given=3:2&queens=0:2&puzzle=easy`); // Lifting either would do.
  await shows(page, "#verdict", "In conflict");
  await press(page, "Hint");
  await shows(page, "#ways", "at row 0, column 2");
  await page.finish();
});

test("watch jumps to the next solution, and plays to the end and its totals", async (t) => {
  const page = await open(t, "#watch?n=4");
  await page.locator("#checks tr").nth(2).waitFor();
  await shows(page, "#narration", "Step 0");
  await press(page, "Step");
  await press(page, "Step");
  await page.reload();
  await shows(page, "#narration", "Reject row 1, column 0 Attacked from row 0, column 0");
  assert.equal(await page.textContent("#watch-board .coordinates"), "00112233");
  await page.fill("#speed", "10");
  await press(page, "Next solution");
  await shows(page, "#narration", "Solution 1");
  await press(page, "Play");
  await shows(page, "#narration", /The search is over It found 2 solutions with \d+ checks, in 78 steps/);
  await page.selectOption("#method", "bits");
  await page.fill("#watch-n", "5");
  await press(page, "Play");
  await shows(page, "#narration", "It found 10 solutions, in");
  await shows(page, "#checks", "needs none");
  await page.finish();
});

test("grade speaks in the output's own terms, and a fault leads to its line", async (t) => {
  const page = await open(t, "#grade?n=4", { refusals: true });
  await page.fill("#output", "2 4 1 3\n2 4 1 3\n1 2 3 4");
  await press(page, "Grade");
  await shows(page, "#mark", "read as columns, counted from 1");
  await shows(page, "#findings figcaption", "Line 3: the queens at row 1, column 1 and row 2, column 2 share a diagonal");
  await shows(page, "#findings figcaption", "3 1 4 2");
  await press(page, "Line 3");
  assert.equal(await page.$eval(":focus", (box) => box.value.slice(box.selectionStart, box.selectionEnd)), "1 2 3 4");
  assert.equal(JSON.parse(execSync(`${await page.innerText("#curl")} -s`)).duplicates, 1);

  const cases = [
    ["2 4 1 3\n5 1 4 2", "#findings", "the queen at row 1, column 5 is off"],
    ["a2 b4 c1 d3\na1 b2 c3 d4", "#findings", /the queens at a1 and b2 share a diagonal.*c4 a3 d2 b1/],
    ["a3 b1 c4 d2\na3 b1 c4 d5", "#findings", "the queen at d5 is off"],
    ["[[1,3,0,2],[2,0,3,1],[2,0,3,1]]", "#findings", "Board 3, on line 1, repeats board 2."],
    ["1 3 0 2\n2 0 3 1\nfree(): invalid pointer", "#findings", "Line 3: free(): invalid pointer"],
    ["1 3 0 2\n2 0 3 1\nTotal solutions: 2021", "#mark", "there are 2,021, but 2"],
    ["1 3 0 2\n2 0 3 1\n1 3 0 2\n2 0 3 1", "#mark", "No verdict Line 3: "],
  ];
  for (const [i, [text, where, words]] of cases.entries()) {
    await page.fill("#output", text);
    assert.ok((await page.innerText("#curl")).includes(text));
    await press(page, "Grade");
    await shows(page, where, words);
    if (i % 5 === 1) await audit(page, `grade-case-${i}`);
  }
  await press(page, "Line 3");
  assert.equal(await page.$eval(":focus", (box) => box.selectionStart), 16);

  await page.fill("#output", "2");
  await press(page, "Grade");
  await press(page, "a count");
  await shows(page, "#mark", "Correct Size 4 has 2 boards.");
  await page.fill("#output", "1 3 0 2");
  await page.selectOption("#expect", "one");
  await shows(page, "#mark", "Correct That is a valid board");
  await page.finish();
});

test("grade takes a UTF-16 file, and one dropped anywhere on the page", async (t) => {
  const page = await open(t, "#grade?n=4");
  await page.setInputFiles("#file", { name: "out.csv", mimeType: "text/csv", buffer: Buffer.from("\uFEFF2;4;1;3\r\n3;1;4;2\r\n", "utf16le") });
  await shows(page, "#mark", /^Correct/);
  await tab(page, "Play");
  const wasLeftToTheBrowser = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1 3 0 2\n".repeat(5000)], "long.txt"));
    return document.querySelector("footer").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  assert.equal(wasLeftToTheBrowser, false);
  await shows(page, "#findings", "Repeated: 4,999, of which here are 20");
  assert.equal(JSON.parse(execSync(`${await page.innerText("#curl")} -s`)).duplicates, 4999);
  await page.reload();
  await shows(page, "#findings", "Repeated: 4,999");
  await page.finish();
});

test("a user's text stays text", async (t) => {
  const page = await open(t, `#grade?text=${encodeURIComponent("<img src=x onerror=alert>\u001b")}`, { refusals: true });
  await shows(page, "#mark", "<img src=x onerror=alert>\uFFFD");
  assert.equal(await page.locator("main img").count(), 0);
  await page.finish();
});

test("every view works by keyboard alone", async (t) => {
  const page = await open(t, "#play?n=4");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const reach = async (selector) => {
    for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
      assert.ok(presses < 80, `Tab never reaches ${selector}`);
      await keys("Tab");
    }
  };
  await reach("[role=gridcell]");
  await keys("ArrowRight", "Enter", "ArrowDown", "End", "b");
  await shows(page, "#verdict", "A dead end");
  assert.equal(await page.getAttribute(":focus", "aria-label"), "row 1, column 3: blocked");
  const steps = [
    ["#new-puzzle", "#play-title", "puzzle"], ["#explore-tab", "#page-status", "Boards 1 to 12"], ["#gallery a", "#columns", "0 4 7"],
    ["#close", "#page-status", "Boards 1 to 12"], ["#watch-tab", "#narration", "Step 0"], ["#next-solution", "#narration", "Solution 1"],
    ["#grade-tab", "h2:visible", "solver"], ["#submit", "#mark", "Not correct"],
  ];
  for (const [control, where, text] of steps) {
    await reach(control);
    await keys("Enter");
    await shows(page, where, text);
    assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY", `${control} lost the focus`);
  }
  await page.finish();
});
