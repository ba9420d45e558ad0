import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import openapiTS, { astToString } from "openapi-typescript";

import { assertSameButForProgress, assertValid, problems, resolve, spec } from "./spec.js";
import { projectFile, startServer } from "./support.js";

const listed = (detail) => detail.split("; use ")[1].split(/, | or /).sort();
const typeOf = (answer) => answer.headers.get("Content-Type").split(";")[0];
const bodyOf = (answer) => (typeOf(answer).endsWith("json") ? answer.json() : answer.text());

test("the document is served as it is written, with the program's version", async (t) => {
  const { url } = await startServer(t);
  assert.equal(await (await fetch(`${url}/openapi.yaml`)).text(), projectFile("openapi.yaml"));
  assert.match(String(spawnSync(process.env.NQUEENS, ["--version"]).stdout), new RegExp(` ${spec.info.version}\n`));
});

// The server's errors list its routes and parameters from the tables that it runs on.
test("routes, parameters and their ranges are the same in the document and the server", async (t) => {
  const { url } = await startServer(t);
  const refusal = async (target) => (await fetch(url + target)).json();
  assert.deepEqual(listed((await refusal("/nowhere")).detail), Object.keys(spec.paths).sort());

  for (const [path, { get, post }] of Object.entries(spec.paths)) {
    if (!get.parameters) {
      assert.equal((await fetch(`${url}${path}?unheard=1`)).status, 200, path);
      continue;
    }
    const known = listed((await refusal(`${path}?unheard=1`)).detail).filter((name) => name !== "format" || !path.endsWith("/columns"));
    const parameters = get.parameters.map(resolve);
    assert.deepEqual(parameters.map(({ name }) => name).sort(), known, path);
    assert.deepEqual(Object.keys(post.requestBody.content["application/json"].schema.properties).sort(), known, path);
    for (const parameter of parameters) {
      const schema = resolve(parameter.schema.oneOf?.[0] ?? parameter.schema);
      const allowed = schema.enum?.join(", ").replace(/, (\w+)$/, " or $1") ??
        (schema.maximum && `from ${schema.minimum} to ${schema.maximum},`);
      const wrong = path === "/solve/page" && parameter.name === "format" ? "text&n=4" : "x";
      if (allowed) assert.ok((await refusal(`${path}?${parameter.name}=${wrong}`)).detail.includes(allowed), `${path} ${parameter.name}`);
    }
  }
});

test("the document's error codes are those of the error table and of the proxy", () => {
  const codes = [...projectFile("server/call/reply.c").matchAll(/\] = \{"(\w+)"/g)].map(([, code]) => code);
  const [, proxyCode] = projectFile("docs/deploy/nginx.conf").match(/"code":"(\w+)"/);
  assert.deepEqual([...new Set(codes), proxyCode], spec.components.schemas.Problem.properties.code.enum);
});

test("real answers fit the document", async (t) => {
  const { url } = await startServer(t);
  const requests = [
    [200, "/solve?n=6"], [200, "/solve?n=40&limit=2&format=columns"], [200, "/solve?n=4&format=text"],
    [200, "/solve", { n: 5, queens: [[0, 2]], limit: "all" }], [400, "/solve?n=0"],
    [422, "/solve?n=26&limit=all&timeout_ms=1"], [422, "/solve?n=1000&limit=all&timeout_ms=30000"],
    [200, "/count?n=8"], [200, "/count?n=8&part=0/2&method=colours"], [200, "/count?n=22&part=0/2&timeout_ms=1"],
    [200, "/count?n=22&timeout_ms=1&part=1/2"], [200, "/random?n=9"], [200, "/random", { n: 2 }],
    [200, "/validate?board=0123"], [200, "/validate", { n: 8, board: [0] }], [400, "/validate?board=X*XX"],
    [200, "/grade", { n: 4, boards: "1302 1302 0123" }], [200, "/trace?n=4"], [200, "/trace", { n: 5, method: "bits" }],
    [200, "/solve/columns?n=6&limit=1"], [200, "/random/columns", { n: 2000 }], [400, "/solve/columns?n=4&format=text"],
    [200, "/grade?n=8&expect=count&boards=12"], [400, "/grade?n=3&boards=oops"], [200, "/grade?n=4&format=text&boards=1302"], [200, "/validate", { n: 2000, queens: [[0, 0]], blocked: "0:0" }],
    [200, "/heatmap?n=6"], [200, "/heatmap?n=18&timeout_ms=1"], [422, "/solve?n=20&offset=9999999999&timeout_ms=1"], [200, "/heatmap", { n: 30, timeout_ms: 1 }], [200, "/puzzle?n=8"], [200, "/puzzle", { n: 5, seed: "today" }],
    [200, "/random", { n: 8, queens: "0:0", limit: 3, uniform: true }], [200, "/solve?n=8&offset=90&limit=1"],
    [200, "/count?n=40&queens=0:0&timeout_ms=1&method=search"],
    [200, "/solve/page?n=3"], [200, "/solve/page?n=13"], [200, "/solve/page", { n: 8, limit: 2, format: "columns" }],
    [200, "/solve?n=6&format=svg"], [200, "/random?n=6&format=svg"],
    [200, "/healthz"], [200, "/readyz"], [200, "/metrics"], [200, "/"],
  ];
  for (const [status, target, body] of requests) {
    const operation = spec.paths[target.split("?")[0]][body ? "post" : "get"];
    if (body) assertValid(operation.requestBody.content["application/json"].schema, body, target);
    const answer = await fetch(url + target, body && { method: "POST", body: JSON.stringify(body) });
    assert.equal(answer.status, status, target);
    const { content, headers = {} } = resolve(operation.responses[status] ?? operation.responses[`${String(status)[0]}XX`]);
    assertValid(content[typeOf(answer)].schema, await bodyOf(answer), target);

    const documented = new Map(Object.entries(headers).map(([name, header]) => [name.toLowerCase(), resolve(header)]));
    for (const [name, { required }] of documented) assert.ok(!required || answer.headers.has(name), `${target} lacks ${name}`);
    for (const [name, value] of answer.headers) {
      if (!/^(solve-.*|link|etag|content-encoding|vary)$/.test(name)) continue;
      assert.ok(documented.has(name), `${target} has ${name}`);
      const { schema } = documented.get(name);
      assertValid(schema, schema.type === "integer" ? Number(value) : value, name);
    }
  }
});

test("a large page is compressed on request, under a tag of its own", async (t) => {
  const { url } = await startServer(t);
  const ask = (path, coding) => fetch(`${url}${path}?n=10`, { headers: { "Accept-Encoding": coding } });
  const answers = [await ask("/solve", "gzip"), await ask("/solve/page", "gzip"), await ask("/solve/page", "identity")];
  const [list, compressed, plain] = await Promise.all(answers.map(bodyOf));
  assert.deepEqual(compressed, { n: 10, complete: true, boards: list });
  assert.deepEqual(plain, compressed);
  const header = (name) => answers.map(({ headers }) => headers.get(name));
  assert.deepEqual(header("Content-Encoding"), ["gzip", "gzip", null]);
  assert.deepEqual(header("Vary"), Array(3).fill("Accept-Encoding"));
  assert.equal(new Set(header("ETag")).size, 3);
});

// An example's summary is the GET that gives it.
async function assertTrueExample(url, type, schema, { summary, description, value }) {
  assertValid(schema, value, summary);
  const request = new URL(summary.replace("GET ", url));
  const answer = await fetch(request);
  assert.equal(typeOf(answer), type, summary);
  const body = await bodyOf(answer);
  if (request.searchParams.has("timeout_ms")) {
    assertSameButForProgress(body, value);
    request.searchParams.delete("offset");
    request.searchParams.set("cursor", value.cursor);
    assertSameButForProgress(await bodyOf(await fetch(request)), value);
  } else if (description === "This is the start of the answer.") {
    assert.equal(body.slice(0, value.length), value, summary);
  } else {
    assert.deepEqual(body, value, summary);
  }
}

test("every answer has an example, which the service really gives", async (t) => {
  const { url } = await startServer(t);
  for (const [path, { get }] of Object.entries(spec.paths)) {
    for (const [type, { schema, examples }] of Object.entries(get.responses[200].content)) {
      assert.ok(examples, `${path} has no example of ${type}`);
      for (const example of Object.values(examples)) {
        assert.equal(example.summary.split("?")[0], `GET ${path}`);
        await assertTrueExample(url, type, schema, example);
      }
    }
  }
  // client.test.js meets the error `draining`, and proxy.test.js meets `too-fast`.
  const { invalid, timeout, ...others } = problems.examples;
  assert.deepEqual(Object.keys(others), ["draining", "too-fast"]);
  for (const example of [invalid, timeout]) await assertTrueExample(url, "application/problem+json", problems.schema, example);
});

test("every request has an example, and a body's example gives the answer of the same name", async (t) => {
  const { url } = await startServer(t);
  for (const [path, { get, post }] of Object.entries(spec.paths).filter(([, { post }]) => post)) {
    const filled = get.parameters.filter((parameter) => "example" in parameter);
    const query = new URLSearchParams(filled.map(({ name, example }) => [name, example]));
    const byGet = await fetch(`${url}${path}?${query}`);
    assert.equal(byGet.status, 200, await byGet.text());

    const answers = post.responses[200].content["application/json"].examples;
    for (const [type, { schema, examples }] of Object.entries(post.requestBody.content)) {
      assert.ok(examples, `${path} has no example of ${type}`);
      for (const [name, { summary = `POST ${path}`, value }] of Object.entries(examples)) {
        assertValid(schema, value, summary);
        const body = type === "text/plain" ? value : JSON.stringify(value);
        const answer = await fetch(summary.replace("POST ", url), { method: "POST", headers: { "Content-Type": type }, body });
        assert.deepEqual(await answer.json(), answers[name].value, `${summary}: ${name}`);
      }
    }
  }
});

test("a generated TypeScript client calls every operation, and needs no cast", async (t) => {
  const { url } = await startServer(t);
  const folder = mkdtempSync(join(tmpdir(), "nqueens-"));
  t.after(() => rmSync(folder, { recursive: true }));
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  writeFileSync(join(folder, "schema.ts"), astToString(await openapiTS(new URL(`${url}/openapi.yaml`))));
  writeFileSync(join(folder, "client.ts"), projectFile("tests/web/typed-client.ts"));
  const run = (program, ...words) => {
    const { status, stdout, stderr } = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  run("tsc", "--strict", "--skipLibCheck", "--types", "node", "--target", "es2022", "--module", "node16", "client.ts");

  const called = new Set(run(process.execPath, "client.js", url).trim().split("\n"));
  const operations = Object.entries(spec.paths).flatMap(([path, item]) => Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`));
  assert.deepEqual(called, new Set(operations));
});

// Without the format, a generator for Java or Go would choose 32 bits.
test("counts and seeds are 64-bit", () => {
  const seed = spec.paths["/random"].get.parameters.find(({ name }) => name === "seed").schema;
  for (const schema of [spec.components.schemas.LargeCount, seed]) assert.equal(schema.oneOf[0].format, "int64");
});

test("promtool accepts the metrics", async (t) => {
  const { url } = await startServer(t);
  for (const target of ["/solve?n=4", "/count?n=0", "/%22odd%0A"]) await (await fetch(url + target)).text();
  const input = await (await fetch(`${url}/metrics`)).text();
  assert.match(input, /route="other",status="404"/);
  const checked = spawnSync("promtool", ["check", "metrics"], { input, encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stderr);
});
