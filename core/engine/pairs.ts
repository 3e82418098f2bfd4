/** The pairs of two frames that can satisfy a predicate: the shared half of `unir` and `sin`. */
import { Fault } from "../diagnostic.ts";
import { overLimit } from "../limits.ts";
import { type Expression, stagesOf } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { octets, temporaryIndices, withoutScratch, withScratch } from "../store/arrays.ts";
import { type Codes, encodeKeys } from "../store/keys.ts";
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

/** The codes of the left rows come first, and those of the right rows last. */
function codesOf(left: Frame, right: Frame, condition: Condition, run: Run): Codes {
  const side = (frame: Frame, keys: readonly Expression[]) => ({
    length: frame.length,
    keys: keys.map((key) => withoutScratch(() => evaluateExpression(key, frame, run))),
  });
  const sides = [side(left, condition.leftKeys), side(right, condition.rightKeys)];
  // A relation that is joined to itself by a column has its keys coded once.
  const isMirrored = left.length === right.length &&
    sides[0].keys.every((key, i) => key.data === sides[1].keys[i].data);
  return encodeKeys(isMirrored ? [sides[0]] : sides, run.pool);
}

/** Inside `withScratch` they are temporary. */
export function bucketsOf(left: Frame, right: Frame, condition: Condition, run: Run): Buckets {
  const { codes, count } = codesOf(left, right, condition, run);
  const rightCodes = codes.subarray(codes.length - right.length);
  const starts = temporaryIndices(count + 1).fill(0);
  for (let row = 0; row < right.length; row++) starts[rightCodes[row]]++;
  for (let code = 1; code <= count; code++) starts[code] += starts[code - 1];
  const rightRows = temporaryIndices(right.length);
  for (let row = right.length - 1; row >= 0; row--) rightRows[--starts[rightCodes[row]]] = row;
  return { codes: codes.subarray(0, left.length), starts, rightRows };
}

/** 1 for each row of `left` whose keys some row of `right` has. */
export function sharesKeys(left: Frame, right: Frame, condition: Condition, run: Run): Uint8Array {
  const { codes, count } = codesOf(left, right, condition, run);
  const isOnRight = octets(count);
  for (let row = codes.length - right.length; row < codes.length; row++) isOnRight[codes[row]] = 1;
  const shares = octets(left.length);
  for (let row = 0; row < left.length; row++) shares[row] = isOnRight[codes[row]];
  return shares;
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
  const lefts = temporaryIndices(Math.min(pairs, BATCH_ROWS));
  const rights = temporaryIndices(lefts.length);
  const flush = (size: number): void =>
    withScratch(() => {
      const batch = paired(left, lefts.subarray(0, size), right, rights.subarray(0, size));
      const truths = rest.map((predicate) => truthOf(predicate, batch, run));
      for (let i = 0; i < size; i++) {
        let held = 0;
        while (held < truths.length && truths[held].data[i * truths[held].step] === 1) held++;
        if (held === truths.length) found(lefts[i], rights[i]);
      }
    });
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
