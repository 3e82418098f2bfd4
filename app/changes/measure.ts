/** One measure, before and after. */
import type { Case } from "../../core/corpus/case.ts";
import type { Message } from "../../core/diagnostic.ts";
import { holdsFor, order } from "../../core/engine/compare.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { evidenceSpelledFor } from "../../core/english/evidence.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { relationsNamed } from "../../core/english/relations.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { ATTEMPTS, findEvidence } from "../../core/search/search.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { isNumber, type Json, type JsonObject, sameJson } from "../../core/value.ts";
import { unmetIn } from "../../dsl/measure/english.ts";
import { joined } from "../../report/messages.ts";
import { thresholdText, unmetText } from "../../report/verdict.ts";
import type { Project } from "../project/project.ts";
import { today as clockToday } from "../system/clock.ts";
import { REDS, writtenRed } from "../verdict/notes.ts";
import { words } from "./messages.ts";

/** What happened, apart from how a measure weighs it. */
export type ChangeKind =
  | "umbral"
  | "requiere"
  | "rojo"
  | "deja_pasar"
  | "sin_prueba"
  | "alcance"
  | "no_carga"
  | "medida_borrada"
  | "reemplazo"
  | "caso"
  | "sombra"
  | "equivalente"
  | "catalogo"
  | "dependencia";

export interface Change {
  readonly kind: ChangeKind;
  readonly message: Message;
  /** The rows that prove it. */
  readonly details?: readonly string[];
  /** The `porque` on each side of a threshold or cap that was loosened. */
  readonly reasons?: { readonly before: string; readonly after: string };
}

export function loosened(kind: ChangeKind, what: Message, reasonBefore: string, reasonAfter: string): Change {
  const reasons = { before: reasonBefore.trim(), after: reasonAfter.trim() };
  const isRewritten = reasons.after !== reasons.before && reasons.after !== "";
  return { kind, reasons, message: joined(what, isRewritten ? words.newPorque(reasonAfter) : words.samePorque) };
}

/** Their canonical forms are compared, so a measure put into the other language is no change. `cases` are in that spelling. */
export function* measureChanges(
  earlier: Measure,
  present: Measure,
  cases: readonly Case[],
  project: Project,
): Iterable<Change> {
  const [before, after] = [earlier, present].map(canonicalForm);
  if (isLooser(before, after)) {
    const change = words.thresholdLoosened(thresholdText(before), thresholdText(after));
    yield loosened("umbral", change, before.porque, after.porque);
  }
  // Evidence that has a relation under the name that both sides read is judged by them as they are written.
  const readsTheSame = relationsNamed(present).every((name) => relationsNamed(earlier).includes(name));
  const isRespelt = earlier !== before || present !== after;
  const pairs = [[before, after], ...readsTheSame && isRespelt ? [[earlier, present]] : []];
  yield* pairs.map(([old, now]) => lostRequirements(old, now)).find((lost) => lost.length > 0) ?? [];
  if (before.alcance !== after.alcance) yield { kind: "alcance", message: words.alcanceChanged };
  const replays = pairs.filter(([old, now]) => !sameJson(old.tree.slice(2, 4), now.tree.slice(2, 4)))
    .map(([old, now]) => replay(old, now, earlier, cases, project));
  if (replays.length > 0) yield replays.find(({ kind }) => kind === "deja_pasar") ?? replays[0];
}

function lostRequirements(before: Measure, after: Measure): Change[] {
  const required = after.requirements.map((unmet) => unmetText({ unmet }));
  return before.requirements.flatMap((unmet): Change[] => {
    const isKept = required.includes(unmetText({ unmet })) ||
      (!unmet.condition && after.requirements.some(({ relation }) => relation === unmet.relation));
    return isKept ? [] : [{ kind: "requiere", message: words.requirementRemoved(unmetIn({ measure: before, unmet })) }];
  });
}

/** The `# red:` note is a comment, so it is read from the text of each side. */
export function redChanges(before: string, after: string): Change[] {
  const [was, is] = [before, after].map(writtenRed);
  return REDS.indexOf(is) < REDS.indexOf(was) ? [{ kind: "rojo", message: words.redSoftened(was, is) }] : [];
}

function isLooser(before: Measure, after: Measure): boolean {
  if (before.comparator === after.comparator && sameJson(before.limit, after.limit)) return false;
  const isComparable = typeof before.limit === typeof after.limit || (isNumber(before.limit) && isNumber(after.limit));
  if (before.comparator[0] !== after.comparator[0] || !/^[<>]/.test(before.comparator) || !isComparable) return true;
  const ordering = order("", after.limit, before.limit);
  return ordering === 0 ? after.comparator.length > before.comparator.length : !holdsFor(before.comparator, ordering);
}

/**
 * Looks for evidence that the old pipeline fails and the new one passes: among both sides' cases, then among rows
 * built on the bounds of both. The threshold is judged apart, so the old pipeline is tried under both thresholds.
 */
function replay(
  before: Measure,
  after: Measure,
  written: Measure,
  cases: readonly Case[],
  { declarations, language }: Project,
): Change {
  const underNewThreshold = { ...before, comparator: after.comparator, limit: after.limit };
  const slipsThrough = (evidence: Evidence): boolean =>
    evaluate(before, evidence).kind === "red" && evaluate(after, evidence).kind === "green" &&
    evaluate(underNewThreshold, evidence).kind !== "green";
  const examples = cases.map(({ document }) => document.get("evidencia") as JsonObject);
  // A case may slip through on its own date alone, so the search takes that for today.
  const today = (cases.find(({ evidence }) => slipsThrough(evidence)) ?? cases[0])?.evidence.today ?? clockToday();
  const space = { measures: [before, after], examples, declarations, limits: language.limits, today };
  const proof = findEvidence(space, slipsThrough);
  if (!proof) return { kind: "sin_prueba", message: words.changedUnproven(ATTEMPTS) };
  const asWritten = before === written ? proof : evidenceSpelledFor(written, proof, new Set());
  const rows = [...asWritten].flatMap(([relation, facts]) =>
    [...Map.groupBy(facts as Json[], (fact) => writeJson(fact))].map(([text, { length }]) =>
      `${relation}: ${text}${length > 1 ? ` × ${length}` : ""}`
    )
  );
  return { kind: "deja_pasar", message: words.letsThrough, details: rows.length > 0 ? rows : [writeJson(proof)] };
}
