import { isAmountType } from "../../core/relation/declaration.ts";
import type { Json } from "../../core/value.ts";
import { FIELD_TYPES, isOneOf, NO_UNIT, WRITTEN_TYPES } from "../../core/vocabulary.ts";
import { spell } from "../keywords.ts";
import type { Line, Placed } from "../line.ts";
import type { Lines, Reading } from "../lines.ts";
import { HEADER_WORD } from "../measure/print.ts";
import { wanted } from "../messages.ts";

export const UNIT = /[^\s[\]]+/y;
const FIELD_LINE = /^\s*(`([^`]|``)+`|[^\s:]+)\s*:/;

export function hasUnit(type: Json): boolean {
  return type === "entero" || type === "flotante" || isAmountType(type);
}

export function readRelation(lines: Lines, reading: Reading): Json[] {
  const header = lines.take();
  header.requireIndent(0);
  header.choice("clause", ["relacion"]);
  const declaration = reading.node("relacion", readLabel(header), { value: readFields(["campos"], lines, reading, 4) });
  if (lines.peek()?.startsWith("variantes")) reading.append(declaration, readVariants(lines, reading));
  if (!lines.peek()) lines.expected(wanted.words(spell("clause", "alcance", reading.surface)));
  const line = lines.take();
  line.requireIndent(4);
  line.choice("clause", ["alcance"]);
  declaration.push(reading.node("alcance", line.placed(() => line.string())));
  line.end();
  lines.end();
  return declaration;
}

/** The `name:` that ends a line. */
function readLabel(line: Line): Placed {
  const label = line.placed(() => line.peek() === '"' ? line.string() : line.name(HEADER_WORD));
  line.expect(":");
  line.end();
  return label;
}

function readFields(list: Json[], lines: Lines, reading: Reading, indent: number): Json[] {
  const isField = (line?: Line): boolean =>
    line !== undefined && FIELD_LINE.test(line.text) && line.indent > indent - 4;
  if (!isField(lines.peek())) lines.expected(wanted.words("campo: tipo"));
  while (isField(lines.peek())) {
    const line = lines.take();
    const standIn = ["campo", `campo${line.number}`, "texto", NO_UNIT];
    reading.append(list, line.placed(() => reading.finish(line, standIn, () => readField(line, reading, indent))));
  }
  return list;
}

function readField(line: Line, reading: Reading, indent: number): Json[] {
  line.requireIndent(indent);
  const name = line.placed(() => line.name(HEADER_WORD));
  line.expect(":");
  const type = line.placed(() => line.choice("value", FIELD_TYPES));
  const seesFormat = (): boolean => isOneOf(WRITTEN_TYPES, type.value) && line.peek() === '"';
  if (hasUnit(type.value) && (!line.sees(UNIT) || seesFormat())) line.expected(wanted.unit);
  const unit = hasUnit(type.value) ? line.placed(() => line.name(UNIT, "unit")) : NO_UNIT;
  return reading.node("campo", name, type, unit, ...seesFormat() ? [line.placed(() => line.string())] : []);
}

function readVariants(lines: Lines, reading: Reading): Placed {
  const header = lines.take();
  return header.placed(() => {
    header.requireIndent(4);
    header.choice("clause", ["variantes"]);
    header.choice("clause", ["por"]);
    const variants = reading.node("variantes", readLabel(header));
    for (let line; (line = lines.takeBelow(4));) {
      line.requireIndent(8);
      variants.push(readFields(reading.node("variante", readLabel(line)), lines, reading, 12));
    }
    return variants;
  });
}
