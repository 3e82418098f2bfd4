/** The body of a `medida`, one clause a line. */
import { collecting, type Message } from "../../core/diagnostic.ts";
import { didYouMean, nearest } from "../../core/suggest.ts";
import type { Json } from "../../core/value.ts";
import { AGGREGATES, BASES, SCOPES, UNDECLARED } from "../../core/vocabulary.ts";
import { type Clause, spell } from "../keywords.ts";
import { type Line, NAME, type Placed, WORD } from "../line.ts";
import type { Lines, Reading } from "../lines.ts";
import { messages, wanted } from "../messages.ts";
import { COMPARATOR, DEEPEST, ExpressionReader } from "./read_expression.ts";

export const COLUMN_NAME = /[^\s=]+/y;
export const LISTED_NAME = /[^\s,]+/y;
export const CLAUSES: readonly Clause[] = [
  "de",
  "unir",
  "donde",
  "sin",
  "agrupar",
  "resumen",
  "umbral",
  "requiere",
  "ambito",
  "alcance",
];
const GROUP_CLAUSES: readonly Clause[] = ["clave", "agregado"];

/** Where a body stands: how far in its header is, and whether that is inside a `defmacro`. */
export interface Block {
  readonly reading: Reading;
  readonly margin: number;
  readonly allowsHoles: boolean;
}

/** Reports a misspelt first word, and steps over it as if it had been `clause`. True if the line is that clause. */
export function opens(line: Line, clause: Clause, reading: Reading): boolean {
  const known = [...CLAUSES, ...GROUP_CLAUSES].map((each) => spell("clause", each, line.surface));
  const written = spell("clause", clause, line.surface), { firstWord } = line;
  if (firstWord !== written) {
    if (known.includes(firstWord) || nearest(firstWord, known) !== written) return false;
    collecting(reading.faults, () => line.expected(wanted.words(written), didYouMean(firstWord, [written])));
  }
  return true;
}

export function readMeasureBody(id: Placed, lines: Lines, block: Block): Json[] {
  return new ClauseReader(lines, block).measure(id);
}

class ClauseReader {
  readonly #reading: Reading;

  constructor(readonly lines: Lines, readonly block: Block) {
    this.#reading = block.reading;
  }

  measure(id: Placed): Json[] {
    const measure = this.#reading.node("medida", id, { value: this.#pipeline() });
    const add = (node: Placed | undefined): void => node && this.#reading.append(measure, node);
    add(
      this.#required(
        "resumen",
        ["resumen", "contar", 1n],
        (reader) => this.#reading.node("resumen", ...this.#aggregation(reader)),
      ),
    );
    add(this.#required("umbral", ["umbral", "<=", 0n, ""], (reader) => this.#threshold(reader)));
    add(this.#requirements());
    add(
      this.#clause(
        "ambito",
        ["ambito", UNDECLARED],
        (reader) => this.#reading.node("ambito", this.#word(reader, SCOPES)),
      ),
    );
    add(
      this.#required("alcance", ["alcance", "…"], (reader) =>
        this.#reading.node(
          "alcance",
          reader.holeOr(() => reader.line.string()),
        )),
    );
    this.lines.end(this.#order());
    return measure;
  }

  #pipeline(): Json[] {
    const standIn = ["de", "…", "…"];
    let source = this.#required("de", standIn, (reader) => this.#scan(reader, NAME));
    for (let joined, joins = 0; (joined = this.#clause("unir", standIn, (reader) => this.#scan(reader, NAME)));) {
      if (++joins > DEEPEST) this.lines.expected(messages.tooDeep().message);
      source = { value: this.#reading.node("unir", source, joined), span: joined.span };
    }
    const pipeline = this.#reading.node("desde", source);
    for (let step; (step = this.#step());) this.#reading.append(pipeline, step);
    return pipeline;
  }

  #step(): Placed | undefined {
    const reading = this.#reading, standIn = ["donde", true];
    return this.#clause("donde", standIn, (reader) => reading.node("donde", reader.expression())) ??
      this.#clause("sin", standIn, (reader) => {
        const scan = reader.line.placed(() => this.#scan(reader, WORD));
        reader.line.choice("clause", ["donde"]);
        return reading.node("sin", scan, reader.expression());
      }) ?? this.#grouping();
  }

  #grouping(): Placed | undefined {
    const header = this.#clause("agrupar", [], ({ line }) => (line.expect(":"), []));
    if (!header) return undefined;
    const reading = this.#reading, keys: Json[] = [], aggregates: Json[] = [];
    const column = (reader: ExpressionReader): Placed => {
      const name = reader.holeOr(() => reader.line.name(COLUMN_NAME));
      reader.line.expect("=");
      return name;
    };
    for (;;) {
      const key = this.#clause("clave", ["…", 1n], (reader) => reading.node(column(reader), reader.expression()));
      const entry = key ??
        this.#clause(
          "agregado",
          ["…", "contar", 1n],
          (reader) => reading.node(column(reader), ...this.#aggregation(reader)),
        );
      if (!entry) return { value: ["agrupar", keys, aggregates], span: header.span };
      reading.append(key ? keys : aggregates, entry);
    }
  }

  #scan(reader: ExpressionReader, pattern: RegExp): Json[] {
    const name = (): Placed => reader.holeOr(() => reader.line.name(pattern));
    return this.#reading.node("de", name(), name());
  }

  #aggregation(reader: ExpressionReader): Placed[] {
    const aggregate = this.#word(reader, AGGREGATES);
    reader.line.expect("(");
    const expression = reader.expression();
    const takesPercent = aggregate.value === "percentil";
    if (takesPercent && !reader.line.take(",")) reader.line.expected(wanted.words(","), messages.percentHelp());
    const percent = takesPercent ? [reader.literal()] : [];
    reader.line.expect(")");
    return [aggregate, expression, ...percent];
  }

  #threshold(reader: ExpressionReader): Json[] {
    const { line } = reader;
    const comparator = line.placed(() => line.match(COMPARATOR) ?? line.expected(wanted.comparator));
    const limit = reader.literal();
    const basis = line.takeWord("clause", "segun") ? [this.#word(reader, BASES)] : [];
    const reason = line.takeWord("clause", "porque") ? reader.holeOr(() => line.string()) : undefined;
    if (line.peek() !== "" && !reason) line.choice("clause", basis.length > 0 ? ["porque"] : ["segun", "porque"]);
    if (basis.length === 0 && !reason) {
      line.fail(
        messages.undefendedThreshold(spell("clause", "segun", line.surface), spell("clause", "porque", line.surface)),
      );
    }
    return this.#reading.node("umbral", comparator, limit, reason ?? "", ...basis);
  }

  #requirements(): Placed | undefined {
    const node: Json[] = ["requiere"];
    const read = (reader: ExpressionReader): Json[] => {
      for (const entry of this.#requirementsOnLine(reader)) this.#reading.append(node, entry);
      return node;
    };
    const first = this.#clause("requiere", node, read);
    while (this.#clause("requiere", node, read));
    return first;
  }

  #requirementsOnLine(reader: ExpressionReader): Placed[] {
    const { line } = reader, start = line.mark();
    const name = (): Placed => reader.holeOr(() => line.name(LISTED_NAME));
    const names = [name()];
    if (line.peek() === "" || line.peek() === ",") {
      while (line.take(",")) names.push(name());
      return names;
    }
    const alias = name();
    line.choice("clause", ["donde"]);
    return [{ value: this.#reading.node("filas", names[0], alias, reader.expression()), span: line.spanFrom(start) }];
  }

  #word(reader: ExpressionReader, words: readonly string[]): Placed {
    return reader.holeOr(() => reader.line.choice("value", words));
  }

  #required(clause: Clause, standIn: Json[], read: (reader: ExpressionReader) => Json[]): Placed {
    return this.#clause(clause, standIn, read) ??
      this.lines.expected(wanted.words(spell("clause", clause, this.#reading.surface)), this.#order());
  }

  #clause(clause: Clause, standIn: Json[], read: (reader: ExpressionReader) => Json[]): Placed | undefined {
    const line = this.lines.peek();
    if (!line || !opens(line, clause, this.#reading)) return undefined;
    this.lines.take();
    return line.placed(() =>
      this.#reading.finish(line, standIn, () => {
        line.requireIndent(this.block.margin + (GROUP_CLAUSES.includes(clause) ? 8 : 4));
        line.take(line.firstWord);
        return read(new ExpressionReader(line, this.#reading, this.block.allowsHoles));
      })
    );
  }

  #order(): Message {
    return messages.order(CLAUSES.map((clause) => spell("clause", clause, this.#reading.surface)).join(", "));
  }
}
