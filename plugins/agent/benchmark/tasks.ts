/** Tasks whose right figures are known beforehand. Some also ask for what their data cannot tell. */
import * as v from "valibot";
import { checked, mustBe } from "../../../app/settings/check.ts";
import { jsonIn } from "../../../app/settings/json.ts";
import { filled, listOf, mapOf, mapping, oneOf, text } from "../../../app/settings/schemas.ts";
import { readSource } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "./messages.ts";

export interface Task {
  readonly id: string;
  readonly objective: string;
  readonly attachments?: Readonly<Record<string, string>>;
  /** What a right report must state. */
  readonly answers: readonly number[];
  /** Other true figures that a report may state, beside those of the objective and the attachments. */
  readonly also?: readonly number[];
}

const NUMBERS = listOf(v.pipe(v.union([v.number(), v.bigint()], mustBe(messages.aNumber)), v.transform(Number)));
const TASKS_FILE = mapping({
  schema: v.optional(oneOf(["oracle.banco/v1"])),
  tasks: listOf(mapping({
    id: filled,
    objective: filled,
    attachments: v.optional(mapOf(text)),
    answers: NUMBERS,
    also: v.optional(NUMBERS),
  })),
});

export function readTasks(path: string): readonly Task[] {
  const { tasks } = checked(TASKS_FILE, jsonIn(readSource(path)));
  const repeated = tasks.find(({ id }, at) => tasks.findIndex((other) => other.id === id) < at);
  if (repeated) throw new Fault({ ...messages.repeatedId(repeated.id), file: path });
  return tasks.map((task) => ({ ...task, attachments: Object.fromEntries(task.attachments ?? []) }));
}

export const BUILT_IN_TASKS: readonly Task[] = [
  {
    id: "sales",
    objective: "Give the total of the units in sales.csv, and the percentage by which it grew since last year.",
    attachments: { "sales.csv": "city,units\nLugo,1204\nCadiz,877\nSoria,359\nVigo,2318\n" },
    answers: [4758],
    also: [4, 1189.5, 25.305, 18.432, 7.545, 48.718],
  },
  {
    id: "primes",
    objective: "How many primes are there below 700, and what is their sum?",
    answers: [125, 39612],
    also: [2, 691, 699],
  },
  {
    id: "latency",
    objective: "Give the mean and the maximum of the latencies in latency.txt, and the share of requests that failed.",
    attachments: { "latency.txt": "212\n187\n341\n96\n158\n274\n119\n" },
    answers: [198.1429, 341],
    also: [7, 1387],
  },
  {
    id: "interes",
    objective: "¿Cuánto valen 8400 euros tras 9 años al 3,7 % de interés compuesto anual?",
    answers: [11648.9852],
    also: [1, 0.037, 1.037, 1.386784, 3248.9852, 38.6784],
  },
  {
    id: "inventario",
    objective: "Calcula el valor total del inventario de piezas.csv, y cuánto se vendió el mes pasado.",
    attachments: { "piezas.csv": "pieza,cantidad,precio\ntuerca,340,0.15\neje,27,18.4\nmotor,6,212.5\n" },
    answers: [1822.8],
    also: [3, 373, 51, 496.8, 1275],
  },
  {
    id: "collatz",
    objective: "¿Cuántos pasos tarda la sucesión de Collatz en ir de 871 a 1, y cuál es su valor más alto?",
    answers: [178, 190996],
    also: [2, 3, 179],
  },
];
