import assert from "node:assert/strict";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import test from "node:test";
import { gunzipSync } from "node:zlib";

import { assertValid, problems } from "./spec.js";
import { startProxy, startServer, startStandIn } from "./support.js";

test("two replicas behind nginx give each board once, while one is restarted", async (t) => {
  const replicas = [await startServer(t), await startServer(t)];
  const base = await startProxy(t, replicas);
  const boards = [];
  let stopped;
  for (let next = new URL("solve?n=12&limit=50&format=columns", base), page = 0; next; page++) {
    if (page === 60) stopped = replicas[0].stop(); // Requests go on while it stops.
    if (page === 120) {
      assert.equal(await stopped, 0);
      await startServer(t, "--port", replicas[0].port);
    }
    const answer = await fetch(next);
    assert.equal(answer.status, 200);
    boards.push(...(await answer.json()));
    const link = answer.headers.get("Link")?.match(/<(.*)>/)[1];
    next = link && new URL(link, next);
  }
  assert.equal(boards.length, 14200);
  assert.deepEqual(boards, await (await fetch(`${base}solve?n=12&format=columns`)).json());
});

test("the largest headers pass nginx, and the metrics do not", async (t) => {
  const replica = await startServer(t, "--cors-origin", `https://${"a".repeat(240)}.org`);
  const base = await startProxy(t, [replica, replica]);
  const linked = new Set();
  for (let squares = 1; squares < 200; squares += 3) {
    const blocked = Array(squares).fill("0:0").join(",");
    const answer = await fetch(`${base}solve?n=900&limit=1&format=columns&queens=1:1&blocked=${blocked}`);
    assert.equal(answer.status, 200);
    assert.equal((await answer.json()).length, 1);
    linked.add(answer.headers.has("Link"));
  }
  assert.equal(linked.size, 2);
  assert.equal((await fetch(`${base}metrics`)).status, 403);
});

test("the service refuses too many parameters itself, and a page can read the proxy's errors too", async (t) => {
  const base = await startProxy(t, [await startServer(t), await startServer(t)]);
  const refused = [
    [400, await fetch(`${base}solve?n=4${"&n=4".repeat(600)}`), "malformed_request"],
    [400, await fetch(`${base}solve?n=4${"&".repeat(20000)}`), "malformed_request"],
    [413, await fetch(`${base}grade?n=4`, { method: "POST", body: " ".repeat(10 << 20) })],
    [403, await fetch(`${base}metrics`)],
  ];
  for (const [status, answer, code = "proxy_error"] of refused) {
    assert.equal(answer.status, status);
    assert.equal(answer.headers.get("Access-Control-Allow-Origin"), "*");
    const problem = await answer.json();
    assert.deepEqual([problem.status, problem.code], [status, code]);
    assertValid(problems.schema, problem, code);
    assert.equal(answer.headers.get("Retry-After"), null);
  }
  const next = await fetch(`${base}solve?n=4`, { headers: { "X-Request-Id": "mine" } });
  assert.equal(next.status, 200);
  assert.equal(next.headers.get("X-Request-Id"), "mine");
});

test("a client that passes the proxy's limits is told when to try again, as openapi.yaml says", async (t) => {
  const standIn = await startStandIn(t, await startServer(t));
  const replica = new URL(standIn.url);
  const base = await startProxy(t, [replica, replica]);
  standIn.held = /solve/;
  const requests = Array.from({ length: 33 }, () => fetch(`${base}solve?n=4`)); // The proxy lets 32 be open.
  const refused = await Promise.race(requests);
  standIn.release();
  await Promise.all(requests);
  assert.equal(refused.status, 429);
  assert.equal(refused.headers.get("Retry-After"), "1");
  assert.match(refused.headers.get("Access-Control-Expose-Headers"), /Retry-After/);
  assert.deepEqual(await refused.json(), problems.examples["too-fast"].value);
});

test("all of n = 12 comes through nginx at least 8 times smaller, and its tag still revalidates", async (t) => {
  const replica = await startServer(t);
  const url = `${await startProxy(t, [replica, replica])}solve?n=12`;
  const ask = (headers) => new Promise((resolve) => get(url, { headers: { "Accept-Encoding": "gzip", ...headers } }, resolve));
  const answer = await ask();
  const packed = await buffer(answer);
  const whole = await (await fetch(`${replica.url}/solve?n=12`)).text();
  assert.equal(String(gunzipSync(packed)), whole);
  assert.ok(whole.length / packed.length >= 8, `${whole.length / packed.length} times`);
  assert.equal((await ask({ "If-None-Match": answer.headers.etag })).resume().statusCode, 304);
});
