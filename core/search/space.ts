import type { Limits } from "../limits.ts";
import type { Measure } from "../measure/plan.ts";
import type { Declaration } from "../relation/declaration.ts";
import type { JsonObject } from "../value.ts";

export type Rows = Map<string, JsonObject[]>;

/** What evidence is sought for, and all that is known of its shape. */
export interface Search {
  readonly measures: readonly Measure[];
  readonly examples: readonly JsonObject[];
  readonly declarations: ReadonlyMap<string, Declaration>;
  readonly limits: Limits;
  /** What `hoy()` gives. */
  readonly today?: string;
}
