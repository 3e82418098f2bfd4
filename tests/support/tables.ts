/** Judges a small project in this process, for tests with many cases. */
import assert from "node:assert/strict";
import { expectationsOf } from "../../app/evidence/expectations.ts";
import { readEvidence } from "../../app/evidence/read.ts";
import { judgeEvidence } from "../../app/judge.ts";
import { openProject } from "../../app/project/project.ts";
import { writeJson } from "../../core/json/write.ts";
import { Folder } from "./command.ts";
import { config } from "./project.ts";

/** A measure that counts the rows of `t` that are left after `steps`. */
export function counting(...steps) {
  const lines = ["from t t", ...steps, "summary count(1)", "threshold <= 0 by contract", 'blind_spot "x"'];
  return { "catalogs/t.rule.oracle": `measure t.rule:\n${lines.map((line) => `    ${line}\n`).join("")}` };
}

export function declaring(...fields) {
  const lines = [...fields, 'blind_spot "x"'];
  return { "relations/t.relacion": `relation t:\n${lines.map((line) => `    ${line}\n`).join("")}` };
}

function worded({ message, help, span }) {
  return `${span ? `line ${span.line}: ` : ""}${message.en}; ${help?.en}`;
}

/**
 * Reads the first of `files`, or else `options.inputs`. Gives the first measure's `value`, each relation's `rows` as JSON
 * text, and the `notes`; or what was `refused`.
 */
export async function judged(files, options = {}) {
  using folder = new Folder({ ...config({ catalogo_base: false }), ...counting(), ...files });
  const inputs = (options.inputs ?? [Object.keys(files)[0]]).map((input) =>
    input.replace(/[^=]+$/, (path) => folder.at(path))
  );
  try {
    using project = await openProject(folder.path, {});
    const { limits } = project.language;
    const { evidence, notes } = await readEvidence(inputs, {
      limits,
      ...options,
      expectations: expectationsOf(project),
    });
    const factsOf = (table) => writeJson(Array.from({ length: table.length }, (_, row) => table.fact(row)));
    const rows = Object.fromEntries([...evidence.relations].map(([name, table]) => [name, factsOf(table)]));
    const { verdicts, errors, hints } = judgeEvidence(project, evidence, true);
    if (errors.length > 0) return { refused: worded(errors[0].diagnostic) };
    return { value: Number(verdicts[0].value), rows, notes: [...hints, ...notes].map(({ en }) => en).join("\n") };
  } catch (error) {
    if (!error.diagnostics) throw error;
    return { refused: worded(error.diagnostics[0]) };
  }
}

/** Each case is a name, files, what `judged` must give (a value, or a pattern for a text), and options. */
export function testCases(subject, cases) {
  for (const [what, files, expected, options] of cases) {
    Deno.test(`${subject}: ${what}`, async () => {
      const result = await judged(typeof files === "function" ? await files() : files, options);
      if (!("refused" in expected)) assert.equal(result.refused, undefined);
      for (const [key, wanted] of Object.entries(expected)) {
        const got = key === "t" ? result.rows.t : result[key];
        if (wanted instanceof RegExp) assert.match(got ?? `no ${key}, and the value ${result.value}`, wanted);
        else assert.deepEqual(got, wanted);
      }
    });
  }
}
