import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/grounding/embedded.ts";
import type { Message } from "../../core/diagnostic.ts";
import type { Brief, Sensed } from "../../report/model.ts";

export interface Comparison extends Observation {
  /** What was compared with what, for a person. */
  readonly lines: readonly Message[];
}

export function comparison(facts: Rows, lines: readonly Message[], brief?: Brief): Comparison {
  const tell = (): Sensed => ({ lines, brief, json: { hechos: facts } });
  return { kind: "observation", catalog: CATALOG, facts, lines, tell };
}
