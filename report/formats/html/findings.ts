/** A report's checks, as the blocks that the page lists and counts. */
import type { ChangeFinding, ShownChange } from "../../change.ts";
import { adviceOf, type Check, checksOf, type VerdictReport } from "../checks.ts";
import { standingOf, worstFirst } from "../order.ts";
import type { Standing } from "./messages.ts";
import type { Audience } from "./parts.ts";

export const STANDING_OF_WEIGHT: Readonly<Record<ChangeFinding["weight"], Standing>> = {
  fails: "fail",
  unjudged: "error",
  shadowed: "warning",
  advice: "advice",
  accepted: "accepted",
};

/** One measure, or all the other checks of one status and layer, such as the mutants that survive. */
export interface Block {
  readonly anchor: string;
  readonly standing: Standing;
  readonly checks: readonly Check[];
}

export interface Contents {
  readonly report: VerdictReport;
  readonly change?: ShownChange;
  /** Worst first. */
  readonly checks: readonly Check[];
  /** Of what did not pass, worst first. */
  readonly blocks: readonly Block[];
  readonly passed: readonly Check[];
}

export function contentsOf(report: VerdictReport, { lang, paths }: Audience): Contents {
  const checks = worstFirst(report, [...checksOf(report, lang), ...adviceOf(report, lang)])
    .map((check) => ({ ...check, name: paths.inWording(check.name), summary: paths.inWording(check.summary) }));
  const alike = Map.groupBy(
    checks.filter(({ status }) => status !== "pass"),
    (check) => check.verdict ? check : `${check.status} ${check.layer}`,
  );
  return {
    report,
    change: report.kind === "judge" ? report.sensed?.change : undefined,
    checks,
    blocks: [...alike.values()].map((group, i) => ({
      anchor: `c${i}`,
      standing: standingOf(report, group[0]),
      checks: group,
    })),
    passed: checks.filter(({ status }) => status === "pass"),
  };
}

/** The blocks that no finding of a change stands for, such as a measure that raised. */
export function blocksBesideFindings({ blocks, change }: Contents): Block[] {
  const found = new Set(change?.findings.map(({ measure }) => measure));
  return blocks.filter(({ checks: [{ id, verdict }] }) => !verdict || !found.has(id));
}

/** Of checks; but what is wrong with a change is counted in findings, as its verdict does. */
export function countsOf(contents: Contents): Map<Standing, number> {
  const standings = [
    ...contents.change?.findings.map(({ weight }) => STANDING_OF_WEIGHT[weight]) ?? [],
    ...blocksBesideFindings(contents).flatMap(({ standing, checks }) => checks.map(() => standing)),
    ...contents.passed.map((): Standing => "pass"),
  ];
  return new Map([...Map.groupBy(standings, (standing) => standing)].map(([standing, all]) => [standing, all.length]));
}
