/** What people copy from a spreadsheet into a rule: a heading, a date or a number, written as it is there. */
import type { Message } from "../core/diagnostic.ts";
import { plainName } from "../core/suggest.ts";
import { messages } from "./messages.ts";

const AFTER_A_FIELD = /(?= *(?:[=!<>,)]|$)| [-+*] )/.source;
const QUOTED_HEADING = /(\w+)(?:\.|\.?\[)["']([^"']+)["']\]?/g;
const BARE_HEADING = new RegExp(
  `([A-Za-z_]\\w*)\\.((?:[^\\x00-\\x7f]|[\\w %/$#?]|\\([^()]*\\))+?)${AFTER_A_FIELD}`,
  "g",
);
/** These follow a field for another reason: arithmetic, logic, or an operator of SQL. */
const NO_HEADING = /[/%] *\d| (?:and|or|y|o|not|no|is|es|in|en|like|between|entre|contains|contiene)\b(?![^(]*\))/i;
const ISO_DATE = /(?<![\w."])\d{4}-\d\d-\d\d(?![\w.])/g;
const SLASHED_DATE = /(?<![\w."])\d\d?\/\d\d?\/\d{4}\b/g;
const AMOUNT = /[$€£] ?(\d+(?:\.\d+)?)(?![\d,])/g;
/** `9,2` or `1.234,5`; or `1.000.000`. */
const DECIMAL_COMMA = /(?<![\w.,])(?:(?:\d{1,3}(?:\.\d{3})+|\d+),\d+|\d{1,3}(?:\.\d{3}){2,})(?![\w.,])/g;
/** It may as well be a thousand and more, with a comma between the groups. */
const GROUPED = /^[1-9]\d{0,2},\d{3}$/;
const IDENTIFIER = /^[A-Za-z_]\w*$/;

/** `2019-12-25` is also a subtraction, so it is read, and fails only when it meets a date. */
export function unquotedDateHelp(expression: string): Message | undefined {
  const [date] = expression.match(ISO_DATE) ?? [];
  return date === undefined ? undefined : messages.dateHelp(date);
}

/** How to write the one that `text` has at `position`, if it has one. */
export function copiedCellHelp(text: string, position: number): Message | undefined {
  const here = (pattern: RegExp): RegExpExecArray | undefined =>
    [...text.matchAll(pattern)].find(({ index, 0: found }) => index <= position && position < index + found.length);
  const date = here(ISO_DATE) ?? here(SLASHED_DATE);
  if (date) return messages.dateHelp(date[0].includes("-") ? date[0] : "2025-12-31");
  const amount = here(AMOUNT);
  if (amount) return messages.amountHelp(amount[1]);
  const [number] = here(DECIMAL_COMMA) ?? [];
  if (number) {
    const asDecimal = number.replaceAll(".", "").replace(",", ".");
    return messages.numberHelp(GROUPED.test(number) ? [asDecimal, number.replace(",", "")] : [asDecimal]);
  }
  const bare = here(BARE_HEADING);
  const heading = here(QUOTED_HEADING) ?? (bare && !NO_HEADING.test(bare[2]) ? bare : undefined);
  if (!heading) return undefined;
  const field = plainName(heading[2]);
  return messages.headingHelp(heading[2], `${heading[1]}.${IDENTIFIER.test(field) ? field : `\`${field}\``}`);
}
