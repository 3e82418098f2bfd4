/** What bubblewrap must show, beyond the system's folders, for interpreters to work wherever they are installed. */
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isInside } from "../system/containment.ts";
import { environmentVariable } from "../system/environment.ts";
import { entryAt, textOrNothing } from "../system/files.ts";
import { supervise } from "../system/supervise.ts";

export const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];
const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
/** A script may call these, whatever the command is. */
const INTERPRETERS = ["python3", "python", "node", "deno"];
const INTERPRETER = /^(python[\d.]*t?|pypy[\d.]*|node|deno|bun|pytest)$/;
/** Of an installation, never the whole: its `etc` and `share`, or its top folder, may hold credentials. */
const INSTALLED = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
const MANAGERS = /^\.?(pyenv|nodenv|rbenv|goenv|asdf|mise)$/;
const MOST_HOPS = 12;

const unshimmed = new Map<string, Promise<string | undefined>>();

export function pathFolders(): string[] {
  return (environmentVariable("PATH") ?? "").split(delimiter).filter(isAbsolute).map((each) => resolve(each));
}

export async function toolsFor(program: string, workspace: string): Promise<{ shown: string[]; env: object }> {
  const folders = pathFolders();
  const named = program.includes("/") ? INTERPRETERS : [program, ...INTERPRETERS];
  const found = (await Promise.all(named.map((name) => onPath(name, folders)))).filter((each) => each !== undefined);
  const path = found.toSorted((a, b) => a.rank - b.rank).map(({ file }) => dirname(file));
  // The code may have chosen this path, and naming a file must not be a way to read it.
  const isTool = isAbsolute(program) && (INTERPRETER.test(basename(program)) || folders.includes(dirname(program)));
  const files = [...found.map(({ file }) => file), ...isTool ? [program] : []];
  const shown = new Set(files.flatMap((file) => needsOf(file, workspace, MOST_HOPS)));
  const home = environmentVariable("HOME"), userBase = environmentVariable("PYTHONUSERBASE") ?? `${home}/.local`;
  for (const { name } of entryAt(`${userBase}/lib`, true)?.isDirectory ? Deno.readDirSync(`${userBase}/lib`) : []) {
    if (name.startsWith("python")) shown.add(join(userBase, "lib", name));
  }
  const isCovered = (each: string): boolean =>
    [workspace, ...SYSTEM_FOLDERS, ...shown].some((other) => other !== each && isInside(other, each));
  return {
    shown: [...shown].filter((each) => !SYSTEM_FOLDERS.includes(each) && !isCovered(each)),
    env: { PATH: [...new Set([...path, ...SYSTEM_PATH])].join(delimiter), PYTHONUSERBASE: userBase },
  };
}

function isProgram(path: string): boolean {
  const entry = entryAt(path, true);
  return entry?.isFile === true && (entry.mode! & 0o111) !== 0;
}

async function onPath(name: string, folders: readonly string[]): Promise<{ file: string; rank: number } | undefined> {
  for (const [rank, folder] of folders.entries()) {
    if (!isProgram(join(folder, name))) continue;
    const file = await behindShim(join(folder, name), folders);
    if (file) return { file, rank };
  }
}

/** A version manager's shim needs the user's home, so the manager is asked for the program that it stands for. */
export async function behindShim(file: string, folders: readonly string[]): Promise<string | undefined> {
  const root = dirname(dirname(file)), manager = MANAGERS.exec(basename(root))?.[1];
  if (basename(dirname(file)) !== "shims" || !manager) return file;
  const program = [join(root, "bin"), ...folders].map((folder) => join(folder, manager)).find(isProgram);
  if (!program) return undefined;
  if (!unshimmed.has(file)) {
    const asked = supervise([program, "which", basename(file)], { seconds: 30 });
    unshimmed.set(file, asked.then(({ code, stdout }) => code === 0 ? stdout.trim() : undefined));
  }
  return await unshimmed.get(file);
}

/** The program's installation, and that of whatever it links to or is run by. */
function needsOf(file: string, workspace: string, hops: number): string[] {
  if (hops === 0 || !isProgram(file)) return [];
  const folder = dirname(file), isLink = entryAt(file)?.isSymlink;
  const venvHome = /^home\s*=\s*(\/.*)$/m.exec(firstBytes(join(dirname(folder), "pyvenv.cfg")))?.[1].trim();
  const next = [
    isLink ? resolve(folder, Deno.readLinkSync(file)) : /^#!\s*(\/\S+)/.exec(firstBytes(file))?.[1],
    venvHome && join(venvHome, "python3"),
  ].filter((each) => each !== undefined);
  // What is in the workspace may have been put there by the code, so it is followed only to an interpreter.
  const isOwn = isInside(workspace, file), followed = next.filter((each) => !isOwn || INTERPRETER.test(basename(each)));
  return [...isOwn ? [] : installationOf(file), ...followed.flatMap((each) => needsOf(each, workspace, hops - 1))];
}

function installationOf(file: string): string[] {
  const modules = /^.*?\/node_modules(?=\/)/.exec(file)?.[0], prefix = dirname(dirname(file));
  if (modules) return [modules];
  const isInstallation = basename(dirname(file)) === "bin" && prefix !== environmentVariable("HOME");
  return isInstallation ? INSTALLED.map((name) => join(prefix, name)).filter((each) => entryAt(each, true)) : [file];
}

function firstBytes(path: string): string {
  const entry = entryAt(path, true);
  return entry?.isFile && entry.size < 1 << 16 ? textOrNothing(path).slice(0, 1024) : "";
}

/** Deno's downloaded packages, by where they are and where the sandbox's own Deno looks for them. */
export function denoCache(sandboxHome: string): [string, string][] {
  const caches = environmentVariable("XDG_CACHE_HOME") ?? `${environmentVariable("HOME")}/.cache`;
  const folder = environmentVariable("DENO_DIR") ?? `${caches}/deno`;
  return ["npm", "remote"].map((name) => [resolve(folder, name), `${sandboxHome}/.cache/deno/${name}`]);
}
