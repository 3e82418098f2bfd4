import { Fault } from "../diagnostic.ts";
import type { Expression } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { IndexList, octets } from "../store/arrays.ts";
import { filter, truthOf } from "./expression.ts";
import { bindingOf, type Frame, select } from "./frame.ts";
import { messages } from "./messages.ts";
import { bucketsOf, type Condition, conjunctsOf, countPairs, forEachMatch, keyed, keyless } from "./pairs.ts";
import { cannotRaise, framesRead } from "./proof.ts";

/** The rows of `left` for which `predicate` holds with no row of `right`. */
export function antiJoin(left: Frame, right: Frame, predicate: Expression, run: Run): Frame {
  if (left.length === 0 || right.length === 0) return left;
  const { alias } = right.bindings[0];
  if (bindingOf(left, alias)) throw new Fault({ ...messages.repeatedAlias(alias), path: predicate.path });
  const sides = [left, right];
  if (!cannotRaise(predicate, sides, run)) return unmatched(left, matches(left, right, keyless([predicate]), run));

  const onLeft: Expression[] = [], onBoth: Expression[] = [];
  let candidates = right;
  for (const conjunct of conjunctsOf(predicate)) {
    const read = framesRead(conjunct, sides);
    if (!read.includes(left)) candidates = filter(candidates, conjunct, run);
    else (read.length === 1 ? onLeft : onBoth).push(conjunct);
  }
  if (candidates.length === 0) return left;
  const matched = matches(left, candidates, keyed(onBoth, left, candidates), run);
  for (const conjunct of onLeft) {
    const { data, step } = truthOf(conjunct, left, run);
    for (let row = 0; row < left.length; row++) matched[row] &= data[row * step];
  }
  return unmatched(left, matched);
}

function matches(left: Frame, right: Frame, condition: Condition, run: Run): Uint8Array {
  const buckets = bucketsOf(left, right, condition, run), matched = octets(left.length);
  if (condition.rest.length === 0) {
    const { codes, starts } = buckets;
    for (let row = 0; row < left.length; row++) matched[row] = +(starts[codes[row] + 1] > starts[codes[row]]);
  } else {
    const pairs = countPairs(buckets, run);
    forEachMatch({ left, right, buckets, pairs, rest: condition.rest }, run, (row) => matched[row] = 1);
  }
  return matched;
}

function unmatched(left: Frame, matched: Uint8Array): Frame {
  const kept = new IndexList();
  for (let row = 0; row < left.length; row++) if (matched[row] === 0) kept.push(row);
  return select(left, kept.view());
}
