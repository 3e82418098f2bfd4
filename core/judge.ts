/** A catalog against one body of evidence: which measures apply, what they say, and what shadows forgive. */
import type { Diagnostic } from "./diagnostic.ts";
import { evaluate, type Outcome, type Verdict } from "./engine/evaluate.ts";
import { withEnglishFields } from "./english/faults.ts";
import { formFor } from "./english/measure.ts";
import { type Measure, relationsRead } from "./measure/plan.ts";
import { shownFault } from "./secrets.ts";
import type { Evidence } from "./store/evidence.ts";
import { isNumber } from "./value.ts";

export interface Shadow {
  readonly desde: string;
  readonly porque: string;
  readonly cota?: bigint;
  /** Its age today; missing when `desde` is no date. */
  readonly days?: number;
}

/** A measure's prose in English, for display alone. */
export interface Translation {
  readonly alcance?: string;
  readonly porque?: string;
}

export interface Catalog {
  /** Where each measure is written. */
  readonly files?: ReadonlyMap<string, string>;
  readonly english?: ReadonlyMap<string, Translation>;
  readonly measures: readonly Measure[];
  /** Ids that come from the base catalog, a profile or a library. They are skipped in silence where they don't apply. */
  readonly inherited: ReadonlySet<string>;
  readonly shadows: ReadonlyMap<string, Shadow>;
}

export interface Judged extends Verdict {
  readonly measure: Measure;
  readonly shadow?: Shadow;
  readonly english?: Translation;
  readonly file?: string;
}

export interface Judgement {
  readonly verdicts: readonly Judged[];
  readonly errors: ReadonlyArray<{ readonly measure: Measure; readonly diagnostic: Diagnostic }>;
  readonly unapplied: ReadonlyArray<{ readonly measure: Measure; readonly missing: readonly string[] }>;
}

export function missingRelations(measure: Measure, evidence: Evidence): string[] {
  return relationsRead(formFor(measure, evidence)).filter((relation) => !evidence.relations.has(relation));
}

/** `outcomeOf` is for measures that another engine has evaluated; the evidence then only names the relations. */
export function judge(
  catalog: Catalog,
  evidence: Evidence,
  outcomeOf: (measure: Measure, evidence: Evidence) => Outcome = evaluate,
): Judgement {
  const { secrets } = evidence.pool;
  const verdicts: Judged[] = [];
  const errors: Judgement["errors"][number][] = [];
  const unapplied: Judgement["unapplied"][number][] = [];
  for (const written of catalog.measures) {
    // Another engine has evaluated the measure as it is written.
    const measure = outcomeOf === evaluate ? formFor(written, evidence) : written;
    const missing = relationsRead(measure).filter((relation) => !evidence.relations.has(relation));
    if (missing.length > 0) {
      if (!catalog.inherited.has(measure.id)) unapplied.push({ measure, missing });
      continue;
    }
    const outcome = outcomeOf(measure, evidence);
    if (outcome.kind === "error") {
      errors.push({ measure, diagnostic: withEnglishFields(measure, shownFault(outcome.diagnostic, secrets)) });
    } else {verdicts.push({
        ...outcome,
        measure,
        shadow: catalog.shadows.get(measure.id),
        english: catalog.english?.get(measure.id),
        file: catalog.files?.get(measure.id),
      });}
  }
  return { verdicts, errors, unapplied };
}

export function exceedsCota({ shadow, value }: Pick<Judged, "shadow" | "value">): boolean {
  return shadow?.cota !== undefined && !(isNumber(value) && value <= shadow.cota);
}

export function isForgiven(verdict: Judged): boolean {
  return verdict.kind === "red" && verdict.shadow !== undefined && !exceedsCota(verdict);
}

/** The measures that raised, and those with a verdict of these kinds that no shadow forgives. */
export function objections(
  { verdicts, errors }: Judgement,
  kinds: readonly Verdict["kind"][] = ["red", "no-evidence"],
): Measure[] {
  return [...verdicts.filter((each) => kinds.includes(each.kind) && !isForgiven(each)), ...errors].map(({ measure }) =>
    measure
  );
}

/** Whether something was judged and nothing stands against it. Measures left unapplied are the caller's to weigh. */
export function holds(judgement: Judgement): boolean {
  return judgement.verdicts.length > 0 && objections(judgement).length === 0;
}
