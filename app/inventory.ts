/** What a project's stored evidence shows, for the listings and the editor. */
import type { Case } from "../core/corpus/case.ts";
import type { Message } from "../core/diagnostic.ts";
import type { Evidence } from "../core/store/evidence.ts";
import { seenFields } from "./evidence/seen.ts";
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
  const tables = [...storedEvidence(stored), ...more].flatMap(({ relations }) => [...relations.values()]);
  return new Map([...Map.groupBy(tables, ({ name }) => name)].map(([name, each]) => [name, seenFields(each)]));
}
