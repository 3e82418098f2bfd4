/** The texts and the JSON arguments that the grounding verbs are given. */
import { readText } from "../../app/system/input.ts";
import { entryAt } from "../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import type { Json } from "../../core/value.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { messages } from "../../plugins/grounding/mod.ts";
import { misuse } from "../../app/plugin/params.ts";

export function readReportAndEvidence(report: string, evidence: readonly string[]): Promise<SourceText[]> {
  const paths = [report, ...new Set(evidence)];
  if (paths.filter((path) => path === "-").length > 1) misuse(messages.stdinTwice());
  const own = entryAt(report, true);
  for (const path of evidence) {
    const other = entryAt(path, true);
    const isReport = own?.isFile && (path === report || own.ino && own.ino === other?.ino && own.dev === other.dev);
    if (isReport) misuse(messages.ownEvidence(path));
  }
  return Promise.all(paths.map(readText));
}

/** JSON as it was typed, or in a file, or on standard input. Integers keep every digit. */
export async function readArguments(given: string): Promise<unknown> {
  const source = /^\s*[[{]/.test(given) && !entryAt(given) ? { file: "JSON", text: given } : await readText(given);
  try {
    return plain(readJson(source.text));
  } catch (error) {
    throw new Fault(diagnosticsOf(error).map((each) => inSource(source, each)));
  }
}

function plain(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, each]) => [key, plain(each)]));
  return Array.isArray(value) ? value.map(plain) : value;
}
