/** The one order of the formats that cannot show everything: worst first. */
import type { Check, VerdictReport } from "./checks.ts";

/** What could not be judged comes after the failures, so that it hides none. */
const STATUSES: ReadonlyArray<Check["status"]> = ["fail", "error", "warning", "advice", "pass"];
/** The catalogs' severities, worst first. A measure with none is as bad as a plain error. */
const SEVERITIES = [["crítica", "critica"], ["alta", "hard", "error", ""], ["media"], ["aviso", "soft"], ["info"]];

/** By status, then by the stage that failed first, then by severity. */
export function worstFirst(report: VerdictReport, checks: readonly Check[]): Check[] {
  const { failedStages = [], notes } = report.kind === "judge" ? report : { notes: undefined };
  const stages = new Map(failedStages.flatMap(({ measures }, stage) => measures.map((id) => [id, stage] as const)));
  const severityOf = ({ id }: Check): number => {
    const severity = notes?.get(id)?.severity?.toLowerCase() ?? "";
    return SEVERITIES.findIndex((names) => names.includes(severity));
  };
  const stageOf = ({ id }: Check): number => stages.get(id) ?? failedStages.length;
  const statusOf = (check: Check): number => STATUSES.indexOf(standingOf(report, check));
  return checks.toSorted((a, b) =>
    statusOf(a) - statusOf(b) || stageOf(a) - stageOf(b) || severityOf(a) - severityOf(b)
  );
}

/** Its status to a reader: some measures go red to say that something could not be judged. */
export function standingOf(report: VerdictReport, { id, status }: Check): Check["status"] {
  const red = report.kind === "judge" ? report.notes?.get(id)?.red : undefined;
  return status === "fail" && red === "unjudged" ? "error" : status;
}
