/** What can be told only once all of the evidence is read: rules that it would switch off, or mislead. */
import type { Message } from "../../core/diagnostic.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import type { Table } from "../../core/store/table.ts";
import type { Expectation } from "./intake.ts";
import { nearMiss } from "./table/header.ts";
import { messages } from "./table/messages.ts";
import { checkComparisons } from "./table/order.ts";

/** Gives notes, or throws a `Fault`. */
export function checkEvidence(evidence: Evidence, expectations: ReadonlyMap<string, Expectation>): Message[] {
  const documents = [...evidence.relations.values()].filter(({ isTabular }) => !isTabular);
  return [
    ...documents.flatMap((table) => misspeltKeys(table, expectations.get(table.name))),
    ...checkComparisons(evidence, expectations),
  ];
}

/** A document may well lack a key in every row, so only a near miss is worth a note. */
function misspeltKeys({ name, columns }: Table, expectation: Expectation | undefined): Message[] {
  return [...expectation?.uses ?? []].flatMap(([field, { isAsked }]) => {
    const isLacking = isAsked && !columns.has(field) && !field.includes(".");
    const near = isLacking ? nearMiss(field, columns.keys(), expectation!) : undefined;
    return near === undefined ? [] : [messages.misspeltKey(name, field, near)];
  });
}
