/** The pairs of two frames that can satisfy a predicate: the shared half of `unir` and `sin`. */
import { Fault } from "../diagnostic.ts";
import { overLimit } from "../limits.ts";
import { type Expression, stagesOf } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { indices } from "../store/arrays.ts";
import { encodeKeys } from "../store/keys.ts";
import { evaluateExpression, truthOf } from "./expression.ts";
import { BATCH_ROWS, type Frame, paired } from "./frame.ts";
import { framesRead } from "./proof.ts";

/** A predicate over two frames: `leftKeys[i] == rightKeys[i]` for every i, and all of `rest`. */
export interface Condition {
  readonly leftKeys: readonly Expression[];
  readonly rightKeys: readonly Expression[];
  readonly rest: readonly Expression[];
}

/** The right rows that share left row `i`'s key are `rightRows[starts[codes[i]]]` up to `starts[codes[i] + 1]`. */
export interface Buckets {
  readonly codes: Int32Array;
  readonly starts: Int32Array;
  readonly rightRows: Int32Array;
}

export function conjunctsOf(predicate: Expression): Expression[] {
  const isPlain = predicate.kind === "y" && stagesOf(predicate).length === 1;
  return isPlain ? predicate.operands.flatMap(conjunctsOf) : [predicate];
}

/** A `y` with guards, as the filters that it amounts to when run one after another. */
export function successiveFilters(predicate: Expression): Expression[] {
  const stages = predicate.kind === "y" ? stagesOf(predicate) : [];
  if (stages.length < 2) return [predicate];
  return stages.flatMap((operands) =>
    operands.length === 1 ? successiveFilters(operands[0]) : [{ kind: "y", operands, path: predicate.path }]
  );
}

/** Checks every pair against `predicates`, for when nothing may be skipped. */
export function keyless(predicates: readonly Expression[]): Condition {
  return { leftKeys: [], rightKeys: [], rest: predicates };
}

/** The two frames that an equality can join, in the order of its operands. */
export function equatedFrames(conjunct: Expression, frames: readonly Frame[]): [Frame, Frame] | undefined {
  if (conjunct.kind !== "compare" || conjunct.comparator !== "==") return undefined;
  const [a, b] = conjunct.operands.map((operand) => framesRead(operand, frames));
  return a.length === 1 && b.length === 1 && a[0] !== b[0] ? [a[0], b[0]] : undefined;
}

/** Takes the equalities out of conjuncts that were proven not to raise. */
export function keyed(conjuncts: readonly Expression[], left: Frame, right: Frame): Condition {
  const leftKeys: Expression[] = [], rightKeys: Expression[] = [], rest: Expression[] = [];
  for (const conjunct of conjuncts) {
    const sides = equatedFrames(conjunct, [left, right]);
    if (sides && "operands" in conjunct) {
      leftKeys.push(conjunct.operands[sides.indexOf(left)]);
      rightKeys.push(conjunct.operands[sides.indexOf(right)]);
    } else rest.push(conjunct);
  }
  return { leftKeys, rightKeys, rest };
}

export function bucketsOf(left: Frame, right: Frame, condition: Condition, run: Run): Buckets {
  const side = (frame: Frame, keys: readonly Expression[]) => ({
    length: frame.length,
    keys: keys.map((key) => evaluateExpression(key, frame, run)),
  });
  const { codes, count } = encodeKeys([side(left, condition.leftKeys), side(right, condition.rightKeys)], run.pool);
  const starts = indices(count + 1), rightRows = indices(right.length), offset = left.length;
  for (let row = 0; row < right.length; row++) starts[codes[offset + row]]++;
  for (let code = 1; code <= count; code++) starts[code] += starts[code - 1];
  for (let row = right.length - 1; row >= 0; row--) rightRows[--starts[codes[offset + row]]] = row;
  return { codes: codes.subarray(0, offset), starts, rightRows };
}

/** How many pairs `forEachMatch` will visit. Past the limit, it refuses before visiting any. */
export function countPairs({ codes, starts }: Buckets, run: Run): number {
  let pairs = 0;
  for (let row = 0; row < codes.length; row++) pairs += starts[codes[row] + 1] - starts[codes[row]];
  if (pairs <= run.limits.producto_cartesiano) return pairs;
  throw new Fault(overLimit("producto_cartesiano", run.limits, `visitar ${pairs} pares`, `visiting ${pairs} pairs`));
}

export interface Pairing {
  readonly left: Frame;
  readonly right: Frame;
  readonly buckets: Buckets;
  readonly pairs: number;
  readonly rest: readonly Expression[];
}

/** Calls `found` for each pair of a bucket that satisfies `rest`, in the order of the plain product. */
export function forEachMatch(pairing: Pairing, run: Run, found: (leftRow: number, rightRow: number) => void): void {
  const { left, right, buckets: { codes, starts, rightRows }, pairs, rest } = pairing;
  const lefts = indices(Math.min(pairs, BATCH_ROWS)), rights = indices(lefts.length);
  const flush = (size: number): void => {
    const batch = paired(left, lefts.subarray(0, size), right, rights.subarray(0, size));
    const truths = rest.map((predicate) => truthOf(predicate, batch, run));
    for (let i = 0; i < size; i++) {
      let held = 0;
      while (held < truths.length && truths[held].data[i * truths[held].step] === 1) held++;
      if (held === truths.length) found(lefts[i], rights[i]);
    }
  };
  let waiting = 0;
  for (let row = 0; row < codes.length; row++) {
    for (let at = starts[codes[row]], end = starts[codes[row] + 1]; at < end; at++) {
      lefts[waiting] = row;
      rights[waiting++] = rightRows[at];
      if (waiting < lefts.length) continue;
      flush(waiting);
      waiting = 0;
    }
  }
  if (waiting > 0) flush(waiting);
}
