import { suggest } from "../../core/suggest.ts";
import type { Json } from "../../core/value.ts";
import { canonical, spell } from "../keywords.ts";
import { type Line, type Placed, WORD } from "../line.ts";
import type { Lines, Reading } from "../lines.ts";
import type { Macros } from "../macro/macro.ts";
import { readBody } from "../macro/read_call.ts";
import { messages, wanted } from "../messages.ts";
import { HEADER_WORD } from "./print.ts";
import type { Block } from "./read_clauses.ts";
import { ExpressionReader } from "./read_expression.ts";

/** A measure, a macro call or a `defmacro`. */
export function readMeasure(lines: Lines, reading: Reading, macros: Macros): Json[] {
  if (lines.peek()!.startsWith("defmacro")) return readDefinition(lines, reading, macros);
  return readHeaded(lines, { reading, margin: 0, allowsHoles: false }, macros);
}

function readHeaded(lines: Lines, block: Block, macros: Macros): Json[] {
  const { reading } = block;
  if (!lines.peek()) lines.expected(wanted.words(spell("clause", "medida", reading.surface)));
  const line = lines.take();
  line.requireIndent(block.margin);
  const head = line.placed(() => headOf(line, macros));
  const id = new ExpressionReader(line, reading, block.allowsHoles).holeOr(() => line.name(HEADER_WORD));
  reading.finish(line, undefined, () => line.expect(":"));
  const tree = readBody(head, id, lines, block, macros);
  reading.spans.set(tree, 0, head.span);
  return tree;
}

function headOf(line: Line, macros: Macros): string {
  const { surface, firstWord } = line;
  if (line.startsWith("medida")) return line.choice("clause", ["medida"]);
  const { value, span } = line.placed(() => line.name(HEADER_WORD));
  // A macro of the project keeps its name, even where that is the English for a standard one.
  const name = macros.has(value) ? value : canonical("macro", value, surface);
  if (macros.has(name)) return name;
  const known = [
    spell("clause", "medida", surface),
    "defmacro",
    ...[...macros.keys()].map((each) => spell("macro", each, surface)),
  ];
  line.fail(messages.unknownMacro(firstWord, suggest(firstWord, known)), span);
}

function readDefinition(lines: Lines, reading: Reading, macros: Macros): Json[] {
  const line = lines.take();
  line.requireIndent(0);
  const head = line.placed(() => line.choice("clause", ["defmacro"]));
  const name = line.placed(() => line.name(/[^\s(]+/y));
  const parameters: Json[] = [], guards: Json[] = [];
  line.expect("(");
  do reading.append(parameters, line.placed(() => line.name(WORD))); while (line.take(","));
  line.expect(")");
  line.expect(":");
  line.end();
  while (lines.peek()?.startsWith("guarda")) reading.append(guards, readGuard(lines.take(), reading));
  const template = readHeaded(lines, { reading, margin: 4, allowsHoles: true }, macros);
  return reading.node(head, name, { value: parameters }, { value: guards }, { value: template });
}

function readGuard(line: Line, reading: Reading): Placed {
  return line.placed(() => {
    line.requireIndent(4);
    line.choice("clause", ["guarda"]);
    const guard = reading.node(
      "guarda",
      new ExpressionReader(line, reading, true).expression(),
      line.placed(() => line.string()),
    );
    line.end();
    return guard;
  });
}
