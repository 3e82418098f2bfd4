/** A container for each run, on the systems that have no bubblewrap. */
import { basename, isAbsolute, posix } from "node:path";
import { isInside } from "../system/containment.ts";
import { environmentVariable } from "../system/environment.ts";
import { relativePath } from "../system/files.ts";
import { supervise, type Supervised } from "../system/supervise.ts";
import { Watchdog } from "../system/watchdog.ts";
import { messages } from "./messages.ts";
import { type Launch, outcomeOf, type SandboxRun, type Settings, unstarted } from "./model.ts";

const ISOLATION =
  "--network none --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges --pids-limit 512"
    .split(" ");

export const docker = (...words: string[]): Promise<Supervised> => supervise(["docker", ...words], { seconds: 60 });

function imageFor(program: string): string {
  const usual = program === "deno" ? "denoland/deno" : /^(node|npm|npx)$/.test(program) ? "node:22-slim" : undefined;
  return environmentVariable("ORACLE_SANDBOX_IMAGE") ?? usual ?? "python:3.12-slim";
}

export async function inDocker({ words, input }: Launch, settings: Settings): Promise<SandboxRun> {
  const { workspace, readOnly = [], cwd = workspace, mebibytes } = settings, name = `oracle-${crypto.randomUUID()}`;
  // The image has its own interpreters; a program of the workspace keeps its path.
  const isOwn = !isAbsolute(words[0]) || isInside(workspace, words[0]);
  const program = isOwn ? inContainer(words[0]) : basename(words[0], ".exe");
  const image = imageFor(program);
  if ((await docker("image", "inspect", image)).code !== 0) return unstarted(messages.noImage(image));
  const mount = (path: string, isReadOnly?: boolean, at = inContainer(path)): string[] => {
    const fields = ["type=bind", `source=${path}`, `target=${at}`, ...isReadOnly ? ["readonly"] : []];
    return ["--mount", fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(",")];
  };
  const env = { HOME: "/tmp", DENO_DIR: "/tmp/deno", NO_COLOR: "1", ...settings.env };
  const options = [
    ["--name", name, "--interactive", ...ISOLATION, `--memory=${mebibytes}m`, `--memory-swap=${mebibytes}m`],
    Deno.uid() === null ? [] : ["--user", `${Deno.uid()}:${Deno.gid()}`],
    ...readOnly.map((path) => mount(path, true)),
    mount(workspace, settings.isReadOnly),
    settings.alias ? mount(workspace, settings.isReadOnly, settings.alias) : [],
    ...Object.entries(env).map(([key, value]) => ["--env", `${key}=${value}`]),
    ["--workdir", posix.join(inContainer(workspace), relativePath(workspace, cwd)), "--entrypoint", program],
  ].flat();
  // Ending the client does not end the container.
  const remove = (): void => void new Deno.Command("docker", { args: ["rm", "--force", name] }).outputSync();
  using _watchdog = new Watchdog('docker rm --force "$1"', [name]);
  try {
    const { seconds, outputBytes: outputLimit, signal } = settings;
    const command = ["docker", "run", ...options, image, ...words.slice(1)];
    const ran = await supervise(command, { input, seconds, outputLimit, signal });
    const { code, stdout: state } = await docker("inspect", "--format", "{{.State.Status}} {{.State.OOMKilled}}", name);
    const isUnstarted = ran.ending === "exit" && (code !== 0 || state.startsWith("created"));
    if (isUnstarted) return unstarted(messages.notStarted(ran.stderr.trim()));
    return outcomeOf(ran, state.includes("true"), settings);
  } finally {
    remove();
  }
}

/** `C:\a\b` is `/C/a/b`; any other path is itself. */
function inContainer(path: string): string {
  return Deno.build.os === "windows" ? path.replace(/^(\w):/, "/$1").replaceAll("\\", "/") : path;
}
