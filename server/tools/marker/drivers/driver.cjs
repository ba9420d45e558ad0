// Does the steps "build FILE..." and "call N" for JavaScript. languages.h describes them.
const { readFileSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join, parse } = require("node:path");
const { pathToFileURL } = require("node:url");
const { compileFunction } = require("node:vm");

const { SOURCES = "", ENTRY = "", FUNCTION: name = "" } = process.env;
const [step, ...operands] = process.argv.splice(2);
const exit = process.exit.bind(process);
const IMPORT = /^\s*import[\s{*"']|^export\s*[{*].*\b(from|as)\b/m;
const EXPORT = /^export (default )?/gm;

/** @typedef {(expression: string) => any} Evaluate */

/** @param {string} text */
const answer = (text) => writeFileSync(3, `${text}\n`);

/** @param {string} file */
const read = (file) => readFileSync(join(SOURCES, file), "utf8").replace(/^\uFEFF?(#!.*)?/, "");

/** Says whether a file has what only a module may have, so that it cannot be made a function's body.
 * @param {string} file */
const needsModule = (file) => IMPORT.test(read(file)) || (file.endsWith(".mjs") && read(file).includes("await"));

/** Compiles a file that needs no module, or throws its syntax error. The file's top-level names are
 * private to it, so it is made to hand out an eval that can see them.
 * @param {string} file */
function compile(file) {
  const parameters = ["$keep", "require", "module", "exports", "__filename", "__dirname"];
  const source = `$keep(($code) => eval($code));${read(file).replace(EXPORT, "")}`;
  return compileFunction(source, parameters, { filename: join(SOURCES, file) });
}

/** Runs the file, and returns its eval. The build has added one to a file that needs a module.
 * @param {string} file @returns {Promise<Evaluate>} */
async function run(file) {
  const path = join(SOURCES, file);
  /** @type {Evaluate} */
  let evaluate = () => undefined;
  const module = { exports: {} };
  process.exit = () => { throw new Error("the file called process.exit"); };
  try {
    if (needsModule(file)) return (await import(pathToFileURL(path).href)).$evaluate;
    const keep = (/** @type {Evaluate} */ given) => { evaluate = given; };
    compile(file)(keep, createRequire(path), module, module.exports, path, dirname(path));
  } catch {
    // A demo at the end of the file may fail, and leave the function as good as ever.
  } finally {
    process.exit = exit;
  }
  return evaluate;
}

/** Returns the file's function, whether that is free, exported or a method.
 * @param {string} file @returns {Promise<((n: number) => unknown) | undefined>} */
async function load(file) {
  const evaluate = await run(file);
  const classes = [...read(file).matchAll(/\b(?:class|function)\s+([A-Z][\w$]*)/g)].map((match) => match[1]);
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
  } catch (error) {
    if (String(error).includes("Cannot find module 'lodash'")) answer("missing lodash");
    return true; // Each size will report the error.
  }
}

/** Turns big integers, booleans, sets and typed arrays into numbers and arrays for JSON.stringify.
 * @param {string} _ @param {any} value */
function toJsonValue(_, value) {
  if (typeof value === "bigint" || typeof value === "boolean") return Number(value);
  return typeof value === "object" && value?.[Symbol.iterator] ? [...value] : value ?? null;
}

/** Returns the only file, or else the only one that is called main or index.
 * @param {string[]} files @param {string} what */
function choose(files, what) {
  const chosen = files.filter((file) => files.length === 1 || /^(main|index)$/i.test(parse(file).name));
  if (chosen.length === 1) return chosen[0];
  answer(`unclear ${files[0]} and ${files[1]} both ${what}`);
  return exit(0);
}

/** Returns the files that no other file requires or imports.
 * @param {string[]} files */
function findPrograms(files) {
  const paths = files.flatMap((file) => [...read(file).matchAll(/(?:require\s*\(|from|import)\s*["'](\.[^"']*)/g)]);
  const used = paths.map((match) => parse(match[1]).name);
  const unused = files.filter((file) => !used.includes(parse(file).name));
  return unused.length ? unused : files;
}

function hasLodash() {
  try {
    return Boolean(require.resolve("lodash"));
  } catch {
    return false;
  }
}

/** @param {string[]} allFiles */
async function build(allFiles) {
  const ownFiles = allFiles.filter((file) => !/\.(test|spec|config)\./.test(file));
  const files = ownFiles.length ? ownFiles : allFiles;
  answer("error"); // This answer stands if a file cannot be parsed.
  files.filter((file) => !needsModule(file)).forEach(compile);
  if (files.some((file) => /["']lodash["']/.test(read(file))) && !hasLodash()) return answer("missing lodash");
  // Node takes a .js file for a module only if package.json says so.
  const hasModules = files.some((file) => file.endsWith(".js") && (needsModule(file) || read(file).match(EXPORT)));
  writeFileSync(join(SOURCES, "package.json"), JSON.stringify({ type: hasModules ? "module" : "commonjs" }));

  const definition = new RegExp(`\\b${name}\\s*([=:](?!\\s*require)|\\([^()]*\\)\\s*\\{)`);
  const withFunction = files.filter((file) => files.length === 1 ? read(file).includes(name) : definition.test(read(file)));
  if (withFunction.length) {
    const entry = choose(withFunction, `define ${name}`);
    if (needsModule(entry))
      writeFileSync(join(SOURCES, entry), "\nexport const $evaluate = ($code) => eval($code);", { flag: "a" });
    answer(`function ${entry}`);
    const solve = await load(entry);
    if (solve && returnsItsAnswer(solve)) return;
  }
  answer(`program ${choose(findPrograms(files), "look like the program")}`);
}

/** @param {string} size */
async function call(size) {
  process.argv.push(size);
  const solve = await load(ENTRY);
  answer(JSON.stringify(await solve?.(Number(size)), toJsonValue));
}

// preload.cjs reports any error.
(step === "build" ? build(operands) : call(operands[0])).then(() => exit(0));
