/** Any report with a verdict, as the flat list that every CI format is made from. */
import type { Diagnostic, Lang, Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { factsAt, type Frame, NO_ROWS, originsAt } from "../../core/engine/frame.ts";
import { isForgiven, type Judgement } from "../../core/judge.ts";
import { mutantId } from "../../core/reflection/results.ts";
import type { JsonObject } from "../../core/value.ts";
import { HEADLINES, joined, LAYER_NAMES, REMEDIES, testWords, verdictWords } from "../messages.ts";
import type { Finding, JudgeReport, Notice, Report, TestReport } from "../model.ts";
import { renderLine } from "../text/terminal.ts";
import { alcanceOf, sensedText, thresholdText, unmetText, witnessText } from "../verdict.ts";

export type VerdictReport = Exclude<Report, Notice>;

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Check {
  readonly id: string;
  /** `warning` is shown and does not fail the run. */
  readonly status: "pass" | "warning" | "fail" | "error";
  readonly summary: string;
  readonly blindSpot?: string;
  readonly reason?: string;
  readonly place?: Place;
  readonly witnesses: Frame;
  /** Set when the rows are a sensor's of ours. */
  readonly sensed?: { readonly fields?: readonly string[] };
}

export interface Witness {
  readonly facts: ReadonlyMap<string, JsonObject>;
  readonly text: string;
  readonly place?: Place;
}

export function firstWitnesses({ witnesses, sensed }: Check, most: number): Witness[] {
  return Array.from({ length: Math.min(most, witnesses.length) }, (_, row) => {
    const facts = factsAt(witnesses, row), [place] = originsAt(witnesses, row).values();
    return { facts, text: sensed ? sensedText(facts, place !== undefined, sensed.fields) : witnessText(facts), place };
  });
}

function makersIn(lang: Lang) {
  const check = (id: string, status: Check["status"], summary: Message, place?: Place): Check => ({
    id,
    status,
    summary: summary[lang],
    place,
    witnesses: NO_ROWS,
  });
  const ofFault = (id: string, status: Check["status"], { message, help, file, span, origin }: Diagnostic): Check =>
    check(
      id,
      status,
      help ? joined(message, " (", help, ")") : message,
      file === undefined ? origin : { file, line: span?.line ?? 1 },
    );
  const ofJudgement = (
    { verdicts, errors, sensed }: Judgement & Pick<JudgeReport, "sensed">,
    toleratesNoEvidence = false,
  ): Check[] => [
    ...verdicts.map((verdict): Check => {
      const { kind, measure, file, shadow } = verdict;
      const status = kind === "green"
        ? "pass"
        : isForgiven(verdict) || (kind === "no-evidence" && toleratesNoEvidence)
        ? "warning"
        : "fail";
      const result = kind === "no-evidence"
        ? verdictWords.noEvidence(unmetText(verdict))
        : `${displayed(verdict.value)} (${thresholdText(measure)})`;
      const shadowed = shadow
        ? joined(
          " ",
          verdictWords.inShadow,
          " ",
          verdictWords.age(shadow.days),
          "; ",
          verdictWords.because(shadow.porque),
        )
        : "";
      const reason = (lang === "en" && verdict.english?.porque) || measure.porque;
      const made = check(
        measure.id,
        status,
        joined(result, shadowed),
        file === undefined ? undefined : { file, line: 1 },
      );
      return {
        ...made,
        blindSpot: alcanceOf(verdict)[lang],
        reason,
        sensed: sensed && { fields: sensed.fields?.[measure.id] },
        witnesses: kind === "red" ? verdict.witnesses : NO_ROWS,
      };
    }),
    ...errors.map(({ measure, diagnostic }) => ofFault(measure.id, "error", diagnostic)),
  ];

  return { check, ofFault, ofJudgement };
}

function ofTest(test: TestReport, lang: Lang): Check[] {
  const { check, ofFault, ofJudgement } = makersIn(lang);
  const { mutation, meta, only } = test,
    faults = (layer: keyof typeof LAYER_NAMES, all: readonly Diagnostic[]): Check[] =>
      all.map((fault) => ofFault(layer, "fail", fault));
  const layers: Record<keyof typeof LAYER_NAMES, Check[]> = {
    andamio: faults("andamio", test.scaffolds),
    corpus: faults("corpus", test.corpusFaults),
    medidas_sin_casos: test.withoutCases.map((id) => check(id, "fail", testWords.writeCases)),
    sintaxis: faults("sintaxis", test.syntaxFaults),
    aceptacion: [
      ...test.trials.map(({ case: { id, expected, measureId, gap }, passed, fault, file }) =>
        fault ? ofFault(id, "fail", fault) : check(
          id,
          !passed ? "fail" : gap?.state === "abierto" ? "warning" : "pass",
          gap ? joined(gap.reason) : testWords.expectedWith(testWords.owed[expected], measureId!),
          { file, line: 1 },
        )
      ),
      ...ofJudgement(meta.policies),
      ...ofJudgement(meta.watchers),
    ],
    diferencial: faults("diferencial", test.differential.faults),
    mutacion: !mutation ? [check("mutacion", "warning", testWords.mutationSkipped)] : [
      ...mutation.survivors.map(({ mutant, file, line = 1, before, after }) =>
        check(
          mutantId(mutant),
          "fail",
          joined(
            `${before.join("; ") || "∅"} → ${after.join("; ") || "∅"}: `,
            testWords.killedWith,
            REMEDIES[mutant.remedy],
          ),
          { file, line },
        )
      ),
      ...faults("mutacion", mutation.faults),
      ...ofJudgement(mutation.policies, true),
    ],
    mutacion_de_codigo: [
      ...faults("mutacion_de_codigo", test.codeMutation?.faults ?? []),
      ...test.codeMutation?.round ? ofJudgement(test.codeMutation.round) : [],
    ],
  };
  // However a layer came to fail, something in the list says so.
  for (const layer of test.failed) {
    if (!layers[layer].some(({ status }) => status === "fail")) {
      layers[layer].push(check(layer, "fail", testWords.red(LAYER_NAMES[layer])));
    }
  }
  return [
    ...only ? layers[only] : Object.values(layers).flat(),
    ...test.isEmpty ? [check("test", "fail", testWords.nothingMeasured)] : [],
  ];
}

export function checksOf(report: VerdictReport, lang: Lang): Check[] {
  const { check, ofFault, ofJudgement } = makersIn(lang);
  switch (report.kind) {
    case "test":
      return ofTest(report, lang);
    case "judge": {
      const unapplied = report.unapplied.map(({ measure, missing }) =>
        check(measure.id, report.partial ? "warning" : "fail", verdictWords.lacks(missing.join(", ")))
      );
      return [...ofJudgement(report), ...unapplied];
    }
    case "findings":
      return report.findings.map((each) =>
        ofFault(each.id, statusOf(each, report.exitCode !== 0), {
          ...each,
          message: joined(each.message, ...(each.details ?? []).map((row) => `; ${row}`)),
        })
      );
    case "failure":
      return report.diagnostics.map((fault) =>
        ofFault(report.cause, "error", { ...fault, message: joined(HEADLINES[report.cause], " — ", fault.message) })
      );
  }
}

function statusOf({ status, isForgiven }: Finding, runFailed: boolean): Check["status"] {
  return status === "holds"
    ? "pass"
    : (status === "fails" && !isForgiven) || (status === "unknown" && runFailed)
    ? "fail"
    : "warning";
}

export const MARKS: Readonly<Record<Check["status"], string>> = { pass: "✓", warning: "!", fail: "✗", error: "✗" };

/** A place in a file of the user's: not in a built-in measure, nor on standard input. */
export function realPlace(...places: ReadonlyArray<Place | undefined>): Place | undefined {
  return places.find((place) => place && !/^(oracle:|stdin$)/.test(place.file));
}

/** What a plugin says beside its verdicts, for the formats that a person reads. */
export function preamble(report: VerdictReport, lang: Lang): string[] {
  const lines = report.kind === "judge" ? report.sensed?.lines ?? [] : [];
  return lines.map((line) => renderLine(line, lang, false));
}
