/** `rules.yaml`: the contract gate's checks, over every function that a glob reaches. */
import type { Context } from "../../app/plugin/plugin.ts";
import { checked } from "../../app/settings/check.ts";
import { wordOf } from "../../app/settings/schemas.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CHECKS } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { messages } from "./messages.ts";
import { observationOf } from "./observation.ts";
import { entriesOf, type Operands, policyIn, settingsAndRoot, texts } from "./settings.ts";
import { inspectFiles, readingOf, Tree } from "./sources.ts";

const RULES = entriesOf({ check: wordOf(CHECKS), files: texts() }, '- { check: assert, files: "src/**/*.py" }');

export async function observeRules(operands: Operands, context: Context): Promise<Observation> {
  const [source, root] = settingsAndRoot("rules", operands, context);
  const tree = new Tree(root);
  const written = policyIn(source);
  // Code in a language that the checks cannot read stays in, and is reported.
  const rules = checked(RULES, written).map(({ check, files: globs }, i) => (
    {
      check,
      globs,
      line: written.lineOf([i]),
      files: new Set(tree.matching(globs).filter((file) => languageOfFile(file))),
    }
  ));
  const files = [...new Set(rules.flatMap((rule) => [...rule.files]))];
  const inspected = await inspectFiles(files.map((file) => tree.pathOf(file)));
  const found = files.flatMap((file, at) =>
    CHECKS.filter((check) => rules.some((rule) => rule.check === check && rule.files.has(file))).map((check) => ({
      file,
      check,
      shown: inspected[at].file,
      marks: inspected[at].marks.filter((mark) => mark.check === check),
    }))
  );
  const violations = found.map(({ file, check, marks }) => ({
    file,
    check,
    lines: [...new Set(marks.filter((mark) => mark.function).map(({ line }) => line))].sort((a, b) => a - b),
  })).filter(({ lines }) => lines.length > 0);
  return observationOf({
    facts: {
      politica_regla: rules.map(({ check, globs, line, files }) => ({
        archivo: source.file,
        linea: line,
        check,
        files: globs.join(" "),
        archivos: files.size,
      })),
      politica_lectura: inspected.map(({ file, error }) => readingOf(file, error)),
      politica_marca: found.flatMap(({ shown, check, marks }) =>
        marks.map((mark) => ({ archivo: shown, linea: mark.line, check, funcion: mark.function, detalle: mark.detail }))
      ),
    },
    idle: CHECKS.filter((check) => !rules.some((rule) => rule.check === check)),
    lines: [messages.rulesApplied(rules.length, files.length)],
    json: { violations },
  });
}
