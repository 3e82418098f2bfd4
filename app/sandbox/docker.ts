/** A container for each run, on the systems that have no bubblewrap. */
import { basename, isAbsolute, posix } from "node:path";
import { isInside } from "../system/containment.ts";
import { environmentVariable } from "../system/environment.ts";
import { relativePath } from "../system/files.ts";
import { supervise, type Supervised } from "../system/supervise.ts";
import { Watchdog } from "../system/watchdog.ts";
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import { type Launch, outcomeOf, type Resident, type SandboxRun, type Settings, unstarted } from "./model.ts";

const ISOLATION =
  "--network none --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges --pids-limit 512"
    .split(" ");

export const docker = (...words: string[]): Promise<Supervised> => supervise(["docker", ...words], { seconds: 60 });

function imageFor(program: string): string {
  const usual = program === "deno" ? "denoland/deno" : /^(node|npm|npx)$/.test(program) ? "node:22-slim" : undefined;
  return environmentVariable("ORACLE_SANDBOX_IMAGE") ?? usual ?? "python:3.12-slim";
}

interface Container {
  readonly name: string;
  readonly image: string;
  /** What follows `docker run`. */
  readonly words: readonly string[];
}

async function isMissing(image: string): Promise<boolean> {
  return (await docker("image", "inspect", image)).code !== 0;
}

function containerFor(words: readonly string[], settings: Settings): Container {
  const { workspace, readOnly = [], cwd = workspace, mebibytes } = settings;
  const name = `oracle-${crypto.randomUUID()}`;
  // The image has its own interpreters; a program of the workspace keeps its path.
  const isOwn = !isAbsolute(words[0]) || isInside(workspace, words[0]);
  const program = isOwn ? inContainer(words[0]) : basename(words[0], ".exe");
  const image = imageFor(program);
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
  return { name, image, words: [...options, image, ...words.slice(1)] };
}

/** Ending the client does not end the container. Until the function is called, our own end does. */
function removerOf(name: string): () => void {
  const watchdog = new Watchdog('docker rm --force "$1"', [name]);
  return () => {
    using _ended = watchdog;
    new Deno.Command("docker", { args: ["rm", "--force", name] }).outputSync();
  };
}

export async function residentInDocker(program: readonly string[], settings: Settings): Promise<Resident> {
  const { name, image, words } = containerFor(program, settings);
  if (await isMissing(image)) throw new Fault(messages.noImage(image));
  // The variables are the client's, which finds its engine by them.
  return { words: ["docker", "run", "--rm", ...words], env: Deno.env.toObject(), remove: removerOf(name) };
}

export async function inDocker({ words: program, input }: Launch, settings: Settings): Promise<SandboxRun> {
  const { name, image, words } = containerFor(program, settings);
  if (await isMissing(image)) return unstarted(messages.noImage(image));
  const remove = removerOf(name);
  try {
    const { seconds, outputBytes: outputLimit, signal } = settings;
    const ran = await supervise(["docker", "run", ...words], { input, seconds, outputLimit, signal });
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
