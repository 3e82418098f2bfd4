/** What kind of value each field takes, from its declaration, the stored cases, and how the measures use it. */
import { isoDate } from "../dates.ts";
import { type Expression, subexpressions } from "../measure/plan.ts";
import { allFields } from "../relation/declaration.ts";
import { BUILT_IN_SCALARS } from "../scalars/built_in.ts";
import { isScalar, type Scalar } from "../value.ts";
import { LIST, MEMBERSHIP } from "../vocabulary.ts";
import { literalsBelow } from "./candidates.ts";
import { fieldAt, fieldsAt, gatesOf, isCondition, isLogical, type Site, sitesOf } from "./conditions.ts";
import type { Search } from "./space.ts";
import { asDate, asList, asNumeral, ITEM_SEPARATOR, type Spelling } from "./spelling.ts";

type Call = Extract<Expression, { kind: "call" }>;

const A_DAY = "2026-01-01";
const DECLARED: Readonly<Record<string, Scalar>> = {
  entero: 1n,
  flotante: 1.0,
  dinero: 1.0,
  numero: 1.0,
  texto: "a",
  booleano: true,
  fecha: A_DAY,
  instante: A_DAY,
};
const ARITHMETIC = ["mas", "menos", "por", "cerca", "dividir", "absoluto"];
const CLOCKS = ["segundos_entre", "horas_entre"];
const RESULTS: Readonly<Record<string, Scalar>> = {
  largo: 1n,
  dias_entre: 1n,
  segundos_entre: 1n,
  horas_entre: 1.0,
  numero: 1.0,
  minusculas: "a",
  fecha: A_DAY,
  hoy: A_DAY,
};

/** Kinds spread through comparisons, one link a round. */
const ROUNDS = 4;

export class Field {
  /** A plain value of its kind; none where nothing tells the kind. */
  sample?: Scalar;
  spelling: Spelling = (value) => value;
  /** Some condition asks whether it is there. */
  isOptional = false;
  /** Some condition asks whether it is a date, or a number. */
  isTested = false;
  /** It is a date whose time of day matters. */
  hasTime = false;
  /** It is a text whose length may matter: to `largo`, or to a function of the project. */
  hasLength = false;
  /** The other fields that are objects around this one, and those inside it. */
  readonly holders: string[] = [];
  readonly members: string[] = [];

  constructor(readonly relation: string, readonly name: string) {}

  /** Any text would compare with a date, but a case should hold what the field really could. */
  admits(value: Scalar): boolean {
    return this.sample !== A_DAY || this.isTested || isoDate(String(value)) !== undefined;
  }

  /** Values off the field's axis: none at all, one that does not convert, or a longer list. */
  *oddities(own: Scalar, hints: readonly Scalar[]): Iterable<Scalar | undefined> {
    if (this.isOptional) yield undefined;
    if (this.isTested) yield* ["x", this.sample];
    if (this.spelling === asList) yield* hints.map((hint) => `${own}${ITEM_SEPARATOR}${hint}`);
  }
}

export class Fields {
  readonly #byRelation = new Map<string, Map<string, Field>>();

  constructor(search: Search) {
    const sites = search.measures.flatMap(sitesOf);
    for (const { relation, field } of sites.flatMap(fieldsAt)) {
      if (!this.#byRelation.has(relation)) this.#byRelation.set(relation, new Map());
      this.#byRelation.get(relation)!.set(field, new Field(relation, field));
    }
    for (const field of [...this.#byRelation.keys()].flatMap((relation) => this.of(relation))) {
      field.sample = storedSample(field, search);
      for (const member of this.of(field.relation).filter(({ name }) => name.startsWith(`${field.name}.`))) {
        field.members.push(member.name);
        member.holders.push(field.name);
      }
    }
    // The first measure has the last word on how a field is written.
    for (const site of sites.toReversed()) for (const node of subexpressions(site.node)) this.#notice(site, node);
    for (let round = 0; round < ROUNDS; round++) {
      for (const measure of search.measures) {
        for (const gate of gatesOf(measure)) this.#expect(gate, gate.node, true);
        for (const site of sitesOf(measure)) this.#spread(site);
      }
      for (const site of round === 0 ? sites : []) this.#expectSummary(site);
    }
  }

  of(relation: string): Field[] {
    return [...this.#byRelation.get(relation)?.values() ?? []];
  }

  named(relation: string, name: string): Field {
    return this.#byRelation.get(relation)!.get(name)!;
  }

  /** What a node says of its fields besides their kind. */
  #notice(site: Site, node: Expression): void {
    if (!("operands" in node)) return;
    const isAsked = ["has", "missing", "or_else"].includes(node.kind);
    const asked = isAsked ? node.operands[0] : fieldAt(node, site.slots) && node;
    for (const field of asked ? this.#below(site, asked) : []) field.isOptional = true;
    const isInstant = (value: Scalar): boolean => typeof value === "string" && (isoDate(value)?.length ?? 0) > 10;
    const isTimed = node.kind === "call"
      ? CLOCKS.includes(node.scalar.name)
      : node.kind === "compare" && literalsBelow([node]).some(isInstant);
    for (const field of isTimed ? this.#below(site, node) : []) field.hasTime = true;
    if (node.kind !== "call") return;
    const { name } = node.scalar;
    const mayMeasure = name === "largo" || (name !== MEMBERSHIP && BUILT_IN_SCALARS.get(name) !== node.scalar);
    for (const field of mayMeasure ? this.#below(site, node) : []) field.hasLength = true;
    this.#noticeConversion(site, node);
  }

  #noticeConversion(site: Site, { scalar, operands }: Call): void {
    const { name } = scalar.tests ?? scalar;
    if (name === MEMBERSHIP) {
      for (const field of this.#passedBy(site, operands[1])) field.spelling = asList;
    }
    if (name !== "fecha" && name !== "numero") return;
    const form = operands[1]?.kind === "literal" ? String(operands[1].value) : undefined;
    for (const field of this.#passedBy(site, operands[0])) {
      field.sample = RESULTS[name];
      field.isTested ||= scalar.tests !== undefined;
      if (name === "numero") field.spelling = asNumeral(form ?? ".");
      else if (form !== undefined) field.spelling = asDate(form);
    }
  }

  #expectSummary(site: Site): void {
    const { summary, limit } = site.measure;
    if (site.node !== summary.expression || summary.aggregate.startsWith("contar")) return;
    this.#expect(site, site.node, plainLike(limit));
  }

  #spread(site: Site): void {
    for (const node of subexpressions(site.node)) {
      if (!("operands" in node) || fieldAt(node, site.slots)) continue;
      const expect = (operands: readonly Expression[], sample: Scalar | undefined): void =>
        operands.forEach((operand) => this.#expect(site, operand, sample));
      const values = node.kind === "if" ? node.operands.slice(1) : node.operands;
      if (node.kind === "if") expect([node.operands[0]], true);
      if (isLogical(node)) expect(values, true);
      else if (node.kind !== "call" || node.scalar.name === MEMBERSHIP) expect(values, this.#likeliest(site, values));
      else if (ARITHMETIC.includes(node.scalar.name)) expect(values, this.#sampleOf(site, node));
      else expect(values, node.scalar.examples?.[0]);
    }
  }

  /** A date is a better sample of a text than any other, since whatever takes a text takes a date. */
  #expect(site: Site, node: Expression, sample: Scalar | undefined): void {
    for (const field of sample === undefined ? [] : this.#passedBy(site, node)) {
      if (field.sample === undefined || (field.sample === "a" && sample === A_DAY)) field.sample = sample;
    }
  }

  /** The fields whose values the node may give unchanged. */
  #passedBy(site: Site, node: Expression): Field[] {
    if (node.kind === "or_else" || node.kind === "if") {
      return node.operands.slice(node.kind === "if" ? 1 : 0).flatMap((operand) => this.#passedBy(site, operand));
    }
    const source = node.kind === "column" ? sourceOfColumn(site, node.name) : undefined;
    if (source) return this.#passedBy(source, source.node);
    return node.kind === "field" ? this.#below(site, node) : [];
  }

  /** Every field that goes into the node, through the columns of a group too. */
  #below(site: Site, node: Expression): Field[] {
    const columns = subexpressions(node).flatMap((each) =>
      each.kind === "column" && sourceOfColumn(site, each.name) || []
    );
    return [
      ...fieldsAt({ ...site, node }).map(({ relation, field }) => this.named(relation, field)),
      ...columns.flatMap((source) => this.#below(source, source.node)),
    ];
  }

  #likeliest(site: Site, nodes: readonly Expression[]): Scalar | undefined {
    const samples = nodes.flatMap((node) => this.#sampleOf(site, node) ?? []);
    return samples.find((sample) => typeof sample === "number" || sample === A_DAY) ?? samples[0];
  }

  #sampleOf(site: Site, node: Expression): Scalar | undefined {
    if (node.kind === "literal") return node.value === null ? undefined : plainLike(node.value);
    if (isCondition(node)) return true;
    if (node.kind === "row") return 1n;
    if (node.kind === "or_else" || node.kind === "if") return this.#likeliest(site, node.operands.slice(-2));
    if (node.kind === "column") {
      const source = sourceOfColumn(site, node.name);
      return source && this.#sampleOf(source, source.node);
    }
    if (node.kind !== "call") return this.#below(site, node)[0]?.sample;
    if (node.scalar.name === LIST) return this.#likeliest(site, node.operands);
    if (!ARITHMETIC.includes(node.scalar.name)) return RESULTS[node.scalar.name];
    const sample = this.#likeliest(site, node.operands);
    return sample === undefined || sample === true ? 1n : sample;
  }
}

function storedSample({ relation, name }: Field, { declarations, examples }: Search): Scalar | undefined {
  const declaration = declarations.get(relation);
  const declared = declaration && allFields(declaration).find((field) => field.name === name);
  if (declared) return DECLARED[declared.type];
  const facts = examples.flatMap((example) => example.get(relation) ?? []);
  const seen = facts.map((fact) => fact instanceof Map ? fact.get(name) : undefined).filter(isScalar);
  const example = seen.find((value) => typeof value === "number") ?? seen.at(0);
  return example === undefined ? undefined : plainLike(example);
}

function plainLike(value: Scalar): Scalar {
  if (typeof value === "string") return isoDate(value) === undefined ? "a" : A_DAY;
  return typeof value === "bigint" ? 1n : typeof value === "number" ? 1.0 : true;
}

/** The expression whose kind a group's column has. A count has the kind of none. */
function sourceOfColumn({ measure, groupedAfter }: Site, name: string): Site | undefined {
  const step = measure.steps[groupedAfter - 1];
  if (step?.kind !== "agrupar") return undefined;
  const kept = [...step.keys, ...step.aggregates.filter(({ aggregate }) => !aggregate.startsWith("contar"))];
  const node = kept.find((each) => each.name === name)?.expression;
  return sitesOf(measure).find((site) => site.node === node);
}
