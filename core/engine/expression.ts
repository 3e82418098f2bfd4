/** Expressions, a column at a time. Nothing short-circuits in the language, so this raises exactly when a row would. */
import { brief } from "../display.ts";
import type { Expression } from "../measure/plan.ts";
import { tiene } from "../scalars/built_in.ts";
import { RowFault, type Run } from "../scalars/function.ts";
import { doubles, IndexList } from "../store/arrays.ts";
import {
  ABSENT,
  BOOL,
  constant,
  firstRowOf,
  fromValues,
  tagAt,
  uniform,
  valueAt,
  type Vector,
} from "../store/vector.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { compareVectors } from "./compare.ts";
import { explained, unknownAlias } from "./explain.ts";
import { BATCH_ROWS, type Binding, bindingOf, fieldOf, type Frame, rowOf, select, window } from "./frame.ts";
import { messages } from "./messages.ts";

type Operation = Extract<Expression, { operands: unknown }>;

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
    default:
      return presence(expression, frame) ?? operate(expression, frame, run);
  }
}

/** 1 for each row of `frame` where the predicate holds, 0 where it does not. */
export function truthOf(predicate: Expression, frame: Frame, run: Run): Vector {
  const result = evaluateExpression(predicate, frame, run);
  try {
    return booleans("donde", result, run);
  } catch (error) {
    throw explained(error, frame, predicate.path, [predicate]);
  }
}

export function filter(frame: Frame, predicate: Expression, run: Run): Frame {
  const kept = new IndexList();
  for (let start = 0; start < frame.length; start += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, frame.length - start);
    const { data, step } = truthOf(predicate, window(frame, start, length), run);
    for (let i = 0; i < length; i++) if (data[i * step] === 1) kept.push(start + i);
  }
  return kept.length === frame.length ? frame : select(frame, kept.view());
}

function bound({ alias, path }: { alias: string; path: string }, frame: Frame): Binding {
  const binding = bindingOf(frame, alias);
  if (binding === undefined) throw unknownAlias(alias, frame, path);
  return binding;
}

function operate(expression: Operation, frame: Frame, run: Run): Vector {
  const operands = expression.operands.map((operand) => evaluateExpression(operand, frame, run));
  try {
    if (expression.kind === "call") return expression.scalar.call(operands, frame.length, run);
    if (expression.kind !== "compare") return logic(expression.kind, operands, frame.length, run);
    return compareVectors(expression.comparator, operands[0], operands[1], frame.length, run);
  } catch (error) {
    // A project's function may well accept an absent value, so absence explains nothing there.
    const isOurs = expression.kind !== "call" || expression.scalar.outline !== undefined;
    const inputs = isOurs ? expression.operands : [expression];
    throw explained(error, frame, expression.path, inputs);
  }
}

function logic(operator: "y" | "o" | "no", operands: readonly Vector[], length: number, run: Run): Vector {
  const data = doubles(length);
  if (operator !== "o") data.fill(1);
  const deciding = operator === "y" ? 0 : 1, decided = operator === "o" ? 1 : 0;
  for (const operand of operands) {
    const { data: cells, step } = booleans(operator, operand, run);
    for (let i = 0; i < length; i++) if (cells[i * step] === deciding) data[i] = decided;
  }
  return uniform(BOOL, data);
}

function booleans(operator: string, vector: Vector, run: Run): Vector {
  if (vector.mask === BOOL) return vector;
  const row = firstRowOf(vector, ~BOOL);
  throw new RowFault(messages.notBoolean(operator, brief(valueAt(vector, row, run.pool))), row);
}

/** `tiene(hecho(p), "kg")` read off the column, without building a single fact. */
function presence(expression: Operation, frame: Frame): Vector | undefined {
  if (expression.kind !== "call" || expression.scalar !== tiene) return undefined;
  const [fact, field] = expression.operands;
  if (fact.kind !== "fact" || field.kind !== "literal" || typeof field.value !== "string") return undefined;
  const cells = fieldOf(bound(fact, frame), field.value, frame.length), data = doubles(frame.length);
  for (let i = 0; i < data.length; i++) data[i] = tagAt(cells, i) === ABSENT ? 0 : 1;
  return uniform(BOOL, data);
}
