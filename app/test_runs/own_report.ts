/**
 * The exchange with the reporters of `reporters/`. `$ORACLE_TEST_JOB` names a JSON file with `report`, `only`,
 * `stopsAtFailure`, `keepsSettings` and `scratch`. They append JSON lines to `report`: rows,
 * and the events `begin`, `cut` and `end`.
 */
import { join } from "node:path";
import { entryAt, textOrNothing } from "../system/files.ts";
import { brokenFile, type Job, type Report, type Row } from "./runner.ts";

type Line = Row & { readonly event?: "begin" | "cut" | "end"; readonly order?: number };

export function writeReporter({ scratch }: Job, name: string, text: string): string {
  const path = join(scratch, name);
  Deno.writeTextFileSync(path, text);
  return path;
}

export async function runReporting(
  job: Job,
  words: readonly string[],
  env: Record<string, string> = {},
): Promise<Report | undefined> {
  const { scratch, only, stopsAtFailure, keepsSettings } = job;
  const report = join(scratch, "report.jsonl");
  const order = { report, scratch, stopsAtFailure, keepsSettings, only: only ? Object.fromEntries(only) : null };
  await job.execute(words, { env: { ...env, ORACLE_TEST_JOB: writeReporter(job, "job.json", JSON.stringify(order)) } });
  return entryAt(report)?.isFile ? readOwnReport(textOrNothing(report)) : undefined;
}

function readOwnReport(text: string): Report | undefined {
  // What follows the last line break is empty, or a line that its writer did not live to finish.
  const lines: Line[] = text.split("\n").slice(0, -1).map(lineOf);
  if (lines.length === 0) return undefined;
  const events = new Set(lines.map(({ event }) => event));
  const rows = lines.filter(({ event }) => !event).sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
  return { rows, isWhole: events.has("end") && !events.has("cut") };
}

/** The code under test can write to the report too. */
function lineOf(text: string): Line {
  try {
    const line = JSON.parse(text);
    if (line.event || typeof line.name === "string" && typeof line.message === "string") return line;
  } catch {
    // It counts as damage, like a line of another shape.
  }
  return { ...brokenFile("", ""), event: "cut" };
}
