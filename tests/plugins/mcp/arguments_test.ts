import assert from "node:assert/strict";
import { Folder, inParallel } from "../../support/command.ts";
import { mcpClient } from "../../support/mcp_client.ts";
import { config } from "../../support/project.ts";

const FILES = { ...config(), "model.json": '{"replies": []}' };
const EVERY_TOOL = ["--allow-commands", "--script", "model.json"];

const optionsOf = (schema) => [...schema.anyOf ?? [], ...schema.oneOf ?? []];
const allows = (schema, type) => [schema.type].flat().includes(type);

/** Some clients refuse a tool, or the whole list, over one of these. */
function* faultsOf(schema, path) {
  if (schema.type === undefined) yield `${path} has no type`;
  if (allows(schema, "array") && !schema.items) yield `${path} has no items`;
  for (const option of optionsOf(schema)) yield* faultsOf(option, path);
  for (const [name, member] of Object.entries(schema.properties ?? {})) yield* faultsOf(member, `${path}.${name}`);
  for (const inner of [schema.items, schema.additionalProperties]) {
    if (typeof inner === "object") yield* faultsOf(inner, `${path}[]`);
  }
}

/** A value that fits, with nothing optional in it. */
function leastOf(schema) {
  if (optionsOf(schema).length > 0) return leastOf(optionsOf(schema)[0]);
  if (schema.enum) return schema.enum[0];
  if (allows(schema, "array")) return [leastOf(schema.items)];
  if (allows(schema, "object")) {
    return Object.fromEntries((schema.required ?? []).map((name) => [name, leastOf(schema.properties[name])]));
  }
  if (allows(schema, "boolean")) return true;
  return allows(schema, "number") || allows(schema, "integer") ? schema.minimum ?? 1 : "a.b";
}

/** For each optional member at any depth: its path, a value without it, and that value with it as `null`. */
function* omissionsOf(schema, path) {
  for (const option of optionsOf(schema)) yield* omissionsOf(option, path);
  for (const [where, absent, withNull] of schema.items ? omissionsOf(schema.items, `${path}[]`) : []) {
    yield [where, [absent], [withNull]];
  }
  for (const [name, member] of Object.entries(schema.properties ?? {})) {
    const least = leastOf(schema);
    if (!schema.required?.includes(name)) yield [`${path}.${name}`, least, { ...least, [name]: null }];
    for (const [where, absent, withNull] of omissionsOf(member, `${path}.${name}`)) {
      yield [where, { ...least, [name]: absent }, { ...least, [name]: withNull }];
    }
  }
}

Deno.test("every schema of every tool has a type, and every array its items", async () => {
  using folder = new Folder(FILES);
  await using mcp = await mcpClient(folder, ...EVERY_TOOL);
  assert.ok(mcp.tools.some(({ name }) => name === "mutation_audit"));
  const faults = mcp.tools.flatMap(({ name, inputSchema, outputSchema }) => [
    ...faultsOf(inputSchema, name),
    ...outputSchema ? faultsOf(outputSchema, `the answer of ${name}`) : [],
  ]);
  assert.deepEqual(faults, []);
});

Deno.test("every tool takes null for an optional argument, at any depth, as if it were left out", async () => {
  using folder = new Folder(FILES);
  await using mcp = await mcpClient(folder, ...EVERY_TOOL);
  const omissions = mcp.tools.flatMap(({ name, inputSchema }) =>
    [...omissionsOf(inputSchema, name)].map((omission) => [name, ...omission])
  );
  assert.ok(omissions.some(([, where]) => where === "check_units.equations[].factors[].power"));
  const textOf = async (name, given) =>
    (await mcp.call(name, given)).content[0].text.replace(/"timestamp":"[^"]*"/, "");
  const faults = await inParallel(omissions, async ([name, where, absent, withNull]) => {
    const expected = await textOf(name, absent);
    // Two calls that the schema refuses would be alike, and prove nothing.
    if (/^ARGUMENTOS_INVALIDOS — data/.test(expected)) return [`${where}: the sample does not fit: ${expected}`];
    const found = await textOf(name, withNull);
    return found === expected ? [] : [`${where}: ${found}`];
  });
  assert.deepEqual(faults.flat(), []);
});
