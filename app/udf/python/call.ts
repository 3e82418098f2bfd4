/** Rows to a function of `escalares.py`, in batches, and its results back as a vector. */
import type { Diagnostic } from "../../../core/diagnostic.ts";
import { readJson } from "../../../core/json/read.ts";
import { writeJson } from "../../../core/json/write.ts";
import { addAll } from "../../../core/lists.ts";
import { RowFault, type Run, type ScalarFunction } from "../../../core/scalars/function.ts";
import { messages as scalarMessages } from "../../../core/scalars/messages.ts";
import { fromValues, valueAt, type Vector } from "../../../core/store/vector.ts";
import type { Json } from "../../../core/value.ts";
import { messages as sharedMessages } from "../messages.ts";
import { placeText, type Sandbox } from "../sandbox.ts";
import { messages } from "./messages.ts";
import { type Outcome, Recall } from "./recall.ts";
import { type CallReply, callRequest, request } from "./requests.ts";

const CHARACTERS_A_REQUEST = 2 ** 20;

export function pythonCall(sandbox: Sandbox, name: string): ScalarFunction["call"] {
  const recall = new Recall();
  return (args, length, run) => {
    const all: Json[] = [];
    while (all.length < length) {
      const rows = batchFrom(all.length, length, args, run);
      if (rows.length === 0) throw new RowFault(messages.nonFiniteArgument(name), all.length);
      const { results, fault } = recall.outcomeOf(rows, () => callBatch(sandbox, name, rows));
      addAll(all, results);
      if (fault) throw new RowFault({ ...fault, failedScalar: name }, all.length);
    }
    return fromValues(length, run.pool, (row) => all[row]);
  };
}

function callBatch(sandbox: Sandbox, name: string, rows: readonly string[]): Outcome {
  const results: Json[] = [];
  for (let next = callRequest(name, rows); results.length < rows.length; next = request("more")) {
    const { header } = sandbox.ask<CallReply>(next, sharedMessages.calling(name));
    if (!("results" in header)) return { results, fault: faultOf(name, header, sandbox.root) };
    addAll(results, readJson(header.results, { limits: sandbox.limits }) as Json[]);
  }
  return { results };
}

/** It stops short of a row that JSON cannot carry, so that an earlier row's error comes first. */
function batchFrom(start: number, end: number, args: readonly Vector[], run: Run): string[] {
  const rows: string[] = [];
  let size = 0;
  for (let row = start; row < end && size < CHARACTERS_A_REQUEST; row++) {
    const values = args.map((vector) => valueAt(vector, row, run.pool));
    if (!values.every(isFiniteThroughout)) break;
    const text = writeJson(values);
    rows.push(text);
    size += text.length;
  }
  return rows;
}

function isFiniteThroughout(value: Json): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  for (const item of value.values()) if (!isFiniteThroughout(item)) return false;
  return true;
}

function faultOf(name: string, reply: Exclude<CallReply, { results: string }>, root: string): Diagnostic {
  if ("returned" in reply) return { ...scalarMessages.badResult(name, reply.returned), help: messages.results };
  const detail = reply.place ? `${reply.threw} (${placeText(root, reply.place)})` : reply.threw;
  return { ...scalarMessages.threw(name, detail), ...reply.mayBeDenial && { help: messages.confined } };
}
