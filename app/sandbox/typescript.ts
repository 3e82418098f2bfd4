/** TypeScript, held by Deno's permissions on every system, and by bubblewrap as well where that works. */
import { isAbsolute, join } from "node:path";
import { entryAt, relativePath, usingFile } from "../system/files.ts";
import { supervise } from "../system/supervise.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { inBubblewrap } from "./bubblewrap.ts";
import { messages } from "./messages.ts";
import { outcomeOf, type SandboxRun, type Settings, unstarted } from "./model.ts";

export async function runTypeScript(text: string, settings: Settings, hasBubblewrap: boolean): Promise<SandboxRun> {
  const { workspace, readOnly = [], mebibytes, seconds, outputBytes: outputLimit, signal } = settings;
  const link = hasBubblewrap ? undefined : [workspace, ...readOnly].map(leadingOut).find(Boolean);
  if (link) return unstarted(messages.link(relativePath(workspace, link)));
  const { scriptChild } = await import("../udf/script.ts");
  const faults: Diagnostic[] = [];
  const child = collecting(faults, () => scriptChild(text, { ...settings, readOnly }));
  if (!child) {
    const stderr = faults.map(asCompilerError).join("");
    return { ending: "exit", code: 1, stdout: "", stderr, isTruncated: false, seconds: 0 };
  }
  const { words, input, env } = child;
  const supervision = { cwd: workspace, clearEnv: true, env, input, seconds, outputLimit, signal };
  const ran = hasBubblewrap
    ? await inBubblewrap({ words, input, isOurs: true }, { ...settings, cwd: workspace, env: {} })
    : outcomeOf(await supervise(words, supervision), false, settings);
  const isOverMemory = ran.ending === "exit" && ran.code !== 0 && child.isOverMemory(ran.stderr);
  return isOverMemory ? { ...ran, ending: "memory", code: -1, stderr: "", problem: messages.memory(mebibytes) } : ran;
}

/** In English, like the errors that the runtime prints beside it. */
function asCompilerError({ file, span, message, help }: Diagnostic): string {
  const place = [file, span?.line, span?.column].filter(Boolean).join(":");
  return `${place}: ${message.en}${help ? ` (${help.en})` : ""}\n`;
}

/** Permissions follow links. One that climbs counts wherever it lands now, since the code can move it. */
function leadingOut(path: string): string | undefined {
  const entry = entryAt(path);
  if (entry?.isSymlink) {
    const target = Deno.readLinkSync(path);
    return isAbsolute(target) || target.split(/[\\/]/).includes("..") ? path : undefined;
  }
  for (const { name, isFile } of entry?.isDirectory ? usingFile(path, () => [...Deno.readDirSync(path)]) : []) {
    const link = isFile ? undefined : leadingOut(join(path, name));
    if (link) return link;
  }
}
