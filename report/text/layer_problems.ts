/** What made `test` red, each thing once, with its place and next step. What kept a check from running comes first. */
import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { factsAt, witnessCount } from "../../core/engine/frame.ts";
import { isForgiven, type Judged, type Judgement } from "../../core/judge.ts";
import { fieldUses } from "../../core/measure/uses.ts";
import { mutantsOf } from "../../core/mutation/run.ts";
import { isBuiltInFile, measureName, mutatorName } from "../../core/names.ts";
import { joined, listed, REMEDIES, testWords, verdictWords } from "../messages.ts";
import type { CodeMutationLayer, Layer, ReportedTrial, Survivor, TestReport, TextLine } from "../model.ts";
import { porqueOf } from "../verdict.ts";
import { briefTestWords as words, briefWords } from "./brief_messages.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { firstFew } from "./first_few.ts";
import { errorLines, layerLines, verdictLines } from "./judge.ts";
import { witnessFields } from "./witnesses.ts";
import { byChange, changeLines, placeOfSurvivor } from "./mutation.ts";

const WITNESSES_SHOWN = 3;
const CHANGES_SHOWN = 3;

/** A built-in policy that reads one of these fields only repeats what its layer reports by itself. */
const REPEATED_FIELDS = [
  "caso.dio_ok",
  "caso.medida_existe",
  "medida_en_uso.casos_que_la_evaluan",
  "medida_en_uso.mutantes_vivos",
  "mutante.detecciones_conductuales",
];

export function* problemLines(report: TestReport): Iterable<TextLine> {
  const { only, meta, mutation } = report;
  const shows = (layer: Layer): boolean => layer === (only ?? layer);
  const wrong = shows("aceptacion") ? report.trials.filter(({ passed }) => !passed) : [];
  const withoutCases = only ? [] : report.withoutCases;
  yield* faultLines(report.corpusFaults);
  if (!only) yield* faultLines([...report.syntaxFaults, ...report.scaffolds]);
  yield* firstFew(byFault(wrong).map((alike) => wrongCaseLines(alike, report)));
  if (!only) yield* faultLines(report.differential.faults);
  yield* firstFew(withoutCases.map((id) => [problem(report.places.get(id), words.withoutCases(id))]));
  if (withoutCases.length > 0) yield nextStep(words.pinCases);
  else if (!only && report.counts.cases === 0 && report.counts.measures > 0) {
    yield { tone: "bad", text: testWords.noCases };
  }
  if (shows("aceptacion")) {
    yield* policyLines(meta.policies, wrong.length > 0, report);
    yield* policyLines(meta.watchers, false, report);
  }
  if (mutation) yield* mutationProblems(report, [...withoutCases, ...wrong.map((trial) => trial.case.measureId)]);
  if (report.codeMutation) yield* codeMutationLines(report.codeMutation);
}

function isBuiltIn({ file }: Judged): boolean {
  return file !== undefined && isBuiltInFile(file);
}

function problem(place: string | undefined, ...text: Array<string | Message>): TextLine {
  return { tone: "bad", text: joined("✗ ", place === undefined ? "" : `${place}  `, ...text) };
}

function nextStep(step: Message): TextLine {
  return joined("    ", briefWords.next, step);
}

function faultLines(faults: readonly Diagnostic[]): Iterable<TextLine> {
  return firstFew(faults.map((fault) => diagnosticLines(fault, "✗ ", "    ")));
}

/** A slip in a measure raises in each of its cases, and is one thing to mend. */
function byFault(wrong: readonly ReportedTrial[]): ReportedTrial[][] {
  const keyOf = ({ fault }: ReportedTrial, index: number): string | number =>
    fault?.span ? `${fault.file}:${fault.span.line}:${fault.span.column}` : index;
  return [...Map.groupBy(wrong, keyOf).values()];
}

function* wrongCaseLines([trial, ...others]: readonly ReportedTrial[], { places }: TestReport): Iterable<TextLine> {
  const { case: { id, expected, measureId }, outcome, fault, file } = trial;
  if (fault) {
    yield* diagnosticLines(fault, fault.file === file ? "✗ " : `✗ ${file}  `, "    ");
    if (others.length > 0) yield joined("    ", words.sameFault(others.length));
    return;
  }
  if (!outcome || outcome.kind === "error") return;
  const value = outcome.kind === "no-evidence" ? "" : joined(" (", testWords.value(displayed(outcome.value)), ")");
  const got = joined(testWords.got[outcome.kind], value);
  yield problem(places.get(id) ?? file, words.wrongCase(measureName(measureId!), got, testWords.owed[expected]));
  const lacksExpectation = outcome.kind === "no-evidence" && expected === "red";
  yield nextStep(lacksExpectation ? testWords.declareNoEvidence : words.mendOne(places.get(measureId!) ?? measureId!));
}

/** `hasTold` says that the layer gave problems of its own, which the policies that count them would tell again. */
function* policyLines(judgement: Judgement, hasTold: boolean, report: TestReport): Iterable<TextLine> {
  const repeats = (verdict: Judged): boolean =>
    hasTold && isBuiltIn(verdict) &&
    fieldUses(verdict.measure).some(({ relation, field }) => REPEATED_FIELDS.includes(`${relation}.${field}`));
  yield* errorLines(judgement);
  for (const verdict of judgement.verdicts) {
    if (verdict.kind === "no-evidence") yield* verdictLines(verdict);
    if (verdict.kind === "red" && !isForgiven(verdict) && !repeats(verdict)) yield* brokenPolicyLines(verdict, report);
  }
}

function* brokenPolicyLines(verdict: Judged, { places }: TestReport): Iterable<TextLine> {
  const { measure, witnesses } = verdict;
  yield problem(undefined, measureName(measure.id), ": ", measure.porque ? porqueOf(verdict) : testWords.policyFails);
  const shown = Math.min(witnesses.length, WITNESSES_SHOWN);
  for (let row = 0; row < shown; row++) {
    const cells = [...factsAt(witnesses, row).values()].flatMap((fact) => [...fact.values()]);
    const place = cells.map((cell) => typeof cell === "string" ? places.get(cell) : undefined).find(Boolean);
    yield joined("    → ", place ? `${place}  ` : "", witnessFields(verdict, row));
  }
  if (witnessCount(witnesses) > shown) yield joined("    ", verdictWords.andMore(witnessCount(witnesses) - shown));
}

/** `told` has the measures whose lack of a good case was already reported. */
function* mutationProblems(report: TestReport, told: ReadonlyArray<string | null>): Iterable<TextLine> {
  const { survivors, unmutated, faults, policies } = report.mutation!;
  yield* faultLines(faults);
  yield* firstFew(
    unmutated.filter((id) => !told.includes(id)).map((id) => [problem(report.places.get(id), words.unmutated(id))]),
  );
  const byMeasure = [...Map.groupBy(survivors, ({ mutant }) => mutant.measure).values()];
  const changesShown = Math.max(1, Math.floor(CHANGES_SHOWN / byMeasure.length));
  yield* firstFew(byMeasure.map((own) => survivorLines(own, changesShown, report)));
  // Here no evidence fails nothing, and the built-in policy on mutants of code never has any.
  const verdicts = policies.verdicts.filter((each) => each.kind !== "no-evidence" || !isBuiltIn(each));
  yield* policyLines({ ...policies, verdicts }, survivors.length + unmutated.length > 0, report);
}

/** Those of one measure. */
function* survivorLines(survivors: readonly Survivor[], most: number, report: TestReport): Iterable<TextLine> {
  const { measure } = survivors[0].mutant;
  const changes = byChange(survivors).sort(([a], [b]) => (a.line ?? 0) - (b.line ?? 0));
  yield problem(undefined, words.unnoticed(measureName(measure.id), changes.length));
  if (report.trials.some((trial) => !trial.passed && trial.case.measureId === measure.id) && !report.only) {
    return yield nextStep(words.casesFirst);
  }
  for (const alike of changes.slice(0, most)) {
    const names = listed(alike.map(({ mutant }) => mutatorName(mutant.name)));
    yield joined("    ", placeOfSurvivor(alike[0]), "  ", names);
    yield* changeLines(alike[0], "      ");
    yield joined("      ", words.add, REMEDIES[alike[0].mutant.remedy]);
  }
  if (changes.length > most) yield joined("    ", briefWords.more(changes.length - most));
  const plain = mutantsOf(measure).map(({ name }) => name);
  const needsAll = report.mutation!.isThoroughByFlag && survivors.some(({ mutant }) => !plain.includes(mutant.name));
  yield nextStep(words.generate(measureName(measure.id), needsAll));
}

function* codeMutationLines({ round, faults }: CodeMutationLayer): Iterable<TextLine> {
  if (!round && faults.length === 0) return;
  yield testWords.codeMutation;
  yield* round ? [...layerLines(round), ...errorLines(round)] : faultLines(faults);
}
