import { CASE_VOCABULARIES } from "../../core/corpus/case.ts";
import { collecting } from "../../core/diagnostic.ts";
import { didYouMean, nearest } from "../../core/suggest.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import { CASE_FIELDS, spell } from "../keywords.ts";
import { type Line, NAME } from "../line.ts";
import type { Lines, Reading } from "../lines.ts";
import { HEADER_WORD } from "../measure/print.ts";
import { messages, wanted } from "../messages.ts";
import { readEvidence, readKey } from "./read_evidence.ts";

export const PROSE_FIELDS: readonly string[] = [
  "sintoma",
  "resuelto",
  "limite_humano",
  "sin_medida_todavia",
  "leccion",
];
const OPTIONAL_FIELDS = [
  "procedencia",
  "espera",
  "estado_sin_medida",
  "resuelto",
  "limite_humano",
  "sin_medida_todavia",
];
const BLOCK = 8;

export function readCase(lines: Lines, reading: Reading): JsonObject {
  const document: JsonObject = new Map();
  const header = lines.take();
  header.requireIndent(0);
  header.choice("clause", ["caso"]);
  const id = header.placed(() => header.name(HEADER_WORD));
  document.set("id", id.value);
  reading.spans.set(document, "id", id.span);
  reading.finish(header, undefined, () => header.expect(":"));

  const written = CASE_FIELDS.map((field) => spell("caseField", field, reading.surface));
  const order = messages.order(written.join(", "));
  CASE_FIELDS.forEach((field, i) => {
    const word = lines.peek()?.firstWord ?? "";
    if ((written.includes(word) ? word : nearest(word, written)) !== written[i]) {
      if (OPTIONAL_FIELDS.includes(field)) return;
      lines.expected(wanted.words(written[i]), order);
    }
    const line = lines.take();
    collecting(reading.faults, () => {
      line.requireIndent(4);
      if (word !== written[i]) line.expected(wanted.words(written[i]), didYouMean(word, written));
    });
    reading.spans.set(document, field, line.placed(() => line.take(word)).span);
    document.set(field, reading.finish(line, null, () => (line.expect(":"), readValue(field, line, lines, reading))));
  });
  lines.end(order);
  return document;
}

function readValue(field: string, line: Line, lines: Lines, reading: Reading): Json {
  if (Object.hasOwn(CASE_VOCABULARIES, field)) return line.choice("value", CASE_VOCABULARIES[field]);
  if (field === "medida") return line.match(/null\s*$/y) ? null : line.name(NAME);
  if (field === "fecha" || field === "titulo") return line.json();
  const faultsBefore = reading.faults.length;
  const block = field === "origen"
    ? readOrigin(lines, reading)
    : field === "evidencia"
    ? readEvidence(lines, reading, BLOCK)
    : readProse(lines);
  const isEmpty = block === undefined || (block instanceof Map && block.size === 0);
  if (isEmpty && reading.faults.length === faultsBefore) line.expected(wanted.indentedLine);
  return block ?? "";
}

function readOrigin(lines: Lines, reading: Reading): JsonObject {
  const origin: JsonObject = new Map();
  for (let next; (next = lines.takeBelow(4));) {
    const line = next;
    reading.finish(line, origin, () => {
      line.requireIndent(BLOCK);
      return origin.set(readKey(line, origin, reading), line.json());
    });
  }
  return origin;
}

/** A blank line counts when it keeps its indentation, or when more prose follows it. */
function readProse(lines: Lines): string | undefined {
  const raw = lines.takeRaw((line) => line.isBlank || line.indent >= BLOCK);
  const prose = raw.slice(0, raw.findLastIndex((line) => line.indent >= BLOCK) + 1);
  return prose.length === 0 ? undefined : prose.map((line) => line.text.slice(BLOCK)).join("\n");
}
