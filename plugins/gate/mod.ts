/** Task contracts: reading them, and gating the code that they describe. */
export { gateChange } from "./ci.ts";
export { confine, contractInside } from "./confine.ts";
export { type Contract, parseContract, readContract } from "./contract.ts";
export { effectsOnContracts } from "./effects.ts";
export { merged as mergedFacts } from "./facts.ts";
export { findContracts, isContractText, isSearched, rootOf } from "./find.ts";
export { frozenUnder } from "./frozen.ts";
export { explained } from "./lint.ts";
export type { GateResult } from "./report.ts";
export { type GateOptions, runGate } from "./run.ts";
export { type Draft, scaffoldText } from "./scaffold.ts";
export { testFacts } from "./test_run.ts";
export { type Basis, countedTests } from "./test_count.ts";
