/** JUnit XML, as a row for each test. */
import type { XmlElement } from "@rgrove/parse-xml";
import { Fault } from "../../../core/diagnostic.ts";
import { object } from "../../../core/json/write.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import { casesIn, FORBIDDEN, type JunitCase } from "../../test_runs/junit.ts";
import { LineFinder, LineMap } from "../documents/lines.ts";
import { messages } from "../documents/messages.ts";
import { elementsOf, rootOf } from "../documents/xml.ts";
import type { Parsed, Reader } from "../reader.ts";

export const JUNIT_READER: Reader = { parse: parseJunit };

function parseJunit(written: string): Parsed {
  const text = written.replace(FORBIDDEN, "");
  const root = rootOf(text);
  if (!/^testsuites?$/.test(root.name)) throw new Fault(messages.notAReport("JUnit"));
  const finder = new LineFinder(text);
  const lines = new LineMap();
  const rows: Json[] = [];
  const tests = casesIn(root, []);
  const suites = brokenSuites(root, []);
  for (const test of [...tests, ...suites]) lines.push(rows, rowOf(test), finder.lineAt(test.offset));
  return { documents: [{ value: rows, line: 1 }], lines };
}

function rowOf({ suites, className, name, outcome, seconds, file, line, summary, detail }: JunitCase): JsonObject {
  const reason = summary || detail.trim().split("\n")[0];
  return object({
    suite: suites.at(-1) ?? "",
    classname: className,
    name,
    outcome,
    seconds,
    file,
    line: Number.isInteger(line) ? BigInt(line!) : undefined,
    failure: outcome === "failed" ? reason : undefined,
    error: outcome === "error" ? reason : undefined,
    skipped: outcome === "skipped" || outcome === "expected_failure" ? reason : undefined,
  });
}

/** A suite that failed to load or to set up has no test to say so, though it may count a failure. It gets a row with no name. */
function brokenSuites(suite: XmlElement, around: readonly string[]): JunitCase[] {
  const { name = "", errors, failures } = suite.attributes;
  const suites = [...around, name];
  const inner = [...elementsOf(suite, "testsuites"), ...elementsOf(suite, "testsuite")].flatMap((each) =>
    brokenSuites(each, suites)
  );
  const [mark] = [...elementsOf(suite, "error"), ...elementsOf(suite, "failure")];
  const claimsTrouble = Number(errors) > 0 || Number(failures) > 0;
  if (!mark && !(claimsTrouble && inner.length === 0 && !showsTrouble(suite))) return inner;
  const cause = { summary: mark?.attributes.message ?? "", detail: mark?.text ?? "" };
  return [{ offset: suite.start, suites, className: "", name: "", outcome: "error", seconds: 0, ...cause }, ...inner];
}

/** Some runners count a flaky test, or one that was expected to fail, among the failures. */
function showsTrouble(suite: XmlElement): boolean {
  const isFlaky = (element: XmlElement): boolean =>
    /^(flaky|rerun)/.test(element.name) || elementsOf(element).some(isFlaky);
  return casesIn(suite, []).some(({ outcome }) => outcome !== "passed" && outcome !== "skipped") || isFlaky(suite);
}
