/**
 * Whether a predicate over the product of some frames cannot raise on any of its rows.
 * Only then may a join skip the pairs whose keys differ.
 */
import { type Expression, stagesOf, subexpressions } from "../measure/plan.ts";
import type { Outline, Run } from "../scalars/function.ts";
import { indices } from "../store/arrays.ts";
import { BIG, BOOL, firstRowOf, FLOAT, INT, only, tagAt, type Vector } from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { alwaysComparable } from "./compare.ts";
import { evaluateExpression, filter, type Operation } from "./expression.ts";
import { bindingOf, type Frame, paired, select } from "./frame.ts";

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
    return knownExactly(vector, frame);
  }
  // Some pairs never reach these operands, so a fault in one of them proves nothing.
  if (expression.kind === "if" || expression.kind === "or_else") return undefined;
  if ((expression.kind === "y" || expression.kind === "o") && stagesOf(expression).length > 1) {
    return knowInStages(expression, frames, run);
  }
  const operands = expression.operands.map((operand) => know(operand, frames, run));
  if (!operands.every((operand) => operand !== undefined)) return undefined;
  if (expression.kind === "call") {
    const { outline, outlineOfAccepted } = expression.scalar;
    if (!outlineOfAccepted || !operands.every((operand) => operand.exact)) return outline?.(operands);
    for (const frame of read) evaluateExpression(expression, besideFirstRows(frame, read), run);
    return outlineOfAccepted;
  }
  return knowTest(expression, operands, run);
}

/** A guard that reads one frame narrows it to the rows that go on, and what follows is known over those. */
function knowInStages(expression: Operation, frames: readonly Frame[], run: Run): Known | undefined {
  const stages = stagesOf(expression).map((operands): Expression => ({ ...expression, operands }));
  let reached = frames;
  for (const stage of stages) {
    if (!cannotRaise(stage, reached, run)) return undefined;
    if (stage === stages.at(-1)) break;
    const read = framesRead(stage, reached);
    if (read.length !== 1) return undefined;
    const goesOn: Expression = expression.kind === "y" ? stage : { kind: "no", operands: [stage], path: stage.path };
    const narrowed = filter(read[0], goesOn, run);
    if (narrowed.length === 0) break;
    reached = reached.map((frame) => frame === read[0] ? narrowed : frame);
  }
  return BOOLEAN;
}

function knowTest(expression: Operation, operands: readonly Known[], run: Run): Known | undefined {
  if (expression.kind === "missing") return BOOLEAN;
  if (expression.kind === "among") {
    return alwaysComparable("==", operands.reduce((mask, operand) => mask | operand.mask, 0)) ? BOOLEAN : undefined;
  }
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

/** Every row of `frame`, each beside the first row of the other frames. */
function besideFirstRows(frame: Frame, frames: readonly Frame[]): Frame {
  const firstRows = indices(frame.length);
  const bindings = frames.flatMap((each) => each === frame ? each.bindings : select(each, firstRows).bindings);
  return { length: frame.length, bindings };
}

/** The extremes take a pass over the values, which most predicates never need. */
function knownExactly(vector: Vector, frame: Frame): Known {
  let extremes: Extremes | undefined;
  const measured = (): Extremes => extremes ??= extremesOf(vector);
  return {
    mask: vector.mask,
    get bound(): number {
      return measured().bound;
    },
    get lowest(): number {
      return measured().lowest;
    },
    get least(): number {
      return measured().least;
    },
    exact: { vector, frame },
  };
}

type Extremes = Required<Omit<Outline, "mask">>;

function extremesOf(vector: Vector): Extremes {
  const { data, boxed } = vector;
  const extremes = { bound: 0, lowest: Infinity, least: Infinity };
  for (let row = 0; row < data.length; row++) {
    const tag = tagAt(vector, row);
    if (!only(tag, INT | FLOAT | BOOL | BIG)) continue;
    const value = tag === BIG ? Number(boxed[data[row]]) : data[row];
    extremes.bound = Math.max(extremes.bound, Math.abs(value));
    extremes.lowest = Math.min(extremes.lowest, value);
    extremes.least = Math.min(extremes.least, Math.abs(value));
  }
  return extremes;
}
