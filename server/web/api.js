// The service, by relative URLs, so that the page works under any path prefix.
import { element } from "./dom.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Parameters */

/** Leaves out what is unset, and keeps squares readable. @param {Parameters} parameters */
export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return String(query).replace(/%3A|%2C/g, decodeURIComponent);
}

/** @param {string} route @param {Parameters} parameters @param {string} [flags] */
export function showCurl(route, parameters, flags = "") {
  const url = new URL(`${route}?${queryOf(parameters)}`, document.baseURI);
  element("curl").textContent = `curl ${flags}'${url.href.replaceAll("'", "%27")}'`;
}

/**
 * Rejects once `signal` has aborted, so a slow answer never follows a newer one.
 * @param {string} route
 * @param {Parameters} parameters
 * @param {AbortSignal} signal
 * @param {string} [body]
 * @returns {Promise<{data: any, headers: Headers}>}
 */
export async function ask(route, parameters, signal, body) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`${route}?${queryOf(parameters)}`, { method, body, signal });
  const text = await response.text();
  signal.throwIfAborted();
  if (!response.headers.get("Content-Type")?.includes("json"))
    throw new Error(`The server answered ${response.status} ${response.statusText}.`);
  // Counts can outgrow a JavaScript number, so they stay digits.
  const data = JSON.parse(text.replace(/"(count|counted|unique)":(\d+)/g, '"$1":"$2"'));
  if (!response.ok) throw new Error(data.detail);
  return { data, headers: response.headers };
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  element("error").textContent = error instanceof TypeError ? "The server cannot be reached." : error.message;
  element("error").hidden = false;
}
