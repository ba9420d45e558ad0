// This test takes the page's main paths in Firefox, which Puppeteer drives as Debian ships it.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

import axe from "axe-core";
import puppeteer from "puppeteer-core";

import { onPath, startServer } from "./support.js";
import { backAndForward, twoTabs } from "./tabs.js";

test("Firefox explores, plays a puzzle, watches and grades, in two tabs and back and forth", async (t) => {
  const { url } = await startServer(t);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr"), timeout: 120000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1180, height: 820 });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

  const shows = (selector, text) => page.waitForFunction((where, wanted) => document.querySelector(where).textContent.includes(wanted), {}, selector, text);
  async function step(control, selector, text) {
    await page.click(control);
    await shows(selector, text);
  }
  async function audit(name) {
    await page.evaluate(axe.source);
    const serious = await page.evaluate(async () => (await window.axe.run()).violations.filter(({ impact }) => /serious|critical/.test(impact)).map(({ id }) => id));
    assert.deepEqual(serious, []);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-firefox.png` });
  }

  await page.goto(url);
  await shows("#count", "92 boards");
  await shows("#page-status", "Boards 1 to 12");
  await step("#next", "#page-status", "Boards 13 to 24");
  await audit("explore");

  await step("#play-tab", "#ways", "92 ways");
  await step('[data-row="0"][data-col="0"]', "#ways", "4 ways");
  await step("#play-heat", "#play-board .heat", "2");
  await audit("play");
  await step("#daily", "#play-title", "puzzle of");
  await shows("#verdict", "Can be finished");
  await step("#finish", "#verdict", "Finished with help");
  await step("#undo", "#verdict", "Can be finished");

  await step("#watch-tab", "#narration", "Step 0");
  await step("#next-solution", "#narration", "Solution 1");
  await audit("watch");

  await page.click("#grade-tab");
  const folder = mkdtempSync(join(tmpdir(), "nqueens-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "out.txt"), `\uFEFF${await (await fetch(`${url}/solve?n=8&format=text`)).text()}`, "utf16le");
  await (await page.$("#file")).uploadFile(join(folder, "out.txt"));
  await shows("#mark", "All 92 boards");
  await audit("grade");

  await page.reload();
  await step("#explore-tab", "#page-status", "Boards 13 to 24");
  assert.deepEqual(faults, []);

  // Each server is another origin, with an empty store.
  const tabsAt = async (count) => {
    const server = await startServer(t, "--max-timeout-ms", "300");
    const tabs = [];
    while (tabs.length < count) {
      tabs.push(await browser.newPage());
      await tabs.at(-1).goto(server.url);
    }
    return tabs;
  };
  await backAndForward(...(await tabsAt(1)));
  await twoTabs(...(await tabsAt(2)));
});
