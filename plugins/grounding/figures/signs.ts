/** Rewrites each way of writing a negative number as a plain minus. Every length is kept, so places stay true. */

/** Stands before a figure whose parentheses may be an accountant's minus, or only parentheses. */
export const MAYBE_MINUS = "\x03";

/** Hyphens, the figure dash and the raised, small and heavy signs. A raised minus before a raised digit is a power. */
const LIKE_A_HYPHEN = /[‐‑‒﹘﹣－➖˗]|[⁻₋](?=\d)/g;
/** A long dash that is glued to a number and to nothing before it, and that no later dash closes as an aside. */
const LONG_DASH = /(?<=\S\s|[=:(|\p{Cc}$€£¥])[—―](?=[$€£¥]?\.?\d)(?![^—―.]{0,200}[^\s—―][—―])/gu;
/** After a number, the same sign is a subtraction. */
const SPACED_MINUS = /(?<![\d%)]\s?)−\s(?=[$€£¥]?\d)/g;

const CURRENCY = "(?:[$€£¥]|\\b(?:USD|EUR|GBP|ARS|MXN))";
const BRACKETED = new RegExp(
  `\\((?:(?:US)?${CURRENCY} ?)?\\d[\\d.,\\u00a0\\u202f]{0,24}(?: ?(?:[%€kKMB]|bn|million|millones|${CURRENCY}))?\\)`,
  "g",
);
const CURRENCY_BEFORE = new RegExp(`(?<!\\d ?)${CURRENCY} ?$`);
/** Nothing that an aside could be about stands before it: the start of a cell, a colon, or "was". */
const NO_ANTECEDENT = /(?:^|[|│\p{Cc};"]|\s\s|[:=]|\b(?:was|were|is|of|to|at|fue|es|era|de|a))[\s*]{0,2}$/u;
const OF_ACCOUNTS =
  /\b(?:loss|income|net[oa]?|profit|earnings|balance|cash|ebitda?|eps|p[ée]rdida|resultado|saldo|utilidad|beneficio)/i;
/** As SAP and mainframes print it: an amount with cents, and then the sign. */
const TRAILING_MINUS = /(?<=^|[\s|;\p{Cc}])(\d[\d.,]{0,20}[.,]\d\d)-(?=$|[|;\p{Cc}]|\s(?!\d))/gu;
const LEAD = 12;

export function withPlainSigns(line: string): string {
  const dashed = /[˗‐-―⁻₋−➖﹘﹣－]/.test(line)
    ? line.replace(LIKE_A_HYPHEN, "-").replace(LONG_DASH, "-").replace(SPACED_MINUS, " −")
    : line;
  const signed = /[.,]\d\d-/.test(dashed) ? dashed.replace(TRAILING_MINUS, "-$1") : dashed;
  if (!signed.includes("(")) return signed;
  let isOfAccounts: boolean | undefined;
  return signed.replace(BRACKETED, (bracketed, at) => {
    const before = signed.slice(Math.max(0, at - LEAD), at);
    const after = signed.substr(at + bracketed.length, 2);
    const sign = signOf(bracketed, before, after, isOfAccounts ??= OF_ACCOUNTS.test(signed));
    // An asterisk, as Markdown's emphasis does, leaves the figure joined to a unit that follows.
    return sign === "" ? bracketed : `${sign}${bracketed.slice(1, -1)}*`;
  });
}

function signOf(bracketed: string, before: string, after: string, isOfAccounts: boolean): string {
  if (CURRENCY_BEFORE.test(before) || /^(?:%| ?€)/.test(after)) return "-";
  // A year, or the number of a note or an item.
  if (/^\((?:(?:19|20)\d\d|\d\d?)\)$/.test(bracketed)) return "";
  const isAmount = isOfAccounts || /[$€£¥]|[1-9][.,]\d{3}[.,)]/.test(bracketed);
  if (NO_ANTECEDENT.test(before)) return isAmount ? "-" : MAYBE_MINUS;
  return isOfAccounts ? MAYBE_MINUS : "";
}
