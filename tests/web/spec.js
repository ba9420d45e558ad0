// This module reads openapi.yaml, and compares real answers with it.
import assert from "node:assert/strict";

import Ajv from "ajv/dist/2020.js";
import { parse } from "yaml";

import { projectFile } from "./support.js";

export const spec = parse(projectFile("openapi.yaml"), { maxAliasCount: -1 });
export const resolve = (node) => (node.$ref ? node.$ref.split("/").slice(1).reduce((at, key) => at[key], spec) : node);
export const problems = spec.components.responses.Problem.content["application/problem+json"];

const ajv = new Ajv({ strict: false, formats: { int64: true } });

export function assertValid(schema, value, what) {
  assert.ok(ajv.validate({ ...schema, components: spec.components }, value), `${what}: ${ajv.errorsText()}`);
}

// The figures and the cursor of a stopped search depend on the clock, so only their types are compared.
export function assertSameButForProgress(answer, example) {
  const blank = (name, value) => (["progress", "counted", "cursor", "to_skip"].includes(name) ? typeof value : value);
  assert.equal(JSON.stringify(answer, blank), JSON.stringify(example, blank));
}
