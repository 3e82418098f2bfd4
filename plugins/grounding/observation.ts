import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/grounding/embedded.ts";
import type { Message } from "../../core/diagnostic.ts";
import type { Brief, Sensed } from "../../report/model.ts";
import { firstFew } from "../../report/text/first_few.ts";

const LINES_IN_BRIEF = 5;

export interface Comparison extends Observation {
  /** What was compared with what, for a person. */
  readonly lines: readonly Message[];
}

/** Unless `brief` says otherwise, the short text gives the measures that fail, and then the first few lines. */
export function comparison(facts: Rows, lines: readonly Message[], brief: Brief = afterTheReds(lines)): Comparison {
  const tell = (): Sensed => ({ lines, brief, json: { hechos: facts } });
  return { kind: "observation", catalog: CATALOG, facts, lines, tell };
}

export function afterTheReds(lines: readonly Message[]): Brief {
  return { leading: [], trailing: [...firstFew(lines.map((line) => [line]), LINES_IN_BRIEF)] };
}
