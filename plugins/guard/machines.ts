/** The four state machines. Each starts in its first state; the ledger takes no move that is not here. */
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import type { Move } from "./model.ts";

export const MACHINES = {
  session: {
    discovery: ["active"],
    active: ["verifying", "blocked"],
    verifying: ["completed", "active", "blocked"],
    blocked: ["active"],
    completed: [],
  },
  criterion: {
    unknown: ["proven", "violated", "not_applicable"],
    proven: ["unknown"],
    violated: ["unknown"],
    not_applicable: ["unknown"],
  },
  finding: {
    new: ["active", "resolved"],
    active: ["resolved", "excepted"],
    excepted: ["expired", "resolved"],
    expired: ["active"],
    resolved: ["new"],
  },
  signal: {
    "experimental": ["calibrated", "rejected"],
    "calibrated": ["intervention-tested", "rejected", "suspended"],
    "intervention-tested": ["active", "suspended"],
    "active": ["suspended"],
    "suspended": ["calibrated"],
    "rejected": [],
  },
} as const;

export type Machine = keyof typeof MACHINES;
export type State<M extends Machine> = keyof typeof MACHINES[M] & string;

export class States {
  readonly #states = new Map<Machine, Map<string, string>>();

  of<M extends Machine>(machine: M, subject: string): State<M> {
    return (this.all(machine).get(subject) ?? Object.keys(MACHINES[machine])[0]) as State<M>;
  }

  /** Those that have moved. */
  all(machine: Machine): Map<string, string> {
    if (!this.#states.has(machine)) this.#states.set(machine, new Map());
    return this.#states.get(machine)!;
  }

  /** Takes `subject` through each state of `path` that it is not in already, or refuses. */
  walk<M extends Machine>(machine: M, subject: string, ...path: State<M>[]): Move[] {
    const table: Readonly<Record<string, readonly string[]>> = MACHINES[machine];
    return path.flatMap((to) => {
      const from = this.of(machine, subject);
      if (from === to) return [];
      if (!table[from].includes(to)) throw new Fault(messages.illegalMove(subject, from, to, table[from].join(", ")));
      this.all(machine).set(subject, to);
      return [{ machine, subject, from, to }];
    });
  }
}
