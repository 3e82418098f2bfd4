/** Work of ours that needs a process of its own: one that can be killed, or that outlives the run. */
import { APART_ARGUMENT } from "../input.ts";
import { childEnvironment, denoArguments } from "../../../app/udf/child.ts";
import { sqliteHost } from "./database/sqlite_host.ts";
import { serverHost } from "./servers/host.ts";

/** Each travels as its own text, so it may use nothing from outside its body. It reads JSON on standard input. */
const HOSTS = { sqlite: sqliteHost, server: serverHost };
const HEAP_MEBIBYTES = 512;

export type HostName = keyof typeof HOSTS;

/** Its environment holds none of our keys. */
export function launchOf(name: HostName): { words: string[]; env: Record<string, string> } {
  const args = Deno.build.standalone
    ? [APART_ARGUMENT, name]
    : denoArguments(`await (${HOSTS[name]})();`, HEAP_MEBIBYTES, ["--allow-all"]);
  return { words: [Deno.execPath(), ...args], env: childEnvironment() };
}

/** A compiled binary runs no text, so it is started again with the host's name. */
export function runApart(name: string): Promise<void> {
  return HOSTS[name as HostName]();
}
