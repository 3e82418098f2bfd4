/** SARIF 2.1.0. */
import type { Lang } from "../../core/diagnostic.ts";
import type { Check } from "./checks.ts";
import { resultsOf } from "./witness.ts";

/** GitHub keeps this many results of a run. */
const SARIF_RESULTS = 5000;

export function sarif(checks: readonly Check[], lang: Lang, version: string): string {
  const rules = [...new Map(checks.map((check) => [check.id, check])).values()].map((
    { id, name, reason, blindSpot },
  ) => ({
    id,
    shortDescription: { text: name.slice(0, 1024) },
    fullDescription: { text: (reason || name).slice(0, 1024) },
    help: { text: blindSpot ?? name },
  }));
  const found = checks.filter(({ status }) => status !== "pass");
  const results = found.flatMap((check) =>
    // A result with no location is not shown, so one that has no file of its own stands on the project's.
    resultsOf(check, lang, Math.max(1, Math.floor(SARIF_RESULTS / found.length) - 1)).map((
      { text, place: { file, line } = { file: "oracle.json", line: 1 } },
    ) => ({
      ruleId: check.id,
      level: check.status === "warning" ? "warning" : "error",
      // Brackets would make a link, and braces a placeholder.
      message: { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") },
      locations: [{
        physicalLocation: {
          artifactLocation: {
            uri: (file.startsWith("/") ? "file://" : "") +
              file.toWellFormed().split("/").map(encodeURIComponent).join("/"),
          },
          region: { startLine: line, startColumn: 1, endLine: line, endColumn: 2 },
        },
      }],
    }))
  );
  const run = {
    tool: { driver: { name: "Oracle", version, rules } },
    invocations: [{ executionSuccessful: checks.every(({ status }) => status !== "error") }],
    results,
  };
  return `${
    JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 1)
  }\n`;
}
