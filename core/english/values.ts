/** The places where a measure compares one of Oracle's fields with a value in English. */
import { type Expression, type Measure, type Scan, scansOf, subexpressions } from "../measure/plan.ts";
import { nodeAt } from "../mutation/tree.ts";
import { canonicalField, canonicalValue, nameTable, valueName } from "../names.ts";
import { BUILT_IN_SCALARS } from "../scalars/built_in.ts";
import { compilePattern } from "../scalars/pattern.ts";
import type { Json } from "../value.ts";
import { LIST, MEMBERSHIP } from "../vocabulary.ts";

/** A canonical field, and whether its value goes through `lower` on the way. */
interface Carried {
  readonly relation: string;
  readonly field: string;
  readonly isInEnglish: boolean;
  readonly isLowered?: boolean;
}

interface Scope {
  readonly scans: ReadonlyArray<Pick<Scan, "relation" | "alias">>;
  /** The fields whose values each column passes on. */
  readonly columns: ReadonlyMap<string, readonly Carried[]>;
}

export interface ValueEdit {
  readonly path: string;
  /** From the node that is there, once all below it has been edited. */
  replacement(node: Json): Json;
}

const TEXT_TESTS: Readonly<Record<string, (part: string) => (text: string) => boolean>> = {
  contiene: (part) => (text) => text.includes(part),
  empieza_con: (part) => (text) => text.startsWith(part),
  termina_con: (part) => (text) => text.endsWith(part),
  coincide: compilePattern,
};

export class ValueEdits {
  /** `ours` leads from each relation as written to the canonical one. A value in `ownNames` is the project's. */
  constructor(
    private readonly measure: Measure,
    private readonly ours: ReadonlyMap<string, string>,
    private readonly ownNames: ReadonlySet<string>,
  ) {}

  /** Innermost first. */
  all(): ValueEdit[] {
    return [...this.#roots()].flatMap(([root, scope]) =>
      subexpressions(root).reverse().flatMap((node) => this.#editsAt(node, scope))
    );
  }

  *#roots(): Iterable<[Expression, Scope]> {
    const { source, steps, summary, requirements } = this.measure;
    let scope: Scope = { scans: scansOf(source), columns: new Map() };
    for (const step of steps) {
      if (step.kind !== "agrupar") {
        yield [step.predicate, step.kind === "sin" ? { ...scope, scans: [...scope.scans, step.scan] } : scope];
        continue;
      }
      const parts = [...step.keys, ...step.aggregates];
      for (const { expression } of parts) yield [expression, scope];
      scope = { scans: [], columns: new Map(parts.map((part) => [part.name, this.#carried(part.expression, scope)])) };
    }
    yield [summary.expression, scope];
    for (const { relation, condition } of requirements) {
      if (condition) yield [condition.predicate, { scans: [{ relation, alias: condition.alias }], columns: new Map() }];
    }
  }

  #carried(node: Expression, scope: Scope): Carried[] {
    return outcomesOf(node).flatMap((each): readonly Carried[] => {
      if (each.kind === "column") return scope.columns.get(each.name) ?? [];
      if (each.kind === "call" && each.scalar === BUILT_IN_SCALARS.get("minusculas")) {
        return this.#carried(each.operands[0], scope).map((carried) => ({ ...carried, isLowered: true }));
      }
      if (each.kind !== "field") return [];
      const written = scope.scans.findLast(({ alias }) => alias === each.alias)?.relation ?? "";
      const relation = this.ours.get(written);
      if (relation === undefined) return [];
      const field = canonicalField(relation, each.name);
      return [{ relation, field, isInEnglish: relation !== written || field !== each.name }];
    });
  }

  #editsAt(node: Expression, scope: Scope): ValueEdit[] {
    if (node.kind === "call") return this.#ofTextTest(node, scope);
    if (node.kind !== "among" && !(node.kind === "compare" && /^[=!]=$/.test(node.comparator))) return [];
    const fields = node.operands.flatMap((operand) => this.#carried(operand, scope));
    return node.operands.flatMap(outcomesOf).flatMap((each) => {
      if (each.kind !== "literal" || typeof each.value !== "string") return [];
      const typed = each.value;
      if (this.ownNames.has(typed) && !fields.some(isClosed)) return [];
      const meant = fields.map((field) => valueMeant(field, typed)).find((value) => value !== typed);
      return meant === undefined ? [] : [{ path: each.path, replacement: () => meant }];
    });
  }

  /** A part of an English value has no translation, so the test also takes the values whose English name passes it. */
  #ofTextTest(node: Extract<Expression, { kind: "call" }>, scope: Scope): ValueEdit[] {
    const { operands: [text], path } = node;
    const passes = textTestOf(node);
    if (!passes) return [];
    const more = this.#carried(text, scope).flatMap((field) => {
      const values = spellingsOf(field);
      // A measure in Spanish that passed some value before keeps its meaning.
      if (!field.isInEnglish && (!isClosed(field) || values.some(([spanish]) => passes(spanish)))) return [];
      return values.filter(([spanish, english]) => passes(english) && !passes(spanish)).map(([spanish]) => spanish);
    });
    if (more.length === 0) return [];
    return [{ path, replacement: (call) => ["o", call, [MEMBERSHIP, nodeAt(call, "1"), [LIST, ...new Set(more)]]] }];
  }
}

/** What a call such as `contains(x, "a")` asks of its text. */
export function textTestOf(node: Expression): ((text: string) => boolean) | undefined {
  if (node.kind !== "call") return undefined;
  const { scalar, operands: [, part] } = node;
  const isTest = Object.hasOwn(TEXT_TESTS, scalar.name) && scalar === BUILT_IN_SCALARS.get(scalar.name);
  return isTest && part.kind === "literal" && typeof part.value === "string"
    ? TEXT_TESTS[scalar.name](part.value)
    : undefined;
}

/** The expressions of which this one gives the value of one. */
function outcomesOf(node: Expression): Expression[] {
  if (node.kind === "if") return node.operands.slice(1).flatMap(outcomesOf);
  return node.kind === "or_else" ? node.operands.flatMap(outcomesOf) : [node];
}

function valueMeant(carried: Carried, typed: string): string {
  if (!carried.isLowered) return canonicalValue(carried.relation, carried.field, typed);
  const values = spellingsOf(carried);
  if (values.some(([spanish]) => spanish === typed)) return typed;
  return values.find(([, english]) => english === typed)?.[0] ?? typed;
}

function isClosed({ relation, field }: Carried): boolean {
  return Object.hasOwn(nameTable().values, `${relation}.${field}`);
}

/** Each value of the field that has an English name, and that name. */
function spellingsOf({ relation, field, isLowered }: Carried): Array<[string, string]> {
  const { values, measures, relations, mutators } = nameTable();
  const glossaries = [values[`${relation}.${field}`] ?? {}, measures, relations, mutators];
  const cased = (text: string): string => isLowered ? text.toLowerCase() : text;
  return glossaries.flatMap(Object.keys).flatMap((value): Array<[string, string]> => {
    const english = valueName(relation, field, value).en;
    return english === value ? [] : [[cased(value), cased(english)]];
  });
}
