/** Rows for `catalogs/claims/` and `catalogs/record/`: what a text says of its work, and what runs of tests showed. */
export { agentClaimsIn } from "./agents.ts";
export { troublesIn } from "./fixes.ts";
export { type Printed, runsShown } from "./record.ts";
export { fixFacts, type RunRow } from "./rows.ts";
export { type ClaimRow, claimsIn } from "./said.ts";
export { runsIn, type TestRun } from "./summaries.ts";
export { toolClaimsIn } from "./tools.ts";
