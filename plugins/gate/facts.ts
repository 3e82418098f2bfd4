import type { Project } from "../../app/project/project.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Decision, Observation, Row } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/gate/embedded.ts";
import { addAll } from "../../core/lists.ts";
import type { Contract } from "./contract.ts";

export function judged(facts: Rows, project?: Project): Decision {
  return decide({ kind: "observation", catalog: CATALOG, facts }, project);
}

/** For when the contract is what is judged, and not its code: a fault in it is then a plain failure. */
export function termsObservation(facts: Rows): Observation {
  return { kind: "observation", catalog: CATALOG, facts, isOfTerms: true };
}

export function merged(all: readonly Rows[]): Rows {
  const relations: Record<string, Row[]> = {};
  for (const [name, rows] of all.flatMap(Object.entries)) addAll(relations[name] ??= [], rows);
  return relations;
}

/** The fields that point a row at one of the contract's keys. */
export function atKey(contract: Contract, ...keys: string[]): { archivo: string; linea: number } {
  return { archivo: contract.file, linea: contract.lineOf(...keys) };
}
