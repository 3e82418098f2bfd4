/**
 * The English names of what Oracle itself names in Spanish. Only what a person reads or types goes through here: JSON,
 * canonical trees, stored files and hashes keep the Spanish. A name that is not Oracle's own comes back as it went in.
 */
import { type Message, say } from "./diagnostic.ts";
import { NAMES } from "./names.embedded.ts";

/** From a canonical name to the English one. */
export type Glossary = Readonly<Record<string, string>>;

export interface NameTable {
  readonly measures: Glossary;
  readonly relations: Glossary;
  /** By relation. */
  readonly fields: Readonly<Record<string, Glossary>>;
  /** By `relation.field`. */
  readonly values: Readonly<Record<string, Glossary>>;
  readonly severities: Glossary;
  readonly stages: Glossary;
}

let parsed: NameTable | undefined;

/** Parsed on first use, since most starts show no name. */
export function nameTable(): NameTable {
  return parsed ??= JSON.parse(NAMES) as NameTable;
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

export function relationName(relation: string): Message {
  return named(nameTable().relations, relation);
}

/** `relation` is the canonical name, here and below. */
export function fieldName(relation: string, field: string): Message {
  return named(entry(nameTable().fields, relation), field);
}

export function valueName(relation: string, field: string, value: string): Message {
  return named(entry(nameTable().values, `${relation}.${field}`), value);
}

export function mutatorName(name: string): Message {
  return say(name, name);
}

export function severityName(name: string): Message {
  return named(nameTable().severities, name);
}

export function stageName(name: string): Message {
  return named(nameTable().stages, name);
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
  return canonical(entry(nameTable().values, `${relation}.${field}`), typed);
}

export function canonicalMutator(typed: string): string {
  return typed;
}

export function canonicalSeverity(typed: string): string {
  return canonical(nameTable().severities, typed);
}
