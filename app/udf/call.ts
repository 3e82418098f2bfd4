/** A batch of rows to the sandbox, and its results back as a vector. */
import { type Signature, toPlain } from "../../core/scalars/custom.ts";
import { RowFault, type Run } from "../../core/scalars/function.ts";
import { messages as scalarMessages } from "../../core/scalars/messages.ts";
import { doubles, octets } from "../../core/store/arrays.ts";
import {
  BIG,
  BOOL,
  cellOf,
  FLOAT,
  INT,
  NON_FINITE,
  only,
  tagAt,
  tagged,
  tagOf,
  TEXT,
  valueAt,
  type Vector,
} from "../../core/store/vector.ts";
import type { Json } from "../../core/value.ts";
import { messages } from "./messages.ts";
import { type Column, pack } from "./protocol.ts";
import type { Sandbox } from "./sandbox.ts";

const ROWS_A_MESSAGE = 16_384;
const NUMBERS = INT | FLOAT | NON_FINITE;

export function callInSandbox(
  sandbox: Sandbox,
  signature: Signature,
  args: readonly Vector[],
  length: number,
  run: Run,
): Vector {
  const { name, isFloat } = signature, data = doubles(length), tags = octets(length), boxed: Json[] = [];
  for (let start = 0; start < length; start += ROWS_A_MESSAGE) {
    const rows = Math.min(ROWS_A_MESSAGE, length - start), values: unknown[] = [];
    const columns = args.map((vector) => outgoing(vector, start, rows, values, run));
    const request = pack(
      { call: name, rows, columns: args.length, isFloat, values: valuesText(values, args) },
      rows,
      args.length,
    );
    request.columns.forEach((column, i) => (column.data.set(columns[i].data), column.tags.set(columns[i].tags)));

    const { header, columns: replied } = sandbox.ask(request.bytes, messages.calling(name));
    if ("row" in header) {
      const fault = "threw" in header
        ? scalarMessages.threw(name, header.threw)
        : scalarMessages.badResult(name, header.returned);
      throw new RowFault({ ...fault, failedScalar: name }, start + header.row);
    }
    const [result] = replied(rows, 1), texts = "values" in header ? header.values : [];
    data.set(result.data, start);
    tags.set(result.tags, start);
    for (let row = start; texts.length > 0 && row < start + rows; row++) {
      if (tags[row] !== TEXT && tags[row] !== BIG) continue;
      const text = texts[data[row]], value = tags[row] === TEXT ? text : isFloat ? Number(text) : BigInt(text);
      data[row] = cellOf(value, tags[row] = tagOf(value), run.pool, boxed);
    }
  }
  return tagged(tags, data, boxed);
}

/** Numbers and booleans go as they are; anything else goes in `values`, a text only once. */
function outgoing(vector: Vector, start: number, rows: number, values: unknown[], run: Run): Column {
  if (vector.step === 1 && only(vector.mask, NUMBERS)) {
    return { data: vector.data.subarray(start, start + rows), tags: octets(rows).fill(FLOAT) };
  }
  const data = doubles(rows), tags = octets(rows), sent = new Map<number, number>();
  for (let i = 0; i < rows; i++) {
    const tag = tagAt(vector, start + i), cell = vector.data[(start + i) * vector.step];
    tags[i] = tag & NUMBERS ? FLOAT : tag === BOOL ? BOOL : TEXT;
    if (tags[i] !== TEXT) data[i] = cell;
    else if (tag !== TEXT) data[i] = values.push(toPlain(valueAt(vector, start + i, run.pool))) - 1;
    else {
      let position = sent.get(cell | 0);
      if (position === undefined) sent.set(cell | 0, position = values.push(run.pool.text(cell)) - 1);
      data[i] = position;
    }
  }
  return { data, tags };
}

/** JSON has no large integers and no NaN, so those go as a marked list. */
function valuesText(values: readonly unknown[], args: readonly Vector[]): string {
  if (args.every((vector) => vector.boxed.length === 0)) return JSON.stringify(values);
  return JSON.stringify(values, (_, value) => {
    if (typeof value === "bigint") return ["\0", "int", String(value)];
    return typeof value === "number" && !Number.isFinite(value) ? ["\0", "float", String(value)] : value;
  });
}
