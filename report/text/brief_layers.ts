/** `test` in short: each problem once and worst first, then what qualifies a green, what passed, and what was not run. */
import type { Message } from "../../core/diagnostic.ts";
import { exceedsCota, type Judgement } from "../../core/judge.ts";
import { kills, survives } from "../../core/mutation/run.ts";
import { measureName } from "../../core/names.ts";
import { joined, listed, testWords } from "../messages.ts";
import type { MutationLayer, TestReport, TextLine } from "../model.ts";
import { acceptanceVerdict } from "./acceptance.ts";
import { briefTestWords as words, briefWords } from "./brief_messages.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { firstFew } from "./first_few.ts";
import { shadowFigures } from "./meta.ts";
import { mutantTally } from "./mutation.ts";
import { problemLines } from "./layer_problems.ts";

/** All but the verdict. */
export function* briefTestLines(report: TestReport): Iterable<TextLine> {
  const { only, mutation } = report;
  const problems = [...problemLines(report)];
  yield* problems;
  if (!only) yield* firstFew(report.warnings.map((warning) => diagnosticLines(warning, "⚠ ", "    ")));
  yield* shadowLines(report);
  if (only !== "mutacion") yield* gapLines(report);
  if (problems.length > 0) yield "";
  const passed = passedCounts(report);
  if (passed.length > 0) yield { tone: "good", text: joined(briefWords.passed, listed(passed, " · ")) };
  if (only === "aceptacion") yield acceptanceVerdict(report);
  else if (only) yield* [...qualifiers(mutation!), mutantTally(mutation!)];
  else yield* unseenLines(report);
}

/** A layer that runs alone closes with a tally of its own, which leaves only its policies to count. */
function passedCounts({ only, trials, differential, meta, mutation }: TestReport): Message[] {
  const policies = greensIn([
    ...only === "mutacion" ? [] : [meta.policies, meta.watchers],
    ...mutation ? [mutation.policies] : [],
  ]);
  const cases = trials.filter(({ passed, outcome }) => passed && outcome).length;
  const scenarios = differential.faults.length === 0 ? differential.scenarios : 0;
  const layers = [
    cases > 0 && words.cases(cases),
    scenarios > 0 && words.scenarios(scenarios),
    mutation !== undefined && mutation.mutants.length > 0 && noticed(mutation),
  ];
  return [...only ? [] : layers, policies > 0 && words.policies(policies)].filter((count) => count !== false);
}

function unseenLines({ mutation, codeMutation }: TestReport): TextLine[] {
  const skipsCode = codeMutation?.faults.length === 0 && !codeMutation.round;
  return [...mutation ? [] : [words.mutants], ...skipsCode ? [words.code] : [], words.today]
    .map((what) => ({ tone: "quiet", text: joined(briefWords.unseen, what) }));
}

function greensIn(judgements: readonly Judgement[]): number {
  return judgements.flatMap(({ verdicts }) => verdicts).filter(({ kind }) => kind === "green").length;
}

function noticed(layer: MutationLayer): Message {
  const count = words.noticed(layer.mutants.filter((mutant) => !survives(mutant)).length, layer.mutants.length);
  const notes = qualifiers(layer);
  return notes.length === 0 ? count : joined(count, " (", listed(notes, "; "), ")");
}

/** The mutants that prove less than their count says. */
function qualifiers({ mutants, equivalents }: MutationLayer): Message[] {
  const onlyGenerated = mutants.filter((mutant) =>
    !survives(mutant) && mutant.detections.every((each) => !kills(each) || each.case.provenance === "generada")
  );
  return [
    ...onlyGenerated.length > 0 ? [words.onlyGenerated(onlyGenerated.length)] : [],
    ...equivalents.length > 0 ? [words.equivalent(equivalents.length)] : [],
  ];
}

function warning(...parts: Array<string | Message>): TextLine[] {
  return [{ tone: "warning", text: joined("! ", ...parts) }];
}

/** When mutation runs alone, only the shadows on its own policies bear on it. */
function shadowLines({ only, meta, mutation }: TestReport): Iterable<TextLine> {
  const lines = meta.shadows.flatMap((watched) => {
    const ofMutation = mutation?.policies.verdicts.find(({ measure, kind }) =>
      measure.id === watched.id && kind === "red"
    );
    if (only === "mutacion" && !ofMutation) return [];
    const { id, shadow, verdict = ofMutation } = watched;
    const state = verdict?.kind === "red" && exceedsCota({ shadow, value: verdict.value })
      ? words.pastCap
      : words.shadowed;
    const figures = shadowFigures({ ...watched, verdict });
    return [warning(measureName(id), ": ", state, " (", figures, "): ", shadow.porque || "—")];
  });
  return firstFew(lines);
}

function gapLines({ trials }: TestReport): Iterable<TextLine> {
  const lines = trials.flatMap(({ case: { gap }, file }) => {
    if (!gap || gap.state === "resuelto") return [];
    const state = gap.state === "abierto" ? words.gap : testWords.gaps[gap.state];
    return [warning(`${file}  `, state, ": ", gap.reason.split("\n")[0])];
  });
  return firstFew(lines);
}
