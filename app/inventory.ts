/** What a project's stored evidence shows, for the listings and the editor. */
import type { Case } from "../core/corpus/case.ts";
import type { Message } from "../core/diagnostic.ts";
import type { Evidence } from "../core/store/evidence.ts";
import { BIG, BOOL, FLOAT, INT, TEXT } from "../core/store/vector.ts";
import { messages } from "./messages.ts";
import type { Stored } from "./test/stored.ts";

/** Relation → field → its type. */
export type SeenRelations = ReadonlyMap<string, ReadonlyMap<string, string>>;

export function pinning(cases: readonly Case[]): Message {
  const green = cases.filter(({ expected }) => expected === "green").length;
  return cases.length === 0 ? messages.unpinned : messages.pinnedBy(cases.length - green, green);
}

export function storedEvidence({ cases, differential }: Stored): Evidence[] {
  return [...cases.map(({ value }) => value), ...differential.cases].map(({ evidence }) => evidence);
}

export function seenRelations(stored: Stored, more: readonly Evidence[] = []): SeenRelations {
  const masks = new Map<string, Map<string, number>>();
  for (const evidence of [...storedEvidence(stored), ...more]) {
    for (const { name, columns } of evidence.relations.values()) {
      const fields = masks.get(name) ?? new Map<string, number>();
      for (const column of columns.values()) fields.set(column.name, (fields.get(column.name) ?? 0) | column.mask);
      masks.set(name, fields);
    }
  }
  return new Map(
    [...masks].map(([name, fields]) => [name, new Map([...fields].map(([field, mask]) => [field, widestType(mask)]))]),
  );
}

function widestType(mask: number): string {
  if (mask & TEXT) return "texto";
  if (mask & FLOAT) return "flotante";
  if (mask & (INT | BIG)) return "entero";
  return mask & BOOL ? "booleano" : "texto";
}
