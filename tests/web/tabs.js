// These checks of two tabs, and of Back and Forward, use only calls that Playwright and Puppeteer share.
import assert from "node:assert/strict";

const textOf = (page, selector) => page.$eval(selector, (node) => node.value && node.matches("textarea") ? node.value : node.textContent);
const queens = (page) => page.$$eval("#play-board image", (images) => images.length);

async function until(read, wanted) {
  for (let tries = 0; tries < 1000 && !String(await read()).includes(wanted); tries++) await new Promise((resolve) => setTimeout(resolve, 20));
  assert.ok(String(await read()).includes(wanted), `${await read()} lacks ${wanted}`);
}

const shows = (page, selector, wanted) => until(() => textOf(page, selector), wanted);

async function click(page, selector) {
  await page.bringToFront();
  await page.click(selector);
}

const place = (page, row, col) => click(page, `[data-row="${row}"][data-col="${col}"]`);
const travel = (page, steps) => page.evaluate((delta) => new Promise((resolve) => {
  addEventListener("popstate", resolve, { once: true });
  history.go(delta);
}).then(() => true), steps);

const write = (page, text) => page.$eval("#output", (box, value) => {
  box.value = value;
  box.dispatchEvent(new Event("input"));
}, text);

// Both tabs have the page open, at Explore, on a server whose timeout is short.
export async function twoTabs(a, b) {
  await click(a, "#play-tab");
  await place(a, 0, 0);
  await click(b, "#play-tab");
  await place(b, 1, 4);
  assert.deepEqual([await queens(a), await queens(b)], [1, 2]);

  await click(b, "#daily");
  await shows(b, "#play-title", "puzzle of");
  const given = await queens(b);
  await click(b, "#hint");
  await until(() => queens(b), String(given + 1));
  await place(a, 2, 7);
  await a.reload();
  assert.equal(await queens(a), 2);
  await click(a, "#daily");
  await shows(a, "#play-title", "puzzle of");
  assert.equal(await queens(a), given + 1);
  await shows(b, "#games", "A free game: size 8, with 2 queens");
  assert.equal(await b.$$eval("#games li", (items) => items.length), 2);

  for (const [page, text] of [[a, "0 4 7 5 2 6 1 3"], [b, "0 1 2 3 4 5 6 7"]]) {
    await click(page, "#grade-tab");
    await write(page, text + " ".repeat(9000));
    await click(page, "#submit");
    await shows(page, "#mark", "Not correct");
  }
  for (const [page, text] of [[a, "91 of the 92"], [b, "1 board is invalid"]]) {
    await page.reload();
    await shows(page, "#mark", text);
    await write(page, text);
  }
  await a.reload();
  await shows(a, "#output", "91 of the 92");

  const progress = (page) => page.$eval("#count-status progress", (bar) => bar.value);
  await a.evaluate(() => (location.hash = "#explore?n=21"));
  await shows(a, "#count", "so far");
  await b.evaluate(() => (location.hash = "#explore?n=21"));
  await shows(b, "#count-status", "Stop");
  await click(b, "#count-status button");
  await shows(a, "#count-status", "Resume count");
  const reached = await progress(a);
  await b.reload();
  assert.ok(reached > 0 && (await progress(b)) >= reached);
}

// The page is open at Explore, with nothing stored for the other views.
export async function backAndForward(page) {
  const views = [
    ["#next", "#page-status", "Boards 13 to 24"],
    ["#play-tab", "#ways", "1 way", () => place(page, 0, 0).then(() => place(page, 1, 4))],
    ["#watch-tab", "#narration", "Step 1 of", () => shows(page, "#narration", "Step 0").then(() => click(page, "#step"))],
    ["#grade-tab", "#output", "unsent", () => write(page, "unsent")],
  ];
  await shows(page, "#page-status", "Boards 1 to 12");
  for (const [control, where, text, act] of views) {
    await click(page, control);
    await act?.();
    await shows(page, where, text);
    await travel(page, -1);
    await travel(page, 1);
    await shows(page, where, text);
  }
  await travel(page, -views.length);
  await shows(page, "#page-status", "Boards 1 to 12");
  await click(page, "#play-tab");
  await shows(page, "#ways", "1 way");
}
