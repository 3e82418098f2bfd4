/** JSON and JSON Lines: streamed as rows, or held whole for a selector. */
import { JsonReader } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import { SourceMap } from "../../../core/source_map.ts";
import type { Intake } from "../intake.ts";
import { readJsonEvidence } from "../json/read.ts";
import { Window } from "../json/window.ts";
import type { Parsed, Reader, TextInput } from "../reader.ts";

export const JSON_READER: Reader = {
  readText: (input, intake) => readJsonEvidence(input.pieces, intake, holdsRows(input, intake) ? "lines" : "document"),
  parse: parseJson,
};

export const JSON_LINES_READER: Reader = {
  readText: ({ pieces, sample }, intake) =>
    readJsonEvidence(pieces, intake, /^\s*\[\s*[{\]]/.test(sample) ? "document" : "lines"),
  parse: parseJson,
};

/** Whether the text is one row after another, or a single row that was given a name. */
function holdsRows({ head, sample }: TextInput, intake: Intake): boolean {
  const input = new Window(intake.evidence.limits);
  input.append(head);
  input.peek();
  input.position = input.endOfValue() ?? input.end;
  if (input.peek() === 0x7b) return true;
  const start = sample.trimStart();
  const opensRelation = /^\{\s*"(?:[^"\\]|\\.)*"\s*:\s*\[\s*[[{\]]/.test(start);
  return intake.origin.given !== undefined && start.startsWith("{") && !opensRelation;
}

/** Each value of the text is a document. */
export function parseJson(text: string, limits: Limits): Parsed {
  const lines = new SourceMap();
  const reader = new JsonReader(text, 0, { limits, spans: lines });
  const documents = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  while (reader.peek() !== "") {
    for (; lineEnd >= 0 && lineEnd < reader.position; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    documents.push({ value: reader.value(), line });
  }
  return { documents, lines };
}
