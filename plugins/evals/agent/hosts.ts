/** The command that hosts an agent's function, by the language of its file. */
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { environmentVariable } from "../../../app/system/environment.ts";
import { entryAt, shownPath } from "../../../app/system/files.ts";
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { pythonCommand } from "../../../profiles/python/run.ts";
import { messages } from "../messages.ts";
import { SCRIPT as PYTHON_HOST } from "./host.py.ts";

export interface Host {
  readonly program: string;
  args(mark: string): string[];
  /** What to say if the program is not there. */
  readonly missing: Diagnostic;
}

/** Speaks as host.py does. It is text, so that no bundler rewrites its `import`. */
const DENO_HOST = `const [mark, url, entry] = Deno.args;
const send = (reply) => {
  const bytes = new TextEncoder().encode("\\n" + mark + JSON.stringify(reply) + "\\n");
  for (let at = 0; at < bytes.length;) at += Deno.stdout.writeSync(bytes.subarray(at));
};
const failure = (error) => {
  const line = parseInt(String(error?.stack).split(url + ":")[1]);
  return { error: String(error) + (line ? " (" + url.split("/").at(-1) + ":" + line + ")" : "") };
};
let agent, pending = "";
try {
  const module = await import(url);
  agent = module[entry] ?? module.default?.[entry];
  if (typeof agent !== "function") throw new TypeError(entry + " is not an exported function");
  send({});
} catch (error) {
  send(failure(error));
}
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  pending += text;
  if (!text.endsWith("\\n")) continue;
  try {
    send({ output: await agent(JSON.parse(pending)) });
  } catch (error) {
    send(failure(error));
  }
  pending = "";
}
Deno.exit(0);`;

export function hostFor(path: string, entry: string): Host {
  if (path.endsWith(".py")) {
    const program = pythonCommand();
    const args = (mark: string): string[] => ["-B", "-X", "utf8", "-c", PYTHON_HOST, mark, path, entry];
    return { program, args, missing: messages.noPython(program) };
  }
  if (!/\.([cm]?[jt]s|[jt]sx)$/.test(path)) throw new Fault(messages.unknownAgentLanguage(shownPath(path)));
  // A compiled Oracle is no Deno that could load the user's modules and packages.
  const program = environmentVariable("ORACLE_DENO") ?? (Deno.build.standalone ? "deno" : Deno.execPath());
  const config = configAbove(dirname(path)), script = `data:text/javascript;base64,${btoa(DENO_HOST)}`;
  const flags = ["run", "--quiet", "--allow-all", ...config ? ["--config", config] : []];
  const args = (mark: string): string[] => [...flags, script, mark, pathToFileURL(path).href, entry];
  return { program, args, missing: messages.noDeno(program) };
}

function configAbove(folder: string): string | undefined {
  return ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find((path) => entryAt(path)) ??
    (dirname(folder) === folder ? undefined : configAbove(dirname(folder)));
}
