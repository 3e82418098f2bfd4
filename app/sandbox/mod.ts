/** Code that nobody has read, run with explicit grants and limits. What runs it is loaded on use. */
import type * as Run from "./run.ts";

export {
  DEFAULT_LIMITS,
  type Grants,
  type Job,
  type SandboxLimits,
  type SandboxOptions,
  type SandboxRun,
} from "./model.ts";

/** Nothing that the code or the sandbox does is thrown: see `ending`. */
export const runSandboxed: typeof Run.runSandboxed = async (...given) =>
  (await import("./run.ts")).runSandboxed(...given);
/** Why Python and commands would be refused on this machine, if they would. TypeScript needs nothing. */
export const sandboxProblem: typeof Run.sandboxProblem = async () => (await import("./run.ts")).sandboxProblem();
