/** The same kind of child process, for a script that may print and use the files that it is granted. */
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { SANDBOX_ARGUMENT } from "../project/workspace.ts";
import { entryAt, readSource, relativePath } from "../system/files.ts";
import { messages as fileMessages } from "../system/messages.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { bundle } from "./bundle.ts";
import { childEnvironment, denoArguments, SCRIPT_ARGUMENT } from "./child.ts";
import { scriptMessages } from "./messages.ts";
import { dataUrl } from "./protocol.ts";
import { scriptHost, type ScriptSetup, scriptThread, scriptWorker } from "./script_host.ts";

const BUILT_INS = ["assert", "assert/strict", "buffer", "crypto", "events", "fs", "fs/promises", "path", "process"]
  .concat(["readline", "stream", "url", "util", "zlib"]).map((name) => `node:${name}`);

export interface ScriptGrants {
  /** With no link in its path. */
  readonly workspace: string;
  readonly isReadOnly?: boolean;
  readonly readOnly: readonly string[];
  readonly mebibytes: number;
}

export interface ScriptChild {
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly input: string;
  isOverMemory(stderr: string): boolean;
}

/** A mistake in the script, or in what it imports, is a `Fault`. */
export function scriptChild(text: string, { workspace, isReadOnly, readOnly, mebibytes }: ScriptGrants): ScriptChild {
  const entry = join(workspace, "<script>"), overMemory = `out of memory (${crypto.randomUUID()})`;
  const readModule = (path: string): SourceText => {
    const file = relativePath(workspace, path);
    if (path !== entry && !entryAt(path)?.isFile) throw new Fault(fileMessages.notFound(file));
    return { file, text: path === entry ? text : readSource(path).text };
  };
  const meta = (path: string): string =>
    `Object(${
      JSON.stringify({ main: path === entry, url: pathToFileURL(path).href, filename: path, dirname: dirname(path) })
    })`;
  const messages = scriptMessages(BUILT_INS.join(", "));
  const modules = bundle(workspace, entry, { messages, builtIns: BUILT_INS, read: readModule, meta });
  const used = BUILT_INS.filter((name) => modules.includes(name)), read = [workspace, ...readOnly];
  const thread = dataUrl(`(${scriptThread})(${JSON.stringify(modules.toWellFormed())}, ${JSON.stringify(used)});`);
  const worker = dataUrl(`await (${scriptWorker})(${JSON.stringify(thread)});`);
  const setup: ScriptSetup = { worker, read, write: isReadOnly ? false : [workspace], mebibytes, overMemory };
  const listed = (paths: string[]): string => paths.map((path) => path.replaceAll(",", ",,")).join(",");
  const grants = [`--allow-read=${listed(read)}`, ...setup.write ? [`--allow-write=${listed(setup.write)}`] : []];
  const args = Deno.build.standalone
    ? [SANDBOX_ARGUMENT, SCRIPT_ARGUMENT]
    : denoArguments(`await (${scriptHost})();`, mebibytes, grants);
  return {
    words: [Deno.execPath(), ...args],
    env: childEnvironment(),
    input: JSON.stringify(setup),
    isOverMemory: (stderr) => stderr.includes(overMemory) || /^# Fatal .* out of memory/m.test(stderr),
  };
}
