import type { Facts, Row } from "../../app/verdict/facts.ts";
import { factsAt } from "../../core/engine/frame.ts";
import type { Judged } from "../../core/judge.ts";
import type { JsonObject } from "../../core/value.ts";
import type { Contract } from "./contract.ts";

export function merged(all: readonly Facts[]): Facts {
  const relations: Record<string, Row[]> = {};
  for (const [name, rows] of all.flatMap(Object.entries)) (relations[name] ??= []).push(...rows);
  return relations;
}

/** The fields that point a row at one of the contract's keys. */
export function atKey(contract: Contract, ...keys: string[]): { archivo: string; linea: number } {
  return { archivo: contract.file, linea: contract.lineOf(...keys) };
}

/** The fields of each witness of a red verdict. */
export function witnessesOf({ kind, witnesses }: Judged): JsonObject[] {
  return Array.from(
    { length: kind === "red" ? witnesses.length : 0 },
    (_, row) => new Map([...factsAt(witnesses, row).values()].flatMap((fact) => [...fact])),
  );
}
