// Prepares Node for a submission. Node loads this file before the driver or the program.
const sources = `${process.env.SOURCES}/`;

// LeetCode supplies lodash as _. It is loaded at its first use, unless the submission sets _ itself.
Object.defineProperty(globalThis, "_", {
  configurable: true,
  // @ts-ignore: lodash is optional, so its types may be missing.
  get: () => require("lodash"),
  set: (value) => { Object.defineProperty(globalThis, "_", { value, writable: true }); },
});

// Node's own report of an error ends with Node's version. This one ends with the error and its line.
process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return; // The submission handles its errors.
  const frames = String(error?.stack).split("\n").filter((line) => line.includes(sources));
  const place = frames[0]?.split(sources)[1].match(/^.*?:\d+/);
  const last = (place ? `${place[0]}: ` : "") + String(error).split("\n")[0];
  console.error([...frames, last].join("\n").replaceAll(sources, ""));
  process.exit(1);
});
