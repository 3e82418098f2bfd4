/** One measure, before and after. */
import type { Case } from "../../core/corpus/case.ts";
import type { Message } from "../../core/diagnostic.ts";
import { holdsFor, order } from "../../core/engine/compare.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { ATTEMPTS, findEvidence } from "../../core/search/search.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { isNumber, type Json, type JsonObject, sameJson } from "../../core/value.ts";
import { joined } from "../../report/messages.ts";
import type { Finding } from "../../report/model.ts";
import { thresholdText, unmetText } from "../../report/verdict.ts";
import type { Project } from "../project/project.ts";
import { words } from "./messages.ts";

/** What happened, apart from how `changes` weighs it. */
export type ChangeKind =
  | "umbral"
  | "requiere"
  | "deja_pasar"
  | "sin_prueba"
  | "alcance"
  | "no_carga"
  | "medida_borrada"
  | "caso"
  | "sombra"
  | "equivalente"
  | "catalogo"
  | "dependencia";

export type Change = Pick<Finding, "status" | "message" | "details"> & { readonly kind: ChangeKind };

/** Loosening is an error unless the reason was rewritten with it. */
export function defended(change: Message, reasonBefore: string, reasonAfter: string): Omit<Change, "kind"> {
  const isSame = reasonBefore.trim() === reasonAfter.trim() || reasonAfter.trim() === "";
  return {
    status: isSame ? "fails" : "notice",
    message: joined(change, isSame ? words.samePorque : words.newPorque(reasonAfter)),
  };
}

export function* measureChanges(
  before: Measure,
  after: Measure,
  cases: readonly Case[],
  project: Project,
): Iterable<Change> {
  if (isLooser(before, after)) {
    const change = words.thresholdLoosened(thresholdText(before), thresholdText(after));
    yield { kind: "umbral", ...defended(change, before.porque, after.porque) };
  }
  const required = after.requirements.map((unmet) => unmetText({ unmet }));
  for (const unmet of before.requirements) {
    const isKept = required.includes(unmetText({ unmet })) ||
      (!unmet.condition && after.requirements.some(({ relation }) => relation === unmet.relation));
    if (!isKept) yield { kind: "requiere", status: "fails", message: words.requirementRemoved(unmetText({ unmet })) };
  }
  if (before.alcance !== after.alcance) yield { kind: "alcance", status: "notice", message: words.alcanceChanged };
  if (!sameJson(before.tree.slice(2, 4), after.tree.slice(2, 4))) yield replay(before, after, cases, project);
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
function replay(before: Measure, after: Measure, cases: readonly Case[], { declarations, language }: Project): Change {
  const underNewThreshold = { ...before, comparator: after.comparator, limit: after.limit };
  const slipsThrough = (evidence: Evidence): boolean =>
    evaluate(before, evidence).kind === "red" && evaluate(after, evidence).kind === "green" &&
    evaluate(underNewThreshold, evidence).kind !== "green";
  const proof = findEvidence(
    {
      measures: [before, after],
      examples: cases.map(({ document }) => document.get("evidencia") as JsonObject),
      declarations,
      limits: language.limits,
    },
    slipsThrough,
  );
  if (!proof) return { kind: "sin_prueba", status: "notice", message: words.changedUnproven(ATTEMPTS) };
  const rows = [...proof].flatMap(([relation, facts]) => {
    const texts = (facts as Json[]).map(writeJson);
    return [...new Set(texts)].map((text) => [text, texts.filter((each) => each === text).length] as const).map((
      [text, times],
    ) => `${relation}: ${text}${times > 1 ? ` × ${times}` : ""}`);
  });
  return {
    kind: "deja_pasar",
    status: "fails",
    message: words.letsThrough,
    details: rows.length > 0 ? rows : [writeJson(proof)],
  };
}
