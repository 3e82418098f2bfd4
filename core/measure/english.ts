/** The names inside one measure, as a reader of English sees them. Those of a user's own tables stay as they are. */
import type { Lang } from "../diagnostic.ts";
import { mayBeAnybodys } from "../english/relations.ts";
import type { Translation } from "../judge.ts";
import {
  columnName,
  fieldName,
  isBuiltInField,
  isBuiltInMeasure,
  measureName,
  relationName,
  valueName,
} from "../names.ts";
import { isNode, type Json, type JsonObject } from "../value.ts";
import { GROUP_ALIAS, LIST, MEMBERSHIP } from "../vocabulary.ts";
import { fieldsRead, type Measure, scansOf } from "./plan.ts";

/** A measure's prose, and what its source tells of which names in it are Oracle's. */
export interface English extends Translation {
  /** Whether the source calls this built-in relation by its English name. */
  readonly isWrittenInEnglish?: (relation: string) => boolean;
  /** A built-in macro named the columns of its grouping. */
  readonly hasBuiltInColumns?: boolean;
}

export interface Translated {
  readonly measure: Measure;
  readonly english?: English;
}

type Cell = [field: string, value: Json];
/** From an alias to its relation. */
type Scope = ReadonlyMap<Json, string>;

export interface MeasureNames {
  relation(relation: string): string;
  /** Of a witness: `alias` is one of the source's, or that of a group's columns. */
  field(alias: string, field: string): string;
  cell(alias: string, cell: readonly [field: string, value: Json]): Cell;
  facts(facts: ReadonlyMap<string, JsonObject>): Map<string, JsonObject>;
  /** What the expression at `path` gave. */
  valueAt(path: string, value: Json): Json;
  /** The measure's tree, or a mutant of it, to be printed. Every node keeps its path. */
  tree(tree?: Json[]): Json[];
}

export function namesIn(translated: Translated, lang: Lang): MeasureNames {
  if (lang === "en") return new EnglishNames(translated);
  return {
    relation: (relation) => relation,
    field: (_, field) => field,
    cell: (_, cell) => [...cell],
    facts: (facts) => new Map(facts),
    valueAt: (_, value) => value,
    tree: (tree = translated.measure.tree) => tree,
  };
}

class EnglishNames implements MeasureNames {
  readonly #measure: Measure;
  readonly #english: English | undefined;
  readonly #isBuiltIn: boolean;
  readonly #source: Scope;
  /** The relations of which the measure reads a field that Oracle's of that name lacks. */
  readonly #foreign: readonly string[];

  constructor({ measure, english }: Translated) {
    this.#measure = measure;
    this.#english = english;
    this.#isBuiltIn = isBuiltInMeasure(measure.id);
    this.#foreign = fieldsRead(measure).filter(({ relation, field }) => !isBuiltInField(relation, field))
      .map(({ relation }) => relation);
    this.#source = new Map(scansOf(measure.source).map(({ alias, relation }) => [alias, relation]));
  }

  relation(relation: string): string {
    return this.#isOurs(relation) ? relationName(relation).en : relation;
  }

  field(alias: string, field: string): string {
    return alias === GROUP_ALIAS ? this.#column(field) : this.#field(this.#source.get(alias), field);
  }

  cell(alias: string, [field, value]: readonly [string, Json]): Cell {
    const held = alias === GROUP_ALIAS ? this.#keyNamed(field) : ["campo", alias, field];
    return [this.field(alias, field), this.#value(held, value, this.#source)];
  }

  facts(facts: ReadonlyMap<string, JsonObject>): Map<string, JsonObject> {
    return new Map(
      [...facts].map(([alias, fact]) => [alias, new Map([...fact].map((cell) => this.cell(alias, cell)))]),
    );
  }

  valueAt(path: string, value: Json): Json {
    const read = fieldsRead(this.#measure).find((each) => each.path === path);
    return read ? this.#value(["campo", "", read.field], value, new Map([["", read.relation]])) : value;
  }

  tree([head, id, ...clauses]: Json[] = this.#measure.tree): Json[] {
    return [head, measureName(String(id)).en, ...clauses.map((clause) => this.#clause(clause as Json[]))];
  }

  #isOurs(relation: string): boolean {
    if (this.#foreign.includes(relation)) return false;
    return !mayBeAnybodys(relation, this.#measure) || (this.#english?.isWrittenInEnglish?.(relation) ?? false);
  }

  #field(relation: string | undefined, field: string): string {
    return relation !== undefined && this.#isOurs(relation) ? fieldName(relation, field).en : field;
  }

  #column(name: string): string {
    if (!this.#isBuiltIn && !this.#english?.hasBuiltInColumns) return name;
    const key = this.#keyNamed(name);
    const isNamedAfterField = isNode(key, "campo") && key[2] === name && this.#isBuiltIn;
    return isNamedAfterField ? this.#field(this.#source.get(key[1]), name) : columnName(name).en;
  }

  #keyNamed(name: string): Json {
    const keys = this.#measure.steps.flatMap((step) => step.kind === "agrupar" ? step.keys : []);
    const key = keys.find((each) => each.name === name)?.expression;
    return key?.kind === "field" ? ["campo", key.alias, key.name] : null;
  }

  /** `value` as one of those that `holder` can have, if that is a field of ours. */
  #value(holder: Json, value: Json, scope: Scope): Json {
    if (typeof value !== "string" || !isNode(holder, "campo")) return value;
    const relation = scope.get(holder[1]);
    return relation !== undefined && this.#isOurs(relation) ? valueName(relation, String(holder[2]), value).en : value;
  }

  #clause(clause: Json[]): Json[] {
    const [head, ...parts] = clause;
    if (head === "alcance") return [head, this.#english?.alcance ?? parts[0]];
    if (head === "umbral") return clause.with(3, this.#english?.porque ?? clause[3]);
    if (head === "requiere") return [head, ...parts.map((entry) => this.#requirement(entry))];
    if (head === "desde") return [head, ...parts.map((step) => this.#step(step as Json[]))];
    return this.#expression(clause, this.#source) as Json[];
  }

  #requirement(entry: Json): Json {
    if (!isNode(entry, "filas")) return this.relation(String(entry));
    const [head, relation, alias, condition] = entry as [string, string, string, Json];
    return [head, this.relation(relation), alias, this.#expression(condition, new Map([[alias, relation]]))];
  }

  #step(step: Json[]): Json[] {
    const [head, first, second] = step;
    if (head === "de") return step.with(1, this.relation(String(first)));
    if (head === "unir") return [head, this.#step(first as Json[]), this.#step(second as Json[])];
    if (head === "sin") {
      const [, relation, alias] = first as string[];
      return [head, this.#step(first as Json[]), this.#expression(second, new Map(this.#source).set(alias, relation))];
    }
    if (head !== "agrupar") return this.#expression(step, this.#source) as Json[];
    const columns = (entries: Json): Json[] =>
      (entries as Json[][]).map(([name, ...rest]) => [
        this.#column(String(name)),
        ...rest.map((part) => this.#expression(part, this.#source)),
      ]);
    return [head, columns(first), columns(second)];
  }

  #expression(node: Json, scope: Scope): Json {
    if (!Array.isArray(node)) return node;
    const [head, first, second] = node;
    if (head === "campo") return node.with(2, this.#field(scope.get(first), String(second)));
    if (head === "col") return node.with(1, this.#column(String(first)));
    const parts = node.map((part) => this.#expression(part, scope));
    if (head === "==" || head === "!=") {
      return [head, this.#value(second, parts[1], scope), this.#value(first, parts[2], scope)];
    }
    if (head !== MEMBERSHIP || !isNode(parts[2], LIST)) return parts;
    return [head, parts[1], [LIST, ...parts[2].slice(1).map((item) => this.#value(first, item, scope))]];
  }
}
