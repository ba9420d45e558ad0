// The page in Chromium, against the real server. SCREENSHOTS=folder keeps a picture of each check.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import test, { after, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { onPath, startProxy, startServer } from "./support.js";

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), ignoreDefaultArgs: ["--headless=old"], args: ["--headless"] });
});
after(() => browser.close());

async function open(t, hash, { base, refusals = false, ...options } = {}) {
  base ??= `${(await startServer(t)).url}/`;
  const page = await browser.newPage({ viewport: { width: 1180, height: 820 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
  page.on("console", (message) => {
    if (message.type() === "error" && !(refusals && /status of 400/.test(message.text()))) faults.push(message.text());
  });
  await page.goto(base + hash);
  page.finish = async () => {
    await page.close();
    assert.deepEqual(faults, []);
  };
  return page;
}

const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const square = (page, row, col) => page.getByRole("gridcell", { name: `row ${row}, column ${col}:` });

async function audit(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} scrolls sideways`);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

test("explore pages, filters, goes back, and shows a curl that works", async (t) => {
  const page = await open(t, "");
  await shows(page, "#count", "92 boards, 12 unique");
  await press(page, "Next");
  await shows(page, "#page-range", "Boards 13 to 24");
  const [first] = JSON.parse(execSync(`${await page.innerText("#curl")} -s`));
  assert.match(await page.getAttribute("#gallery a", "href"), new RegExp(first.map((col, row) => `${row}:${col}`).join(",")));
  await page.reload();
  await shows(page, "#page-range", "Boards 13 to 24");
  await page.check("#explore-unique");
  await shows(page, "#page-range", "Boards 1 to 12");
  assert.equal(await page.getAttribute("#next-page", "aria-disabled"), "true");
  await page.goBack();
  await shows(page, "#page-range", "Boards 13 to 24");
  await page.fill("#explore-n", "3");
  await shows(page, "#page-range", "No board");
  await page.fill("#explore-n", "1000");
  await page.locator("#gallery canvas").first().waitFor();
  await audit(page, "explore-1000");
  await page.finish();
});

test("a long count can be stopped and resumed", async (t) => {
  const page = await open(t, "#explore?n=21");
  await press(page, "Stop");
  const stoppedAt = await page.getAttribute("#count-progress", "value");
  await audit(page, "explore-counting");
  assert.equal(await page.getAttribute("#count-progress", "value"), stoppedAt);
  await press(page, "Go on");
  await page.locator(`#count-progress:not([value="${stoppedAt}"])`).waitFor();
  assert.ok(Number(await page.getAttribute("#count-progress", "value")) > Number(stoppedAt));
  await page.finish();
});

test("a slow answer never overwrites a newer one", async (t) => {
  const page = await open(t, "#explore?n=8");
  const held = [];
  await page.route(/\?n=5&/, (route) => held.push(route));
  await Promise.all([page.waitForRequest(/solve\?n=5&/), page.fill("#explore-n", "5")]);
  await page.fill("#explore-n", "6");
  await shows(page, "#page-range", "Boards 1 to 4");
  await shows(page, "#count", "4 boards");
  assert.ok(held.length > 0);
  await Promise.allSettled(held.map((route) => route.continue()));
  await page.waitForTimeout(300);
  assert.equal(await page.locator("#gallery li").count(), 4);
  assert.equal(await page.innerText("#count"), "4 boards, 1 unique");
  await page.finish();
});

test("play tells the four states apart, with hint, finish and undo", async (t) => {
  const page = await open(t, "#play");
  await shows(page, "#verdict", "in 92 ways");
  await square(page, 0, 0).click();
  await shows(page, "#verdict", "in 4 ways");
  await square(page, 1, 1).click();
  await shows(page, "#verdict", "In conflict");
  assert.equal(await page.locator("#play-board .attack").count(), 1);
  await press(page, "Undo");
  await square(page, 1, 2).click();
  await shows(page, "#verdict", "A dead end");
  await page.goBack();
  await shows(page, "#verdict", "in 4 ways");
  await press(page, "Hint");
  await shows(page, "#verdict", "6 queens to go, in 1 way");
  await press(page, "Finish");
  await shows(page, "#verdict", "Solved");
  await page.finish();
});

test("the board works by keyboard, and says what is on it", async (t) => {
  const page = await open(t, "#play?n=4");
  await square(page, 0, 0).focus();
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "End", "b"]) await page.keyboard.press(key);
  await shows(page, "#verdict", "A dead end");
  assert.equal(await page.getAttribute(":focus", "aria-label"), "row 1, column 3: blocked");
  assert.match(page.url(), /queens=0:1&blocked=1:3$/);
  await page.finish();
});

test("watch steps, plays to the end, and compares the methods", async (t) => {
  const page = await open(t, "#watch?n=4");
  await page.locator("#checks tr").nth(2).waitFor();
  await press(page, "Step");
  await press(page, "Step");
  await page.reload();
  await shows(page, "#narration", "Reject row 1, column 0: attacked from row 0, column 0");
  assert.equal(await page.locator("#watch-board .attack").count(), 1);
  await press(page, "Play");
  await press(page, "Pause");
  await page.fill("#speed", "10");
  await press(page, "Play");
  await shows(page, "#narration", "Step 78 of 78; 2 solutions");
  await page.selectOption("#method", "bits");
  await shows(page, "#narration", "Step 0 of 34");
  await page.finish();
});

test("grade takes pasted text, a chosen file and a dropped one", async (t) => {
  const page = await open(t, "#grade?n=4");
  await page.fill("#output", "1302\n1302\n0123");
  await press(page, "Grade");
  await page.reload();
  await shows(page, "#findings", "Board 2 repeats board 1");
  await shows(page, "#findings figcaption", "2 0 3 1");
  assert.equal(await page.locator("#findings .attack").count(), 6);
  await page.setInputFiles("#file", { name: "out.csv", mimeType: "text/csv", buffer: Buffer.from("\uFEFF2;4;1;3\r\n3;1;4;2\r\n") });
  await shows(page, "#mark", "Correct Read 2 boards as columns1");
  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    carried.items.add(new File(["1 3 0 2\n".repeat(5000)], "long.txt"));
    return carried;
  });
  await page.dispatchEvent("#output", "drop", { dataTransfer });
  await shows(page, "#findings", "Repeated: 4,999, of which the first 20");
  await page.finish();
});

test("errors show the service's detail, as text", async (t) => {
  const page = await open(t, `#grade?text=${encodeURIComponent("<img src=x onerror=alert>\u001b")}`, { refusals: true });
  await shows(page, "#error", "<img src=x onerror=alert>\uFFFD");
  assert.equal(await page.locator("#error *").count(), 0);
  await page.click("nav >> text=Explore");
  await page.fill("#explore-n", "1001");
  await shows(page, "#error", 'n must be a whole number from 1 to 1000, not "1001"');
  await page.finish();
});

test("every view is accessible, light and dark, wide and on a phone, under a path prefix", async (t) => {
  const replica = await startServer(t);
  const base = await startProxy(t, [replica, replica]);
  const views = [
    ["explore", "?n=8", "#gallery a"],
    ["play", "?n=8&queens=0:3,2:6,5:3,4:1&blocked=6:5,6:6", "#play-board .attack"],
    ["watch", "?n=8&step=120", "#checks tr"],
    ["grade", "?n=5&text=02413%0A02413%0A13042%0A20413%0A30241%0A31420%0A41302%0A42031%0A14203%0A20314", "#findings li"],
  ];
  const screens = { wide: {}, phone: { viewport: { width: 360, height: 740 } } };
  for (const [screen, options] of Object.entries(screens)) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(t, "", { base, colorScheme, ...options });
      for (const [view, query, drawn] of views) {
        await page.goto(`${base}#${view}${query}`);
        await page.locator(drawn).first().waitFor({ state: "attached" });
        await audit(page, `${view}-${screen}-${colorScheme}`);
      }
      await page.finish();
    }
  }
});
