/** The process that hosts an agent's function, by the language of its file. */
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { environmentVariable } from "../../../app/system/environment.ts";
import { entryAt, shownPath } from "../../../app/system/files.ts";
import { LineChild } from "../../../app/system/line_child.ts";
import { collecting, type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { pythonCommand } from "../../../app/system/python.ts";
import { messages } from "../messages.ts";
import { LONGEST_OUTPUT } from "./agent.ts";
import { SCRIPT as PYTHON_HOST } from "./host.py.ts";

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
  if (!text.includes("\\n")) continue;
  const lines = pending.split("\\n");
  pending = lines.pop();
  for (const line of lines) {
    const began = performance.now();
    const ms = () => Math.round(performance.now() - began);
    try {
      send({ output: await agent(JSON.parse(line)), ms: ms() });
    } catch (error) {
      send({ ...failure(error), ms: ms() });
    }
  }
}
Deno.exit(0);`;

export function startHost(path: string, entry: string): LineChild {
  const prefix = crypto.randomUUID();
  const start = (program: string, args: string[], missing: (program: string) => Diagnostic): LineChild => {
    const options = { prefix, longestLine: LONGEST_OUTPUT, env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" } };
    const child = collecting([], () => new LineChild([program, ...args], options));
    if (!child) throw new Fault(missing(program));
    return child;
  };
  if (path.endsWith(".py")) {
    return start(pythonCommand(), ["-B", "-X", "utf8", "-c", PYTHON_HOST, prefix, path, entry], messages.noPython);
  }
  if (!/\.([cm]?[jt]s|[jt]sx)$/.test(path)) throw new Fault(messages.unknownAgentLanguage(shownPath(path)));
  // A compiled Oracle is no Deno that could load the user's modules and packages.
  const program = environmentVariable("ORACLE_DENO") ?? (Deno.build.standalone ? "deno" : Deno.execPath());
  const config = configAbove(dirname(path)), script = `data:text/javascript;base64,${btoa(DENO_HOST)}`;
  const flags = ["run", "--quiet", "--allow-all", ...config ? ["--config", config] : []];
  return start(program, [...flags, script, prefix, pathToFileURL(path).href, entry], messages.noDeno);
}

function configAbove(folder: string): string | undefined {
  return ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find((path) => entryAt(path)) ??
    (dirname(folder) === folder ? undefined : configAbove(dirname(folder)));
}
