/** SARIF 2.1.0, as a row for each result. */
import { Fault } from "../../../core/diagnostic.ts";
import { object } from "../../../core/json/write.ts";
import type { Limits } from "../../../core/limits.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import { parseJson } from "../documents/json.ts";
import { failOn } from "../documents/lines.ts";
import { messages } from "../documents/messages.ts";
import type { Parsed, Reader } from "../reader.ts";

export const SARIF_READER: Reader = { parse: parseSarif };

type Maybe = Json | undefined;

async function parseSarif(text: string, limits: Limits): Promise<Parsed> {
  const { documents, lines } = await parseJson(text, limits);
  const rows: Json[] = [];
  for (const { value: log, line } of documents) {
    const runs = at(log, "runs");
    if (!Array.isArray(runs) || textAt(log, "version")?.startsWith("1.")) {
      throw new Fault(messages.notAReport("SARIF 2.1.0"));
    }
    if (runs.length === 0) throw new Fault(messages.noRuns());
    for (const [i, run] of runs.entries()) {
      const runLine = lines.get(runs, i) ?? line;
      const results = resultsOf(run, runLine);
      const ruleOf = ruleFinder(run);
      for (const [j, result] of results.entries()) {
        const resultLine = lines.get(results, j) ?? runLine;
        if (!(result instanceof Map)) failOn(resultLine, messages.notAReport("SARIF 2.1.0"));
        lines.push(rows, rowOf(result, ruleOf(result), run), resultLine);
      }
    }
  }
  return { documents: [{ value: rows, line: 1 }], lines };
}

/** By the standard, a run with no list of results did not get to look for any, and one that notified an error failed. */
function resultsOf(run: Json, line: number): Json[] {
  const results = at(run, "results");
  const endings = listAt(run, "invocations").map((invocation) =>
    notifiesError(invocation) ? false : at(invocation, "executionSuccessful")
  );
  const hasFinished = !endings.includes(false) && (Array.isArray(results) || endings.includes(true));
  // Some tools call a run unsuccessful because it found something.
  const hasFound = Array.isArray(results) && results.length > 0;
  if (!hasFinished && !hasFound) failOn(line, messages.didNotRun(textAt(run, "tool", "driver", "name") ?? "?"));
  return listAt(run, "results");
}

function notifiesError(invocation: Json): boolean {
  return ["toolExecutionNotifications", "toolConfigurationNotifications"].flatMap((key) => listAt(invocation, key))
    .some((notification) => textAt(notification, "level") === "error");
}

function ruleFinder(run: Json): (result: Json) => Maybe {
  const driver = at(run, "tool", "driver");
  const components = [driver, ...listAt(run, "tool", "extensions")];
  const byId = new Map(components.flatMap((each) => listAt(each, "rules")).map((rule) => [textAt(rule, "id"), rule]));
  return (result) => {
    const extension = at(result, "rule", "toolComponent", "index");
    const component = extension === undefined ? driver : at(run, "tool", "extensions", extension);
    const id = textAt(result, "ruleId") ?? textAt(result, "rule", "id");
    return (id === undefined ? undefined : byId.get(id)) ??
      at(component, "rules", at(result, "ruleIndex") ?? at(result, "rule", "index"));
  };
}

function rowOf(result: JsonObject, rule: Maybe, run: Json): JsonObject {
  const kind = textAt(result, "kind") ?? "fail";
  const place = at(result, "locations", 0n, "physicalLocation");
  const artifact = at(place, "artifactLocation");
  const uri = textAt(artifact, "uri") ?? textAt(run, "artifacts", at(artifact, "index"), "location", "uri");
  const severity = at(result, "properties", "security-severity") ?? at(rule, "properties", "security-severity");
  const statuses = listAt(result, "suppressions").map((each) => textAt(each, "status") ?? "accepted");
  return object({
    tool: textAt(run, "tool", "driver", "name") ?? "",
    rule: textAt(result, "ruleId") ?? textAt(result, "rule", "id") ?? textAt(rule, "id") ?? "",
    level: textAt(result, "level") ??
      (kind === "fail" ? textAt(rule, "defaultConfiguration", "level") ?? "warning" : "none"),
    kind,
    message: messageOf(at(result, "message"), rule),
    file: uri === undefined ? undefined : pathOf(uri),
    line: at(place, "region", "startLine"),
    column: at(place, "region", "startColumn"),
    is_suppressed: statuses.length > 0 && statuses.every((status) => status === "accepted"),
    baseline_state: textAt(result, "baselineState"),
    security_severity: /^\d+(\.\d+)?$/.test(String(severity)) ? Number(severity) : undefined,
  });
}

function messageOf(message: Maybe, rule: Maybe): string {
  const text = textAt(message, "text") ?? textAt(rule, "messageStrings", at(message, "id"), "text") ?? "";
  return text.replace(/\{(\d+)\}/g, (written, index) => textAt(message, "arguments", BigInt(index)) ?? written);
}

function pathOf(uri: string): string {
  const path = uri.replace(/^file:\/\/(\/(?=[A-Za-z]:))?/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Nothing for a null, or wherever the way ends early. */
function at(value: Maybe, ...steps: Maybe[]): Maybe {
  const inside = (holder: Maybe, step: Maybe): Maybe => {
    if (holder instanceof Map && typeof step === "string") return holder.get(step);
    return Array.isArray(holder) && typeof step === "bigint" ? holder[Number(step)] : undefined;
  };
  return steps.reduce(inside, value) ?? undefined;
}

function textAt(value: Maybe, ...steps: Maybe[]): string | undefined {
  const found = at(value, ...steps);
  return typeof found === "string" ? found : undefined;
}

function listAt(value: Maybe, ...steps: Maybe[]): Json[] {
  const found = at(value, ...steps);
  return Array.isArray(found) ? found : [];
}
