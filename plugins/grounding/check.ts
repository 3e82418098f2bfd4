/** The defences that give a verdict, by name. Each loads its code, and its libraries, on first use. */
import type { Project } from "../../app/project/project.ts";
import { decide, standsRed } from "../../app/verdict/decide.ts";
import { witnessRows } from "../../app/verdict/facts.ts";
import type { Facts, Row } from "../../app/verdict/model.ts";
import { Fault, type Lang } from "../../core/diagnostic.ts";
import { worded } from "../../report/messages.ts";
import { alcanceOf } from "../../report/verdict.ts";
import type { ToolName } from "./input.ts";
import type { Comparison } from "./observation.ts";
import { isRecordCheck } from "./record/input.ts";

export interface ResultOptions {
  /** Of `resumen` and `alcance`; Spanish unless given. */
  readonly lang?: Lang;
  /** The most rows or lines in each list; 50 unless given. */
  readonly most?: number;
}

export interface DefenceResult {
  readonly ok: boolean;
  readonly veredicto: "verde" | "rojo" | "sin_evidencia" | "error";
  readonly resumen: readonly string[];
  /** `valor` counts every offending row, and `testigos` holds the first of them. */
  readonly medidas: ReadonlyArray<{
    readonly id: string;
    readonly ok: boolean;
    readonly valor: number;
    readonly alcance: string;
    readonly testigos: readonly Row[];
  }>;
  /** The first rows that were sensed, by relation. */
  readonly hechos: Facts;
  /** Some list was cut. */
  readonly recortado: boolean;
}

export type CheckName = Exclude<ToolName, "flag_unverified_judgments">;

const SENSORS = {
  check_grounding: () => import("./ground.ts"),
  check_consistency: () => import("./claims/consistency.ts"),
  verify_numeric: () => import("./claims/numeric.ts"),
  check_units: () => import("./claims/units.ts"),
  check_scaling: () => import("./claims/scaling.ts"),
};

/** Arguments of the wrong shape are a `Fault`. A single claim of the wrong shape is a row. */
export async function observe(name: CheckName, args: unknown): Promise<Comparison> {
  if (isRecordCheck(name)) return (await import("./record/observe.ts")).observeRecord(name, args);
  return (await SENSORS[name]()).observe(args);
}

export async function check(
  name: CheckName,
  args: unknown,
  { lang = "es", most = 50 }: ResultOptions = {},
  project?: Project,
): Promise<DefenceResult> {
  const observation = await failingIn(lang, () => observe(name, args));
  const { exitCode, verdicts, errors } = decide(observation, project);
  const lines = [...errors.map(({ diagnostic }) => diagnostic.message), ...observation.lines];
  const relations = Object.entries(observation.facts);
  const failure = verdicts.some(standsRed) ? "rojo" : "sin_evidencia";
  return {
    ok: exitCode === 0,
    veredicto: (["verde", failure, "error"] as const)[exitCode],
    resumen: lines.slice(0, most).map((line) => line[lang]),
    medidas: verdicts.map((verdict) => ({
      id: verdict.measure.id,
      ok: verdict.kind === "green",
      valor: Number(verdict.value),
      alcance: alcanceOf(verdict)[lang],
      testigos: witnessRows(verdict, most),
    })),
    hechos: Object.fromEntries(relations.map(([relation, rows]) => [relation, rows.slice(0, most)])),
    recortado: lines.length > most || relations.some(([, rows]) => rows.length > most),
  };
}

/** A caller that only reads an error's `message` gets it in its language, with the remedy. */
export async function failingIn<T>(lang: Lang, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Fault) error.message = worded(error.diagnostics[0])[lang];
    throw error;
  }
}
