/** ccdd-gate's `verdict` and `stage`, on a report of ours. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row } from "../../app/verdict/facts.ts";
import { EMBEDDED } from "../../catalogs/evals/embedded.ts";
import { type Diagnostic, diagnosticsOf, type Lang } from "../../core/diagnostic.ts";
import type { ExitCode, JudgeReport, Sensed } from "../../report/model.ts";
import { keyHider } from "../../app/providers/mod.ts";
import { BrokenAgent } from "./answers.ts";

export interface Setting {
  readonly project?: Project;
  /** Of the explanations that go into rows. Spanish unless given. */
  readonly lang?: Lang;
}

export interface EvalReport extends JudgeReport {
  readonly facts: Facts;
}

const VERDICTS = ["PASS", "FAIL", "INVALID"] as const;

export function judged(facts: Facts, { project }: Setting): EvalReport {
  return { ...judgeFacts(EMBEDDED, facts, project), facts };
}

export function staged(report: EvalReport, stage: string, exitCode: ExitCode, sensed: Sensed = {}): EvalReport {
  const verdict = VERDICTS[exitCode], lines = [...sensed.lines ?? [], `${verdict} (${stage})`];
  return { ...report, exitCode, sensed: { ...sensed, lines, json: { verdict, stage, ...sensed.json } } };
}

/** Ends the work early, with a report. */
export class Stop extends Error {
  constructor(readonly report: EvalReport) {
    super();
  }
}

export async function orStopped(work: () => Promise<EvalReport>): Promise<EvalReport> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Stop) return error.report;
    throw error;
  }
}

/** A fault of `work` stops the run at `stage`. */
export async function atStage<T>(stage: string, setting: Setting, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const hide = keyHider(), lang = setting.lang ?? "es";
    const rowOf = ({ file = "", span, message, help }: Diagnostic): Row => ({
      archivo: file,
      linea: span?.line ?? 1,
      etapa: stage,
      detalle: hide(message[lang] + (help ? `; ${help[lang]}` : "")),
    });
    const rows = diagnosticsOf(error).map(rowOf), json = { detail: rows[0].detalle };
    const fields = { "eval.se_pudo_correr": ["detalle"] };
    const report = judged({ eval_impedimento: rows }, setting);
    throw new Stop(staged(report, stage, error instanceof BrokenAgent ? 1 : 2, { json, fields }));
  }
}
