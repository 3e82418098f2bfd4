/** Parts of a measure, printed for a reader of either language. */
import { type Message, say } from "../../core/diagnostic.ts";
import type { Judged } from "../../core/judge.ts";
import { namesIn, type Translated } from "../../core/measure/english.ts";
import { functionInEnglish } from "../../core/scalars/names.ts";
import type { Json } from "../../core/value.ts";
import { printExpression } from "./print_expression.ts";

export function functionName(name: string): Message {
  return say(name, functionInEnglish(name));
}

/** What was required and missing, or "" for a verdict that was measured. */
export function unmetIn(verdict: Translated & Pick<Judged, "unmet">): Message {
  const { unmet, measure } = verdict;
  if (!unmet) return say("", "");
  const names = namesIn(verdict, "en");
  if (!unmet.condition) return say(unmet.relation, names.relation(unmet.relation));
  const { alias, tree } = unmet.condition;
  const [, , required] = names.tree(["medida", measure.id, ["requiere", ["filas", unmet.relation, alias, tree]]]);
  const [, relation, , condition] = (required as Json[][])[1];
  return say(
    `${unmet.relation} con ${printExpression(tree)}`,
    `${relation} with ${printExpression(condition, "en")}`,
  );
}
