import { oneLine } from "../loose.ts";
import type { RunResult } from "../service/result.ts";

/** They must leave room for the report in the smallest message, which is Discord's. */
const MOST_REASONS = 4;
const LONGEST_REASON = 160;

/** The summary, and then each objection in words, since a measure's id tells a reader of mail or chat little. */
export function verdictText({ summary, measures }: RunResult): string {
  const reasons = measures.filter(({ why }) => why !== "").slice(0, MOST_REASONS);
  return [summary, ...reasons.map(({ why }) => `• ${oneLine(why, LONGEST_REASON)}`)].join("\n");
}
