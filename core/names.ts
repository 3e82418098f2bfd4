/**
 * The English names of what Oracle itself names in Spanish. Only what a person reads or types goes through here: JSON,
 * canonical trees, stored files and hashes keep the Spanish. A name that is not Oracle's own comes back as it went in.
 */
import { type Message, say } from "./diagnostic.ts";
import { NAMES } from "./names.embedded.ts";
import { nearest, offering } from "./suggest.ts";

/** From a canonical name to the English one. */
export type Glossary = Readonly<Record<string, string>>;

export interface NameTable {
  readonly measures: Glossary;
  readonly relations: Glossary;
  /** By relation. */
  readonly fields: Readonly<Record<string, Glossary>>;
  /** Those of groupings, except the keys that are named after their field. */
  readonly columns: Glossary;
  /** Of the standard macros. */
  readonly parameters: Glossary;
  /** By `relation.field`. */
  readonly values: Readonly<Record<string, Glossary>>;
  readonly severities: Glossary;
  readonly mutators: Glossary;
  /** The aggregates and connectives that a mutant's name may hold. */
  readonly mutated: Glossary;
}

/** Besides every field called `medida`. */
const HOLD_MEASURES = [
  "medida.id",
  "medida_en_uso.id",
  "mutante.apunta_a",
  "mutante_equivalente.apunta_a",
  "guardia_hallazgo.regla",
];
const HOLD_SUBJECTS = ["cambios_regla.sujeto", "diff_regla.sujeto", "guardia_regla.sujeto"];
/** The keys of `oracle.json` that a change to the rules can be about. */
const SETTINGS: Glossary = {
  catalogo_base: "base_catalog",
  mutacion_de_medidas: "measure_mutation",
  exigir_firma: "require_signature",
  comando: "command",
  presupuesto: "budget",
};
const HOLD_MUTANTS = [
  "mutante.id",
  "mutante.cambio",
  "mutante_equivalente.id",
  "mutante_equivalente.cambio",
  "mutante_sin_juicio.id",
  "deteccion.mutante",
  "mutador_excluido.mutador",
  "corrida_mutacion.primer_fallo_id",
  "corrida_mutacion.primer_inconcluso_id",
];

const TABLE = {} as NameTable;
for (const [part, text] of Object.entries(NAMES)) {
  let parsed: unknown;
  Object.defineProperty(TABLE, part, { get: () => parsed ??= JSON.parse(text) });
}

/** Each part is parsed on first use, since most runs show few names or none. */
export function nameTable(): NameTable {
  return TABLE;
}

function entry<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}

function named(glossary: Glossary | undefined, name: string): Message {
  return say(name, entry(glossary, name) ?? name);
}

function canonical(glossary: Glossary | undefined, typed: string): string {
  if (glossary === undefined || Object.hasOwn(glossary, typed)) return typed;
  return Object.keys(glossary).find((name) => glossary[name] === typed) ?? typed;
}

export function measureName(id: string): Message {
  return named(nameTable().measures, id);
}

export function isBuiltInMeasure(id: string): boolean {
  return Object.hasOwn(nameTable().measures, id);
}

/** What a change to the rules is about: a measure, one of its mutants, or a setting. */
export function subjectName(id: string): Message {
  if (id.includes("·")) return mutatorName(id);
  return Object.hasOwn(SETTINGS, id) ? named(SETTINGS, id) : measureName(id);
}

export function relationName(relation: string): Message {
  return named(nameTable().relations, relation);
}

/** `relation` is the canonical name, here and below. */
export function fieldName(relation: string, field: string): Message {
  return named(entry(nameTable().fields, relation), field);
}

export function isBuiltInField(relation: string, field: string): boolean {
  return entry(entry(nameTable().fields, relation), field) !== undefined;
}

/** A column that a built-in measure or macro makes by grouping. */
export function columnName(column: string): Message {
  // A key of several fields has a numbered column for each.
  const [, stem, number] = /^(.*?)(\d*)$/s.exec(column)!;
  const { columns } = nameTable();
  return say(column, entry(columns, column) ?? named(columns, stem).en + number);
}

export function parameterName(parameter: string): Message {
  return named(nameTable().parameters, parameter);
}

/** One of the field's closed values, or the name of a measure, relation or mutant where the field holds such. */
export function valueName(relation: string, field: string, value: string): Message {
  if (HOLD_SUBJECTS.includes(`${relation}.${field}`)) return subjectName(value);
  const held = namesHeldBy(relation, field);
  if (held === "mutators") return mutatorName(value);
  return named(held ? nameTable()[held] : entry(nameTable().values, `${relation}.${field}`), value);
}

function namesHeldBy(relation: string, field: string): "measures" | "relations" | "mutators" | undefined {
  if (!isBuiltInField(relation, field)) return undefined;
  const qualified = `${relation}.${field}`;
  if (field === "medida" || [...HOLD_MEASURES, ...HOLD_SUBJECTS].includes(qualified)) return "measures";
  if (field === "relacion") return "relations";
  return HOLD_MUTANTS.includes(qualified) ? "mutators" : undefined;
}

/**
 * A mutator, a mutant of a measure (`cota@4.2:0→-1`), that mutant's id (`MEASURE·MUTANT`), or the id of a mutant of
 * code (`FILE:LINE:COLUMN:OPERATOR`). The fields, relations and literals in a name are left as they are.
 */
export function mutatorName(name: string): Message {
  return say(name, respeltMutant(name, (glossary, word) => named(glossary, word).en));
}

function respeltMutant(name: string, respelt: (glossary: Glossary, word: string) => string): string {
  const { measures, mutators, mutated } = nameTable();
  const ofMeasure = /^([\w.]+)·(.+)$/s.exec(name);
  if (ofMeasure) return `${respelt(measures, ofMeasure[1])}·${respeltMutant(ofMeasure[2], respelt)}`;
  const ofCode = /^(.+:\d+:\d+:)(\w+)$/s.exec(name);
  if (ofCode) return ofCode[1] + respelt(mutators, ofCode[2]);
  const parts = /^(\w+(?::[a-z]\w*)?)([:@]\d[\d.]*)?(:.*)?$/s.exec(name);
  if (!parts) return name;
  const [, words, path = "", change = ""] = parts;
  const head = words.replace(/(?<=:)(?:fila_de|row_of)(?=_)|(?<=^|:)\w+/g, (word) => respelt(mutators, word));
  const changesKeyword = /^(agregado|aggregate)$|:logico?$/.test(words);
  return head + path + (changesKeyword ? change.replace(/[a-z_]+/g, (word) => respelt(mutated, word)) : change);
}

export function severityName(name: string): Message {
  return named(nameTable().severities, name);
}

export function canonicalMeasure(typed: string): string {
  return canonical(nameTable().measures, typed);
}

export function canonicalRelation(typed: string): string {
  return canonical(nameTable().relations, typed);
}

export function canonicalField(relation: string, typed: string): string {
  return canonical(entry(nameTable().fields, relation), typed);
}

/** `relation` and `field` are both canonical. */
export function canonicalValue(relation: string, field: string, typed: string): string {
  const held = namesHeldBy(relation, field);
  if (held === "mutators") return canonicalMutator(typed);
  return canonical(held ? nameTable()[held] : entry(nameTable().values, `${relation}.${field}`), typed);
}

export function canonicalMutator(typed: string): string {
  return respeltMutant(typed, canonical);
}

export function canonicalSeverity(typed: string): string {
  return canonical(nameTable().severities, typed);
}

/** The one of `ids` that was likely meant, by its name in either language. */
export function mutantMeant(typed: string, ids: readonly string[]): Message | undefined {
  const near = nearest(typed, ids) ?? ids.find((id) => nearest(typed, [mutatorName(id).en]));
  return near === undefined ? undefined : offering(mutatorName(near));
}

/** Whether a source ships inside Oracle, by the name that messages give its file. */
export function isBuiltInFile(file: string): boolean {
  return file.startsWith("oracle:");
}
