// These tests show what each view does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { audit, enter, isOff, open, press, queens, runCurl, shows, square, tab } from "./browser.js";

test("explore pages both ways, and goes to a board", async (t) => {
  const page = await open(t, "");
  await shows(page, "#count", "92 boards, 12 unique");
  await press(page, "Next");
  await shows(page, "#page-status", "Boards 13 to 24");
  const [first] = JSON.parse(await runCurl(page, "boards")).columns;
  await page.click("#gallery a");
  await shows(page, "#columns", first.join(" "));
  await press(page, "Previous");
  await shows(page, "#page-status", "Board 12");
  await enter(page, "#board-number", "92");
  await shows(page, "#columns", "7 3 0 2 5 1 6 4");
  assert.ok(await isOff(page, "#next"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
  assert.equal(download.suggestedFilename(), "queens-8-board-92.svg");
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

test("the heat map gives exact figures by touch and by keyboard, and says when it scrolls", async (t) => {
  const page = await open(t, "#explore?n=14&heat=true", { viewport: { width: 360, height: 640 }, hasTouch: true });
  await shows(page, "#page-status", "Boards with a queen");
  const { squares } = JSON.parse(await runCurl(page, "heat"));
  await square(page, 1, 2).tap();
  await shows(page, "#heat-figure", `row 1, column 2: ${squares[1][2].toLocaleString("en")} boards`);
  await page.keyboard.press("End");
  await shows(page, "#heat-figure", `row 1, column 13: ${squares[1][13].toLocaleString("en")} boards`);
  await page.locator("#heat-cue").waitFor();
  await audit(page, "heat-small");
  await enter(page, "#explore-n", "6");
  await page.locator("#heat-cue").waitFor({ state: "hidden" });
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
  await shows(page, "#verdict", "Finished with help Hint or Finish placed 7 ringed queens.");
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

  await page.follow("#play?n=4&queens=0:0&blocked=0:1,0:2");
  await press(page, "Hint");
  await shows(page, "#ways", "Lift the ringed queen, at row 0, column 0. Unblock the ringed square");

  await page.follow("#play?n=4&queens=0:0,2:1,3:3");
  await press(page, "Hint");
  await shows(page, "#ways", "Lift the 3 ringed queens");
  await square(page, 0, 0).click();
  await page.check("#play-heat");
  await shows(page, "#ways", "Lift the 2 ringed queens");
  assert.equal(await page.locator("#play-board .ring").count(), 2);
  await page.finish();
});

test("advice goes with its position, and Undo leaves the overlay alone", async (t) => {
  const page = await open(t, "#play?n=8&queens=0:0,1:2");
  await press(page, "Hint");
  await shows(page, "#ways", "Lift the ringed queen");
  await square(page, 2, 2).click();
  await shows(page, "#verdict", "In conflict");
  assert.deepEqual([await page.innerText("#ways"), await page.locator("#play-board .ring").count()], ["", 0]);
  await page.check("#play-heat");
  await press(page, "Undo");
  await shows(page, "#ways", "Lift the ringed queen");
  assert.ok(await page.isChecked("#play-heat"));
  await page.finish();
});

test("New puzzle never opens a solved puzzle, and Recent games tells the games apart", async (t) => {
  const page = await open(t, "#play?n=4");
  await page.route("**/puzzle?*", (route) => route.continue({ url: `${route.request().url()}&seed=1` }));
  for (let round = 0; round < 2; round++) {
    await press(page, "New puzzle");
    await shows(page, "#verdict", "Can be finished");
    await press(page, "Finish");
    await shows(page, "#verdict", "Finished with help");
  }
  await page.follow("#play?n=4&queens=0:1,1:3,2:0");
  await square(page, 3, 2).click();
  await shows(page, "#verdict", "Solved");
  await page.follow("#play?n=6&walls=0:0&blocked=1:1&puzzle=easy");
  await page.click("#recent summary");
  await shows(page, "#games li", /puzzle: size 4, finished with help \w+ \d+.*\d:\d\d/);
  await shows(page, "#games li", "free game: size 4, solved ✓");
  assert.match(await page.getAttribute("#play-board .wall", "d"), /^M0 0[^M]*$/);
  assert.match(await page.getAttribute("#play-board .blocked", "d"), /^M1 1[^M]*$/);
  await audit(page, "play-walls");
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
  await shows(page, ".refusal", "belongs to the puzzle");
  assert.equal(page.url(), start);
  await shows(page, "#verdict", "Can be finished");
  await press(page, "Hint");
  await press(page, "Share");
  const friend = await open(t, new URL(await page.textContent("#shared code")).hash);
  assert.equal(await queens(friend), await queens(page));
  await friend.finish();
  await press(page, "New puzzle");
  await shows(page, "#play-title", "A hard puzzle");

  await page.follow("#play?n=4&given=3:2&queens=0:2&puzzle=easy"); // Lifting either would do.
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

const selection = (page) => page.$eval("#output", (box) => box.value.slice(box.selectionStart, box.selectionEnd));

async function grade(page, text) {
  await page.fill("#output", text);
  await press(page, "Grade");
}

test("grade speaks in the output's own numbering", async (t) => {
  const page = await open(t, "#grade?n=4", { refusals: true });
  const rows = [". Q . .", ". . Q .", "Q . . .", ". . . Q"];
  const drawn = (header, labels, between = "\n") => `${header}\n${rows.map((row, i) => `${labels[i]} ${row}`).join(between)}`;
  const cases = [
    ["2 4 1 3\n1 2 3 4", /line 2: the queens at row 1, column 1 and row 2, column 2 share a diagonal.*3 1 4 2/],
    ["2 4 1 3\n5 1 4 2", "the queen at row 1, column 5 is off"],
    ["b d a c\nc a b d", /row 2, column a and row 3, column b share a diagonal.*c a d b/],
    ["a2 b4 c1 d3\na1 b2 c3 d4", /the queens at a1 and b2 share a diagonal.*c4 a3 d2 b1/],
    ["a3 b1 c4 d2\na3 b1 c4 d5", "the queen at d5 is off"],
    [rows.join("\n"), "row 0, column 1 and row 1, column 2"],
    [drawn("  0 1 2 3", "0123"), "row 0, column 1 and row 1, column 2"],
    [drawn("  1 2 3 4", "1234"), /row 1, column 2 and row 2, column 3.*2 4 1 3/],
    [drawn("", "1234", "\n  -------\n"), "row 1, column 2 and row 2, column 3"],
    [drawn("  A B C D", "1234"), "row 1, column B and row 2, column C"],
    [drawn("  a b c d", "4321"), "the queens at b4 and c3"],
  ];
  for (const [text, words] of cases) {
    await grade(page, text);
    await shows(page, "#findings", words);
  }
  assert.equal(await page.textContent("#findings .coordinates"), "4a3b2c1d");
  await audit(page, "grade-labelled");
  await page.finish();
});

test("each finding of grade leads to its line or its board", async (t) => {
  const page = await open(t, "#grade?n=4", { refusals: true });
  const right = "1 3 0 2\n2 0 3 1\n";
  // Each case has an output, where its finding is, the finding's words, and what the finding's first link selects.
  const cases = [
    [`${right}1 0 3 2`, "#findings", "Board 3, on line 3: the queens", "1 0 3 2"],
    ["1 3 0 2\n3 2 0 1", "#findings", "Board 2, on line 2: the queens", "3 2 0 1"],
    ["[[1,3,0,2],[2,0,1,3],[2,0,3,1]]", "#findings", "Board 2, on line 1: the queens", "[2,0,1,3]"],
    ["1302 2031 2013", "#mark", "1 board is invalid (line 1", "2013"],
    ["[[1,3,0,2],[2,0,3,1],[2,0,3,1]]", "#findings", "Board 3, on line 1, repeats board 2, on line 1.", "[2,0,3,1]"],
    [`${right}free(): invalid pointer`, "#findings", "Line 3: free(): invalid pointer", "free(): invalid pointer"],
    [`${right}Total solutions: 2021`, "#mark", /The boards are right, but .* Line 3 says that there are 2,021/, "Total solutions: 2021"],
    [`${right}Soluciones: 3`, "#mark", /^No verdict The boards are right, .* Line 3: "Soluciones: 3" may state another total\.$/, "Soluciones: 3"],
    [right + right, "#mark", /^No verdict Line 3: "1 3 0 2" [^"]*$/, "1 3 0 2"],
  ];
  for (const [i, [text, where, words, selected]] of cases.entries()) {
    await grade(page, text);
    await shows(page, where, words);
    await page.locator(`${where} .link`).first().click();
    assert.equal(await selection(page), selected);
    if (i % 5 === 1) await audit(page, `grade-case-${i}`);
  }

  await grade(page, "1 3 0 2");
  await page.click("#findings a");
  await shows(page, "#verdict", "Solved");
  await page.follow("#grade?n=12&expect=count");
  await grade(page, "Size 12\nTotal solutions: 14,201\n");
  await press(page, "Line 2");
  assert.equal(await selection(page), "Total solutions: 14,201");
  await page.finish();
});

test("grade keeps a size that is typed first, and suggests the settings for a bare total", async (t) => {
  const page = await open(t, "#grade");
  await grade(page, "365596");
  await press(page, "a count");
  await shows(page, "#mark", "but size 8 has 92 boards");
  await page.selectOption("#expect", "all");
  await enter(page, "#grade-n", "14");
  await shows(page, "#mark", "only up to size 13");
  await audit(page, "grade-too-large");
  await page.selectOption("#expect", "count");
  await shows(page, "#mark", "Correct Size 14 has 365,596 boards.");
  await page.follow("#grade?n=4&text=1302");
  await press(page, "one board");
  await shows(page, "#mark", "Correct That is a valid board");
  await page.finish();
});

test("an empty box can be graded, and stays empty", async (t) => {
  const page = await open(t, "#grade?n=3");
  await press(page, "Grade");
  await page.reload();
  await shows(page, "#mark", "Correct The output is empty.");
  assert.equal(await page.inputValue("#output"), "");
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
  assert.equal(JSON.parse(await runCurl(page, "verdict")).duplicates, 4999);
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
    if (control === "#close") await page.locator("#gallery li:first-child a:focus").waitFor();
  }
  await page.finish();
});
