/** Copies a site, and leaves a server running on the copy. */
import { join } from "node:path";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { usingFile } from "../../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../../app/system/writing.ts";
import { startProgram } from "../../../../app/system/process.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { oneLine, parsedJson } from "../../loose.ts";
import { launchOf } from "../apart.ts";
import { findProgram } from "../programs.ts";
import { contentTypeOf, entryUrl, type Site } from "../site.ts";
import type { ServerGreeting, ServerSetup } from "./host.ts";
import { messages } from "./messages.ts";
import { ServerFolder, type ServerRecord } from "./registry.ts";

/** Ends the tunnel when the server's end of its input closes, so that none is left pointing at a free port. */
const TIED_TO_SERVER = 'exec 3<&0; (read -r _ <&3; kill 0) 2>/dev/null & exec "$@" </dev/null 3<&-';
const TUNNEL_VARIABLES = ["PATH", "HOME", "SystemRoot", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"];

export interface Serving {
  readonly seconds: number;
  readonly isPublic: boolean;
  readonly signal?: AbortSignal;
}

function tunnelSetup(folder: ServerFolder): ServerSetup["tunnel"] {
  const program = findProgram(["cloudflared"]);
  if (!program) throw new Fault(messages.noTunnelProgram());
  // Given none, it reads the operator's own, whose rules override `--url` and may publish other services.
  const config = join(folder.path, "cloudflared.yml");
  replaceFile(config, "no-autoupdate: true\n");
  const wrapper = Deno.build.os === "windows" ? [] : ["/bin/sh", "-c", TIED_TO_SERVER, "sh"];
  const variables = TUNNEL_VARIABLES.map((name) => [name, environmentVariable(name)]).filter(([, value]) => value);
  return {
    words: [...wrapper, program, "tunnel", "--config", config, "--no-autoupdate", "--url"],
    env: Object.fromEntries(variables),
  };
}

export async function startServer(data: string, site: Site, serving: Serving): Promise<ServerRecord> {
  const expires = Date.now() + serving.seconds * 1000;
  const folder = ServerFolder.fresh(data);
  await using unlessStarted = new AsyncDisposableStack();
  unlessStarted.defer(() => folder.stop());
  const tunnel = serving.isPublic ? tunnelSetup(folder) : undefined;
  makeFolder(folder.files);
  const routes = [...site.files].map(([path, read], i) => {
    const file = join(folder.files, String(i));
    usingFile(file, () => Deno.writeFileSync(file, read()));
    return [`/${path}`, { file, type: contentTypeOf(path) }] as const;
  });
  const greeting = await launch({ lock: folder.lock, filesFolder: folder.files, routes, expires, tunnel }, serving);
  if ("tunnelLog" in greeting) throw new Fault(messages.tunnelFailed(oneLine(greeting.tunnelLog, 400)));
  const record = {
    id: `web${greeting.port}`,
    url: entryUrl(`http://127.0.0.1:${greeting.port}`, site),
    public_url: greeting.publicOrigin && entryUrl(greeting.publicOrigin, site),
    expires: new Date(expires).toISOString().replace(/\.\d+/, ""),
  };
  folder.keep(record);
  unlessStarted.move();
  return record;
}

/** It keeps none of our streams, so whoever waits for this command's output does not wait for the server. */
async function launch(setup: ServerSetup, { signal }: Serving): Promise<ServerGreeting> {
  const { words, env } = launchOf("server");
  const child = startProgram(words, { cwd: "/", env, clearEnv: true, detached: true, stdin: "piped", stderr: "null" });
  await new Blob([JSON.stringify(setup)]).stream().pipeTo(child.stdin).catch(() => {});
  let line = "";
  for await (const piece of child.stdout.pipeThrough(new TextDecoderStream(), { signal })) {
    line += piece;
    if (line.endsWith("\n")) break;
  }
  child.unref();
  const greeting = parsedJson(line) as ServerGreeting | undefined;
  if (!greeting) throw new Fault(messages.notStarted(`exit ${(await child.status).code}`));
  return greeting;
}
