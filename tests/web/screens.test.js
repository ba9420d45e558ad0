// These tests look at every view, on a desktop and on phones.
import assert from "node:assert/strict";
import test from "node:test";

import { audit, open, press, shows } from "./browser.js";
import { startProxy, startServer, startStandIn } from "./support.js";

const phones = { upright: { width: 390, height: 720 }, sideways: { width: 720, height: 390 } };

test("every view is accessible, light and dark, wide and on a phone, under a path prefix", async (t) => {
  const replica = await startServer(t);
  const base = await startProxy(t, [replica, replica]);
  const views = [
    ["explore", "#explore?n=8", "#gallery a"],
    ["heat", "#explore?n=14&heat=true", "#heat-board .heat text"],
    ["closeup", "#explore?n=20&board=2", "#closeup image"],
    ["play", "#play?n=8&given=2:1&queens=5:6&blocked=0:0&heat=true", "#play-board .heat text"],
    ["watch", "#watch?n=8&step=120", "#checks tr"],
    ["grade", "#grade?n=5&text=02413%0A02413%0A13042%0A20413%0A30241%0A31420%0A41302%0A42031%0A14203%0A20314", "#findings li"],
  ];
  for (const [screen, viewport] of Object.entries({ wide: { width: 1180, height: 820 }, ...phones })) {
    // The colours do not depend on the screen.
    for (const colorScheme of process.env.NQUEENS_THOROUGH ? ["light", "dark"] : [screen === "upright" ? "dark" : "light"]) {
      const page = await open(t, "", { base, colorScheme, viewport });
      for (const [name, hash, drawn] of views) {
        await page.goto(base + hash);
        await page.locator(drawn).first().waitFor({ state: "attached" });
        await audit(page, `${name}-${screen}-${colorScheme}`);
      }
      await page.finish();
    }
  }
});

async function assertInView(page, ...selectors) {
  for (const selector of selectors) {
    const boxes = await page.$$eval(selector, (nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length && boxes.every(({ top, bottom }) => top >= 0 && bottom <= page.viewportSize().height), `${selector}: ${JSON.stringify(boxes)}`);
  }
}

test("on a phone, the board, its main buttons and any error are in view together", async (t) => {
  const net = await startStandIn(t, await startServer(t));
  for (const [screen, viewport] of Object.entries(phones)) {
    net.failed = /(validate|heatmap|trace|grade)\?/;
    const blocked = Array.from({ length: 300 }, (_, i) => `${i % 27}:${i % 23}`);
    const page = await open(t, `#play?n=27&heat=true&blocked=${blocked}`, { base: net.url, refusals: true, viewport });
    await page.locator(".failure").nth(1).waitFor();
    await assertInView(page, "#play-board", "#hint", "#undo", "#clear", ".failure");
    assert.ok((await page.locator(".curl:visible").boundingBox()).height < 100);
    await audit(page, `play-failed-${screen}`);
    await page.goto(`${net.url}#watch`);
    await page.locator(".failure").nth(1).waitFor();
    await assertInView(page, "#watch-board", "#run", "#step", "#next-solution", ".failure");
    await page.goto(`${net.url}#grade?text=0`);
    await page.locator(".failure").waitFor();
    await assertInView(page, "#output", "#submit", ".failure");

    await page.goto(`${net.url}#explore?n=14`);
    await page.locator("#gallery a").last().scrollIntoViewIfNeeded();
    await press(page, "Next");
    await shows(page, "#page-status", "Boards 7 to 12");
    await assertInView(page, "#gallery li:first-child", "#next", "#page-status");
    await page.finish();
  }
});

test("on a phone nothing moves as figures arrive, and figures and squares are large enough", async (t) => {
  const net = await startStandIn(t, await startServer(t, "--max-timeout-ms", "300"));
  net.held = /(solve\/page|count)\?/;
  const page = await open(t, "#explore?n=17&from=999990", { base: net.url, refusals: true, viewport: { width: 360, height: 560 } });
  const place = await page.locator("#gallery").boundingBox();
  net.release();
  await shows(page, "#count", "unique");
  await shows(page, "#page-status", "Boards 999,991");
  assert.equal((await page.locator("#gallery").boundingBox()).y, place.y);

  // The count of n = 27 is the longest figure.
  const longest = { complete: true, count: "234907967154122528", unique: "29363495934315694" };
  await page.evaluate((record) => localStorage.setItem("nqueens-count-27", JSON.stringify(record)), longest);
  await page.follow("#explore?n=27&seed=1");
  await shows(page, "#count", "234,907,967,154,122,528 boards");
  await audit(page, "count-longest-small");
  await page.follow("#explore?n=22&seed=1");
  await shows(page, "#count", "so far");
  await audit(page, "count-running-small");
  net.failed = /count/;
  await page.locator("#count-status .failure").waitFor();
  await audit(page, "count-failed-small");

  await page.goto(`${net.url}#explore?n=15&heat=true`);
  assert.ok((await page.locator("#heat-board .heat text").first().boundingBox()).height >= 12);
  await page.goto(`${net.url}#play?n=12&puzzle=easy&given=0:0&day=${"9".repeat(200)}`);
  assert.ok((await page.getByRole("gridcell").first().boundingBox()).width >= 26);
  await audit(page, "play-12-small");
  await page.finish();
});
