/** JSON and JSON Lines: streamed as rows, or held whole for a selector. */
import { collecting } from "../../../core/diagnostic.ts";
import { JsonReader } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import { withoutComments } from "../../settings/json.ts";
import type { Intake } from "../intake.ts";
import { readJsonEvidence } from "../json/read.ts";
import { Window } from "../json/window.ts";
import type { Parsed, Reader, TextInput } from "../reader.ts";
import { LineFinder, LineMap, LineRecorder } from "./lines.ts";

export const JSON_READER: Reader = {
  readText: (input, intake) => readRows(input, intake, holdsRows(input, intake) ? "lines" : "document"),
  parse: parseJson,
};

export const COMMENTED_JSON_READER: Reader = { parse: parseJson, mayNameRelations: true };

export const JSON_LINES_READER: Reader = {
  readText: (input, intake) => readRows(input, intake, /^\s*\[\s*[{\]]/.test(input.sample) ? "document" : "lines"),
  parse: parseJson,
};

async function readRows({ pieces, path }: TextInput, intake: Intake, layout: "lines" | "document"): Promise<void> {
  if (intake.suitsScanner(path) && (await import("../fast/json.ts")).scanJson(path, intake, layout)) return;
  await readJsonEvidence(pieces, intake, layout);
}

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

/** Each value of the text is a document. Configuration files have comments and trailing commas, so those are borne. */
export async function parseJson(text: string, limits: Limits): Promise<Parsed> {
  return collecting([], () => parseStrictly(text, limits)) ?? parseStrictly(await withoutComments(text), limits);
}

function parseStrictly(text: string, limits: Limits): Parsed {
  const lines = new LineMap();
  const finder = new LineFinder(text);
  const reader = new JsonReader(text, 0, { limits, spans: new LineRecorder(lines) });
  const documents = [];
  while (reader.peek() !== "") documents.push({ line: finder.lineAt(reader.position), value: reader.value() });
  return { documents, lines };
}
