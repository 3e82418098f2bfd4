/** Finds a repository's tests and runs them, for a row about each. `docs/test-runners.md` says how. */
export { runCommandLine, type Tested, withoutPager } from "./command_line.ts";
export { countSuites, findSuites } from "./find.ts";
export * from "./model.ts";
export { commandToRun } from "./reproduce.ts";
export { runSuite } from "./run.ts";
