import assert from "node:assert/strict";
import { argument, flag, repeated, required, toggle } from "../../../app/plugin/params.ts";
import { schemaOf, withoutNulls } from "../../../app/plugin/tool.ts";
import { integer, oneOf, PATH } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";

Deno.test("a flag's declaration is also its JSON Schema", () => {
  const params = {
    jobs: flag(say("trabajos N", "jobs N"), integer(1, 8), say("cuántos", "how many")),
    quick: toggle(say("rapido", "quick"), say("saltea", "skips")),
    paths: required(repeated(argument(PATH))),
    mode: argument(oneOf({ fast: ["rapido"], slow: [] })),
  };
  assert.deepEqual(schemaOf(params), {
    type: "object",
    additionalProperties: false,
    required: ["paths"],
    properties: {
      jobs: { type: "integer", minimum: 1, maximum: 8, description: "how many" },
      quick: { type: "boolean", description: "skips" },
      paths: { type: "array", items: { type: "string" }, minItems: 1 },
      mode: { type: "string", enum: ["fast", "slow"] },
    },
  });
});

Deno.test("null stands for an absent optional member at any depth, and for nothing else", () => {
  const item = { type: "object", required: ["a"], properties: { a: {}, b: {} } };
  const schema = { properties: { list: { items: item }, note: {}, rows: { type: "object" } } };
  assert.deepEqual(
    withoutNulls({ list: [{ a: null, b: null }, null], note: null, rows: { r: [{ cell: null }] }, typo: null }, schema),
    { list: [{ a: null }, null], rows: { r: [{ cell: null }] }, typo: null },
  );
});
