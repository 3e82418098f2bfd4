import assert from "node:assert/strict";
import { mutantsOf, readTargets } from "../../plugins/mutation/targets.ts";
import { Folder } from "../support/command.ts";

export async function targetsOf(files) {
  using folder = new Folder(files);
  return await readTargets(folder.path, Object.keys(files));
}

/**
 * Each row is a snippet and the texts that its mutants make: those of `operators`, a name or a pattern, in `set`.
 * `around` puts a snippet where it can stand, at its `@`.
 */
export async function assertChanges({ ending, set = "all", around = "@" }, table) {
  const [before, after] = around.split("@");
  const targets = await targetsOf(
    Object.fromEntries(table.map(([, text], i) => [`${100 + i}${ending}`, before + text + after])),
  );
  for (const [i, [operators, text, ...expected]] of table.entries()) {
    const mutants = mutantsOf(targets[i], set);
    assert.equal(new Set(mutants.map(({ id }) => id)).size, mutants.length, text);
    const made = mutants.filter(({ site }) => site.operator.match(operators) && site.start >= before.length)
      .map(({ site }) => new TextDecoder().decode(targets[i].source.edited([site])))
      .map((whole) => whole.slice(before.length, whole.length - after.length));
    assert.deepEqual(made, expected, text);
  }
}
