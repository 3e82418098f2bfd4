/** Task contracts: reading them, and gating the code that they describe. What judges is loaded on use. */
import type * as Ci from "./ci.ts";
import type * as Freezing from "./frozen.ts";
import type * as Run from "./run.ts";

export { confine, contractInside } from "./confine.ts";
export { type Contract, parseContract, readContract } from "./contract.ts";
export { findContracts, rootOf } from "./find.ts";
export { type Draft, scaffoldText } from "./scaffold.ts";
export type { Frozen } from "./frozen.ts";
export type { ContractSummary, GateResult } from "./report.ts";
export type { GateOptions } from "./run.ts";

export const runGate: typeof Run.runGate = async (...given) => (await import("./run.ts")).runGate(...given);
export const gateChange: typeof Ci.gateChange = async (...given) => (await import("./ci.ts")).gateChange(...given);
export const frozenUnder: typeof Freezing.frozenUnder = async (...given) =>
  (await import("./frozen.ts")).frozenUnder(...given);
export const reportedTests = async (output: string): Promise<number | undefined> =>
  (await import("./test_count.ts")).reportedTests(output);
