// The page shows nothing that is no longer so, however its requests fare.
import assert from "node:assert/strict";
import test from "node:test";

import { audit, enter, isOff, openBehind, press, retry, roundTrip, shows, square, tab } from "./browser.js";

test("a slow answer shows as loading, and never lands on a newer view", async (t) => {
  const { net, page } = await openBehind(t, "#explore?n=8", { held: /n=5/ });
  await shows(page, "#count", "92 boards");
  await enter(page, "#explore-n", "5");
  await shows(page, "#page-status", "Loading…");
  assert.deepEqual([await page.locator("#gallery a").count(), await page.innerText("#count")], [0, ""]);
  await enter(page, "#explore-n", "6");
  await shows(page, "#page-status", "Boards 1 to 4");

  await tab(page, "Watch");
  await shows(page, "#narration", "Step 0");
  await enter(page, "#watch-n", "5");
  assert.ok(await isOff(page, "#step"));
  assert.match(page.url(), /#watch\?n=5$/);
  await tab(page, "Explore");
  net.release();
  await roundTrip(page);
  assert.deepEqual([await page.locator("#gallery a").count(), await page.innerText("#count")], [4, "4 boards, 1 unique"]);
  await page.finish();
});

test("a hung request ends in a way to try again", async (t) => {
  const { net, page } = await openBehind(t, "#play", { held: /validate/ });
  await shows(page, "#verdict", "Checking…");
  await shows(page, "#verdict", "The server did not answer.");
  net.release();
  await retry(page, "#verdict");
  await shows(page, "#ways", "92 ways");
  await page.finish();
});

test("each failure shows beside what failed, moves no board, and goes when it is mended", async (t) => {
  const { net, page } = await openBehind(t, "#explore", { failed: /count\?/ });
  await shows(page, "#count-status", "status 502");
  await shows(page, "#page-status", "Boards 1 to 12");
  net.failed = /solve/;
  await retry(page, "#count-status");
  await shows(page, "#count", "92 boards");
  await press(page, "Next");
  await shows(page, "#page-status", "status 502");
  await audit(page, "explore-failed");
  net.release();
  await retry(page, "#page-status");
  await shows(page, "#page-status", "Boards 13 to 24");

  await tab(page, "Play");
  const place = await page.locator("#play-board").boundingBox();
  net.failed = /validate|puzzle/;
  await square(page, 0, 0).click();
  await press(page, "New puzzle");
  await shows(page, "#verdict", "status 502");
  await shows(page, "#puzzle-status", "status 502");
  assert.deepEqual(await page.locator("#play-board").boundingBox(), place);
  net.release();
  await square(page, 1, 4).click();
  await shows(page, "#ways", "1 way");
  assert.equal(await page.locator(".failure").count(), 0);
  await page.finish();
});

test("a refusal by the service shows in its own words", async (t) => {
  const { page } = await openBehind(t, "#explore?n=8", {}, "--max-boards", "1");
  await shows(page, "#page-status .failure", "limit must be");
  assert.equal(await page.locator("#gallery a").count(), 0);
  await page.finish();
});

test("a verdict needs no other request, and goes as soon as its text does", async (t) => {
  const { net, page } = await openBehind(t, "#grade?n=4&text=0123", { failed: /validate/ });
  await shows(page, "#mark", "Not correct");
  assert.equal(await page.locator("#findings .attack").count(), 6);
  net.held = /grade\?/;
  await page.fill("#output", "1302 2031");
  assert.equal(await page.textContent("#mark") + await page.textContent("#findings"), "");
  await press(page, "Grade");
  await page.fill("#output", "something else");
  net.release();
  await roundTrip(page);
  assert.equal(await page.textContent("#mark"), "");
  await page.finish();
});
