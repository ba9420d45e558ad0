// In each state of each view, this test runs every curl line, and compares its answer with the screen.
import assert from "node:assert/strict";
import test from "node:test";

import { open, press, runCurl, settled, shows } from "./browser.js";
import { startServer } from "./support.js";

const figure = (count) => BigInt(count).toLocaleString("en");
const textOf = (page, selector) => page.locator(selector).textContent();
const includes = async (page, selector, words) => assert.ok((await textOf(page, selector)).includes(words), `${selector} lacks "${words}"`);

// This returns the queens of each picture, as [row, column] pairs.
const queensIn = (page, selector) => page.$$eval(`${selector} svg.board`, (pictures) => pictures.map((picture) => {
  const squares = [...picture.querySelectorAll("image")].map((queen) => ["y", "x"].map((axis) => Math.floor(queen.getAttribute(axis))));
  const dots = [...(picture.querySelector(".dot")?.getAttribute("d").matchAll(/M(\d+)\.5 (\d+)\.5/g) ?? [])];
  return [...squares, ...dots.map(([, col, row]) => [Number(row), Number(col)])];
}));

// This returns the figure in each cell's label, or 0 where there is none.
const figuresIn = (page, grid) => page.$$eval(`${grid} [role=row]`, (rows) => rows.map((row) => [...row.children].map((cell) =>
  Number(cell.getAttribute("aria-label").split(/column \d+:/)[1].replace(/\D/g, "")))));

// This returns the squares of Play whose labels match, each as "row,column".
const squaresLabelled = (page, words) => page.$$eval(`#squares [aria-label*="${words}"]`, (cells) =>
  cells.map(({ dataset }) => `${dataset.row},${dataset.col}`));

// Each function compares what one line prints with the screen.
const COMPARISONS = {
  explore: {
    async boards(page, printed) {
      const answer = JSON.parse(printed);
      const boards = (answer.columns ?? answer).map((columns) => columns.map((col, row) => [row, col]));
      const pictures = await queensIn(page, (await page.isVisible("#closeup")) ? "#closeup-board" : "#gallery");
      assert.deepEqual(pictures.filter((queens) => queens.length), boards);
    },
    async count(page, printed) {
      const { count, unique } = JSON.parse(printed);
      assert.match(await textOf(page, "#count"), new RegExp(`^${figure(count)} boards?, ${figure(unique)} unique$`));
    },
    heat: async (page, printed) => assert.deepEqual(await figuresIn(page, "#heat-squares"), JSON.parse(printed).squares),
  },
  play: {
    async verdict(page, printed) {
      const { queens, solved, completable, conflict_count: conflicts } = JSON.parse(printed);
      assert.deepEqual((await queensIn(page, "#play-board"))[0].sort(), queens.sort());
      const verdicts = [[solved, /^(Solved|Finished with help)/], [completable, /^(Can be finished|An empty board)/], [conflicts, /^In conflict/], [true, /^A dead end/]];
      assert.match(await textOf(page, "#verdict"), verdicts.find(([holds]) => holds)[1]);
    },
    async hint(page, printed) {
      const answers = printed.trim().split("\n").map((line) => JSON.parse(line));
      const isAdvice = /^(Lift|Unblock)/.test(await textOf(page, "#ways"));
      const blocked = await squaresLabelled(page, "blocked");
      const isFinished = /^Finished/.test(await textOf(page, "#verdict"));
      const wanted = answers.flatMap(({ queens, remove, completion }, i) => {
        if (!completion) return remove.map(String);
        const added = completion.map((col, row) => `${row},${col}`).filter((square) => !queens.map(String).includes(square));
        if (isAdvice) return added.filter((square) => blocked.includes(square));
        return isFinished && i === answers.length - 1 ? added : [added[0]];
      });
      assert.deepEqual((await squaresLabelled(page, "marked")).sort(), wanted.sort());
    },
    count: (page, printed) => includes(page, "#ways", `in ${figure(JSON.parse(printed).count)} way`),
    async heat(page, printed) {
      const { squares } = JSON.parse(printed);
      for (const [row, col] of (await queensIn(page, "#play-board"))[0]) squares[row][col] = 0; // A queen hides its figure.
      assert.deepEqual(await figuresIn(page, "#squares"), squares);
    },
  },
  watch: {
    async search(page, printed) {
      const { steps } = JSON.parse(printed);
      const queens = [];
      for (const { op, row, col } of steps.slice(0, await page.inputValue("#scrubber"))) {
        if (op === "place") queens.push([row, col]);
        if (op === "remove") queens.pop();
      }
      assert.deepEqual(await queensIn(page, "#watch-board"), [queens]);
      await includes(page, "#narration", `${figure(steps.length)};`);
    },
    async checks(page, printed) {
      const checks = printed.trim().split("\n").map((line) => JSON.parse(line).checks);
      assert.deepEqual(await page.locator("#checks td:last-child").allTextContents(), checks.map((count) => (count ? figure(count) : "needs none")));
    },
  },
  grade: {
    async verdict(page, printed) {
      const { correct, invalid, missing, duplicates, remarks } = JSON.parse(printed);
      assert.equal(await textOf(page, "#mark strong"), correct ? "Correct" : "Not correct");
      const totals = Object.entries({ Wrong: invalid, Missing: missing, Repeated: duplicates, "Other lines": remarks.count });
      const headings = (await page.locator("#findings h3").allTextContents()).map((heading) => heading.replace(/, of which.*/, ""));
      assert.deepEqual(headings, totals.filter(([, total]) => total).map(([title, total]) => `${title}: ${figure(total)}`));
      for (const { text } of remarks.lines) await includes(page, "#findings", text);
    },
  },
};

const HOSTILE = "it's $(echo x) `echo y` \\n \\c %s !! <b>\t\u001b[201~\u0003\r";
const graded = (settings, text) => `#grade?${settings}&text=${encodeURIComponent(text)}`;

// Each state is reached by a link, or by a button from the state before. It has a line for each of the topics.
const STATES = [
  ["#explore?n=8", "boards count"],
  ["Next", "boards count"],
  ["#explore?n=8&from=12&board=15", "boards count"],
  ["Previous", "boards count"],
  ["#explore?n=8&from=84", "boards count"],
  ["#explore?n=9&unique=true&board=20", "boards count"],
  ["Random", "boards count"],
  ["#explore?n=3", "boards count"],
  ["#explore?n=8&board=93", "boards count"],
  ["#explore?n=8&from=5000", "count"],
  ["#explore?n=12&board=10000", "boards count"],
  ["Close", "boards count"],
  ["Previous", "boards count"],
  ["#explore?n=12&from=14196", "boards count"],
  ["#explore?n=100&from=3", "boards"],
  ["#explore?n=100&board=5", "boards"],
  ["#explore?n=12&heat=true", "heat count"],
  ["#play?n=8", "verdict count"],
  ["Hint", "verdict hint count"],
  ["Hint", "verdict hint count"],
  ["Finish", "verdict hint"],
  ["Undo", "verdict hint count"],
  ["Clear", "verdict count"],
  ["#play?n=8&queens=2:5&blocked=0:1&heat=true", "verdict heat count"],
  ["#play?n=8&queens=0:0,1:1", "verdict"],
  ["Hint", "verdict hint"],
  ["#play?n=4&blocked=0:1,0:2&lift=true", "verdict hint"],
  ["#play?n=4&queens=0:0&blocked=0:1,0:2&lift=true", "verdict hint"],
  ["#play?n=4&given=3:2&queens=0:2&puzzle=easy&lift=true", "verdict hint"],
  ["#play?n=4&queens=0:1&lift=true", "verdict count"],
  ["#play?n=8&queens=0:0,1:2&heat=true", "verdict heat"],
  ["#play?n=6&given=2:4&walls=0:0&puzzle=easy", "verdict"],
  ["#watch?n=5", "search checks"],
  ["#watch?n=8&method=bits&step=120", "search checks"],
  [graded("n=4", "1302\n2031\n"), "verdict"],
  [graded("n=5&unique=true", "02413\n02413\n01234"), "verdict"],
  [graded("n=4&expect=one&notation=columns1", "2 4 1 3"), "verdict"],
  [graded("n=8&expect=count", "93"), "verdict"],
  [graded("n=4", "1302\n2031\nit's $(echo x) `echo y` \\n \\c %s !!"), "verdict"],
  ["#grade?n=14", ""],
];

test("each curl line gives just what the screen shows", async (t) => {
  const page = await open(t, "");
  for (const [step, topics] of STATES) {
    if (step.startsWith("#")) await page.follow(step);
    else await press(page, step);
    await settled(page);
    const offered = await page.locator(".curl:visible code").evaluateAll((lines) => lines.map(({ id }) => id.replace("curl-", "")));
    assert.equal(offered.join(" "), topics, step);
    const comparisons = COMPARISONS[page.url().match(/#(\w+)/)[1]];
    for (const topic of offered) {
      await comparisons[topic](page, await runCurl(page, topic)).catch((error) => {
        throw new Error(`The line for ${topic} differs from the screen at ${step}.`, { cause: error });
      });
    }
  }
  await page.finish();
});

test("a user's text reaches the service unchanged, and puts no control character in the line", async (t) => {
  const page = await open(t, graded("n=4", HOSTILE), { refusals: true });
  const line = await textOf(page, "#curl-verdict");
  assert.doesNotMatch(line, /\p{Cc}/u);
  // With `cat` in place of curl, the line prints the text that it would send.
  await page.$eval("#curl-verdict", (code) => (code.textContent = `curl() { cat; }; ${code.textContent}`));
  assert.equal(await runCurl(page, "verdict"), HOSTILE);
  await page.finish();
});

test("the line of an unfinished count says so, and goes on from the screen's subtotal", async (t) => {
  const { url } = await startServer(t, "--max-timeout-ms", "300");
  const page = await open(t, "#explore?n=21&seed=1", { base: `${url}/`, refusals: true });
  await shows(page, "#count", /[1-9].* so far/);
  await press(page, "Stop count");
  await includes(page, "#curl-count-title", "going on from here");
  const shown = Number((await textOf(page, "#count")).replace(/\D/g, ""));
  assert.ok(JSON.parse(await runCurl(page, "count")).counted >= shown);
  await page.finish();
});

test("the line of a stopped jump goes on from the screen's progress, to the board that its title names", async (t) => {
  const [hasty, patient] = await Promise.all(["5", "30000"].map((ms) => startServer(t, "--workers", "1", "--max-timeout-ms", ms)));
  const page = await open(t, "#watch", { base: `${hasty.url}/`, refusals: true });
  // Once the jump has made some progress, it gets no more answers. So it cannot end before it is stopped.
  let latest = {};
  await page.route("**/solve/page?*", async (exchange) => {
    if (latest.to_skip) return;
    const response = await exchange.fetch();
    latest = await response.json();
    await exchange.fulfill({ response });
  });
  await page.follow("#explore?n=16&board=3000001");
  await page.locator("#page-status progress[value]").waitFor();
  await press(page, "Stop jump");
  const line = await textOf(page, "#curl-boards");
  assert.equal(new URL(line.split("'")[1]).searchParams.get("cursor"), latest.cursor);

  const board = Number((await textOf(page, "#curl-boards-title")).match(/going on from here to board ([\d,]+)/)[1].replaceAll(",", ""));
  const patientLine = line.replace(hasty.url, patient.url).replace(/'$/, "&timeout_ms=30000'");
  await page.$eval("#curl-boards", (code, text) => (code.textContent = text), patientLine);
  const wanted = await fetch(`${patient.url}/solve?n=16&offset=${board - 1}&limit=1&format=columns&timeout_ms=30000`);
  assert.deepEqual(JSON.parse(await runCurl(page, "boards")).columns, await wanted.json());
  await page.finish();
});
