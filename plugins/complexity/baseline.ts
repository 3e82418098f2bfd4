/** The complexity that a codebase had when it adopted the gate. Its paths start from the file's own folder. */
import { dirname, join } from "node:path";
import type { Row } from "../../app/sensed.ts";
import { absolute, entryAt, readSource, relativePath, replaceFile, shownPath } from "../../app/system/files.ts";
import { collecting, type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

const SCHEMA = "oracle.complejidad/v1";
const FIELDS = { file: "", function: "", metric: "", value: 0, rank: 0 };

export interface Baseline {
  readonly metrics: readonly Row[];
  /** Files that could not be measured. */
  readonly unread: readonly string[];
}

export const NO_BASELINE: Baseline = { metrics: [], unread: [] };

export function readBaseline(path: string): Baseline {
  const source = readSource(path);
  const { esquema, metricas, sin_leer } = Object(parsed(source));
  const isMetric = (row: Row | null): boolean =>
    Object.entries(FIELDS).every(([field, example]) => typeof example === typeof row?.[field]);
  const isSound = esquema === SCHEMA && Array.isArray(metricas) && metricas.every(isMetric) &&
    Array.isArray(sin_leer) && sin_leer.every((file) => typeof file === "string");
  if (!isSound) throw new Fault(messages.notABaseline(source.file, SCHEMA));
  const shown = (file: string): string => shownPath(absolute(join(dirname(path), file)));
  return { metrics: metricas.map((row) => ({ ...row, file: shown(row.file) })), unread: sin_leer.map(shown) };
}

function parsed(source: SourceText): unknown {
  try {
    return JSON.parse(source.text);
  } catch {
    // Our reader says where the fault is. What it alone accepts, such as NaN, is no baseline.
    const faults: Diagnostic[] = [];
    collecting(faults, () => readJson(source.text));
    failIfAny(faults.map((each) => inSource(source, each)));
  }
}

/** It replaces a baseline, and no other kind of file. */
export function writeBaseline(path: string, { metrics, unread }: Baseline): void {
  if (entryAt(path)) readBaseline(path);
  const stored = (file: unknown): string => relativePath(dirname(path), String(file));
  const list = (items: readonly unknown[]): string =>
    `[${items.map((item) => `\n    ${JSON.stringify(item)}`).sort().join(",")}\n  ]`;
  const rows = metrics.map((row) => ({
    ...Object.fromEntries(Object.keys(FIELDS).map((field) => [field, row[field]])),
    file: stored(row.file),
  }));
  replaceFile(
    path,
    `{\n  "esquema": "${SCHEMA}",\n  "metricas": ${list(rows)},\n  "sin_leer": ${list(unread.map(stored))}\n}\n`,
  );
}
