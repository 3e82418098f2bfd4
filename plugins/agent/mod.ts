/** A model that works on an objective with tools, and whose report measures judge. */
export type { AgentEvent } from "./events.ts";
export { approveSkill, type Listing, listRuns, listSkills, showRun } from "./listings.ts";
export { messages, narration } from "./messages.ts";
export { narrate, reportOf } from "./narrate.ts";
export { type FinishedRun, runObjective } from "./run.ts";
export type { AgentOptions } from "./settings.ts";
