// Only this file makes requests. Its URLs are relative, so that the page works under any path prefix.
import { pressHandled } from "./presses.js";

/** @typedef {Record<string, string | number | boolean | undefined | number[][]>} Parameters */
/**
 * An Ask sends a request, by POST if there is a body. It returns the answer's JSON, or a picture's text.
 * @typedef {(route: string, parameters: Parameters, body?: string) => Promise<any>} Ask
 */

const BUSY_WAIT_MS = 1000;
const TIMEOUT_MS = 8000; // This is four times what the service allows a search.
const TIMEOUT_MS_PER_BYTE = 0.03; // The service accepts an upload as slow as 32 KiB a second.

/**
 * Writes a query such as "n=8&queens=0:2,3:1". A value that is false, empty or undefined is left out.
 * @param {Parameters} parameters
 */
export function queryOf(parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    const written = Array.isArray(value) ? value.map((square) => square.join(":")).join(",") : value;
    if (written || written === 0) query.set(name, String(written));
  }
  return String(query).replace(/%3A|%2C/g, decodeURIComponent);
}

/** A Problem is an error that the service itself has sent. */
export class Problem extends Error {
  /** @param {{code: string, detail: string, line?: number, cursor?: string, to_skip?: number}} report */
  constructor(report) {
    super(report.detail);
    this.report = report;
  }
}

/** @param {string} url @param {AbortSignal} signal @param {string} [body] */
async function exchange(url, signal, body) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS + Math.ceil((body?.length ?? 0) * TIMEOUT_MS_PER_BYTE));
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, { method, body, signal: AbortSignal.any([signal, timeout]) });
    return { response, text: await response.text() };
  } catch {
    throw new Error(timeout.aborted ? "The server did not answer." : "The server cannot be reached.");
  } finally {
    await pressHandled();
  }
}

/** Returns an Ask that gives no more answers once the signal has aborted. @param {AbortSignal} signal @returns {Ask} */
export const askUntil = (signal) => async (route, parameters, body) => {
  const { response, text } = await exchange(`${route}?${queryOf(parameters)}`, signal, body);
  signal.throwIfAborted();
  const type = response.headers.get("Content-Type") ?? "";
  const answer = type.includes("json") ? JSON.parse(text) : text;
  if (response.ok && /json|svg/.test(type)) return answer;
  if (answer.detail) throw new Problem(answer);
  throw new Error(`The server gave no usable answer (status ${response.status}).`);
};

/**
 * Asks for the next stretch of a search. If time runs out or the server is busy, the service may send an
 * error with a cursor. Such an error is returned like any other unfinished answer.
 * @param {Ask} ask @param {string} route @param {Parameters} parameters
 */
export async function search(ask, route, parameters) {
  try {
    return await ask(route, parameters);
  } catch (error) {
    if (!(error instanceof Problem) || !error.report.cursor || error.report.code === "draining") throw error;
    const { code, cursor, to_skip } = error.report;
    if (code !== "timeout") await new Promise((resolve) => setTimeout(resolve, BUSY_WAIT_MS));
    return { complete: false, cursor, to_skip };
  }
}
