import { collecting, type Diagnostic, type Message } from "../diagnostic.ts";
import { type Limits, overLimit } from "../limits.ts";
import { BUILT_IN_SCALARS } from "../scalars/built_in.ts";
import { arityText, type Scalars } from "../scalars/function.ts";
import { functionInEnglish } from "../scalars/names.ts";
import { suggestEach } from "../suggest.ts";
import type { Json } from "../value.ts";
import { AGGREGATES, BUILT_IN, COMPARATORS, isOneOf, LIST, MEMBERSHIP } from "../vocabulary.ts";
import { alike, callOf, membershipOf } from "./calls.ts";
import { list } from "./lists.ts";
import { messages } from "./messages.ts";
import type { Expression } from "./plan.ts";
import { failAt, malformed, nameOf, nodeOf } from "./shape.ts";

/** What a measure is compiled against. */
export interface Language {
  readonly scalars: Scalars;
  readonly limits: Limits;
}

export interface Compilation extends Language {
  readonly faults: Diagnostic[];
  /** The columns of the latest grouping that hold dates. */
  dateColumns: readonly string[];
}

/** A faulty node is reported and replaced, so that the faults of its siblings are found too. */
export function compileExpression(tree: Json, path: string, compilation: Compilation, depth = 0): Expression {
  return collecting(compilation.faults, () => compileNode(tree, path, compilation, depth)) ??
    { kind: "literal", value: true, path };
}

function compileNode(tree: Json, path: string, compilation: Compilation, depth: number): Expression {
  const { limits, scalars, dateColumns } = compilation;
  if (depth > limits.profundidad_expresion) {
    failAt(
      path,
      overLimit("profundidad_expresion", limits, "la profundidad de la expresión", "the expression's depth"),
    );
  }
  if (typeof tree !== "object" || tree === null) return { kind: "literal", value: tree, path };
  if (!Array.isArray(tree) || typeof tree[0] !== "string") malformed(tree, path, '["…", …]');
  const head = tree[0];
  const operands = (fewest: number, most: number): Expression[] => {
    const given = tree.length - 1;
    if (given < fewest || given > most) failAt(path, messages.arity(head, arityText(fewest, most), given));
    return tree.slice(1).map((operand, i) => compileExpression(operand, `${path}.${i + 1}`, compilation, depth + 1));
  };
  switch (head) {
    case "campo":
      nodeOf(tree, path, head, "alias, campo", 3);
      return { kind: "field", alias: nameOf(tree[1], path), name: nameOf(tree[2], path), path };
    case "hecho":
      return { kind: "fact", alias: nameOf(nodeOf(tree, path, head, "alias", 2)[1], path), path };
    case "col":
      return { kind: "column", name: nameOf(nodeOf(tree, path, head, "nombre", 2)[1], path), path };
    case "y":
    case "o":
      return { kind: head, operands: operands(2, Infinity), path };
    case "no":
      return { kind: head, operands: operands(1, 1), path };
  }
  if (isOneOf(COMPARATORS, head)) {
    return { kind: "compare", comparator: head, operands: alike(operands(2, 2), dateColumns), path };
  }
  if (head === LIST) return { kind: "call", scalar: list, operands: operands(0, Infinity), path };
  if (head === MEMBERSHIP) return membershipOf(operands(2, 2), path, dateColumns);
  const scalar = head.startsWith(BUILT_IN) ? BUILT_IN_SCALARS.get(head.slice(BUILT_IN.length)) : scalars.get(head);
  if (scalar) return callOf(scalar, operands(scalar.fewestArguments, scalar.mostArguments), path);
  const help = isOneOf(AGGREGATES, head)
    ? messages.aggregateInExpression()
    : ourNameFor(head) ?? functionsLike(head, [...scalars.keys()]);
  failAt(`${path}.0`, { ...messages.unknownScalar(head, help), unknownScalar: head });
}

/** What SQL and other rule languages call our functions. */
const OTHER_NAMES: ReadonlyArray<readonly [theirs: RegExp, es: string, en: string]> = [
  [/^(coalesce|ifnull|nvl|default|fillna)$/i, "si_falta(p.kg, 0)", "or_else(p.kg, 0)"],
  [/^(is_?null|is_?na|is_empty)$/i, "falta(p.kg)", "missing(p.kg)"],
  [/^(exists|defined|not_?null)$/i, "tiene(p.kg)", "has(p.kg)"],
  [/^(to_number|to_int|int|float|cast)$/i, "numero(p.precio)", "number(p.price)"],
  [/^(to_date|to_timestamp|timestamp|datetime|strptime)$/i, "fecha(p.alta)", "date(p.sent)"],
  [/^(now|current_date)$/i, "hoy()", "today()"],
  [/^(len|size)$/i, "largo(p.nombre)", "length(p.name)"],
];

function functionsLike(typed: string, names: readonly string[]): Message | undefined {
  return suggestEach(typed, names, names.map(functionInEnglish).filter((name) => /^\w/.test(name)));
}

function ourNameFor(name: string): Message | undefined {
  const found = OTHER_NAMES.find(([theirs]) => theirs.test(name));
  return found && messages.calledHere(found[1], found[2]);
}
