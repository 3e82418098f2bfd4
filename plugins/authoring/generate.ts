/** Cases for the mutants that survive. They pin what a measure does, and say that they show no more than that. */
import { measureNamed } from "../../app/judge.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { today } from "../../app/system/clock.ts";
import { sha256 } from "../../app/system/hash.ts";
import { mutantSet } from "../../app/test/mutant_set.ts";
import { casesOf, loadStored } from "../../app/test/stored.ts";
import { changedLines } from "../../app/test/survivors.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import type { Case } from "../../core/corpus/case.ts";
import { originIn } from "../../core/corpus/origin.ts";
import type { Diagnostic, Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { type Pin, pinsFor } from "../../core/search/pin.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { caseWords as words } from "./messages.ts";
import { caseDocument, caseFile, freeNumber, numbered, splitId, written } from "./new_case.ts";

export interface Generated {
  readonly lines: TextLine[];
  readonly count: number;
  readonly survivors: number;
  readonly faults: Diagnostic[];
}

const RULE_HASH = "medida_sha256";
const MOST_ROWS_SHOWN = 3;

/** Exits 1 if some mutant still survives. */
export async function generateCases(input: { id: string; isThorough: boolean }, context: Context): Promise<Notice> {
  const project = await context.project();
  const measure = measureNamed(project, input.id);
  const cases = casesOf(await loadStored(project), measure.id);
  const { lines, count, survivors, faults } = generateFor(project, measure, cases, input.isThorough, context.lang);
  const wasRefused = faults.length > survivors;
  const tally = wasRefused ? [] : [words.generated(count, survivors)];
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines: [...lines, ...tally], faults };
}

/** Writes the cases that `cases` lack. A measure that contradicts its own cases gets none. */
export function generateFor(
  project: Project,
  measure: Measure,
  cases: readonly Case[],
  isThorough: boolean,
  lang: Lang,
): Generated {
  const { root, language, declarations, config } = project;
  const earlier = cases.filter(({ provenance }) => provenance === "generada");
  const contradicted = tryCases(earlier, [measure]).filter((trial) => !trial.passed).map((trial) => trial.case.id);
  if (contradicted.length > 0) {
    return { lines: [], count: 0, survivors: 0, faults: [words.contradicted(measure.id, contradicted.join(", "))] };
  }
  const idOf = ({ name }: { name: string }): string => mutantId({ measure, name });
  const mutants = mutantSet(config, isThorough)(measure).filter((mutant) => !config.equivalents.has(idOf(mutant)));
  const date = today();
  const turnsBounds = isThorough || config.mutatesThoroughly;
  const { pins, survivors } = pinsFor({ measure, mutants, cases, language, declarations, today: date, turnsBounds });

  const [group, name] = splitId(measure.id);
  const prefix = `${group.replace(/_+/g, "-")}-gen-`.replace("--", "-");
  const hash = sha256(writeJson([measure.tree.slice(2, 4), measure.comparator, measure.limit]));
  const lines = pins.flatMap((pin) => {
    const { before, after } = changedLines(project, measure, pin.mutant);
    const document = caseDocument(root, {
      id: prefix + numbered(freeNumber(root, prefix), name),
      date,
      measureId: measure.id,
      outcome: pin.verdict.kind,
      provenance: "generada",
      detectedBy: "mutacion",
      title: words.generatedTitle(pin.mutant.name),
      symptom: words.generatedSymptom([...before.map((line) => `- ${line}`), ...after.map((line) => `+ ${line}`)]),
      lesson: words.generatedLesson,
      origin: { [RULE_HASH]: hash },
      evidence: pin.rows,
    }, lang);
    return [...written(caseFile(root, group, document, lang)), summaryOf(pin)];
  });
  const hashes = earlier.flatMap(({ document }) => originIn(document).get(RULE_HASH) ?? []);
  if (pins.length > 0 && hashes.length > 0 && !hashes.includes(hash)) {
    lines.push({ tone: "bad", text: words.changedSince(measure.id) });
  }
  const faults = survivors.map((mutant) => words.unkillable(idOf(mutant)));
  return { lines, count: pins.length, survivors: survivors.length, faults };
}

/** The verdict and the rows on one line, so that a wrong label shows without opening the file. */
function summaryOf({ rows, verdict }: Pin): TextLine {
  const relations = [...rows].map(([relation, facts]) => {
    const kinds = [...Map.groupBy(facts, (fact) => writeJson(fact))];
    const shown = kinds.slice(0, MOST_ROWS_SHOWN).map(([text, { length }]) =>
      length > 1 ? `${text} × ${length}` : text
    );
    const more = kinds.length > MOST_ROWS_SHOWN ? [`… (${facts.length})`] : [];
    return `${relation}: ${[...shown, ...more].join(" ") || "[]"}`;
  });
  return { tone: "quiet", text: words.verdictOn(verdict.kind, relations.join("; ")) };
}
