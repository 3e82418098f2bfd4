/** Any report with a verdict, as the flat list that every CI format is made from. */
import { type Diagnostic, type Lang, type Message, say } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { type Frame, NO_ROWS } from "../../core/engine/frame.ts";
import { isForgiven, type Judged, type Judgement } from "../../core/judge.ts";
import { namesIn } from "../../core/measure/english.ts";
import { measureName, mutatorName, subjectName } from "../../core/names.ts";
import { mutantId } from "../../core/reflection/results.ts";
import { unmetIn } from "../../dsl/measure/english.ts";
import { HEADLINES, joined, LAYER_NAMES, REMEDIES, testWords, verdictWords as words } from "../messages.ts";
import type { Finding, JudgeReport, Layer, Notice, Report, ReportedTrial, Survivor, TestReport } from "../model.ts";
import { renderLine } from "../text/terminal.ts";
import { alcanceOf, porqueOf, thresholdText } from "../verdict.ts";
import { formatWords } from "./messages.ts";

export type VerdictReport = Exclude<Report, Notice>;

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** `Text` is wording in every language, until `checksOf` picks one. */
export interface Check<Text = string> {
  /** The same in every language. Several checks may share one. */
  readonly id: string;
  readonly name: Text;
  /** `warning` and `advice` are shown, and do not fail the run. */
  readonly status: "pass" | "advice" | "warning" | "fail" | "error";
  readonly layer?: Layer;
  /** Set when it is a measure's. */
  readonly verdict?: Judged;
  /** The id of the measure whose mutant this is. */
  readonly survivorOf?: string;
  /** It is a diagnostic, and its id is only its kind. */
  readonly isFault?: boolean;
  readonly summary: Text;
  readonly blindSpot?: Text;
  readonly reason?: Text;
  readonly place?: Place;
  readonly witnesses: Frame;
  /** Set when the rows are a sensor's of ours. */
  readonly sensed?: { readonly fields?: readonly string[]; readonly files?: ReadonlyMap<string, Text> };
}

function check(id: string, status: Check["status"], summary: Message, place?: Place): Check<Message> {
  return { id, name: subjectName(id), status, summary, place, witnesses: NO_ROWS };
}

function ofFault(
  id: string,
  status: Check["status"],
  { message, help, file, span, origin }: Diagnostic,
): Check<Message> {
  const place = file === undefined ? origin : { file, line: span?.line ?? 1 };
  return check(id, status, help ? joined(message, " (", help, ")") : message, place);
}

function ofJudgement(
  judgement: Judgement & Pick<JudgeReport, "sensed">,
  toleratesNoEvidence = false,
): Check<Message>[] {
  const { verdicts, errors, sensed } = judgement;
  const judged = verdicts.map((verdict): Check<Message> => {
    const { kind, measure, file, shadow } = verdict;
    const isTolerated = isForgiven(verdict) || (kind === "no-evidence" && toleratesNoEvidence);
    const result = kind === "no-evidence"
      ? words.noEvidence(unmetIn(verdict))
      : `${displayed(verdict.value)} (${thresholdText(measure)})`;
    const shadowed = shadow &&
      joined(" ", words.inShadow, " ", words.age(shadow.days), "; ", words.because(shadow.porque));
    return {
      id: measure.id,
      name: measureName(measure.id),
      verdict,
      status: kind === "green" ? "pass" : isTolerated ? "warning" : "fail",
      summary: joined(result, shadowed ?? ""),
      place: file === undefined ? undefined : { file, line: 1 },
      blindSpot: alcanceOf(verdict),
      reason: porqueOf(verdict),
      sensed: sensed && { fields: sensed.fields?.[measure.id], files: sensed.files },
      witnesses: kind === "red" ? verdict.witnesses : NO_ROWS,
    };
  });
  return [...judged, ...errors.map(({ measure, diagnostic }) => ofFault(measure.id, "error", diagnostic))];
}

function ofSurvivor(survivor: Survivor): Check<Message> {
  const { mutant, file, line = 1, inEnglish = survivor } = survivor;
  const [es, en] = [survivor, inEnglish].map(({ before, after }) =>
    `${before.join("; ") || "∅"} → ${after.join("; ") || "∅"}: `
  );
  const summary = joined({ es, en }, testWords.killedWith, REMEDIES[mutant.remedy]);
  const name = joined(measureName(mutant.measure.id), "·", mutatorName(mutant.name));
  return { ...check(mutantId(mutant), "fail", summary, { file, line }), name, survivorOf: mutant.measure.id };
}

function ofTrial(trial: ReportedTrial): Check<Message> {
  const { case: { id, expected, measureId, gap }, outcome, passed, fault, file } = trial;
  if (fault) return ofFault(id, "fail", fault);
  const status = !passed ? "fail" : gap?.state === "abierto" ? "warning" : "pass";
  if (gap) return check(id, status, joined(gap.reason), { file, line: 1 });
  const owed = testWords.owed[expected];
  const summary = !passed && outcome && outcome.kind !== "error"
    ? joined(measureName(measureId!), ": ", testWords.mismatch(testWords.got[outcome.kind], owed))
    : testWords.expectedWith(owed, measureId!);
  return check(id, status, summary, { file, line: 1 });
}

function ofLayer(layer: Layer, status: Check["status"], summary: Message): Check<Message> {
  return { ...check(layer, status, summary), name: LAYER_NAMES[layer] };
}

function ofLayerFault(layer: Layer, status: Check["status"], fault: Diagnostic): Check<Message> {
  return { ...ofFault(layer, status, fault), name: LAYER_NAMES[layer], isFault: true };
}

function ofTest(test: TestReport): Check<Message>[] {
  const { mutation, meta, only } = test;
  const faults = (layer: Layer, all: readonly Diagnostic[]) => all.map((fault) => ofLayerFault(layer, "fail", fault));
  const layers: Record<Layer, Check<Message>[]> = {
    andamio: faults("andamio", test.scaffolds),
    corpus: faults("corpus", test.corpusFaults),
    medidas_sin_casos: test.withoutCases.map((id) => check(id, "fail", testWords.writeCases)),
    sintaxis: faults("sintaxis", test.syntaxFaults),
    aceptacion: [
      ...test.trials.map(ofTrial),
      ...ofJudgement(meta.policies),
      ...ofJudgement(meta.watchers),
    ],
    diferencial: faults("diferencial", test.differential.faults),
    mutacion: !mutation ? [ofLayer("mutacion", "warning", testWords.mutationSkipped)] : [
      ...mutation.survivors.map(ofSurvivor),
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
      layers[layer].push(ofLayer(layer, "fail", testWords.red(LAYER_NAMES[layer])));
    }
  }
  const reported = only ? [only] : Object.keys(layers) as Layer[];
  return [
    ...reported.flatMap((layer) => layers[layer].map((each) => ({ ...each, layer }))),
    ...test.isEmpty ? [check("test", "fail", testWords.nothingMeasured)] : [],
  ];
}

export function checksOf(report: VerdictReport, lang: Lang): Check[] {
  const checks = ofReport(report);
  // A dashboard sees no exit code, so a run that is not green always lists something that failed.
  const isExplained = report.exitCode === 0 || checks.some(({ status }) => status === "fail" || status === "error");
  const verdict = check("oracle", report.exitCode === 1 ? "fail" : "error", formatWords.notGreen);
  return inLanguage(isExplained ? checks : [...checks, verdict], lang);
}

/** What was found and counts for nothing in the verdict. */
export function adviceOf(report: VerdictReport, lang: Lang): Check[] {
  if (report.kind === "test") {
    return inLanguage(
      report.warnings.map((each) => ({ ...ofLayerFault("sintaxis", "advice", each), layer: "sintaxis" })),
      lang,
    );
  }
  if (report.kind !== "judge") return [];
  const verdicts = report.advice?.filter(({ kind }) => kind === "red") ?? [];
  const found = ofJudgement({ verdicts, errors: [], unapplied: [], sensed: report.sensed });
  return inLanguage(found.map((each) => ({ ...each, status: "advice" })), lang);
}

function inLanguage(checks: readonly Check<Message>[], lang: Lang): Check[] {
  return checks.map(({ name, summary, blindSpot, reason, sensed, ...rest }) => ({
    ...rest,
    name: name[lang],
    summary: summary[lang],
    blindSpot: blindSpot?.[lang],
    reason: reason?.[lang],
    sensed: sensed &&
      { ...sensed, files: new Map([...sensed.files ?? []].map(([file, shown]) => [file, shown[lang]])) },
  }));
}

function ofReport(report: VerdictReport): Check<Message>[] {
  switch (report.kind) {
    case "test":
      return ofTest(report);
    case "judge": {
      const unapplied = report.unapplied.map((each) =>
        check(each.measure.id, report.partial ? "warning" : "fail", lacking(each))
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
      return report.diagnostics.map((fault) => ({
        ...ofFault(report.cause, "error", { ...fault, message: joined(HEADLINES[report.cause], " — ", fault.message) }),
        name: say(report.cause, HEADLINES[report.cause].en.toLowerCase()),
        isFault: true,
      }));
  }
}

function lacking({ measure, missing }: Judgement["unapplied"][number]): Message {
  const names = namesIn({ measure }, "en");
  return words.lacks(say(missing.join(", "), missing.map((relation) => names.relation(relation)).join(", ")));
}

function statusOf({ status, isForgiven }: Finding, runFailed: boolean): Check["status"] {
  if (status === "holds") return "pass";
  return (status === "fails" && !isForgiven) || (status === "unknown" && runFailed) ? "fail" : "warning";
}

export const MARKS: Readonly<Record<Check["status"], string>> = {
  pass: "✓",
  advice: "·",
  warning: "!",
  fail: "✗",
  error: "✗",
};

/** A place in a file of the user's: not in a built-in measure, nor on standard input. */
export function realPlace(...places: ReadonlyArray<Place | undefined>): Place | undefined {
  return places.find((place) => place && !/^(oracle:|stdin$)/.test(place.file));
}

/** What a plugin says beside its verdicts, for the formats that a person reads. */
export function preamble(report: VerdictReport, lang: Lang): string[] {
  const lines = report.kind === "judge" ? report.sensed?.lines ?? [] : [];
  return lines.map((line) => renderLine(line, lang, false));
}
