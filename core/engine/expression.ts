/** Expressions, a column at a time. Each operand runs on just the rows that reach it, so this raises when a row would. */
import { brief } from "../display.ts";
import { askedField, type Expression, stagesOf } from "../measure/plan.ts";
import { rowByRow, RowFault, type Run } from "../scalars/function.ts";
import { doubles, temporaryDoubles, temporaryIndices, withScratch } from "../store/arrays.ts";
import { presenceOf } from "../store/nested.ts";
import type { Rows } from "../store/table.ts";
import {
  ABSENT,
  BOOL,
  constant,
  firstRowOf,
  fromValues,
  gather,
  INT,
  slice,
  tagAt,
  uniform,
  valueAt,
  type Vector,
} from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { type Branch, branched } from "./choice.ts";
import { compareVectors, usable } from "./compare.ts";
import { explained, unknownAlias } from "./explain.ts";
import { BATCH_ROWS, type Binding, bindingOf, fieldOf, type Frame, rowOf, select, window } from "./frame.ts";
import { messages } from "./messages.ts";

export type Operation = Extract<Expression, { operands: unknown }>;

/** `frame` must have rows: with none, nothing may raise, and callers stop before they get here. */
export function evaluateExpression(expression: Expression, frame: Frame, run: Run): Vector {
  switch (expression.kind) {
    case "literal":
      return constant(expression.value, run.pool);
    case "field":
      return fieldOf(bound(expression, frame), expression.name, frame.length);
    case "column": {
      const groups = bindingOf(frame, GROUP_ALIAS);
      return groups ? fieldOf(groups, expression.name, frame.length) : constant(null, run.pool);
    }
    case "fact": {
      const binding = bound(expression, frame);
      return fromValues(frame.length, run.pool, (row) => binding.rows.fact(rowOf(binding, row)));
    }
    case "row": {
      const binding = bound(expression, frame);
      return uniform(INT, doubles(frame.length).map((_, row) => rowOf(binding, row) + 1));
    }
    case "if": {
      const [condition, chosen, other] = expression.operands;
      const { data, step } = truthOf(condition, frame, run, "si");
      return branched(frame, (row) => data[row * step] === 1, branchOf(chosen, run), branchOf(other, run));
    }
    case "or_else": {
      const [value, fallback] = expression.operands;
      const values = evaluateExpression(value, frame, run);
      if ((values.mask & ABSENT) === 0) return values;
      return branched(frame, (row) => tagAt(values, row) !== ABSENT, values, branchOf(fallback, run));
    }
    case "y":
    case "o":
      return inStages(expression, frame, run);
    default:
      return presence(expression, frame) ?? operate(expression, frame, run);
  }
}

/** 1 for each row of `frame` where the predicate holds, 0 where it does not. */
export function truthOf(predicate: Expression, frame: Frame, run: Run, operator = "donde"): Vector {
  const result = evaluateExpression(predicate, frame, run);
  try {
    return booleans(operator, result, run);
  } catch (error) {
    throw explained(error, frame, predicate.path, [predicate]);
  }
}

export function filter(frame: Frame, predicate: Expression, run: Run): Frame {
  const kept = temporaryIndices(frame.length);
  let count = 0;
  for (let start = 0; start < frame.length; start += BATCH_ROWS) {
    const rows = window(frame, start, Math.min(BATCH_ROWS, frame.length - start));
    count = withScratch(() => noteTrue(truthOf(predicate, rows, run), start, rows.length, kept, count));
  }
  return count === frame.length ? frame : select(frame, kept.subarray(0, count));
}

/** Adds to the `known` rows of `kept` those that are true, counted from `first`. Returns how many it then has. */
function noteTrue({ data, step }: Vector, first: number, length: number, kept: Int32Array, known: number): number {
  let count = known;
  if (step === 1) {
    for (let i = 0; i < length; i++) if (data[i] !== 0) kept[count++] = first + i;
  } else if (data[0] !== 0) {
    for (let i = 0; i < length; i++) kept[count++] = first + i;
  }
  return count;
}

function bound({ alias, path }: { alias: string; path: string }, frame: Frame): Binding {
  const binding = bindingOf(frame, alias);
  if (binding === undefined) throw unknownAlias(alias, frame, path);
  return binding;
}

function branchOf(expression: Expression, run: Run): Branch {
  return (rows) => evaluateExpression(expression, rows, run);
}

function inStages(expression: Operation, frame: Frame, run: Run): Vector {
  const [first, ...later] = stagesOf(expression);
  if (later.length === 0) return operate(expression, frame, run);
  const deciding = expression.kind === "y" ? 0 : 1;
  return later.reduce(
    (sofar, operands) =>
      branched(
        frame,
        (row) => sofar.data[row] === deciding,
        sofar,
        (rows) => operate({ ...expression, operands }, rows, run),
      ),
    operate({ ...expression, operands: first }, frame, run),
  );
}

function operate(expression: Operation, frame: Frame, run: Run): Vector {
  const operands = expression.operands.map((operand) => evaluateExpression(operand, frame, run));
  try {
    return applied(expression, operands, frame.length, run);
  } catch (error) {
    // A project's function may well accept an absent value, so absence explains nothing there.
    const isOurs = expression.kind !== "call" || expression.scalar.outline !== undefined;
    const inputs = isOurs ? expression.operands : [expression];
    throw explained(error, frame, expression.path, inputs);
  }
}

function applied(expression: Operation, operands: readonly Vector[], length: number, run: Run): Vector {
  const [first, ...others] = operands;
  switch (expression.kind) {
    case "call":
      return expression.scalar.call(operands, length, run);
    case "compare":
      return compareVectors(expression.comparator, first, others[0], length, run);
    case "among":
      if (others.length === 0) rowByRow([first], length, run, ([value]) => usable("==", value));
      return logic("o", others.map((item) => compareVectors("==", first, item, length, run)), length, run);
    case "has":
    case "missing": {
      const ifAbsent = expression.kind === "missing" ? 1 : 0;
      return uniform(BOOL, doubles(length).map((_, row) => tagAt(first, row) === ABSENT ? ifAbsent : 1 - ifAbsent));
    }
    default:
      return logic(expression.kind as "y" | "o" | "no", operands, length, run);
  }
}

function logic(operator: "y" | "o" | "no", operands: readonly Vector[], length: number, run: Run): Vector {
  const data = temporaryDoubles(length).fill(operator === "o" ? 0 : 1);
  const combine = operator === "y" ? markBoth : operator === "o" ? markEither : markOpposite;
  for (const operand of operands) combine(booleans(operator, operand, run), data);
  return uniform(BOOL, data);
}

// Arithmetic, not branches, which unsorted data would mispredict.
function markBoth({ data, step }: Vector, marks: Float64Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] *= data[i * step];
}

function markEither({ data, step }: Vector, marks: Float64Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] += data[i * step] * (1 - marks[i]);
}

function markOpposite({ data, step }: Vector, marks: Float64Array): void {
  for (let i = 0; i < marks.length; i++) marks[i] = 1 - data[i * step];
}

function booleans(operator: string, vector: Vector, run: Run): Vector {
  if (vector.mask === BOOL) return vector;
  const row = firstRowOf(vector, ~BOOL);
  throw new RowFault(messages.notBoolean(operator, brief(valueAt(vector, row, run.pool))), row);
}

const PRESENCES = new WeakMap<Rows, Map<string, Vector>>();

/** Whether each row has the field that `expression` asks about, read off the columns without building a fact. */
function presence(expression: Operation, frame: Frame): Vector | undefined {
  const asked = askedField(expression);
  if (!asked) return undefined;
  const binding = bound({ alias: asked.alias, path: expression.operands[0].path }, frame);
  const { rows, picks } = binding;
  const known = PRESENCES.get(rows) ?? new Map<string, Vector>();
  PRESENCES.set(rows, known);
  const key = `${expression.kind} ${asked.name}`;
  if (!known.has(key)) known.set(key, presenceOf(rows, asked.name, expression.kind === "has"));
  return typeof picks === "number" ? slice(known.get(key)!, picks, frame.length) : gather(known.get(key)!, picks);
}
