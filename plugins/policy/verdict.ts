import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts } from "../../app/verdict/facts.ts";
import { EMBEDDED } from "../../catalogs/policy/embedded.ts";
import { isForgiven } from "../../core/judge.ts";
import type { ExitCode, JudgeReport, Sensed } from "../../report/model.ts";
import { judgeMutation, mutationFacts, type Round } from "../mutation/mod.ts";

/** What a check saw, before any measure has judged it. */
export interface Observation extends Sensed {
  readonly facts: Facts;
  /** Built-in measures that nobody asked for, and whose green would mislead. */
  readonly without?: readonly string[];
  /** Judged by the measures of code mutation. */
  readonly round?: Round;
}

/** When one of these is red, something could not be looked at. */
const OBSTACLES = [
  "politica.todo_se_pudo_leer",
  "politica.linter_en_su_version",
  "politica.linter_termino",
  "politica.contratos_auditables",
];

export function factsOf({ facts, round }: Observation): Facts {
  return { ...facts, ...round && mutationFacts(round) };
}

/** The JSON document also says `verdict`: `PASS`, `FAIL` or `INVALID`, as the exit code is 0, 1 or 2. */
export async function verdictOn(observation: Observation, project?: Project): Promise<JudgeReport> {
  const { facts, without = [], round, lines = [], json, fields } = observation;
  const catalog = Object.entries(EMBEDDED).filter(([path]) => !without.some((id) => path.endsWith(`/${id}.oracle`)));
  const own = judgeFacts(Object.fromEntries(catalog), facts, project);
  const mutation = round && await judgeMutation(round, project), reports = mutation ? [own, mutation] : [own];
  const isHindered = own.verdicts.some((each) =>
    each.kind === "red" && !isForgiven(each) && OBSTACLES.includes(each.measure.id)
  );
  const exitCode = isHindered ? 2 : Math.max(...reports.map((report) => report.exitCode)) as ExitCode;
  return {
    ...own,
    exitCode,
    verdicts: reports.flatMap(({ verdicts }) => verdicts),
    errors: reports.flatMap(({ errors }) => errors),
    sensed: {
      lines: [...lines, ...mutation?.sensed?.lines ?? []],
      json: { verdict: ["PASS", "FAIL", "INVALID"][exitCode], ...json },
      fields: { ...fields, ...mutation?.sensed?.fields },
    },
  };
}
