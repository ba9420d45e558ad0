// A press either acts at once or is visibly refused, and nothing moves while the finger is down.
import assert from "node:assert/strict";
import test from "node:test";

import { audit, enter, open, openBehind, press, queens, retry, shows, square, tab } from "./browser.js";

test("a greyed button says why it refuses, and never acts later", async (t) => {
  const { server, net, page } = await openBehind(t, "#explore", { failed: /solve|validate/, held: /trace/ }, "--drain-ms", "0");
  async function pressGreyed(id) {
    await page.locator(id).click({ force: true });
    await shows(page, ".refusal", "needs an answer from the server");
  }
  await page.locator("#page-status .failure").waitFor();
  await pressGreyed("#next");
  await audit(page, "explore-refused");
  net.failed = /validate/;
  await retry(page, "#page-status");
  await shows(page, "#page-status", "Boards 1 to 12");
  await press(page, "Next");
  await shows(page, "#page-status", "Boards 13 to 24");

  await tab(page, "Play");
  await page.locator("#verdict .failure").waitFor();
  await pressGreyed("#finish");
  net.failed = null;
  await retry(page, "#verdict");
  await shows(page, "#ways", "92 ways");
  assert.equal(await queens(page), 0);

  await tab(page, "Watch");
  await pressGreyed("#step");
  net.release();
  await shows(page, "#narration", "Step 0 of");

  // Play acts at once even while the trace is on its way, and a failure calls the replay off.
  net.held = /trace/;
  await page.fill("#watch-n", "5");
  await press(page, "Play");
  await shows(page, "#run", "Pause");
  await server.stop();
  net.release();
  await page.locator("#narration .failure").waitFor();
  assert.equal(await page.textContent("#run"), "Play");
  await pressGreyed("#run");
  await page.finish();
});

// This holds the mouse's button down on a control while `meanwhile` runs, and checks that the control stays in place.
async function pressSlowly(page, selector, meanwhile = async () => {}) {
  const control = page.locator(selector);
  await control.hover();
  const place = await control.boundingBox();
  await page.mouse.down();
  await meanwhile();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await control.boundingBox(), place);
  await page.mouse.up();
}

test("a press just after typing a size acts, with that size", async (t) => {
  // On a phone the board grows with its size. The note on the link goes too, and both would move the buttons.
  const page = await open(t, "", { viewport: { width: 360, height: 560 }, hasTouch: true });
  for (const pressNewPuzzle of [() => pressSlowly(page, "#new-puzzle"), () => page.tap("#new-puzzle")]) {
    await page.follow("#play?n=6&typo=1");
    await page.fill("#play-n", "12");
    await pressNewPuzzle();
    await shows(page, "#play-title", "puzzle");
    await square(page, 11, 11).waitFor();
  }
  await tab(page, "Explore");
  await page.fill("#explore-n", "6");
  await pressSlowly(page, "#explore-unique");
  await shows(page, "#page-status", /^Boards 1 to 1$/);
  await page.finish();
});

test("an answer that comes during a press waits for the release", async (t) => {
  const { net, page } = await openBehind(t, "#grade?n=4&text=0123", { held: /grade\?/ });
  await pressSlowly(page, "#grade-unique", async () => {
    const answered = page.waitForEvent("requestfinished", (request) => request.url().includes("grade?"));
    net.release();
    await answered;
    await page.evaluate(() => fetch("healthz").then((answer) => answer.text()));
    assert.equal(await page.textContent("#mark"), "Grading…");
  });
  await page.waitForURL(/unique=true/);
  await shows(page, "#mark", "Not correct");
  await page.finish();
});

test("a press just after typing a refused size is refused too", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 560 }, hasTouch: true });
  const cases = [
    ["#play?n=8&queens=0:4", "#play-n", "#new-game"],
    ["#grade?n=4", "#grade-n", "#submit"],
    ["#explore?n=8", "#explore-n", "#explore-heat"],
    ["#watch?n=6", "#watch-n", "#play-tab"],
  ];
  for (const [link, size, control] of cases) {
    for (const how of ["click", "tap"]) {
      await page.follow(link);
      await page.fill(size, "0");
      await page[how](control);
      await shows(page, ".refusal", "must be a whole number");
      assert.equal(new URL(page.url()).hash, link);
      assert.equal(await page.isChecked("#explore-heat"), false);
    }
  }
  await page.tap("#play-tab");
  await page.waitForURL(/#play/);
  await page.finish();
});

test("a board number that is too large is refused with the limit, or closes to the last page", async (t) => {
  const page = await open(t, "#explore?n=8");
  await shows(page, "#count", "92 boards");
  await enter(page, "#board-number", "9999999999999999");
  await shows(page, ".refusal", "from 1 to 1,000,000,000,000,000.");
  await audit(page, "explore-number-refused");
  await enter(page, "#board-number", "500");
  await shows(page, "#page-status", "There is no board 500");
  await press(page, "Close");
  await shows(page, "#page-status", "Boards 85 to 92");
  await page.finish();
});
