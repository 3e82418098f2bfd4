import type { Request, Tags, Wire } from "./protocol.ts";

/** The reply, or the row at which the function threw or gave something that is no scalar. */
type Outcome = { bytes: Uint8Array } | { error: unknown; row: number } | { result: unknown; row: number };

/** Calls one of the user's functions on each row, inside the Worker. It is self-contained: see `protocol.ts`. */
export function callBatch(
  code: (...args: unknown[]) => unknown,
  request: Extract<Request, { call: string }>,
  inputs: ReturnType<Wire["pack"]>["columns"],
  wire: Wire,
  tag: Tags,
): Outcome {
  const { rows, isFloat } = request;
  const revive = (_: string, value: unknown): unknown =>
    Array.isArray(value) && value[0] === "\0" ? value[1] === "int" ? BigInt(value[2]) : Number(value[2]) : value;
  const given: unknown[] = JSON.parse(request.values, request.values.includes('["\\u0000"') ? revive : undefined);
  const data = new Float64Array(rows),
    tags = new Uint8Array(rows),
    values: string[] = [],
    args = inputs.map((): unknown => null);
  let row = 0;
  try {
    for (; row < rows; row++) {
      for (let i = 0; i < args.length; i++) {
        const kind = inputs[i].tags[row], cell = inputs[i].data[row];
        args[i] = kind === tag.float ? cell : kind === tag.bool ? cell === 1 : given[cell];
      }
      const result = code(...args), type = typeof result;
      if (type === "boolean" || Number.isFinite(result)) {
        tags[row] = type === "boolean" ? tag.bool : isFloat || !Number.isSafeInteger(result) ? tag.float : tag.int;
        data[row] = tags[row] === tag.float ? Number(result) : Number(result) + 0;
      } else if (type === "string" || type === "bigint") {
        tags[row] = type === "string" ? tag.text : tag.big;
        data[row] = values.push(String(result)) - 1;
      } else return { result, row };
    }
  } catch (error) {
    return { error, row };
  }
  const { bytes, columns: [column] } = wire.pack({ values }, rows, 1);
  column.data.set(data);
  column.tags.set(tags);
  return { bytes };
}
