/** Code that nobody has read, run with explicit grants and limits. */
import { resolve } from "node:path";
import { isInside } from "../system/containment.ts";
import { usingFile } from "../system/files.ts";
import { type Diagnostic, diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import { inBubblewrap, residentInBubblewrap, tryBubblewrap } from "./bubblewrap.ts";
import { docker, inDocker, residentInDocker } from "./docker.ts";
import { messages } from "./messages.ts";
import {
  DEFAULT_LIMITS,
  type Job,
  type Resident,
  type SandboxOptions,
  type SandboxRun,
  type Settings,
  unstarted,
} from "./model.ts";

export type { Job };

const IS_LINUX = Deno.build.os === "linux";

let probed: Promise<Diagnostic | undefined> | undefined;

/** Why Python and commands would be refused on this machine, if they would. TypeScript needs nothing. */
export async function sandboxProblem(): Promise<Diagnostic | undefined> {
  const problem = await (probed ??= probe());
  // Only a success is remembered: the user may install or start what was missing.
  if (problem) probed = undefined;
  return problem;
}

async function probe(): Promise<Diagnostic | undefined> {
  const missing = IS_LINUX ? messages.noBubblewrap : messages.noDocker;
  try {
    const { code, stderr } = await (IS_LINUX ? tryBubblewrap() : docker("version"));
    return code === 0 ? undefined : missing(stderr.trim().split("\n")[0]);
  } catch (error) {
    return missing(diagnosticsOf(error)[0].message.en);
  }
}

/** Nothing that the code or the sandbox does is thrown: see `ending`. */
export async function runSandboxed(job: Job, options: SandboxOptions): Promise<SandboxRun> {
  try {
    const settings = settingsOf(options);
    if ("typescript" in job) {
      const { runTypeScript } = await import("./typescript.ts");
      return await runTypeScript(job.typescript, settings, IS_LINUX && !await sandboxProblem());
    }
    const launch = "python" in job
      ? { words: ["python3", "-B", "-u", "-"], input: job.python }
      : { words: job.command };
    const problem = launch.words.length === 0 ? messages.noCommand : await sandboxProblem();
    return problem ? unstarted(problem) : await (IS_LINUX ? inBubblewrap : inDocker)(launch, settings);
  } catch (error) {
    return unstarted(diagnosticsOf(error)[0]);
  }
}

/** It may read the workspace, and change nothing of this machine's. Where there is no sandbox, the `Fault` says why. */
export async function residentInSandbox(
  words: readonly string[],
  options: Pick<SandboxOptions, "workspace" | "mebibytes" | "env">,
): Promise<Resident> {
  const problem = await sandboxProblem();
  if (problem) throw new Fault(problem);
  // A relative path is the user's, from where they stand.
  const program = /[\\/]/.test(words[0]) ? resolve(words[0]) : words[0];
  const settings = settingsOf({ ...options, isReadOnly: true });
  return await (IS_LINUX ? residentInBubblewrap : residentInDocker)([program, ...words.slice(1)], settings);
}

function settingsOf(options: SandboxOptions): Settings {
  const real = (path: string): string => usingFile(path, () => Deno.realPathSync(path));
  const limit = (name: keyof typeof DEFAULT_LIMITS): number => {
    const value = options[name] ?? DEFAULT_LIMITS[name];
    if (!(value > 0)) throw new Fault(messages.badLimit(name, value));
    return value;
  };
  const workspace = real(options.workspace), cwd = real(resolve(workspace, options.cwd ?? "."));
  if (!isInside(workspace, cwd)) throw new Fault(messages.outside(cwd));
  return {
    ...options,
    workspace,
    cwd,
    readOnly: options.readOnly?.map(real),
    seconds: limit("seconds"),
    mebibytes: Math.ceil(limit("mebibytes")),
    outputBytes: limit("outputBytes"),
  };
}
