/**
 * A `unir` is kept as a list of factors, and never multiplied out until it must be. Each `donde` filters the
 * factors that it can, and joins only those that its predicate ties together.
 */
import { Fault } from "../diagnostic.ts";
import { overLimit } from "../limits.ts";
import type { Expression } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { IndexList, indices, withScratch } from "../store/arrays.ts";
import { filter } from "./expression.ts";
import { bindingOf, type Frame, NO_ROWS, paired, rowOf, select } from "./frame.ts";
import {
  type Buckets,
  bucketsOf,
  type Condition,
  conjunctsOf,
  countPairs,
  equatedFrames,
  forEachMatch,
  keyed,
  keyless,
  successiveFilters,
} from "./pairs.ts";
import { cannotRaise, framesRead } from "./proof.ts";

function isEmpty(factors: readonly Frame[]): boolean {
  return factors.some((factor) => factor.length === 0);
}

export function filterProduct(factors: readonly Frame[], predicate: Expression, run: Run): readonly Frame[] {
  if (isEmpty(factors)) return [NO_ROWS];
  if (factors.length === 1) return [filter(factors[0], predicate, run)];
  const filters = successiveFilters(predicate);
  if (filters.length > 1) return filters.reduce((kept, each) => filterProduct(kept, each, run), factors);
  const read = framesRead(predicate, factors);
  if (read.length > 1 && cannotRaise(predicate, factors, run)) {
    return applyConjuncts(factors, conjunctsOf(predicate), run);
  }
  return applyWhole(factors, predicate, run);
}

/** The rows of the product, in the order of nested loops over `aliases`. */
export function multiplyOut(factors: readonly Frame[], aliases: readonly string[], run: Run): Frame {
  if (isEmpty(factors)) return NO_ROWS;
  const frame = factors.reduce((left, right) => join(left, right, keyless([]), run));
  if (frame.bindings.length === 1 || frame.bindings.every((binding, i) => binding.alias === aliases[i])) return frame;
  const bindings = aliases.map((alias) => bindingOf(frame, alias)!);
  const sorted = indices(frame.length).map((_, row) => row).sort((a, b) => {
    const differing = bindings.find((binding) => rowOf(binding, a) !== rowOf(binding, b));
    return differing ? rowOf(differing, a) - rowOf(differing, b) : 0;
  });
  return select({ length: frame.length, bindings }, sorted);
}

/** Evaluates the predicate on every row of the product of the factors that it reads. */
function applyWhole(factors: readonly Frame[], predicate: Expression, run: Run): readonly Frame[] {
  const read = framesRead(predicate, factors);
  const last = read.pop() ?? factors[0];
  if (read.length === 0) return replaced(factors, [last], filter(last, predicate, run));
  const others = read.reduce((left, right) => join(left, right, keyless([]), run));
  return replaced(factors, [...read, last], join(others, last, keyless([predicate]), run));
}

/** None of `conjuncts` can raise, so they may run in the order that visits the fewest pairs. */
function applyConjuncts(initial: readonly Frame[], conjuncts: readonly Expression[], run: Run): readonly Frame[] {
  let factors = initial;
  let pending = conjuncts.filter((conjunct) => framesRead(conjunct, initial).length > 1);
  for (const conjunct of conjuncts) {
    if (!pending.includes(conjunct)) factors = applyWhole(factors, conjunct, run);
  }
  while (pending.length > 0 && !isEmpty(factors)) {
    const current = factors;
    const next = pending.find((conjunct) => equatedFrames(conjunct, current)) ?? pending[0];
    const [left, right] = framesRead(next, current);
    const covered = pending.filter((conjunct) =>
      framesRead(conjunct, current).every((read) => read === left || read === right)
    );
    pending = pending.filter((conjunct) => !covered.includes(conjunct));
    factors = replaced(current, [left, right], join(left, right, keyed(covered, left, right), run));
  }
  return factors;
}

function replaced(factors: readonly Frame[], old: readonly Frame[], merged: Frame): Frame[] {
  return factors.flatMap((factor) => factor === old[0] ? [merged] : old.includes(factor) ? [] : [factor]);
}

function join(left: Frame, right: Frame, condition: Condition, run: Run): Frame {
  const { rest } = condition;
  return withScratch(() => {
    const buckets = bucketsOf(left, right, condition, run);
    const pairs = countPairs(buckets, run);
    const tooMany = (): Fault =>
      new Fault(overLimit("filas_unidas", run.limits, "el resultado de `unir`", "the result of `unir`"));
    if (rest.length === 0 && pairs > run.limits.filas_unidas) throw tooMany();
    const partners = rest.length === 0 && pairs === left.length ? onlyPartners(buckets) : undefined;
    if (partners) return { length: pairs, bindings: [...left.bindings, ...select(right, partners).bindings] };
    const leftRows = new IndexList(rest.length === 0 ? pairs : undefined);
    const rightRows = new IndexList(rest.length === 0 ? pairs : undefined);
    forEachMatch({ left, right, buckets, pairs, rest }, run, (leftRow, rightRow) => {
      if (leftRows.length === run.limits.filas_unidas) throw tooMany();
      leftRows.push(leftRow);
      rightRows.push(rightRow);
    });
    return paired(left, leftRows.view(), right, rightRows.view());
  });
}

/** The right row of each left row, if each has just one, as where a reference is looked up. */
function onlyPartners({ codes, starts, rightRows }: Buckets): Int32Array | undefined {
  const partners = indices(codes.length);
  for (let row = 0; row < codes.length; row++) {
    const start = starts[codes[row]];
    if (starts[codes[row] + 1] !== start + 1) return undefined;
    partners[row] = rightRows[start];
  }
  return partners;
}
