/** An empty root, in namespaces of its own, that is shown the system's programs and what was granted. */
import { delimiter, join, resolve } from "node:path";
import { Scratch } from "../system/scratch.ts";
import { isInside } from "../system/containment.ts";
import { entryAt, textOrNothing } from "../system/files.ts";
import { supervise, type Supervised } from "../system/supervise.ts";
import { memoryGauge } from "./memory.ts";
import { messages } from "./messages.ts";
import { type Launch, outcomeOf, type Resident, type SandboxRun, type Settings, unstarted } from "./model.ts";
import { behindShim, denoCache, pathFolders, SYSTEM_FOLDERS, toolsFor } from "./tools.ts";

const HOME = "/tmp/home";
const MEMORY_EVERY_MS = 50;
const ISOLATION = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];
const SYSTEM_SETTINGS = ["alternatives", "ld.so.cache", "localtime", "passwd", "group", "fonts", "mime.types"];
/**
 * bubblewrap reports on descriptor 3, which only a shell can open for it. The others that we inherited are closed,
 * since each is a way to a file or socket outside; a shell that cannot name those past 9 leaves them.
 */
const WITH_STATUS = `for open in /proc/$$/fd/*; do
  case \${open##*/}:\${BASH_VERSION:+bash} in [012]:*) ;; [3-9]:* | *:bash) eval "exec \${open##*/}>&-" ;; esac
done
status=$1; shift; exec "$@" 3>"$status"`;
const SHELL = entryAt("/bin/bash", true) ? ["/bin/bash", "--norc"] : ["/bin/sh"];

function system(): string[] {
  const folders = SYSTEM_FOLDERS.flatMap((path) =>
    entryAt(path)?.isSymlink ? ["--symlink", Deno.readLinkSync(path), path] : ["--ro-bind-try", path, path]
  );
  const settings = SYSTEM_SETTINGS.flatMap((name) => ["--ro-bind-try", `/etc/${name}`, `/etc/${name}`]);
  return [...ISOLATION, ...folders, ...settings, "--proc", "/proc", "--dev", "/dev"];
}

export function tryBubblewrap(): Promise<Supervised> {
  return supervise(["bwrap", ...system(), "/bin/sh", "-c", ":"], { seconds: 30 });
}

export async function inBubblewrap(launch: Launch, settings: Settings): Promise<SandboxRun> {
  using scratch = new Scratch("oracle-sandbox-");
  const status = join(scratch.path, "status");
  const overMemory = new AbortController();
  const held = memoryGauge();
  const gauge = setInterval(() => {
    const top = /"child-pid": (\d+)/.exec(textOrNothing(status))?.[1];
    if (top && held(Number(top)) > settings.mebibytes * 2 ** 20) overMemory.abort();
  }, MEMORY_EVERY_MS);
  try {
    const options = await optionsFor(launch, settings, scratch.path);
    const words = ["bwrap", "--json-status-fd", "3", ...options, "--", ...launch.words];
    const ran = await supervise([...SHELL, "-c", WITH_STATUS, "sh", status, ...words], {
      clearEnv: true,
      env: launcherEnvironment(settings),
      cwd: "/",
      input: launch.input,
      seconds: settings.seconds,
      outputLimit: settings.outputBytes,
      signal: AbortSignal.any([overMemory.signal, ...settings.signal ? [settings.signal] : []]),
    });
    // It reports an exit code only for a program that it got to run.
    const isUnstarted = ran.ending === "exit" && !textOrNothing(status).includes('"exit-code"');
    if (isUnstarted) return unstarted(messages.notStarted(ran.stderr.trim()));
    return outcomeOf(ran, overMemory.signal.aborted, settings);
  } finally {
    clearInterval(gauge);
  }
}

export async function residentInBubblewrap([named, ...rest]: readonly string[], settings: Settings): Promise<Resident> {
  const words = [await behindShim(named, pathFolders()) ?? named, ...rest];
  const options = await optionsFor({ words }, settings);
  return {
    words: [...SHELL, "-c", WITH_STATUS, "sh", "/dev/null", "bwrap", ...options, "--", ...words],
    env: launcherEnvironment(settings),
    held: memoryGauge(),
  };
}

/** Not a `bwrap` that the code left in the workspace's own virtual environment. */
function launcherEnvironment({ workspace }: Settings): Record<string, string> {
  return { PATH: pathFolders().filter((folder) => !isInside(workspace, folder)).join(delimiter) };
}

/** On disk, since what is written to a tmpfs is memory that no process answers for. */
function temporaryFolders(scratch: string): string[] {
  for (const name of [HOME, "shm"]) Deno.mkdirSync(join(scratch, name), { recursive: true });
  return ["--bind", join(scratch, "tmp"), "/tmp", "--bind", join(scratch, "shm"), "/dev/shm"];
}

/** With no `scratch` there is no temporary folder to write in. */
async function optionsFor({ words, isOurs }: Launch, settings: Settings, scratch?: string): Promise<string[]> {
  const { workspace, readOnly = [], cwd = workspace, isReadOnly, alias } = settings;
  const program = words[0].includes("/") ? resolve(cwd, words[0]) : words[0];
  const tools = isOurs ? { shown: [words[0]], env: {} } : await toolsFor(program, workspace);
  const env = {
    PATH: "",
    ...tools.env,
    HOME,
    LANG: "C.UTF-8",
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    ...settings.env,
  };
  return [
    ...system(),
    scratch ? temporaryFolders(scratch) : [],
    ...(isOurs ? [] : denoCache(HOME)).map(([from, to]) => ["--ro-bind-try", from, to]),
    ...[...tools.shown, ...readOnly].map((path) => ["--ro-bind", path, path]),
    [isReadOnly ? "--ro-bind" : "--bind", workspace, workspace],
    alias && alias !== workspace ? ["--symlink", workspace, alias] : [],
    ["--chdir", cwd, "--remount-ro", "/dev", "--remount-ro", "/"],
    ...Object.entries(env).map(([name, value]) => ["--setenv", name, value]),
  ].flat();
}
