/** SARIF 2.1.0, JUnit XML and GitHub's workflow commands. */
import { witnessCount } from "../../core/engine/frame.ts";
import { harmless } from "../text/terminal.ts";
import { type Check, firstWitnesses, type Place, realPlace } from "./checks.ts";

/** GitHub keeps this many results of a SARIF run, and shows about this many annotations of a step. */
const SARIF_RESULTS = 5000, ANNOTATIONS = 10, JUNIT_WITNESSES = 20;

/** One result for each witness, at its own line; one for the check when it has none, and one for those left out. */
function resultsOf(check: Check, most: number): { text: string; place?: Place }[] {
  const witnesses = firstWitnesses(check, most), left = witnessCount(check.witnesses) - witnesses.length;
  return [
    ...witnesses.map(({ text, place }) => ({
      text: `${check.summary}: ${text}`,
      place: realPlace(place, check.place),
    })),
    ...witnesses.length === 0 || left > 0
      ? [{ text: check.summary + (left > 0 ? `: +${left}` : ""), place: realPlace(check.place) }]
      : [],
  ];
}

export function sarif(checks: readonly Check[], version: string): string {
  const rules = [...new Map(checks.map((check) => [check.id, check])).values()].map(({ id, reason, blindSpot }) => ({
    id,
    shortDescription: { text: id.slice(0, 1024) },
    fullDescription: { text: (reason || id).slice(0, 1024) },
    help: { text: blindSpot ?? id },
  }));
  const found = checks.filter(({ status }) => status !== "pass");
  const results = found.flatMap((check) =>
    // A result with no location is not shown, so one that has no file of its own stands on the project's.
    resultsOf(check, Math.max(1, Math.floor(SARIF_RESULTS / found.length) - 1)).map((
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

/** Text as it must be in XML or HTML, in an element or an attribute. */
export function markup(text: string): string {
  return harmless(text).replace(/[\ufffe\uffff]/g, "\ufffd").replace(
    /[&<>"']/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}

export function junit(checks: readonly Check[]): string {
  const count = (status: Check["status"]): number => checks.filter((check) => check.status === status).length;
  const cases = checks.map((check) => {
    const element = { pass: "", warning: "skipped", fail: "failure", error: "error" }[check.status],
      place = realPlace(check.place);
    const rows = resultsOf(check, JUNIT_WITNESSES).map((each) =>
      markup((each.place ? `${each.place.file}:${each.place.line}: ` : "") + each.text)
    ).join("\n");
    const outcome = element && `<${element} message="${markup(check.summary)}">${rows}</${element}>`;
    const blindSpot = check.blindSpot ? `<system-out>${markup(check.blindSpot)}</system-out>` : "";
    return `    <testcase classname="oracle" name="${markup(check.id)}"${
      place ? ` file="${markup(place.file)}"` : ""
    }>${outcome}${blindSpot}</testcase>\n`;
  });
  const totals = `name="oracle" tests="${checks.length}" failures="${count("fail")}" errors="${count("error")}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite ${totals} skipped="${
    count("warning")
  }">\n${cases.join("")}  </testsuite>\n</testsuites>\n`;
}

export function githubAnnotations(checks: readonly Check[]): string {
  const data = (text: string): string => harmless(text).replaceAll("%", "%25");
  const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  return checks.flatMap((check) => {
    if (check.status === "pass") {
      return check.blindSpot ? [`✓ ${harmless(`${check.id}: ${check.blindSpot}`)}\n`] : [];
    }
    return resultsOf(check, ANNOTATIONS).map(({ text, place }) =>
      `::${check.status === "warning" ? "warning" : "error"} ${
        place ? `file=${property(place.file)},line=${place.line},` : ""
      }title=${property(check.id)}::${data(text)}\n`
    );
  }).join("");
}
