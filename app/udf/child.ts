/** How the child process is started. */
import { environmentVariable } from "../system/environment.ts";

/** After the sandbox's own argument, it tells a binary to run a script. */
export const SCRIPT_ARGUMENT = "script";

/** No permission is granted. The last two close the imports that a Worker's permissions leave open. */
const DENO_FLAGS = [
  "--quiet",
  "--no-config",
  "--no-lock",
  "--no-prompt",
  "--unstable-worker-options",
  "--no-npm",
  "--no-remote",
];

export function denoArguments(script: string, mebibytes: number, grants: readonly string[] = []): string[] {
  // Base 64, since Windows caps a command line at 32 K characters and a URL inside a URL grows.
  return [
    "run",
    ...DENO_FLAGS,
    ...grants,
    `--v8-flags=--max-old-space-size=${mebibytes}`,
    `data:text/javascript;base64,${btoa(script.replace(/\P{ASCII}/gu, "?"))}`,
  ];
}

export function childEnvironment(): Record<string, string> {
  const systemRoot = environmentVariable("SystemRoot"), home = environmentVariable("DENO_DIR");
  return {
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    ...systemRoot && { SystemRoot: systemRoot },
    ...home && { DENO_DIR: home },
  };
}
