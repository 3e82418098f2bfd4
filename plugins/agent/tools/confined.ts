/** The verify command, once it may run code that a model wrote: in the sandbox, on a copy of the repository. */
import { join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor, redirectFolder } from "../../../app/copies/environment.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { runSandboxed } from "../../../app/sandbox/mod.ts";
import type { SandboxOptions, SandboxRun } from "../../../app/sandbox/model.ts";
import { Scratch } from "../../../app/system/scratch.ts";
import { Fault } from "../../../core/diagnostic.ts";

type Limits = Pick<SandboxOptions, "seconds" | "mebibytes" | "signal">;

export async function runOnCopy(command: string, root: string, limits: Limits): Promise<SandboxRun> {
  const tree = readTree(root);
  using scratch = new Scratch("oracle-verify-");
  const folder = join(scratch.path, "tree");
  new Copy(folder, tree).restore();
  const links = [...tree.entries.values()].flatMap((entry) =>
    entry.kind === "link" && entry.isInstalled ? entry.to : []
  );
  const installed = new Set(links.map((path) => path.replace(/([\\/]node_modules)[\\/].*/, "$1")));
  const python = [...tree.entries.keys()].filter((path) => path.endsWith(".py"));
  const env = environmentFor(folder, tree, python.map((path) => ({ path, language: "python" })));
  const readOnly = [...installed, ...python.length > 0 ? [redirectFolder(folder)] : []];
  // By its first word, so that the sandbox shows that program wherever it is installed.
  const words = /^[\w./-]+(?: [\w./:@,+=-]+)*$/.test(command) ? command.split(" ") : ["sh", "-c", command];
  const ran = await runSandboxed({ command: words }, { ...limits, workspace: folder, env, readOnly });
  if (ran.ending === "unstarted") throw new Fault(ran.problem!);
  return { ...ran, stdout: ran.stdout.replaceAll(`${folder}/`, ""), stderr: ran.stderr.replaceAll(`${folder}/`, "") };
}
