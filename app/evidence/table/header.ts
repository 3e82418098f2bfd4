/** The fields that a table's columns become, and those that the project asks for in vain. */
import { Fault, type Message } from "../../../core/diagnostic.ts";
import { nearest, plainName } from "../../../core/suggest.ts";
import { type Expectation, knownName } from "../intake.ts";
import { messages } from "./messages.ts";

/** Every field that the project's measures and declarations name. */
export function knownFields(expectation: Expectation | undefined): string[] {
  return [...new Set([...expectation?.read ?? [], ...expectation?.declared.keys() ?? []])];
}

const lettersOf = (name: string): string => plainName(name).replace(/[^\p{L}\p{N}]/gu, "");

/**
 * For each column, the fields that it gives: every known name that spells its header, so that `has(fact(t), "Age")`
 * and `t.age` are of one column. With none, its header in lower case.
 */
export function columnNames(header: readonly string[], expectation: Expectation | undefined): string[][] {
  const names = header.map((): string[] => []);
  for (const name of knownFields(expectation)) {
    const [first, second] = columnsSpelling(name, header);
    // Two columns of one name do no harm until a measure reads it.
    if (second !== undefined && expectation!.read.has(name)) throw new Fault(messages.repeatedColumn(name));
    names[first]?.push(name);
  }
  const taken = new Set(names.flat());
  const plain = header.map((cell, i) => plainName(cell) || `columna_${i + 1}`);
  const written = new Set(plain);
  plain.forEach((name, i) => {
    if (names[i].length > 0) return;
    if (taken.has(name) && expectation?.read.has(name)) throw new Fault(messages.repeatedColumn(name));
    let free = name;
    for (let n = 2; taken.has(free) || (free !== name && written.has(free)); n++) free = `${name}_${n}`;
    taken.add(free);
    names[i].push(free);
  });
  return names;
}

function columnsSpelling(name: string, header: readonly string[]): number[] {
  const where = (test: (cell: string) => boolean): number[] => header.flatMap((cell, i) => test(cell) ? [i] : []);
  const exact = where((cell) => cell === name);
  if (exact.length > 0) return exact;
  const plain = where((cell) => plainName(cell) === plainName(name));
  // A column called File is not the row's own `_file`.
  if (plain.length > 0 || name.startsWith("_")) return plain;
  const squeezed = where((cell) => knownName(cell, [name]) !== undefined);
  if (squeezed.length > 0 || lettersOf(name) === "") return squeezed;
  const unpunctuated = where((cell) => lettersOf(cell) === lettersOf(name));
  return unpunctuated.length === 1 ? unpunctuated : [];
}

/** The declared field that `field` spells in another way. The rules about rules know only the declared spelling. */
export function declaredSpelling(field: string, declared: readonly string[]): string | undefined {
  if (declared.includes(field) || field.startsWith("_")) return undefined;
  const [only, other] = columnsSpelling(field, declared);
  return other === undefined ? declared[only] : undefined;
}

/** Of `fields`, one that the project does not know and that `asked` may misspell. `line2` is no misspelling of `line1`. */
export function nearMiss(asked: string, fields: Iterable<string>, expectation: Expectation): string | undefined {
  const known = new Set(knownFields(expectation));
  const undigited = (name: string): string => name.replace(/\d/g, "");
  return nearest(asked, [...fields].filter((field) => !known.has(field) && undigited(field) !== undigited(asked)));
}

/**
 * A rule that asks for a column that is not there is off for every row. Gives notes, or throws if it must be a mistake.
 * After one of `separators` comes a member of a nested column.
 */
export function checkAskedColumns(
  file: string,
  relation: string,
  fields: readonly string[],
  expectation: Expectation | undefined,
  separators: readonly string[],
): Message[] {
  const notes = [...expectation?.read ?? []].flatMap((field) => {
    const declared = declaredSpelling(field, [...expectation!.declared.keys()]);
    return declared === undefined ? [] : [messages.declaredOtherwise(relation, field, declared)];
  });
  for (const [asked, { isAsked }] of expectation?.uses ?? []) {
    const isThere = fields.some((field) =>
      field === asked || field.startsWith(`${asked}.`) || separators.some((mark) => asked.startsWith(field + mark))
    );
    if (!isAsked || isThere || asked.startsWith("_")) continue;
    const near = nearMiss(asked, fields, expectation!);
    const declared = expectation!.declared.get(asked);
    if (declared && !declared.isOfVariant) throw new Fault(messages.lacksDeclared(relation, asked, near, fields));
    if (near !== undefined) throw new Fault(messages.lacksNear(relation, asked, near));
    notes.push(messages.lacksColumn(file, asked, fields));
  }
  return notes;
}
