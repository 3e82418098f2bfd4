import { Fault } from "../diagnostic.ts";
import type { Expression } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { IndexList, octets, withScratch } from "../store/arrays.ts";
import { filter, truthOf } from "./expression.ts";
import { bindingOf, type Frame, select } from "./frame.ts";
import { messages } from "./messages.ts";
import {
  bucketsOf,
  type Condition,
  conjunctsOf,
  countPairs,
  forEachMatch,
  keyed,
  keyless,
  sharesKeys,
  successiveFilters,
} from "./pairs.ts";
import { cannotRaise, framesRead } from "./proof.ts";

/** The rows of `left` for which `predicate` holds with no row of `right`. */
export function antiJoin(left: Frame, right: Frame, predicate: Expression, run: Run): Frame {
  if (left.length === 0 || right.length === 0) return left;
  const { alias } = right.bindings[0];
  if (bindingOf(left, alias)) throw new Fault({ ...messages.repeatedAlias(alias), path: predicate.path });
  const matched = matchedInTurn(left, right, successiveFilters(predicate), predicate, run);
  return select(left, rowsWhere(left, (row) => matched[row] === 0));
}

/** 1 for each row of `left` that passes all `filters`, what is left of `predicate`, with some row of `right`. */
function matchedInTurn(
  left: Frame,
  right: Frame,
  [first, ...later]: readonly Expression[],
  predicate: Expression,
  run: Run,
): Uint8Array {
  const sides = [left, right];
  if (!cannotRaise(first, sides, run)) return matches(left, right, keyless([predicate]), run);

  const onLeft: Expression[] = [];
  const onBoth: Expression[] = [];
  let candidates = right;
  for (const conjunct of conjunctsOf(first)) {
    const read = framesRead(conjunct, sides);
    if (!read.includes(left)) candidates = filter(candidates, conjunct, run);
    else (read.length === 1 ? onLeft : onBoth).push(conjunct);
  }
  const matched = octets(left.length);
  if (candidates.length === 0) return matched;
  const truths = onLeft.map((conjunct) => truthOf(conjunct, left, run));
  const passes = (row: number): boolean => truths.every(({ data, step }) => data[row * step] === 1);
  const kept = truths.length === 0 ? undefined : rowsWhere(left, passes);
  if (kept?.length === 0) return matched;
  const askers = kept ? select(left, kept) : left;
  const condition = keyed(onBoth, askers, candidates);
  const found = later.length > 0 && onBoth.length === 0
    ? matchedInTurn(askers, candidates, later, predicate, run)
    : matches(askers, candidates, later.length === 0 ? condition : { ...condition, rest: [predicate] }, run);
  if (!kept) return found;
  for (let at = 0; at < kept.length; at++) matched[kept[at]] = found[at];
  return matched;
}

function matches(left: Frame, right: Frame, condition: Condition, run: Run): Uint8Array {
  return withScratch(() => {
    if (condition.rest.length === 0) return sharesKeys(left, right, condition, run);
    const buckets = bucketsOf(left, right, condition, run);
    const pairs = countPairs(buckets, run);
    const matched = octets(left.length);
    forEachMatch({ left, right, buckets, pairs, rest: condition.rest }, run, (row) => matched[row] = 1);
    return matched;
  });
}

function rowsWhere(frame: Frame, accepts: (row: number) => boolean): Int32Array {
  const kept = new IndexList();
  for (let row = 0; row < frame.length; row++) if (accepts(row)) kept.push(row);
  return kept.view();
}
