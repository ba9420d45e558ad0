// These tests run the code that docs/client.md shows, just as it is written there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { assertSameButForProgress, problems } from "./spec.js";
import { projectFile, startServer } from "./support.js";

const [client, program, printed] = [...projectFile("docs/client.md").matchAll(/^```(?:js|text)\n(.*?)^```/gms)].map(([, code]) => code);
const clientUrl = `data:text/javascript;base64,${Buffer.from(client).toString("base64")}`;
const { boards, count } = await import(clientUrl);
const realFetch = fetch;

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

// Records the client's exchanges, each as its parameters, status and answer. `send` stands in for fetch.
function watch(t, send = realFetch) {
  const exchanges = [];
  t.mock.method(globalThis, "fetch", async (url, options) => {
    const exchange = { parameters: JSON.parse(options.body) };
    exchanges.push(exchange);
    const response = await send(url, options);
    Object.assign(exchange, { status: response.status, answer: await response.clone().json().catch(() => null) });
    return response;
  });
  return exchanges;
}

test("the page's program prints what the page says", async (t) => {
  const { url } = await startServer(t);
  const input = program.replace("./nqueens.mjs", clientUrl).replace("http://localhost:8080", url);
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" }), printed);
});

test("the client pages, and reaches a far offset through 422s", async (t) => {
  const { url } = await startServer(t);
  const expected = await (await fetch(`${url}/solve?n=16&offset=14772507&timeout_ms=30000`)).json();
  const exchanges = watch(t);
  assert.deepEqual(await all(boards(url, { n: 16, offset: 14772507, limit: 2, timeout_ms: 5 })), expected);
  assert.equal(expected.length, 5);
  assert.ok(exchanges.some(({ status }) => status === 422));
  assert.ok(exchanges.filter(({ status }) => status === 200).length >= 3);
});

test("the client follows a count's progress to its total", async (t) => {
  const { url } = await startServer(t);
  const shares = [];
  assert.equal(await count(url, { n: 16, method: "halves", timeout_ms: 5 }, { onProgress: (share) => shares.push(share) }), 14772512n);
  assert.ok(shares.length > 0 && shares.every((share) => share >= 0 && share < 1), String(shares));
});

test("after a 503 from a replica that shuts down, the client keeps its work, until it is aborted", async (t) => {
  const [first, second] = [await startServer(t, "--drain-ms", "0"), await startServer(t)];
  const isSearching = async ({ url }) => /^nqueens_workers_busy [1-9]/m.test(await (await realFetch(`${url}/metrics`)).text());
  const exchanges = watch(t, (path, options) => realFetch((exchanges.length === 1 ? first : second).url + path, options));
  const user = new AbortController();
  const search = all(boards("", { n: 20, offset: 30000000000, timeout_ms: 30000 }, { signal: user.signal }));

  while (!(await isSearching(first))) await sleep(10);
  await first.stop();
  while (!(await isSearching(second))) await sleep(10);
  user.abort();
  await assert.rejects(search, { name: "AbortError" });

  const [refused, retried] = exchanges;
  assert.equal(refused.status, 503);
  assertSameButForProgress(refused.answer, problems.examples.draining.value);
  assert.deepEqual(retried.parameters, { n: 20, timeout_ms: 30000, cursor: refused.answer.cursor });
});

test("the client outlasts ten refusals in a row, and not eleven", async (t) => {
  const { url } = await startServer(t);
  const statuses = [];
  const refusal = (status) => new Response("<h1>Busy</h1>", { status, headers: { "Retry-After": "0" } });
  watch(t, (...request) => (statuses.length ? refusal(statuses.pop()) : realFetch(...request)));
  statuses.push(503, ...Array(9).fill(429));
  assert.equal(await count(url, { n: 8 }), 92n);
  statuses.push(...Array(11).fill(503));
  await assert.rejects(count(url, { n: 8 }), /HTTP status 503/);
});

test("the client throws an error that asking again cannot mend", async (t) => {
  const { url } = await startServer(t, "--max-boards", "10");
  await assert.rejects(all(boards(url, { n: 8, limit: "all" })), ({ cause }) => cause.code === "too_many_boards");
  await assert.rejects(count(url, { n: 0 }), /n must be a whole number/);
});
