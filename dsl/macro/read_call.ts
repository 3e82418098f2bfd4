/** A macro call is the lines of its template that mention a parameter, with the arguments filled in. */
import { Fault, type Lang, type Message, type Span } from "../../core/diagnostic.ts";
import type { Json } from "../../core/value.ts";
import { UNDECLARED } from "../../core/vocabulary.ts";
import { type Clause, isParameter, spell, spellOpening } from "../keywords.ts";
import { Line, NAME, type Placed } from "../line.ts";
import { Lines, Reading } from "../lines.ts";
import { isWritten, type PrintedLine, templateLines } from "../measure/print.ts";
import { type Block, CLAUSES, opens, readMeasureBody } from "../measure/read_clauses.ts";
import { ExpressionReader } from "../measure/read_expression.ts";
import { messages, wanted } from "../messages.ts";
import { type Macro, macroNamed, type Macros, omissible } from "./macro.ts";
import { Matcher, unwrittenHole } from "./match.ts";
import { shownLine, shownName, shownParameter } from "./shown.ts";

const STEPS: readonly Clause[] = ["unir", "donde", "sin", "agrupar"];

/** The body below a header, whose first word was `head`: `medida`, or the name of a macro. */
export function readBody(head: Placed<string>, id: Placed, lines: Lines, block: Block, macros: Macros): Json[] {
  if (head.value === "medida") return readMeasureBody(id, lines, block);
  return new CallReader(macroNamed(head.value, macros), head, block, macros).read(id, lines);
}

interface Printed {
  readonly lines: PrintedLine[];
  pattern?: Json[];
}

/** A catalog calls the same few macros over and over. */
const PRINTED = new WeakMap<Macro, Partial<Record<Lang, Printed>>>();

class CallReader {
  readonly #name: string;
  readonly #printed: Printed;
  readonly #template: PrintedLine[];
  readonly #matcher: Matcher;
  readonly #templateOfLine = new Map<number, string>();

  constructor(readonly macro: Macro, readonly head: Placed<string>, readonly block: Block, readonly macros: Macros) {
    const { surface } = block.reading, known = PRINTED.get(macro) ?? {};
    PRINTED.set(macro, known);
    this.#printed = known[surface] ??= { lines: templateLines(macro, macros, surface) };
    // A short form's named lines are no part of its template, and are bound by name.
    this.#template = this.#printed.lines.filter(({ clause }) => !macro.shortForm || !isParameter(clause));
    const templateLine = (span?: Span): string => this.#shown(this.#templateOfLine.get(span?.line ?? 0) ?? "");
    this.#name = shownName(macro, surface);
    this.#matcher = new Matcher(macro, surface, block.reading.spans, templateLine);
  }

  read(id: Placed, lines: Lines): Json[] {
    const { macro, block: { reading } } = this;
    this.#matcher.bind(macro.parameters[0], id);
    const body = lines.rest();
    const firstClause = this.#template.find((line) => isWritten(line, macro));
    if (
      body[0] && body[0].firstWord === macro.parameters[1] &&
      body[0].firstWord !== (firstClause && spellOpening(firstClause.clause, reading.surface))
    ) {
      for (const line of body) this.#bindByName(line);
    } else this.#matchLines(body);
    const call = reading.node(this.head);
    for (const argument of this.#arguments()) reading.append(call, argument);
    return call;
  }

  /** The older `<parameter> <value>` line. */
  #bindByName(line: Line): void {
    const reader = new ExpressionReader(line, this.block.reading, this.block.allowsHoles);
    line.requireIndent(this.block.margin + 4);
    const parameter = this.macro.parameters.slice(1).find((name) => name === line.firstWord && line.take(name)) ??
      line.choice(this.macro.shortForm ? "parameter" : "operator", this.macro.parameters.slice(1));
    const role = this.#template.find((each) => each.holes.has(parameter))?.holes.get(parameter) ?? "expression";
    const value = role === "expression"
      ? reader.expression()
      : reader.holeOr(() => role === "text" ? line.string() : line.name(NAME));
    if (line.peek() === ",") line.expected(wanted.endOfLine, this.#listHelp(parameter));
    line.end();
    this.#matcher.bind(parameter, value);
  }

  #listHelp(parameter: string): Message | undefined {
    if (parameter === "valores") return messages.listHelp();
    return this.macro.shortForm && this.macro.name === "unico" ? messages.severalFieldsHelp() : undefined;
  }

  #matchLines(body: readonly Line[]): void {
    const { macro, block, macros } = this, { reading } = block;
    const names = macro.shortForm?.named.map((name) => spellOpening(name, reading.surface)) ?? macro.parameters;
    const clauses = body.flatMap(splitPairOfAliases).filter((line) => {
      const isByName = names.includes(line.firstWord) && !this.#isClause(line);
      if (isByName) this.#bindByName(line);
      return !isByName;
    });
    for (const name of macro.shortForm?.named ?? []) if (!this.#matcher.bound.has(name)) this.#lacks(name);
    const faultsBefore = reading.faults.length;
    const head = { value: (macro.template as Json[])[0] as string };
    const id = { value: (macro.template as Json[])[1] };
    const unwrittenId = Array.isArray(id.value) ? { value: ["$", unwrittenHole(macro.name)] } : id;
    const written = readBody(head, unwrittenId, this.#merged(new Lines(clauses)), block, macros);
    if (reading.faults.length > faultsBefore) throw new Fault(reading.faults.pop()!);
    // Through the printer and back, the template has the very shape that reading its lines gives.
    const pattern = this.#printed.pattern ??= readBody(
      head,
      id,
      new Lines(this.#template.map((line) => this.#supplied(line))),
      { ...block, reading: Object.assign(new Reading(), { surface: reading.surface }) },
      macros,
    );
    this.#matcher.match(pattern, { value: written, span: this.head.span });
  }

  /** The user's lines, with the template's own in between. */
  #merged(body: Lines): Lines {
    const { macro, block: { reading } } = this;
    const merged = this.#template.map((expected) => {
      if (!isWritten(expected, macro)) return this.#unwritten(expected);
      const line = body.peek();
      const { clause } = expected;
      const opening = spellOpening(clause, reading.surface);
      if (line && (isParameter(clause) ? line.firstWord === opening : opens(line, clause, new Reading()))) {
        this.#templateOfLine.set(line.number, expected.text.trim());
        return body.take();
      }
      const needs = [...expected.holes.keys()].filter((hole) => !this.#matcher.bound.has(hole));
      if (needs.every((hole) => omissible(macro).includes(hole))) return this.#unwritten(expected);
      const isExtraStep = line !== undefined && this.#isStep(line) && !STEPS.includes(clause as Clause);
      return body.expected(
        wanted.words(opening),
        isExtraStep ? this.#fullFormHelp() : messages.macroLine(this.#name, this.#shown(expected.text)),
      );
    });
    const clauses = this.#printed.lines.filter((line) => isWritten(line, macro)).map((line) =>
      spellOpening(line.clause, reading.surface)
    );
    body.end(messages.macroBody(this.#name, clauses.join(", ")));
    return new Lines(merged);
  }

  #shown(line: string): string {
    return shownLine(this.macro, line, this.block.reading.surface);
  }

  #supplied(line: PrintedLine): Line {
    return new Line(" ".repeat(this.block.margin) + line.text, 0, this.block.reading.surface);
  }

  #unwritten(line: PrintedLine): Line {
    const hole = `$${unwrittenHole(this.macro.name)}`;
    return this.#supplied({
      ...line,
      text: line.text.replace(/("(?:[^"\\]|\\.)*"|`[^`]*`)|\$\w+/g, (_, quoted) => quoted ?? hole),
    });
  }

  #isStep(line: Line): boolean {
    return STEPS.some((clause) => line.startsWith(clause));
  }

  #fullFormHelp(): Message {
    const { surface } = this.block.reading, summary = this.#template.find(({ clause }) => clause === "resumen");
    return messages.noRoomForStep(
      this.#name,
      spell("clause", "medida", surface),
      summary ? this.#shown(summary.text) : spell("clause", "resumen", surface),
    );
  }

  #isClause(line: Line): boolean {
    return [...CLAUSES, "clave" as const, "agregado" as const].some((clause) => line.startsWith(clause));
  }

  /** In declared order. Like a short call in JSON, it may lack `ambito`, or both `segun` and `ambito`. */
  #arguments(): Placed[] {
    const { macro } = this, { bound } = this.#matcher, optional = omissible(macro);
    const omitted = optional.slice(optional.findLastIndex((parameter) => bound.has(parameter)) + 1);
    return macro.parameters.map((parameter) => {
      const argument = bound.get(parameter) ?? (omitted.includes(parameter) ? { value: UNDECLARED } : undefined);
      return argument ?? this.#lacks(parameter);
    });
  }

  #lacks(parameter: string): never {
    const { macro, block: { reading: { surface } } } = this;
    const line = this.#printed.lines.find((each) => each.holes.has(parameter));
    const help = line && messages.macroLine(this.#name, this.#shown(line.text));
    const word = macro.shortForm ? spell("parameter", parameter, surface) : shownParameter(macro, parameter, surface);
    throw new Fault({ ...messages.missing(wanted.words(word)), help, span: this.head.span });
  }
}

/** The earliest pair macros wrote `de R a, b`, and had no `unir` line. */
function splitPairOfAliases(line: Line): Line[] {
  const parts = /^( +)de +(\S+) +([^\s,]+) *, *(\S+) *$/.exec(line.text);
  if (!parts) return [line];
  const [, indent, relation, first, second] = parts;
  return [`de ${relation} ${first}`, `unir ${relation} ${second}`].map((text) => new Line(indent + text, line.number));
}
