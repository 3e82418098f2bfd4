/** Rows for `catalogs/claims/`: what a text says of tests, and what a run of them showed. */
export { lastRunIn, type RunRow } from "./printed.ts";
export { type ClaimRow, claimsIn } from "./said.ts";
export { runsIn, type TestRun } from "./summaries.ts";
