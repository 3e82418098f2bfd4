/** Numbers as people and spreadsheets write them. */
import { numberFrom } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";

export type DecimalMark = "." | ",";

/** What may be read as a number beyond the plain forms. Each would also turn some kinds of text into numbers. */
export interface Leniency {
  /** `1.234.567`, which an address or a version also looks like. */
  readonly dotGroups: boolean;
  /** `600 123 456`, which a telephone number also looks like. */
  readonly spaceGroups: boolean;
  /** `007` and `+34`, which are codes unless the column is declared to hold numbers. */
  readonly padding: boolean;
}

const PLAIN = /^-?(?:0|[1-9]\d*)$/;
const WRITTEN = {
  ".": /^([-+−]?)(\d*|[1-9]\d{0,2}([, '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:\.(\d+))?([eE][+-]?\d+)?$/,
  ",": /^([-+−]?)(\d*|[1-9]\d{0,2}([. '’\u00a0\u202f])\d{3}(?:\3\d{3})*)(?:,(\d+))?([eE][+-]?\d+)?$/,
} as const;

export function readNumber(
  cell: string,
  mark: DecimalMark,
  leniency: Leniency,
  limits: Limits,
): bigint | number | undefined {
  if (PLAIN.test(cell)) return numberFrom(cell, limits);
  const parts = WRITTEN[mark].exec(cell);
  if (!parts) return undefined;
  const [, sign, whole, separator, decimals, exponent = ""] = parts;
  if (whole === "" && decimals === undefined) return undefined;
  if ((separator === "." && !leniency.dotGroups) || (separator === " " && !leniency.spaceGroups)) return undefined;
  if (!leniency.padding && (/^0\d/.test(whole) || (sign === "+" && decimals === undefined))) return undefined;
  const token = (sign === "" || sign === "+" ? "" : "-") + (whole.replace(/\D/g, "") || "0") +
    (decimals ? `.${decimals}` : "") + exponent;
  return numberFrom(token, limits);
}
