/** Measures about measures, and the watch on shadows. */
import { PLUGIN_MEASURES } from "../../catalogs/ids.embedded.ts";
import type { Trial } from "../../core/corpus/acceptance.ts";
import { evaluate, type Verdict } from "../../core/engine/evaluate.ts";
import { canonicalForm, formFor } from "../../core/english/measure.ts";
import { judge, type Judgement, missingRelations } from "../../core/judge.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { sense, type Sensors } from "../../core/reflection/relations.ts";
import { shadowRow } from "../../core/reflection/results.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { compareText, isNumber } from "../../core/value.ts";
import type { MetaLayer, WatchedShadow } from "../../report/model.ts";
import { locateErrors, type Project } from "../project/project.ts";

/** Those of `measures` whose relations the sensors have, in order of id. */
export function judgeSensed(
  project: Project,
  measures: readonly Measure[],
  sensors: Sensors,
  shadows = project.catalog.shadows,
): Judgement {
  const applicable = measures.map(canonicalForm).filter((measure) =>
    relationsRead(measure).every((relation) => Object.hasOwn(sensors, relation))
  ).sort((a, b) => compareText(a.id, b.id));
  const evidence = evidenceFrom(sense(sensors, applicable), project.language.limits);
  return locateErrors(project, judge({ ...project.catalog, measures: applicable, shadows }, evidence));
}

/** `current` is evidence of the product as it is now, if the user gave some. */
export function judgeMeta(
  project: Project,
  sensors: Sensors,
  trials: readonly Trial[],
  current?: Evidence,
): MetaLayer & { readonly sensors: Sensors } {
  const { measures, shadows } = project.catalog;
  const policies = judgeSensed(project, measures.filter(({ id }) => id.startsWith("meta.")), sensors);
  const watched = [...shadows].map(([id, shadow]): WatchedShadow => {
    const measure = project.measures.get(id)?.value;
    const verdict = policies.verdicts.find((each) => each.measure.id === id);
    return {
      id,
      shadow,
      exists: measure !== undefined || PLUGIN_MEASURES.includes(id),
      ...verdict ? { verdict } : measure && debtOf(measure, trials, current),
    };
  });
  const shadowSensors: Sensors = shadows.size === 0
    ? {}
    : { sombra: () => watched.map((each) => shadowRow(each.id, each.shadow, each.exists, each.verdict)) };
  const all = { ...sensors, ...shadowSensors };
  const aboutShadows = measures.filter((measure) => relationsRead(canonicalForm(measure)).includes("sombra"));
  // No shadow is passed on: what watches shadows cannot itself be put in one.
  const watchers = judgeSensed(project, aboutShadows, all, new Map());
  return { policies, shadows: watched, watchers, sensors: all };
}

/** A domain measure's debt: on the evidence given, or else on its latest observed case, or else on its worst stored one. */
function debtOf(
  measure: Measure,
  trials: readonly Trial[],
  current: Evidence | undefined,
): Pick<WatchedShadow, "verdict" | "measuredOn"> {
  if (current && missingRelations(measure, current).length === 0) {
    const outcome = evaluate(formFor(measure, current), current);
    return outcome.kind === "green" || outcome.kind === "red" ? { verdict: outcome, measuredOn: "--con" } : {};
  }
  const measured = trials.flatMap(({ case: each, measure: own, outcome }) =>
    own === measure && (outcome?.kind === "green" || outcome?.kind === "red") ? [{ each, verdict: outcome }] : []
  );
  const when = ({ each }: typeof measured[number]): string => `${each.document.get("fecha")} ${each.id}`;
  const badness = ({ kind, value }: Verdict): number =>
    kind === "green" ? -Infinity : isNumber(value) ? Number(value) : 0;
  const latest = measured.filter(({ each }) => each.provenance === "observada").sort((a, b) =>
    compareText(when(a), when(b))
  ).at(-1);
  const chosen = latest ?? measured.sort((a, b) => badness(a.verdict) - badness(b.verdict) || 0).at(-1);
  return { verdict: chosen?.verdict, measuredOn: chosen?.each.id };
}
