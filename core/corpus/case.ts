import { dayNumber } from "../dates.ts";
import { collecting, type Diagnostic, failIfAny, Fault } from "../diagnostic.ts";
import { brief, displayed } from "../display.ts";
import type { Limits } from "../limits.ts";
import { failAt, wordOf } from "../measure/shape.ts";
import { type Evidence, evidenceFrom, headerFault } from "../store/evidence.ts";
import { isFilled, isTruthy, type Json, type JsonObject } from "../value.ts";
import { CASE_ID, DETECTIONS, EXPECTATIONS, GAP_STATES, LABELS, PROVENANCES, UNDECLARED } from "../vocabulary.ts";
import { messages } from "./messages.ts";

export type GapState = keyof typeof GAP_STATES;

/** Stored evidence, and the outcome that a measure owes on it. */
export interface Case {
  readonly id: string;
  readonly measureId: string | null;
  readonly expected: "green" | "red" | "no-evidence";
  readonly provenance: string;
  /** Why there is no measure, when there is none. */
  readonly gap?: { readonly state: GapState; readonly reason: string };
  readonly evidence: Evidence;
  readonly document: JsonObject;
}

const REQUIRED = [
  "id",
  "fecha",
  "origen",
  "titulo",
  "etiqueta",
  "sintoma",
  "como_se_detecto",
  "medida",
  "evidencia",
  "leccion",
];

export const CASE_VOCABULARIES: Readonly<Record<string, readonly string[]>> = {
  procedencia: PROVENANCES,
  etiqueta: LABELS,
  espera: EXPECTATIONS,
  como_se_detecto: DETECTIONS,
  estado_sin_medida: Object.keys(GAP_STATES),
};

/** The corpus check, on a case in its JSON form. The `Fault` lists all that is wrong with it. */
export function checkCase(document: Json, limits: Limits): Case {
  if (!(document instanceof Map)) throw new Fault(messages.notAnObject());
  const missing = REQUIRED.filter((field) => !document.has(field));
  if (missing.length > 0) failAt("id", messages.missingFields(missing.join(", ")));

  const faults: Diagnostic[] = [];
  const id = document.get("id")!;
  if (typeof id !== "string" || !CASE_ID.test(id)) faults.push({ ...messages.badId(brief(id)), path: "id" });
  for (const [field, words] of Object.entries(CASE_VOCABULARIES)) {
    if (document.has(field)) collecting(faults, () => wordOf(document.get(field)!, field, field, words));
  }
  const isGreen = document.get("etiqueta") === "verde_correcto";
  if (isGreen && document.has("espera")) faults.push({ ...messages.greenCannotDecline(), path: "espera" });
  const measure = document.get("medida")!;
  const gap = isTruthy(measure) ? undefined : collecting(faults, () => gapOf(document));
  const evidence = collecting(faults, () => checkedEvidence(document.get("evidencia")!, limits, todayOf(document)));
  failIfAny(faults);
  return {
    id: id as string,
    measureId: gap ? null : displayed(measure),
    expected: document.has("espera") ? "no-evidence" : isGreen ? "green" : "red",
    provenance: document.get("procedencia") as string | undefined ?? UNDECLARED,
    gap,
    evidence: evidence!,
    document,
  };
}

function gapOf(document: JsonObject): Case["gap"] {
  const state = document.get("estado_sin_medida");
  if (typeof state !== "string" || !Object.hasOwn(GAP_STATES, state)) failAt("medida", messages.gapNeedsState());
  const field = GAP_STATES[state as GapState], reason = document.get(field);
  if (!isFilled(reason)) failAt("estado_sin_medida", messages.gapNeedsReason(state, field));
  return { state: state as GapState, reason };
}

/** In a case, `hoy()` is the case's own date, so that its outcome never changes with the clock. */
function todayOf(document: JsonObject): string | undefined {
  const day = displayed(document.get("fecha")!).slice(0, 10);
  return dayNumber(day) === undefined ? undefined : day;
}

function checkedEvidence(document: Json, limits: Limits, today: string | undefined): Evidence {
  const faults: Diagnostic[] = [];
  const evidence = collecting(faults, () => evidenceFrom(document, limits, today));
  if (!evidence) failAt("evidencia", faults[0]);
  if (evidence.relations.size === 0) failAt("evidencia", messages.emptyEvidence());
  for (const table of evidence.relations.values()) {
    const path = `evidencia.${table.name}`;
    const header = headerFault(table.name, table.header);
    if (header) failAt(path, header);
  }
  return evidence;
}
