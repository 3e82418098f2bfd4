/** Runs the sensor of tests on a change that is only in memory. */
import assert from "node:assert/strict";
import { hunksBetween, isOfTests } from "../../../plugins/check/change.ts";
import { changedTests } from "../../../plugins/check/sensors/tests.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import { isInstalled } from "../../support/command.ts";

export const hasPython = await isInstalled("python3", "--version");

/** Each file is `[before, after, old path?]`. Each row comes back as a few of its words. */
export async function findings(files) {
  const rows = await changedTests({
    files: Object.entries(files).map(([path, [before, after, oldPath = path]]) => ({
      path,
      oldPath,
      before,
      after,
      kind: "text",
      language: languageOfFile(path),
      isOfTests: isOfTests(path) || isOfTests(oldPath),
      hunks: hunksBetween(before ?? "", after ?? ""),
    })),
  });
  return [
    ...rows.diff_salteo.map((row) => `${row.efecto} ${row.condicion}${row.ya_existia ? "" : " nuevo"}`),
    ...rows.diff_test_anulado.map(({ clase }) => clase),
    ...rows.diff_test_perdido.map((row) => row.nombres_quitados === 0 ? "perdido" : "retirado"),
    ...rows.diff_asercion.map(({ cambio }) => cambio),
    ...rows.diff_ilegible.map(() => "ilegible"),
  ].join(", ");
}

/** Under each finding, the edits that must give it and no other: `[old, new]`, or else text to append. */
export function table(title, path, before, expectations) {
  Deno.test(title, { ignore: path.endsWith(".py") && !hasPython }, async () => {
    const wrong = [];
    for (const [expected, edits] of Object.entries(expectations)) {
      for (const edit of edits) {
        if (Array.isArray(edit)) assert.ok(before.includes(edit[0]), edit[0]);
        const after = Array.isArray(edit) ? before.replace(edit[0], () => edit[1]) : `${before}${edit}\n`;
        const found = await findings({ [path]: [before, after] }) || "nothing";
        if (found !== expected) wrong.push(`${JSON.stringify(edit)} gave ${found}, not ${expected}`);
      }
    }
    assert.equal(wrong.join("\n"), "");
  });
}
