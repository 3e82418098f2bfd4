/** The verify command, once it may run code that a model wrote: in the sandbox, on a copy of the repository. */
import { join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor, redirectFolder } from "../../../app/copies/environment.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { runSandboxed } from "../../../app/sandbox/mod.ts";
import type { SandboxRun } from "../../../app/sandbox/model.ts";
import { isNamedLikeSecrets } from "../../../app/secret_files.ts";
import { physicalPath } from "../../../app/system/containment.ts";
import { entryAt, relativePath } from "../../../app/system/files.ts";
import { Scratch } from "../../../app/system/scratch.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Settings } from "../settings.ts";
import { configFolders, dataFolder } from "../store/places.ts";

/**
 * The model reads what its code prints, so the copy lacks the agent's own records and the secrets that git ignores.
 * Other ignored files stay, since tests need what was built or generated.
 */
function privateAmong(root: string, listed: ReadonlySet<string>, settings: Settings): (path: string) => boolean {
  const configs = configFolders(settings.configDir).map((folder) => join(folder, "config.json"));
  const own = [dataFolder(settings.dataDir), ...configs].map(physicalPath);
  return (path) =>
    own.includes(path) ||
    isNamedLikeSecrets(path) && !listed.has(relativePath(root, path)) && !entryAt(path, true)?.isDirectory;
}

/** `listed` are the files that git does not ignore. */
export async function runOnCopy(
  command: string,
  root: string,
  listed: readonly string[],
  seconds: number,
  settings: Settings,
): Promise<SandboxRun> {
  const tree = readTree(root, privateAmong(root, new Set(listed), settings));
  const limits = { seconds, mebibytes: settings.memoryMiB, signal: settings.signal };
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
