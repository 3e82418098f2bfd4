import { Fault, type Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import { isNode, type Json } from "../../core/value.ts";
import { UNDECLARED } from "../../core/vocabulary.ts";
import { type Clause, type Parameter, spell } from "../keywords.ts";
import { NAME, WORD, writtenName } from "../line.ts";
import { argumentsOf, type Macro, macroNamed, type Macros, substitute } from "../macro/macro.ts";
import { SHORT_FORMS } from "../macro/standard.ts";
import { messages } from "../messages.ts";
import { ExpressionPrinter, type HoleRole, listOf, textOf, unprintable } from "./print_expression.ts";
import { COLUMN_NAME, LISTED_NAME } from "./read_clauses.ts";

export const HEADER_WORD = /[^\s:]+/y;

export interface PrintedLine {
  readonly clause: Clause | Parameter;
  /** With its indentation. */
  readonly text: string;
  readonly holes: ReadonlyMap<string, HoleRole>;
}

/** A measure, a macro call or a `defmacro`, a line an item. */
export function printMeasure(tree: Json, macros: Macros, surface: Lang): string[] {
  const node = listOf(tree), printer = new ExpressionPrinter(surface);
  if (node[0] === "defmacro") return printDefinition(node, macros, printer);
  const head = node[0] === "medida"
    ? spell("clause", "medida", surface)
    : macroHeader(textOf(node[0]), macros, surface);
  const body = bodyLines(node, macros, surface, false);
  return [`${head} ${printer.name(node[1], HEADER_WORD)}:`, ...body.map((line) => line.text)];
}

/** Every line of a macro's template. A call writes those for which `isWritten` holds. */
export function templateLines(macro: Macro, macros: Macros, surface: Lang): PrintedLine[] {
  const lines = bodyLines(listOf(macro.template), macros, surface, true);
  return withNamedLines(lines, macro, (parameter) => ["$", parameter], surface);
}

function withNamedLines(
  [first, ...others]: PrintedLine[],
  macro: Macro,
  argumentOf: (parameter: string) => Json,
  surface: Lang,
): PrintedLine[] {
  const named = (macro.shortForm?.named ?? []).map((clause) => {
    const printer = new ExpressionPrinter(surface);
    const text = `    ${spell("parameter", clause, surface)} ${printer.expression(argumentOf(clause))}`;
    return { clause, text, holes: printer.holes };
  });
  return [first, ...named, ...others];
}

export function isWritten(line: PrintedLine, macro: Macro): boolean {
  const { shortForm } = macro;
  if (shortForm) return [...shortForm.named, ...shortForm.written].includes(line.clause);
  return [...line.holes.keys()].some((hole) => hole !== macro.parameters[0]);
}

function macroHeader(name: string, macros: Macros, surface: Lang): string {
  const spelt = spell("macro", name, surface);
  if (name === spell("clause", "medida", surface)) return `\`${name}\``;
  const isOwn = SHORT_FORMS.has(name) && !macros.get(name)?.shortForm;
  return isOwn || macros.has(spelt) ? writtenName(name, HEADER_WORD) : spelt;
}

function printDefinition(node: Json[], macros: Macros, printer: ExpressionPrinter): string[] {
  const guards = listOf(node[3]).map((guard) =>
    `${spell("clause", "guarda", printer.surface)} ${printer.expression(listOf(guard)[1])} ${
      writeJson(listOf(guard)[2])
    }`
  );
  const body = [...guards, ...printMeasure(node[4], macros, printer.surface)];
  return [
    `defmacro ${textOf(node[1])}(${listOf(node[2]).map(textOf).join(", ")}):`,
    ...body.map((line) => `    ${line}`),
  ];
}

/** `inCall` writes out `sin_declarar`, which a plain measure leaves unsaid. */
export function bodyLines(node: Json[], macros: Macros, surface: Lang, inCall: boolean, depth = 0): PrintedLine[] {
  if (node[0] === "medida") return new ClausePrinter(surface, inCall).lines(node);
  if (depth > macros.size) unprintable(node[0]);
  const macro = macroNamed(node[0], macros);
  const template = bodyLines(listOf(macro.template), macros, surface, true, depth + 1);
  const args = argumentsOf(macro, node);
  const filled = bodyLines(listOf(substitute(macro.template, args)), macros, surface, true, depth + 1);
  if (filled.length !== template.length) unprintable(node);
  const written = filled.filter((_, i) => isWritten(template[i], macro));
  return macro.shortForm ? withNamedLines(written, macro, (parameter) => args.get(parameter)!.value, surface) : written;
}

class ClausePrinter extends ExpressionPrinter {
  readonly #lines: PrintedLine[] = [];

  constructor(surface: Lang, readonly inCall: boolean) {
    super(surface);
  }

  lines([, , pipeline, summary, threshold, ...rest]: Json[]): PrintedLine[] {
    const [, source, ...steps] = listOf(pipeline);
    this.#source(listOf(source));
    for (const step of steps) this.#step(listOf(step));
    this.#add("resumen", ` ${this.#aggregation(listOf(summary))}`);
    this.#threshold(listOf(threshold));
    for (const clause of rest) this.#closing(listOf(clause));
    return this.#lines;
  }

  #closing([head, ...values]: Json[]): void {
    if (head === "requiere") this.#requirements(values);
    else if (head === "alcance") this.#add(head, ` ${this.#text(values[0])}`);
    else if (head !== "ambito") unprintable(head);
    else if (this.inCall || values[0] !== UNDECLARED) this.#add(head, ` ${this.#word(values[0])}`);
  }

  #source(source: Json[]): void {
    if (source[0] !== "unir") return this.#add("de", ` ${this.#scan(source, NAME)}`);
    this.#source(listOf(source[1]));
    this.#add("unir", ` ${this.#scan(source[2], NAME)}`);
  }

  #scan(node: Json, pattern: RegExp): string {
    return isNode(node, "de") ? `${this.name(node[1], pattern)} ${this.name(node[2], pattern)}` : unprintable(node);
  }

  #step(step: Json[]): void {
    if (step[0] === "donde") return this.#add("donde", ` ${this.expression(step[1])}`);
    if (step[0] === "sin") return this.#add("sin", ` ${this.#scan(step[1], WORD)} ${this.#where(step[2])}`);
    if (step[0] !== "agrupar") unprintable(step);
    this.#add("agrupar", ":");
    for (const [name, key] of listOf(step[1]).map(listOf)) {
      this.#add("clave", ` ${this.name(name, COLUMN_NAME)} = ${this.expression(key)}`, 8);
    }
    for (const entry of listOf(step[2]).map(listOf)) {
      this.#add("agregado", ` ${this.name(entry[0], COLUMN_NAME)} = ${this.#aggregation(entry)}`, 8);
    }
  }

  #aggregation([, aggregate, ...args]: Json[]): string {
    return `${this.#word(aggregate)}(${args.map((each) => this.expression(each)).join(", ")})`;
  }

  #threshold([, comparator, limit, reason, basis]: Json[]): void {
    const [segun, porque] = [spell("clause", "segun", this.surface), spell("clause", "porque", this.surface)];
    const statesBasis = basis !== undefined && (this.inCall || basis !== UNDECLARED);
    if (!statesBasis && reason === "") throw new Fault(messages.undefendedThreshold(segun, porque));
    const defence = (statesBasis ? ` ${segun} ${this.#word(basis)}` : "") +
      (reason === "" ? "" : ` ${porque} ${this.#text(reason)}`);
    this.#add("umbral", ` ${textOf(comparator)} ${this.expression(limit)}${defence}`);
  }

  #requirements(entries: Json[]): void {
    const plain = entries.filter((entry) => !isNode(entry, "filas"));
    if (plain.length > 0) this.#add("requiere", ` ${plain.map((name) => this.name(name, LISTED_NAME)).join(", ")}`);
    for (const entry of entries) {
      if (!isNode(entry, "filas")) continue;
      this.#add("requiere", ` ${this.name(entry[1], WORD)} ${this.name(entry[2], WORD)} ${this.#where(entry[3])}`);
    }
  }

  #where(condition: Json): string {
    return `${spell("clause", "donde", this.surface)} ${this.expression(condition)}`;
  }

  #word(node: Json): string {
    return this.holeOr(node, "word", (word) => spell("value", textOf(word), this.surface));
  }

  #text(node: Json): string {
    return this.holeOr(node, "text", (text) => writeJson(textOf(text)));
  }

  #add(clause: Clause, rest: string, indent = 4): void {
    this.#lines.push({
      clause,
      text: " ".repeat(indent) + spell("clause", clause, this.surface) + rest,
      holes: this.holes,
    });
    this.holes = new Map();
  }
}
