/** lcov's tracefiles. */
import { failOn } from "../documents/lines.ts";
import { messages } from "../documents/messages.ts";
import type { Parsed, Reader } from "../reader.ts";
import { COVERAGE_PARTS, coverageRows, CoveredFile, type Kind } from "./coverage.ts";

export const LCOV_READER: Reader = { parse: (text, _, part) => parseLcov(text, part), parts: COVERAGE_PARTS };

/** Each record that counts something, with its `name` and its `hits`. */
const COUNTS: Readonly<Record<string, readonly [Kind, RegExp]>> = {
  DA: ["lines", /^(?<name>\d+),(?<hits>-?\d+(?:\.\d+)?(?:e\+?\d+)?)(?:,.*)?$/],
  BRDA: ["branches", /^(?<name>\d+,.+),(?<hits>-?\d+|-)$/],
  FN: ["functions", /^\d+,(?:\d+,)?(?<name>.*)$/],
  FNDA: ["functions", /^(?<hits>-?\d+),(?<name>.*)$/],
  FNA: ["functions", /^\d+,(?<hits>-?\d+),(?<name>.*)$/],
};

const TOTALS: Readonly<Record<string, readonly [Kind, "found" | "hit"]>> = {
  LF: ["lines", "found"],
  LH: ["lines", "hit"],
  BRF: ["branches", "found"],
  BRH: ["branches", "hit"],
  FNF: ["functions", "found"],
  FNH: ["functions", "hit"],
};

function parseLcov(text: string, part?: string): Parsed {
  const files = new Map<string, CoveredFile>();
  const lines = text.trimEnd().split("\n");
  let file: CoveredFile | undefined;
  for (const [index, whole] of lines.entries()) {
    const line = whole.trim();
    if (line === "" || line.startsWith("#")) continue;
    const unread = (): never => failOn(index + 1, messages.unreadLine("lcov", "SF:file, DA:line,hits, end_of_record"));
    if (line === "end_of_record") {
      file = undefined;
      continue;
    }
    const [, record, data] = /^([A-Z]+): *(.*)$/.exec(line) ?? unread();
    if (record === "SF") {
      file = files.get(data) ?? new CoveredFile(data, index + 1);
      files.set(data, file);
    } else if (record in COUNTS) {
      const [kind, pattern] = COUNTS[record];
      const { name, hits } = pattern.exec(data)?.groups ?? unread();
      (file ?? unread()).add(kind, name, Math.max(Math.ceil(Number(hits)) || 0, 0), index + 1);
    } else if (record in TOTALS) {
      const [kind, total] = TOTALS[record];
      (file ?? unread()).stated[kind][total] = /^\d+$/.test(data) ? Number(data) : unread();
    }
  }
  if (file) failOn(lines.length, messages.cutShort("lcov"));
  return coverageRows(files.values(), part);
}
