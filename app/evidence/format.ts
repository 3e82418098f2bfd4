import type { Limits } from "../../core/limits.ts";
import { Window } from "./json/window.ts";

export type EvidenceFormat = "document" | "lines" | "csv" | "tsv" | "yaml";

const BY_EXTENSION: ReadonlyMap<string, EvidenceFormat> = new Map([
  ["json", "document"],
  ["jsonl", "lines"],
  ["ndjson", "lines"],
  ["csv", "csv"],
  ["tsv", "tsv"],
  ["tab", "tsv"],
  ["yaml", "yaml"],
  ["yml", "yaml"],
]);

/** `pedido.csv.gz` is `pedido` and `csv`. */
export function splitName(path: string): { stem: string; extension: string } {
  const [, stem, extension = ""] = /([^/\\]*?)(?:\.([^./\\]+))?$/.exec(path.replace(/\.gz$/i, ""))!;
  return { stem, extension: extension.toLowerCase() };
}

/** By the extension where it is one of ours, and else by how the text starts. `isNamed` is for `--con name=file`. */
export function formatOf(
  extension: string,
  head: Uint8Array,
  sample: string,
  isNamed: boolean,
  limits: Limits,
): EvidenceFormat {
  const stated = BY_EXTENSION.get(extension), start = sample.trimStart();
  if (stated === "lines" && /^\[\s*[{\]]/.test(start)) return "document";
  if (stated && stated !== "document") return stated;
  if (stated || /^[[{]/.test(start)) return holdsRows(head, start, isNamed, limits) ? "lines" : "document";
  const firstLine = start.split("\n").find((line) => !line.startsWith("#")) ?? "";
  return /^(---|%YAML|- |[\w-]+:( [^,;\t]*)?\r?$)/.test(firstLine) ? "yaml" : "csv";
}

/** Whether JSON text is one row after another, or a single row that was given a name. */
function holdsRows(head: Uint8Array, start: string, isNamed: boolean, limits: Limits): boolean {
  const input = new Window(limits);
  input.append(head);
  input.peek();
  input.position = input.endOfValue() ?? input.end;
  if (input.peek() === 0x7b) return true;
  const opensRelation = /^\{\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*[[{\]]/.test(start);
  return isNamed && start.startsWith("{") && !opensRelation;
}
