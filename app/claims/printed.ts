/** The last run of tests that a log shows, as a row. */
import type { Relations } from "../../catalogs/claims/embedded.ts";
import { runsIn } from "./summaries.ts";

export type RunRow = Relations["corrida_de_tests"];

/** None, or one row. A run in which every test was skipped settles nothing. */
export function lastRunIn(log: string): RunRow[] {
  return runsIn(log).filter(({ total, skipped }) => total === 0 || skipped < total).slice(-1).map((run) => (
    { es_el_total: true, pasaron: run.passed, fallaron: run.failed + run.errors, reparados: 0 }
  ));
}
