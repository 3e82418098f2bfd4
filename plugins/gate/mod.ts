/** Task contracts: reading them, and gating the code that they describe. What judges is loaded on use. */
import type * as Approval from "./approval.ts";
import type * as Ci from "./ci.ts";
import type * as Freezing from "./frozen.ts";
import type * as Lint from "./lint.ts";
import type * as Run from "./run.ts";
import type * as Sign from "./sign.ts";
import type * as Signature from "./signature.ts";

export { confine, contractInside } from "./confine.ts";
export { type Contract, parseContract, readContract } from "./contract.ts";
export { findContracts, rootOf } from "./find.ts";
export { createContract, type Draft, scaffoldText } from "./scaffold.ts";
export type { Frozen } from "./frozen.ts";
export type { LintFinding, LintResult } from "./lint.ts";
export type { ContractSummary, GateResult } from "./report.ts";
export type { GateOptions } from "./run.ts";

export const runGate: typeof Run.runGate = async (...given) => (await import("./run.ts")).runGate(...given);
export const gateChange: typeof Ci.gateChange = async (...given) => (await import("./ci.ts")).gateChange(...given);
export const lintContracts: typeof Lint.lintContracts = async (...given) =>
  (await import("./lint.ts")).lintContracts(...given);
export const lintContractText: typeof Lint.lintContractText = async (...given) =>
  (await import("./lint.ts")).lintContractText(...given);
export const approveTests: typeof Approval.approveTests = async (...given) =>
  (await import("./approval.ts")).approveTests(...given);
export const makeKey: typeof Sign.makeKey = async (...given) => (await import("./sign.ts")).makeKey(...given);
export const signContracts: typeof Sign.signContracts = async (...given) =>
  (await import("./sign.ts")).signContracts(...given);
export const attest: typeof Sign.attest = async (...given) => (await import("./sign.ts")).attest(...given);
export const frozenUnder: typeof Freezing.frozenUnder = async (...given) =>
  (await import("./frozen.ts")).frozenUnder(...given);
export const compareSignature: typeof Signature.compareSignature = async (...given) =>
  (await import("./signature.ts")).compareSignature(...given);
export const reportedTests = async (output: string): Promise<number | undefined> =>
  (await import("./test_count.ts")).reportedTests(output);
