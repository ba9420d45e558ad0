// These functions start the real programs for a test, and stop them after the test.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const projectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
export const onPath = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

function stopper(child) {
  const exited = once(child, "exit");
  return async () => {
    child.kill();
    return (await exited)[0];
  };
}

export async function startServer(t, ...flags) {
  const child = spawn(process.env.NQUEENS, ["--port", "0", "--log", "off", ...flags], { cwd: "/" });
  const stop = stopper(child);
  t.after(stop);
  const line = String(await once(child.stderr, "data"));
  const url = line.match(/http:\S+/)?.[0];
  if (!url) throw new Error(line);
  return { url, port: new URL(url).port, stop };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

// This runs the documented nginx.conf, with only its addresses and its rate changed.
export async function startProxy(t, replicas) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "nqueens-")), await freePort()];
  const site = projectFile("docs/deploy/nginx.conf")
    .replace(/server nqueens-(\d):8080/g, (_, number) => `server 127.0.0.1:${replicas.at(number - 1).port}`)
    .replace("listen 80;", `listen 127.0.0.1:${port};`)
    .replace(/rate=\d+r/, "rate=100000r");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`);
  const stop = stopper(spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "errors"], { stdio: "inherit" }));
  t.after(() => stop().then(() => rmSync(folder, { recursive: true })));
  const url = `http://127.0.0.1:${port}/queens/`;
  for (let tries = 0; tries < 500; tries++) {
    if (await fetch(`${url}healthz`).then((answer) => answer.ok, () => false)) return url;
    await sleep(20);
  }
  throw new Error("nginx did not start");
}

// This proxy stands in for a bad network. A request that matches `held` waits for release(), which may
// never come. A request that matches `failed` gets a gateway's error page.
export async function startStandIn(t, server) {
  const waiting = [];
  const standIn = { held: null, failed: null, seen: [] };
  const proxy = createServer((asked, answer) => {
    const forward = () => asked.pipe(request(server.url + asked.url, { method: asked.method, headers: asked.headers, agent: false }, (upstream) => {
      answer.writeHead(upstream.statusCode, { ...upstream.headers, "cache-control": "no-store" });
      upstream.pipe(answer);
    }).on("error", () => answer.destroy()));
    standIn.seen.push(asked.url);
    if (standIn.failed?.test(asked.url)) answer.writeHead(502, { "Content-Type": "text/html" }).end("<h1>Bad Gateway</h1>");
    else if (standIn.held?.test(asked.url)) waiting.push(forward);
    else forward();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => {
    proxy.close();
    proxy.closeAllConnections();
  });
  standIn.url = `http://127.0.0.1:${proxy.address().port}/`;
  standIn.release = () => {
    standIn.held = standIn.failed = null;
    for (const forward of waiting.splice(0)) forward();
  };
  return standIn;
}
