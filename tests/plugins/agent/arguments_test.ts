import assert from "node:assert/strict";
import { checkArguments } from "../../../plugins/agent/tools/tool.ts";

Deno.test("an argument may have one type, several, or none", () => {
  const schema = { properties: { one: { type: "string" }, several: { type: ["array", "null"] }, none: {} } };
  assert.deepEqual(checkArguments(schema, { one: "a", several: "[1]", none: 2 }), {
    args: { one: "a", several: [1], none: 2 },
  });
  assert.match(checkArguments(schema, { several: 1 }).fault.en, /several .* array \| null/);
  assert.match(checkArguments(schema, { one: 1 }).fault.en, /one .* string/);
});
