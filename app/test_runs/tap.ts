import type { Parser, Result } from "tap-parser";
import type { Report, Row } from "./runner.ts";

/** Nothing, if `text` has neither a plan nor a test. TAP names no files. */
export async function tapReport(text: string): Promise<Report | undefined> {
  if (!/^(1\.\.\d+|(not )?ok( \d+\b| - |$))/m.test(text)) return undefined;
  const parser = new (await import("tap-parser")).Parser();
  const rows = rowsOf(parser);
  let count = 0;
  parser.on("assert", () => count++);
  parser.end(text);
  return {
    rows,
    isWhole: !parser.bailedOut && parser.planStart >= 0 && count >= parser.planEnd - parser.planStart + 1,
  };
}

/** The list fills as the parser reads. Subtests come before the line that names their parent. */
function rowsOf(parser: Parser): Row[] {
  const rows: Row[] = [];
  let inner: Row[] = [];
  parser.on("child", (child: Parser) => inner = rowsOf(child));
  parser.on("assert", (result: Result) => {
    const name = result.name || `#${result.id}`;
    for (const row of inner) rows.push({ ...row, name: `${name} > ${row.name}` });
    const seconds = (result.time ?? Number(result.diag?.duration_ms ?? 0)) / 1000 || 0;
    const outcome = result.skip ? "skipped" : result.todo ? "expected_failure" : result.ok ? "passed" : "failed";
    const isToldByInner = inner.length > 0 && outcome === "passed";
    if (!isToldByInner) rows.push({ file: "", name, outcome, message: messageOf(result), seconds });
    inner = [];
  });
  return rows;
}

function messageOf({ ok, skip, todo, diag }: Result): string {
  const reason = skip || todo;
  if (reason || ok || !diag) return typeof reason === "string" ? reason : "";
  const text = [diag.name, diag.message ?? diag.error].filter((part) => typeof part === "string").join(": ");
  const values = ["expected", "wanted", "actual", "found", "got"].filter((key) => diag[key] !== undefined);
  return [text, ...values.map((key) => `${key}: ${JSON.stringify(diag[key])}`)].join("\n");
}
