/**
 * Whether a predicate over the product of some frames cannot raise on any of its rows.
 * Only then may a join skip the pairs whose keys differ.
 */
import { type Expression, subexpressions } from "../measure/plan.ts";
import type { Outline, Run } from "../scalars/function.ts";
import { BIG, BOOL, firstRowOf, FLOAT, INT, type Vector } from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { alwaysComparable } from "./compare.ts";
import { evaluateExpression } from "./expression.ts";
import { bindingOf, type Frame, paired } from "./frame.ts";

/** An outline, with the values behind it when the expression reads one frame or none. */
interface Known extends Outline {
  readonly exact?: { readonly vector: Vector; readonly frame: Frame };
}

const BOOLEAN: Known = { mask: BOOL, bound: 1 };

/** The frames that `expression` reads. */
export function framesRead(expression: Expression, frames: readonly Frame[]): Frame[] {
  const read = new Set<Frame | undefined>();
  for (const part of subexpressions(expression)) {
    const alias = part.kind === "column" ? GROUP_ALIAS : "alias" in part ? part.alias : undefined;
    if (alias !== undefined) read.add(frames.find((frame) => bindingOf(frame, alias)));
  }
  return frames.filter((frame) => read.has(frame));
}

/** No frame may be empty. Throws the fault itself when it finds a row of the product that raises. */
export function cannotRaise(predicate: Expression, frames: readonly Frame[], run: Run): boolean {
  return know(predicate, frames, run)?.mask === BOOL;
}

function know(expression: Expression, frames: readonly Frame[], run: Run): Known | undefined {
  const read = framesRead(expression, frames);
  if (read.length < 2 || !("operands" in expression)) {
    // Every row of a frame is in some row of the product, so a fault here is a fault there.
    const frame = read[0] ?? { length: 1, bindings: frames.flatMap((each) => each.bindings) };
    const vector = evaluateExpression(expression, frame, run);
    return {
      mask: vector.mask,
      get bound(): number {
        return boundOf(vector);
      },
      exact: { vector, frame },
    };
  }
  const operands = expression.operands.map((operand) => know(operand, frames, run));
  if (!operands.every((operand) => operand !== undefined)) return undefined;
  if (expression.kind === "call") return expression.scalar.outline?.(operands);
  if (expression.kind !== "compare") return operands.every((operand) => operand.mask === BOOL) ? BOOLEAN : undefined;
  const [left, right] = operands;
  if (alwaysComparable(expression.comparator, left.mask | right.mask)) return BOOLEAN;
  if (left.exact && right.exact) {
    // One row of each kind against each other finds the fault, however many pairs there are.
    for (const a of oneOfEachKind(left.exact.vector)) {
      for (const b of oneOfEachKind(right.exact.vector)) {
        evaluateExpression(
          expression,
          paired(left.exact.frame, Int32Array.of(a), right.exact.frame, Int32Array.of(b)),
          run,
        );
      }
    }
  }
  return undefined;
}

function oneOfEachKind(vector: Vector): number[] {
  return Array.from({ length: 8 }, (_, bit) => firstRowOf(vector, 1 << bit)).filter((row) => row >= 0);
}

function boundOf({ mask, data, boxed }: Vector): number {
  let bound = 0;
  if (mask & (INT | FLOAT | BOOL)) { for (let i = 0; i < data.length; i++) bound = Math.max(bound, Math.abs(data[i])); }
  if (mask & BIG) {
    for (const value of boxed) if (typeof value === "bigint") bound = Math.max(bound, Math.abs(Number(value)));
  }
  return bound;
}
