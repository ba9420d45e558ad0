// driver.cjs FILE FUNCTION [N]: writes what the file's function returns for N to descriptor 3.
// Without N, it writes "function" there if the file has that function in the form that LeetCode asks for.
const { readFileSync, writeFileSync } = require("node:fs");

const [file, name, size] = process.argv.slice(2);
const source = readFileSync(file, "utf8").replace(/^\uFEFF?(#!.*)?/, "").replace(/^export (default )?/gm, "");
const exit = process.exit.bind(process);

/** Runs the file, and returns its function, whether that is free, exported or a method. The file's
 * top-level names are private to it, so it is made to hand out an eval that can see them.
 * @returns {((n: number) => unknown) | undefined} */
function load() {
  /** @type {(expression: string) => any} */
  let evaluate = () => undefined;
  const module = { exports: {} };
  const run = new Function("$keep", "require", "module", "exports", `$keep(($code) => eval($code));${source}`);
  process.exit = () => { throw new Error("the file called process.exit"); };
  try {
    run((/** @type {typeof evaluate} */ given) => { evaluate = given; }, require, module, module.exports);
  } catch {
    // A demo at the end of the file may fail, and leave the function as good as ever.
  }
  const classes = [...source.matchAll(/\b(?:class|function)\s+([A-Z][\w$]*)/g)].map((match) => match[1]);
  const owners = [`({${name}})`, "module.exports", ...classes, ...classes.map((c) => `${c}.prototype.${name} && new ${c}()`)];
  for (const expression of owners) {
    try {
      const owner = evaluate(expression);
      if (typeof owner[name] === "function" && owner[name].length <= 1) return owner[name].bind(owner);
    } catch {
      // This owner does not exist, so the next one is tried.
    }
  }
  return undefined;
}

/** A function that prints its boards, or only says whether any exist, belongs to a program.
 * @param {(n: number) => unknown} solve */
function returnsItsAnswer(solve) {
  let printed = false;
  process.stdout.write = () => (printed = true);
  try {
    const value = solve(4);
    return typeof value !== "boolean" && (value !== undefined || !printed);
  } catch {
    return true; // Each size will report the error.
  }
}

/** Turns big integers, booleans, sets and typed arrays into numbers and arrays for JSON.stringify.
 * @param {string} _ @param {any} value */
function toJsonValue(_, value) {
  if (typeof value === "bigint" || typeof value === "boolean") return Number(value);
  return typeof value === "object" && value?.[Symbol.iterator] ? [...value] : value ?? null;
}

async function main() {
  if (!size) {
    // A module's imports cannot stand in a function, so such a file is a program.
    const solve = /^import\b/m.test(source) ? undefined : load();
    return solve && returnsItsAnswer(solve) ? "function" : "";
  }
  return JSON.stringify(await load()?.(Number(size)), toJsonValue);
}

main().then((result) => { writeFileSync(3, result); exit(0); }, (error) => { console.error(String(error)); exit(1); });
