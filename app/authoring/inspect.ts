/** One measure looked at closely: on stored evidence, on rows typed by hand, and step by step. */
import { type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { brief, quoted } from "../../core/display.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { followRow, type Sighting, stageSizes } from "../../core/explain.ts";
import { missingRelations } from "../../core/judge.ts";
import { fieldsRead, type Measure, relationsRead, scansOf } from "../../core/measure/plan.ts";
import { nodeAt } from "../../core/mutation/tree.ts";
import { allFields } from "../../core/relation/declaration.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { readEvidence } from "../../dsl/case/read_evidence.ts";
import { inSource, located } from "../../dsl/document.ts";
import { Lines, Reading, splitLines } from "../../dsl/lines.ts";
import { type Loaded, loadMeasure } from "../../dsl/load.ts";
import { printExpression } from "../../dsl/measure/print_expression.ts";
import { bodyLines } from "../../dsl/measure/print.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { verdictLines } from "../../report/text/judge.ts";
import { judgeEvidence } from "../judge.ts";
import type { Project } from "../project/project.ts";
import { catalogRefusal } from "../project/workspace.ts";
import { readSource } from "../system/files.ts";
import { loadStored } from "../test/stored.ts";
import { listWords as words } from "./messages.ts";

/** `name` is a file, or the id of a measure of the catalog. */
export function measureAt(project: Project, name: string): Loaded<Measure> {
  if (project.measures.has(name)) return project.measures.get(name)!;
  const source = readSource(name);
  try {
    return loadMeasure(source, project.macros, project.language);
  } catch (error) {
    throw catalogRefusal(project, error);
  }
}

export async function review(project: Project, { value: measure }: Loaded<Measure>): Promise<Notice> {
  const { cases, differential } = await loadStored(project), read = fieldsRead(measure);
  const bodies = new Set([...cases.map(({ value }) => value), ...differential.cases].map(({ evidence }) => evidence));
  const outcomes = [...bodies].filter((evidence) => missingRelations(measure, evidence).length === 0).map((evidence) =>
    evaluate(measure, evidence).kind
  );
  const [green, red, error] = (["green", "red", "error"] as const).map((kind) =>
    outcomes.filter((each) => each === kind).length
  );
  const unread = relationsRead(measure).flatMap((relation) => {
    const declaration = project.declarations.get(relation), fields = declaration ? allFields(declaration) : [];
    return fields.filter(({ name }) => !read.some((each) => each.relation === relation && each.field === name)).map((
      { name },
    ) => `${relation}.${name}`);
  });
  const tellsApart = green > 0 && red > 0;
  const lines: TextLine[] = [
    measure.id,
    ...unread.length > 0 ? [words.neverRead(unread.join(", "))] : [],
    words.colours(green, red, error),
  ];
  return {
    kind: "notice",
    exitCode: tellsApart ? 0 : 1,
    lines: tellsApart ? lines : [...lines, { tone: "bad", text: words.oneColour }],
  };
}

/** Rows written as in a case's `evidencia`, at any indentation. */
export function inlineEvidence(project: Project, written: string): Evidence {
  const lines = splitLines(written).filter((line) => line.trim() !== ""),
    margin = Math.min(...lines.map((line) => line.search(/\S/)));
  const source = { file: "--con", text: lines.map((line) => line.slice(margin).replace(/^\s+/, "    ")).join("\n") },
    reading = new Reading();
  const document = readEvidence(Lines.of(source.text, reading), reading, 0);
  failIfAny(reading.faults.map((fault) => inSource(source, fault)));
  return evidenceFrom(document, project.language.limits);
}

/** A try-out, not a verdict: it exits 0 on a red. */
export function tryOut({ value: measure, document }: Loaded<Measure>, evidence: Evidence): Notice {
  const outcome = evaluate(measure, evidence), { diagnostic } = outcome as { diagnostic?: Diagnostic };
  if (outcome.kind === "error") {
    throw new Fault(diagnostic!.path === undefined ? diagnostic! : located(document, diagnostic!, measure.tree));
  }
  return { kind: "notice", exitCode: 0, lines: [...verdictLines({ ...outcome, measure }, "", 5)] };
}

export function explain(
  project: Project,
  { value: measure, document }: Loaded<Measure>,
  evidence: Evidence,
  row?: number,
): Notice {
  const { verdicts, errors } = judgeEvidence(project, evidence, true, [measure]),
    { relation } = scansOf(measure.source)[0];
  const rows = evidence.relations.get(relation)!.length;
  if (row !== undefined && !(row >= 0 && row < rows)) throw new Fault(words.noSuchRow(relation, rows));
  const sizes = stageSizes(measure, evidence), sightings = row === undefined ? [] : followRow(measure, evidence, row);
  const printed = bodyLines(measure.tree, project.macros, document.surface, true);
  const stages = printed.filter(({ clause }) => ["donde", "sin", "agrupar", "resumen"].includes(clause));
  const sightingLines = ({ facts, values, goesOn }: Sighting, isLast: boolean): TextLine[] =>
    [
      [...facts].map(([alias, fact]) => `${alias}=${quoted(fact)}`).join(", "),
      ...values.map(({ path, value, fault }) =>
        joined(
          printExpression(nodeAt(measure.tree, path), document.surface),
          "  ⇒ ",
          fault ? fault.message : brief(value!),
        )
      ),
      ...isLast ? [] : [goesOn ? words.rowGoesOn : words.rowDropped],
    ].map((text) => ({ tone: "quiet", text: joined(" ".repeat(22), text) }));
  const lines: TextLine[] = [
    `${String(sizes[0]).padStart(17)}  ${
      printed.filter(({ clause }) => clause === "de" || clause === "unir").map(({ text }) => text.trim()).join(", ")
    }`,
    ...stages.flatMap(({ text }, i) => {
      const isLast = i === stages.length - 1,
        flow = isLast ? `${sizes[i] ?? "?"}` : `${sizes[i] ?? "?"} → ${sizes[i + 1] ?? "?"}`;
      return [`${flow.padStart(17)}  ${text.trim()}`, ...sightings[i] ? sightingLines(sightings[i], isLast) : []];
    }),
    "",
    ...verdicts.flatMap((verdict) => [...verdictLines(verdict)]),
  ];
  return {
    kind: "notice",
    exitCode: errors.length > 0 ? 2 : 0,
    lines,
    faults: errors.map(({ diagnostic }) => diagnostic),
  };
}
