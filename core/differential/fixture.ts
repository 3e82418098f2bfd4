/** `oracle.diferencial/v1`: scenarios on which an independent implementation and the measures were seen to agree. */
import { type Diagnostic, Fault } from "../diagnostic.ts";
import { evaluate, type Outcome } from "../engine/evaluate.ts";
import { object, writeJson } from "../json/write.ts";
import type { Limits } from "../limits.ts";
import type { Measure } from "../measure/plan.ts";
import { type Evidence, evidenceFrom } from "../store/evidence.ts";
import { compareText, isFilled, isNumber, type Json, type JsonObject, keyOf } from "../value.ts";
import { messages } from "./messages.ts";

export const FIXTURE_SCHEMA = "oracle.diferencial/v1";
export const FINGERPRINTS = ["emisor", "referencia", "catalogo", "configuracion"] as const;
const NO_EVIDENCE = "SIN EVIDENCIA";

/** What one measure said of one scenario: a boolean, or an object with `ok` and maybe `valor` or `levanta`. */
export interface Recorded {
  readonly scenario: string;
  readonly measureId: string;
  readonly evidence: Evidence;
  readonly verdict: boolean | JsonObject;
}

export interface Fixture {
  readonly scenarios: number;
  readonly measureIds: readonly string[];
  /** Trees that the fixture carries itself, and that the catalog need not have. */
  readonly declared: JsonObject;
  readonly recorded: readonly Recorded[];
  readonly sourceRoot: string;
  readonly sources: Readonly<Record<"emisor" | "referencia", readonly string[]>>;
  readonly configuration: JsonObject;
  readonly fingerprints: JsonObject;
}

function need<T extends Json>(
  parent: Json | undefined,
  field: string,
  form: string,
  fits: (value: Json) => boolean,
): T {
  const value = parent instanceof Map ? parent.get(field) : undefined;
  if (value === undefined || !fits(value)) throw new Fault(messages.badField(field, form));
  return value as T;
}

const isObject = (value: Json): value is JsonObject => value instanceof Map;
const isFilledObject = (value: Json): boolean => isObject(value) && value.size > 0;
const isBoolean = (value: Json | undefined): boolean => typeof value === "boolean";
const isNames = (value: Json): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(isFilled) && new Set(value).size === value.length;

export function okOf(verdict: Recorded["verdict"]): boolean {
  return typeof verdict === "boolean" ? verdict : verdict.get("ok") === true;
}

export function checkFixture(document: Json, limits: Limits): Fixture {
  need(document, "esquema", `"${FIXTURE_SCHEMA}"`, (value) => value === FIXTURE_SCHEMA);
  need(document, "origen", '"…"', isFilled);
  const scenarios = Number(need(document, "mundos", "1, 2, …", (value) => typeof value === "bigint" && value > 0n));
  const freshness = need(document, "frescura", "{…}", isObject), sources = need(freshness, "fuentes", "{…}", isObject);
  need(freshness, "algoritmo", '"sha256"', (value) => value === "sha256");
  const isDigests = (value: Json): boolean =>
    isObject(value) && value.size === FINGERPRINTS.length &&
    FINGERPRINTS.every((kind) => /^[0-9a-f]{64}$/.test(String(value.get(kind))));
  const root = document as JsonObject;
  if (root.has("grupos") === root.has("escenarios")) throw new Fault(messages.badField("escenarios | grupos", "1"));
  const recorded = root.has("grupos") ? fromGroups(root, scenarios, limits) : fromScenarios(root, scenarios, limits);
  const measureIds = [...new Set(recorded.map((each) => each.measureId))];
  for (const id of measureIds) {
    requireBothOutcomes(
      id,
      recorded.filter((each) => each.measureId === id).map((each) => okOf(each.verdict)),
    );
  }
  const isListed = (value: Json): boolean =>
    isObject(value) && [...value.keys()].every((id) => measureIds.includes(id));
  return {
    scenarios,
    measureIds,
    declared: root.has("medidas_declaradas") ? need(root, "medidas_declaradas", "{medidas → …}", isListed) : new Map(),
    recorded,
    sourceRoot: need(freshness, "raiz_fuentes", '"." | ".."', (value) => value === "." || value === ".."),
    sources: {
      emisor: need<string[]>(sources, "emisor", '["…", …]', isNames),
      referencia: need<string[]>(sources, "referencia", '["…", …]', isNames),
    },
    configuration: need(freshness, "configuracion", "{…}", isObject),
    fingerprints: need(freshness, "huellas", `{${FINGERPRINTS.join(", ")}}`, isDigests),
  };
}

function requireBothOutcomes(what: string, outcomes: readonly boolean[]): void {
  if (new Set(outcomes).size < 2) throw new Fault(messages.oneSided(what));
}

function listOfSize(parent: Json, field: string, size: number): Json[] {
  return need(parent, field, `[…] × ${size} (mundos)`, (value) => Array.isArray(value) && value.length === size);
}

function fromGroups(root: JsonObject, size: number, limits: Limits): Recorded[] {
  const groups = need<JsonObject>(root, "grupos", "{…}", isFilledObject);
  return [...groups.keys()].flatMap((measureId) =>
    listOfSize(groups, measureId, size).map((entry, i) => ({
      scenario: String(i),
      measureId,
      evidence: evidenceFrom(need(entry, "evidencia", "{…}", isFilledObject), limits),
      verdict: need<boolean>(entry, "esperado_ok", "true | false", isBoolean),
    }))
  );
}

function fromScenarios(root: JsonObject, size: number, limits: Limits): Recorded[] {
  const ids = need<string[]>(root, "medidas", '["…", …]', isNames), seen = new Set<Json>(), agreed: boolean[] = [];
  const recorded = listOfSize(root, "escenarios", size).flatMap((entry) => {
    const scenario = need<string>(
      entry,
      "id",
      '"…"',
      (value) => typeof value === "string" && /^\S+$/.test(value) && seen.size < seen.add(value).size,
    );
    const evidence = evidenceFrom(need(entry, "evidencia", "{…}", isFilledObject), limits),
      stored = need(entry, "oracle_al_generar", "{…}", isObject);
    const byMeasure = need(
      stored,
      "por_medida",
      `{${ids.join(", ")}}`,
      (value) => isObject(value) && value.size === ids.length,
    );
    const verdicts = ids.map((id) =>
      need<Recorded["verdict"]>(
        byMeasure,
        id,
        'true | false | {"ok": …}',
        (value) => isBoolean(isObject(value) ? value.get("ok") : value),
      )
    );
    const ok = need<boolean>(entry, "referencia_ok", "true | false", isBoolean);
    if (need(stored, "global_ok", "true | false", isBoolean) !== ok || verdicts.every(okOf) !== ok) {
      throw new Fault(messages.inconsistent(scenario));
    }
    agreed.push(ok);
    return ids.map((measureId, i) => ({ scenario, measureId, evidence, verdict: verdicts[i] }));
  });
  requireBothOutcomes("referencia_ok", agreed);
  return recorded;
}

/** An outcome as a fixture stores it. */
export function recordOf(outcome: Outcome): JsonObject {
  if (outcome.kind === "error") return object({ ok: false, levanta: true });
  return object({
    ok: outcome.kind === "green",
    valor: outcome.kind === "no-evidence" ? NO_EVIDENCE : isNumber(outcome.value) ? outcome.value : undefined,
  });
}

/** Each stored verdict that today's measure does not give again. If all agree, so does the reference. */
export function disagreements(fixture: Fixture, measures: ReadonlyMap<string, Measure>): Diagnostic[] {
  return fixture.recorded.flatMap(({ scenario, measureId, evidence, verdict }) => {
    const now = recordOf(evaluate(measures.get(measureId)!, evidence));
    const same = (field: string): boolean =>
      keyOf((verdict as JsonObject).get(field) as null ?? null) === keyOf(now.get(field) as null ?? null);
    const agrees = typeof verdict === "boolean"
      ? verdict === now.get("ok") && !now.has("levanta")
      : same("ok") && (verdict.get("levanta") === true) === now.has("levanta") &&
        (!verdict.has("valor") || same("valor"));
    return agrees ? [] : [messages.disagrees(scenario, measureId, writeJson(verdict), writeJson(now))];
  });
}

/** The text that is hashed: no white space, keys by code point, and floats apart from integers. */
export function canonicalJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (typeof value === "number" && !Number.isFinite(value)) throw new Fault(messages.nonFinite());
  if (!isObject(value)) return writeJson(value);
  return `{${
    [...value].sort(([a], [b]) => compareText(a, b)).map(([key, item]) =>
      `${JSON.stringify(key)}:${canonicalJson(item)}`
    ).join(",")
  }}`;
}
