/** What a table's reader must know of the columns that rules pass to `numero` or `fecha`, so as not to undo their work. */
import type { FieldUse } from "../../core/measure/uses.ts";
import type { DecimalMark } from "../../core/numerals.ts";

export interface Conversion {
  /** The decimal mark that a rule states. Read with the other one, `1.234` would reach it as another number. */
  readonly mark?: DecimalMark;
  /** No rule takes the cells as they are, so one that is no number is for the rules to judge. */
  readonly isOnlyConverted?: boolean;
}

/** `uses` are all those of one field. */
export function conversionOf(uses: readonly FieldUse[]): Conversion {
  return {
    mark: uses.find(({ mark }) => mark !== undefined)?.mark,
    isOnlyConverted: uses.some(({ use }) => use === "converted") &&
      uses.every(({ use }) => use === "converted" || use === "asked"),
  };
}
