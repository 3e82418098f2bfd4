/** The agent, for the channels through which people reach it. */
export type { AgentEvent } from "./events.ts";
export { narrate } from "./narrate.ts";
export { readAttachments } from "./options.ts";
export type { LiveRun } from "./service/live_run.ts";
export type { RunResult } from "./service/result.ts";
export { Busy, type FinishListener, type RunRequest, RunService } from "./service/service.ts";
export { configFiles, configFolders, dataFolder, makePrivateFolder, openLock } from "./store/places.ts";
