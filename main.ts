/**
 * The `oracle` command: the list of its plugins. Each one's code is loaded when it is used.
 * @module
 */
import type { Plugin, Toolchain } from "./app/plugin/plugin.ts";
import { SANDBOX_ARGUMENT } from "./app/project/workspace.ts";
import { runCommandLine } from "./cli/run.ts";
import { APART_ARGUMENT } from "./plugins/agent/input.ts";
import { agent } from "./plugins/agent/plugin.ts";
import { authoring } from "./plugins/authoring/plugin.ts";
import { check } from "./plugins/check/plugin.ts";
import { complexity } from "./plugins/complexity/plugin.ts";
import { docs } from "./plugins/docs/plugin.ts";
import { evals } from "./plugins/evals/plugin.ts";
import { gate } from "./plugins/gate/plugin.ts";
import { github } from "./plugins/github/plugin.ts";
import { grounding } from "./plugins/grounding/plugin.ts";
import { guard } from "./plugins/guard/plugin.ts";
import { hooks } from "./plugins/hooks/plugin.ts";
import { kdd } from "./plugins/kdd/plugin.ts";
import { library } from "./plugins/library/plugin.ts";
import { lsp } from "./plugins/lsp/plugin.ts";
import { manual } from "./plugins/manual/plugin.ts";
import { mcp } from "./plugins/mcp/plugin.ts";
import { measures } from "./plugins/measures/plugin.ts";
import { mutation } from "./plugins/mutation/plugin.ts";
import { policy } from "./plugins/policy/plugin.ts";
import { solve } from "./plugins/solve/plugin.ts";
import { sql } from "./plugins/sql/plugin.ts";
import { support } from "./plugins/support/plugin.ts";

/** In the order of the help. */
const PLUGINS: readonly Plugin[] = [
  check,
  measures,
  sql,
  authoring,
  library,
  complexity,
  mutation,
  gate,
  policy,
  solve,
  kdd,
  github,
  evals,
  grounding,
  guard,
  hooks,
  docs,
  agent,
  lsp,
  support,
  manual,
];

const runScalars: Toolchain["runScalars"] = async (root, limits) =>
  (await import("./app/udf/mod.ts")).runScalars(root, limits);

if (import.meta.main && Deno.args[0] === SANDBOX_ARGUMENT) {
  await (await import("./app/udf/mod.ts")).serveAsSandbox();
} else if (import.meta.main && Deno.args[0] === APART_ARGUMENT) {
  await (await import("./plugins/agent/tools/apart.ts")).runApart(Deno.args[1]);
} else if (import.meta.main) {
  const location = Deno.build.standalone ? Deno.execPath() : import.meta.filename ?? import.meta.url;
  const exitCode = await runCommandLine({ plugins: [...PLUGINS, mcp(PLUGINS)], runScalars, location }, Deno.args);
  // Deno stores compiled code for the next start only once its event loop has turned.
  await Deno.stderr.write(new Uint8Array()).catch(() => {});
  Deno.exit(exitCode);
}
