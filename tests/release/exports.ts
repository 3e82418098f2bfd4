/** The names that each public module exports, and the members of its classes. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../support/command.ts";

/** Inherited members too. `prototype` and the like belong to every function. */
function membersOf(holder) {
  if ([null, Object.prototype, Function.prototype, Error, Error.prototype].includes(holder)) return [];
  const own = Reflect.ownKeys(holder).map(String);
  const declared = own.filter((name) => !["constructor", "prototype", "length", "name"].includes(name));
  return [...declared, ...membersOf(Object.getPrototypeOf(holder))];
}

function valueStatements(name, value) {
  if (!/^class\b/.test(String(value))) return [`${name}: ${typeof value}`];
  return [
    `${name}: class`,
    ...value.prototype instanceof Error ? [`${name} extends Error`] : [],
    ...membersOf(value).map((member) => `${name}.${member}`),
    ...membersOf(value.prototype).map((member) => `${name}#${member}`),
  ];
}

/** Types, and the fields of instances, leave no trace in a loaded module. */
function declaredStatements({ name, declarations }) {
  const fields = declarations.filter(({ kind }) => kind === "class").flatMap(({ def }) => {
    const parameters = (def.constructors ?? []).flatMap(({ params }) => params ?? []);
    const asFields = parameters.filter((each) => each.readonly || each.accessibility);
    return [...def.properties ?? [], ...asFields];
  });
  const isPublic = (field) => !field.isStatic && !field.isOverride && (field.accessibility ?? "public") === "public";
  return [name, ...fields.filter(isPublic).map((field) => `${name}#${field.name ?? field.left.name}`)];
}

export async function exportsOf({ root }) {
  const { exports } = JSON.parse(Deno.readTextFileSync(join(root, "deno.json")));
  const statements = {};
  for (const [specifier, path] of Object.entries(exports)) {
    const documented = await run([Deno.execPath(), "doc", "-q", "--frozen", "--json", path], { cwd: root });
    assert.equal(documented.code, 0, documented.stderr);
    const [{ symbols = [] }] = Object.values(JSON.parse(documented.stdout).nodes);
    const module = await import(pathToFileURL(join(root, path)).href);
    const values = Object.entries(module).flatMap(([name, value]) => valueStatements(name, value));
    statements[specifier] = [...new Set([...symbols.flatMap(declaredStatements), ...values])].sort();
  }
  return statements;
}
