/** The rows into and out of each step of a measure. */
import { givenEvidence } from "../../app/evidence/given.ts";
import { judgeEvidence, measureNamed } from "../../app/judge.ts";
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { isBuiltIn } from "../../app/project/in_english.ts";
import { entryAt } from "../../app/system/files.ts";
import { Fault, type Lang, type Message } from "../../core/diagnostic.ts";
import { brief, quoted } from "../../core/display.ts";
import { withEnglishFields } from "../../core/english/faults.ts";
import { formFor } from "../../core/english/measure.ts";
import { followRow, type Sighting, stageSizes } from "../../core/explain.ts";
import { type MeasureNames, namesIn } from "../../core/measure/english.ts";
import { type Measure, scansOf } from "../../core/measure/plan.ts";
import { nodeAt } from "../../core/mutation/tree.ts";
import { addAll } from "../../core/lists.ts";
import { bodyLines } from "../../dsl/measure/print.ts";
import { printExpression } from "../../dsl/measure/print_expression.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { verdictLines } from "../../report/text/judge.ts";
import type { EXPLAIN } from "./input.ts";
import { measureAt, projectFor } from "./inspect.ts";
import { listWords as words } from "./messages.ts";

export async function explain(input: InputOf<typeof EXPLAIN>, context: Context): Promise<Notice> {
  const { id, row } = input;
  const project = await projectFor(id, context);
  const loaded = measureAt(project, entryAt(id) ? id : measureNamed(project, id).id);
  const { value: asWritten, document } = loaded;
  const { evidence, notes } = await givenEvidence(input, project, context, [asWritten]);
  const measure = formFor(asWritten, evidence);
  const { verdicts, errors } = judgeEvidence(project, evidence, true, [measure]);
  // A built-in measure is shown in the reader's language, and any other as it was written.
  const isOurs = isBuiltIn(loaded);
  const surface = isOurs ? context.lang : document.surface;
  const names = namesIn({ measure }, isOurs ? surface : measure === asWritten ? "es" : "en");
  const [{ relation }] = scansOf(measure.source);
  const rows = evidence.relations.get(relation)!.length;
  if (row !== undefined && row >= rows) throw new Fault(words.noSuchRow(names.relation(relation), rows));

  const sizes = stageSizes(measure, evidence);
  const sightings = row === undefined ? [] : followRow(measure, evidence, row);
  const printed = bodyLines(isOurs ? names.tree() : asWritten.tree, project.macros, surface, true);
  const written = (...clauses: string[]): string[] =>
    printed.filter(({ clause }) => clauses.includes(clause)).map(({ text }) => text.trim());
  const stages = written("donde", "sin", "agrupar", "resumen");
  const lines: TextLine[] = [`${String(sizes[0]).padStart(17)}  ${written("de", "unir").join(", ")}`];
  for (const [i, stage] of stages.entries()) {
    const isLast = i === stages.length - 1;
    const flow = isLast ? `${sizes[i] ?? "?"}` : `${sizes[i] ?? "?"} → ${sizes[i + 1] ?? "?"}`;
    lines.push(`${flow.padStart(17)}  ${stage}`);
    if (!sightings[i]) continue;
    const remarks = valuesSeen(sightings[i], measure, names, surface);
    if (!isLast) remarks.push(sightings[i].goesOn ? words.rowGoesOn : words.rowDropped);
    for (const remark of remarks) lines.push({ tone: "quiet", text: joined(" ".repeat(22), remark) });
  }
  addAll(lines, ["", ...verdicts.flatMap((verdict) => [...verdictLines(verdict)]), ...notes]);
  const faults = errors.map(({ diagnostic }) => diagnostic);
  return { kind: "notice", exitCode: faults.length > 0 ? 2 : 0, lines, faults };
}

function valuesSeen(
  { facts, values }: Sighting,
  measure: Measure,
  names: MeasureNames,
  surface: Lang,
): Array<string | Message> {
  const tree = names.tree();
  return [
    [...names.facts(facts)].map(([alias, fact]) => `${alias}=${quoted(fact)}`).join(", "),
    ...values.map(({ path, value, fault }) =>
      joined(
        printExpression(nodeAt(tree, path), surface),
        "  ⇒ ",
        fault ? withEnglishFields(measure, fault).message : brief(names.valueAt(path, value!)),
      )
    ),
  ];
}
