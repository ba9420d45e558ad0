// These functions drive the page in Chromium, against the real server.
// SCREENSHOTS=folder keeps a picture of each accessibility audit.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { after, before } from "node:test";
import { promisify } from "node:util";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { onPath, startServer, startStandIn } from "./support.js";

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), ignoreDefaultArgs: ["--headless=old"], args: ["--headless"] });
});
after(() => browser.close());

// `refusals` allows the console's own note of a request that failed. `script` runs before the page's scripts.
export async function open(t, hash, { base, refusals = false, context, script, ...options } = {}) {
  base ??= `${(await startServer(t)).url}/`;
  context ??= await browser.newContext({ viewport: { width: 1180, height: 820 }, ...options });
  t.after(() => context.close());
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
  page.on("console", (message) => {
    if (message.type() === "error" && !(refusals && /Failed to load resource/.test(message.text()))) faults.push(message.text());
  });
  page.setDefaultTimeout(20000);
  if (script) await page.addInitScript(script);
  await page.goto(base + hash);
  page.follow = (other) => page.goto(base + other);
  page.openTab = (other) => open(t, other, { base, refusals, context });
  page.finish = async () => {
    await page.close();
    assert.deepEqual(faults, []);
  };
  return page;
}

// This opens the page behind a stand-in for a bad network. `trouble` says which requests are held or failed.
export async function openBehind(t, hash, trouble = {}, ...flags) {
  const server = await startServer(t, ...flags);
  const net = Object.assign(await startStandIn(t, server), trouble);
  return { server, net, page: await open(t, hash, { base: net.url, refusals: true }) };
}

// A request that is sent now is answered after the requests that the stand-in has just released.
export const roundTrip = (page) => page.evaluate(() => fetch("solve?n=8").then((answer) => answer.text()));

// This runs one of the page's curl lines in a shell, and returns what the line prints.
export async function runCurl(page, topic) {
  const { stdout } = await promisify(exec)(`${await page.locator(`#curl-${topic}:visible`).textContent()} --silent --fail`);
  return stdout;
}

// This waits until no request and no job is under way.
export const settled = (page) => page.locator(".waiting, .long progress").first().waitFor({ state: "detached" });

export const queens = (page) => page.locator("#play-board image").count();
export const retry = (page, area) => page.locator(area).getByRole("button", { name: "Try again" }).click();
export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const square = (page, row, col) => page.getByRole("gridcell", { name: `row ${row}, column ${col}:` });

export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const isOff = async (page, id) => (await page.getAttribute(id, "aria-disabled")) === "true";

export async function enter(page, id, value) {
  await page.fill(id, "");
  await page.locator(id).pressSequentially(value);
  await page.keyboard.press("Enter");
}

export async function audit(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} scrolls sideways`);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}
