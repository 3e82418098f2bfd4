/**
 * Records what a release offers, in the folder named after its commit. With no PART, all of them.
 *
 *     deno run -A tests/release/capture.ts CHECKOUT [PART...]
 */
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { run } from "../support/command.ts";
import { answersOf } from "./answers.ts";
import { exportsOf } from "./exports.ts";
import { mcpOf } from "./mcp.ts";
import { folderOf } from "./releases.ts";
import { writeStored } from "./stored.ts";
import { captureVerbs } from "./verbs.ts";

const PARTS = {
  verbs: captureVerbs,
  exports: exportsOf,
  mcp: mcpOf,
  answers: answersOf,
  stored: writeStored,
};

const [checkout, ...asked] = Deno.args;
if (!checkout || asked.some((part) => !Object.hasOwn(PARTS, part))) {
  console.error(`Usage: capture.ts CHECKOUT [${Object.keys(PARTS).join("|")}...]`);
  Deno.exit(2);
}
const root = resolve(checkout);
const commit = await run(["git", "rev-parse", "--short=7", "HEAD"], { cwd: root });
assert.equal(commit.code, 0, commit.output);
const folder = folderOf(commit.stdout.trim());
const command = [Deno.execPath(), "run", "-q", "-A", "--frozen", "-c", join(root, "deno.json"), join(root, "main.ts")];

Deno.mkdirSync(folder, { recursive: true });
for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const captured = await PARTS[part]({ root, command }, folder);
  if (captured) Deno.writeTextFileSync(join(folder, `${part}.json`), `${JSON.stringify(captured, null, 1)}\n`);
}
