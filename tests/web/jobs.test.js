// Every long job stops, keeps its progress, and goes on in the same way.
import assert from "node:assert/strict";
import test from "node:test";

import { audit, openBehind, press, retry, runCurl, shows, tab } from "./browser.js";
import { startServer } from "./support.js";

const SHORT_REQUESTS = ["--max-timeout-ms", "100", "--workers", "1"];
const progressIn = async (page, area) => Number(await page.getAttribute(`${area} progress[value]`, "value"));

// None of these jobs can end in one request. `route` is in the URL of each of a job's requests.
const JOBS = [
  { name: "count", link: "#explore?n=22&seed=1", area: "#count-status", route: "/count?" },
  { name: "heat map", link: "#explore?n=20&heat=true", area: "#page-status", route: "/heatmap?" },
  { name: "jump", link: "#explore?n=20&board=9000000000", area: "#page-status", route: "/solve/page?" },
  { name: "search", link: "#play?n=27&heat=true", area: "#heat-status", route: "/heatmap?" },
];

for (const { name, link, area, route } of JOBS) {
  test(`a stopped ${name} stays stopped through another view and a reload, and goes on from its cursor`, async (t) => {
    const { page } = await openBehind(t, "#watch", {}, "--max-timeout-ms", area === "#heat-status" ? "5" : "100");
    let requests = 0;
    let hasProgress = false;
    // Once the job has made some progress, it gets no more answers. So it cannot end before it is stopped.
    await page.route((url) => url.href.includes(route), async (exchange) => {
      requests++;
      if (hasProgress) return;
      const response = await exchange.fetch();
      hasProgress = /"(progress|to_skip)"/.test(await response.text());
      await exchange.fulfill({ response });
    });
    await page.follow(link);
    await page.locator(`${area} progress[value]`).waitFor();
    await press(page, `Stop ${name}`);
    await shows(page, area, "Resume");
    const stoppedAt = await progressIn(page, area);
    await audit(page, `stopped-${name.replace(" ", "-")}`);

    await tab(page, "Watch");
    const before = requests;
    await page.goBack();
    await page.reload();
    await shows(page, area, "Resume");
    assert.deepEqual([await progressIn(page, area), requests], [stoppedAt, before]);

    const next = page.waitForRequest((request) => request.url().includes(route));
    await press(page, `Resume ${name}`);
    assert.match((await next).url(), /cursor=/);
    await page.finish();
  });
}

test("after a far jump, Previous and a reload need no other jump", async (t) => {
  const { net, page } = await openBehind(t, "#explore?n=16&board=3000001", {}, ...SHORT_REQUESTS);
  await shows(page, "#page-status", /^Board 3,000,001/);
  await press(page, "Previous");
  await shows(page, "#page-status", /^Board 3,000,000/);
  await press(page, "Close");
  await press(page, "Previous");
  await page.reload();
  await page.click("#gallery a");
  await shows(page, "#page-status", /^Board 2,999,989/);
  assert.equal(net.seen.filter((url) => url.includes("offset=")).length, 1);

  const shown = await page.innerText("#columns");
  assert.equal(JSON.parse(await runCurl(page, "boards")).columns[0].join(" "), shown);
  const patient = await startServer(t, "--max-timeout-ms", "30000");
  const [board] = await (await fetch(`${patient.url}/solve?n=16&offset=2999988&limit=1&format=columns&timeout_ms=30000`)).json();
  assert.equal(board.join(" "), shown);
  await page.finish();
});

test("a count outlasts a restart of the server", async (t) => {
  const { server, page } = await openBehind(t, "#explore?n=21", {}, ...SHORT_REQUESTS, "--drain-ms", "0");
  await shows(page, "#count", "so far");
  const reached = await progressIn(page, "#count-status");
  await server.stop();
  await page.locator("#count-status .failure").waitFor();
  await startServer(t, "--port", server.port, ...SHORT_REQUESTS);
  const next = page.waitForRequest(/count\?/);
  await retry(page, "#count-status");
  assert.match((await next).url(), /cursor=/);
  await page.locator(`#count-status progress:not([value="${reached}"])`).waitFor();
  assert.ok((await progressIn(page, "#count-status")) > reached);
  await page.finish();
});
