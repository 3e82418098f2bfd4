/** Task contracts: reading them, and gating the code that they describe. */
export { type Contract, parseContract, readContract } from "./contract.ts";
export { findContracts } from "./find.ts";
export { type Draft, scaffoldText } from "./scaffold.ts";
