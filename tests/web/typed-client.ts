// This program calls every operation through a generated client, with no cast. openapi.test.js generates
// schema.ts beside it, compiles it and runs it. It prints each operation that it calls.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";

import type { paths } from "./schema.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });
client.use({ onRequest: ({ request, schemaPath }) => console.log(request.method, schemaPath) });
const { GET, POST } = client;

async function data<Data>(call: Promise<{ data?: Data; error?: unknown }>): Promise<Data> {
  const answer = await call;
  assert.ok(answer.data !== undefined, JSON.stringify(answer.error));
  return answer.data;
}

// Checks that a GET and a POST give the same answer, and returns that answer.
async function same<Data>(byGet: Promise<{ data?: Data }>, byPost: Promise<{ data?: Data }>): Promise<Data> {
  const answer = await data(byGet);
  assert.deepEqual(await data(byPost), answer);
  return answer;
}

// One answer's squares go into the next request: as they are in a body, and as a string in a query.
const { n, queens, blocked, solution } = await same(
  GET("/puzzle", { params: { query: { n: 8, seed: "today" } } }), POST("/puzzle", { body: { n: 8, seed: "today" } }));
const body = { n, queens, blocked };
const query = { n, queens: JSON.stringify(queens), blocked: JSON.stringify(blocked) };
const params = { query };

// @ts-expect-error No client can write an array of arrays into a query, so the types must refuse one.
await assert.rejects(GET("/solve", { params: { query: { n, queens: [[0, 2]] } } }));

const columns: number[][] = await same(GET("/solve/columns", { params }), POST("/solve/columns", { body }));
assert.deepEqual(columns, [solution]);

const page = await same(GET("/solve/page", { params }), POST("/solve/page", { body }));
const drawings: string[][] | undefined = page.boards;
assert.deepEqual(drawings, await same(GET("/solve", { params }), POST("/solve", { body })));
assert.deepEqual(drawings, await same(GET("/random", { params }), POST("/random", { body })));

const drawn: number[][] = await same(GET("/random/columns", { params }), POST("/random/columns", { body }));
assert.deepEqual(drawn, [solution]);

const counted = await same(GET("/count", { params }), POST("/count", { body }));
assert.equal(BigInt(counted.complete ? counted.count : counted.counted), 1n);

const heatmap = await same(GET("/heatmap", { params }), POST("/heatmap", { body }));
assert.equal(heatmap.squares[0][solution[0]], 1);

const verdict = await same(GET("/validate", { params }), POST("/validate", { body }));
assert.deepEqual(verdict.completion, solution);

const grade = await same(
  GET("/grade", { params: { query: { n: 4, boards: "1302\n2031" } } }),
  POST("/grade", { body: { n: 4, boards: [[1, 3, 0, 2], [2, 0, 3, 1]] } }));
assert.ok(typeof grade !== "string" && grade.correct); // With format=text, the grade would be a string.
assert.deepEqual(await data(POST("/grade", { params: { query: { n: 4 } }, body: "1302\n2031" })), grade);
assert.equal((await data(POST("/validate", { body: ".Q..\n...Q\nQ...\n..Q." }))).solved, true);

const trace = await same(GET("/trace", { params: { query: { n: 4 } } }), POST("/trace", { body: { n: 4 } }));
assert.equal(trace.solutions, 2);

const { error } = await GET("/solve", { params: { query: { n: 0 } } });
assert.equal(error?.code, "invalid_parameter");

assert.equal((await data(GET("/healthz"))).status, "ok");
assert.equal((await data(GET("/readyz"))).status, "ok");
assert.match(await data(GET("/metrics", { parseAs: "text" })), /^# HELP/);
assert.match(await data(GET("/openapi.yaml", { parseAs: "text" })), /^openapi:/);
assert.match(await data(GET("/", { parseAs: "text" })), /^<!doctype html>/);
