// driver.cjs FILE FUNCTION [N]: writes what the file's function returns for N to descriptor 3.
// Without N, writes "function" there if the file has such a function, and it is LeetCode's.
const { readFileSync, writeFileSync } = require("node:fs");

const [file, name, size] = process.argv.slice(2);
const source = readFileSync(file, "utf8").replace(/^\uFEFF?(#!.*)?/, "").replace(/^export (default )?/gm, "");
const exit = process.exit.bind(process);

/** @returns {((n: number) => unknown) | undefined} */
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
      // Not there.
    }
  }
  return undefined;
}

/** One that prints its boards, or says only whether there are any, is part of a program.
 * @param {(n: number) => unknown} solve */
function answers(solve) {
  let printed = false;
  process.stdout.write = () => (printed = true);
  try {
    const value = solve(4);
    return typeof value !== "boolean" && (value !== undefined || !printed);
  } catch {
    return true; // Each size will report it.
  }
}

/** @param {string} _ @param {any} value */
function plain(_, value) {
  if (typeof value === "bigint" || typeof value === "boolean") return Number(value);
  return typeof value === "object" && value?.[Symbol.iterator] ? [...value] : value ?? null;
}

async function main() {
  if (!size) {
    // A module's imports cannot stand in a function, so such a file is a program.
    const solve = /^import\b/m.test(source) ? undefined : load();
    return solve && answers(solve) ? "function" : "";
  }
  return JSON.stringify(await load()?.(Number(size)), plain);
}

main().then((result) => { writeFileSync(3, result); exit(0); }, (error) => { console.error(String(error)); exit(1); });
