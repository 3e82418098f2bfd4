/** Evidence for the mutants of one measure that its cases do not hold. */
import type { Case } from "../corpus/case.ts";
import { collecting } from "../diagnostic.ts";
import { evaluate, type Verdict } from "../engine/evaluate.ts";
import { compileMeasure } from "../measure/compile.ts";
import type { Language } from "../measure/expression.ts";
import type { Measure } from "../measure/plan.ts";
import type { Mutant, Remedy } from "../mutation/tree.ts";
import type { Declaration } from "../relation/declaration.ts";
import { evidenceFrom } from "../store/evidence.ts";
import type { JsonObject } from "../value.ts";
import { findKiller, killOn, KILLS } from "./killer.ts";
import type { Rows } from "./space.ts";

export interface Pin {
  readonly mutant: Mutant;
  readonly rows: Rows;
  readonly verdict: Verdict;
}

export interface Pinning {
  readonly measure: Measure;
  readonly mutants: readonly Mutant[];
  readonly cases: readonly Case[];
  readonly language: Language;
  readonly declarations: ReadonlyMap<string, Declaration>;
  /** The date that the new cases will carry, which is what `hoy()` gives in them. */
  readonly today: string;
  /** A moved bound should turn some case's verdict, even where it already changes some case's value. */
  readonly turnsBounds: boolean;
}

const AT_A_BOUND: readonly Remedy[] = ["row-at-bound", "red-at-threshold", "green-at-threshold"];

/** A mutant that the stored cases do not kill well enough. */
interface Target {
  readonly mutant: Mutant;
  readonly compiled?: Measure;
  /** The strongest kill by a stored case. */
  readonly known: number;
  readonly enough: number;
}

export function pinsFor(pinning: Pinning): { pins: Pin[]; survivors: Mutant[] } {
  const { measure, language: { limits }, declarations, today } = pinning;
  const examples = pinning.cases.flatMap(({ document }) => document.get("evidencia") as JsonObject | undefined ?? []);
  const targets = targetsOf(pinning);
  /** For each pin, how well it kills each target. */
  const kills = new Map<Pin, number[]>();
  const strongest = (at: number, pins: Iterable<Pin> = kills.keys()): number =>
    Math.max(targets[at].known, ...[...pins].map((pin) => kills.get(pin)![at]));

  targets.forEach(({ mutant, compiled, enough }, at) => {
    if (strongest(at) >= enough) return;
    // Short of turning the verdict, a second kill adds nothing.
    const toBetter = strongest(at) === KILLS.none ? KILLS.none : KILLS.changesBehaviour;
    const rows = findKiller({ examples, declarations, limits, today }, measure, compiled, toBetter);
    if (!rows) return;
    const evidence = evidenceFrom(rows, limits, today);
    const pin = { mutant, rows, verdict: evaluate(measure, evidence) as Verdict };
    kills.set(pin, targets.map((target) => killOn(measure, target.compiled, evidence)));
  });

  let pins = [...kills.keys()];
  for (const pin of kills.keys()) {
    const others = pins.filter((each) => each !== pin);
    if (targets.every((_, at) => strongest(at, others) === strongest(at))) pins = others;
  }
  return { pins, survivors: targets.filter((_, at) => strongest(at) === KILLS.none).map(({ mutant }) => mutant) };
}

/** A case on a bound kills many coarser mutants too, so those on a bound come first. */
function targetsOf({ measure, mutants, cases, language, turnsBounds }: Pinning): Target[] {
  const sound = cases.filter(({ evidence, expected }) =>
    (evaluate(measure, evidence).kind === "green") === (expected === "green")
  );
  const isAtBound = ({ remedy }: Mutant): boolean => AT_A_BOUND.includes(remedy);
  return mutants.toSorted((a, b) => Number(isAtBound(b)) - Number(isAtBound(a))).map((mutant) => {
    const compiled = collecting([], () => compileMeasure(mutant.tree, language));
    const known = Math.max(KILLS.none, ...sound.map(({ evidence }) => killOn(measure, compiled, evidence)));
    return { mutant, compiled, known, enough: turnsBounds && isAtBound(mutant) ? KILLS.turnsVerdict : KILLS.raises };
  }).filter(({ known, enough }) => known < enough);
}
