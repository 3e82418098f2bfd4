/** The text that Moyter's clients read: the report, and under it a tagged note if anything is flagged. */
import type { Lang } from "../../../core/diagnostic.ts";
import type { DefenceResult } from "../check.ts";
import { withNote } from "../judgments.ts";
import type { RecordCheck } from "./input.ts";
import { notices } from "./messages.ts";

const TAGS: Readonly<Record<RecordCheck, string>> = {
  check_derivation: "[moyter:aggregate]",
  check_fix_claims: "[moyter:false-fix]",
  check_process_claims: "[moyter:process]",
  check_tool_failure_claims: "[moyter:tool-failure]",
};

export function withNotice(
  name: RecordCheck,
  report: string,
  { ok, medidas, resumen }: DefenceResult,
  lang: Lang,
): string {
  if (ok || report.trim() === "") return report;
  const flagged = medidas.flatMap(({ testigos }) => testigos).flatMap(({ texto }) => texto ? `«${texto}»` : []);
  const items = name === "check_derivation" ? resumen.slice(1) : [...new Set(flagged), ...resumen];
  return `${withNote(report, notices[name][lang], items)}>\n> ${TAGS[name]}`;
}
