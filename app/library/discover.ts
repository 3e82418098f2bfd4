/** Finds libraries by reading folders and package metadata. No code of theirs is ever imported. */
import { dirname, join, resolve } from "node:path";
import { Fault } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import type { Config } from "../project/config.ts";
import { messages as projectMessages } from "../project/messages.ts";
import { environmentVariable } from "../system/environment.ts";
import { entryAt, filesUnder, readSource, shownPath } from "../system/files.ts";
import { runProgram, textOf } from "../system/process.ts";
import { CODE_FILE, type Library, MANIFEST_FILE, PACKAGE_FOLDER, readLibrary } from "./manifest.ts";
import { messages } from "./messages.ts";

/** The libraries that the project selects, in its order. Python is only asked if its own folders lack one. */
export async function selectedLibraries(root: string, config: Config): Promise<Library[]> {
  const near = inFolders(root, config);
  const all = config.libraries.every((id) => near.has(id)) ? near : await visibleLibraries(root, config);
  return config.libraries.map((id) => {
    if (all.has(id)) return all.get(id)!;
    throw new Fault(projectMessages.missingLibrary(id, didYouMean(id, all.keys()) ?? messages.whereToPut));
  });
}

/** A library in one of the project's folders hides an installed one of the same id. */
export async function visibleLibraries(root: string | undefined, config: Config): Promise<Map<string, Library>> {
  const installed = byId((await sitePackages(root)).flatMap(inPackages));
  return new Map([...installed, ...root ? inFolders(root, config) : []]);
}

function byId(libraries: readonly Library[]): Map<string, Library> {
  const found = new Map<string, Library>();
  for (const library of libraries) {
    const earlier = found.get(library.id) ?? library;
    if (earlier.root !== library.root) {
      throw new Fault({ ...messages.foundTwice(library.id, shownPath(earlier.root)), file: shownPath(library.root) });
    }
    found.set(library.id, library);
  }
  return found;
}

/** The libraries at or under a folder. */
export function librariesUnder(folder: string): Library[] {
  return filesUnder(folder, Object.values(MANIFEST_FILE), [], false).map((manifest) => readLibrary(dirname(manifest)));
}

function inFolders(root: string, config: Config): Map<string, Library> {
  return byId(config.libraryFolders.flatMap((folder) => librariesUnder(resolve(root, folder))));
}

async function sitePackages(root: string | undefined): Promise<string[]> {
  const hasOwn = root && [".venv/bin/python", ".venv/Scripts/python.exe"].some((path) => entryAt(join(root, path)));
  // A project's own interpreter is its code, so it is never run: its packages are where a virtual environment keeps them.
  const libraries = hasOwn ? [join(root, ".venv/Lib"), ...subfolders(join(root, ".venv/lib"))] : [];
  const own = libraries.map((folder) => join(folder, "site-packages"));
  const python = environmentVariable("ORACLE_PYTHON") ?? "python3";
  const asked = await runProgram([python, "-c", "import sys; print(*sys.path[1:], sep='\\n')"]).then(textOf, () => "");
  const folders = [...own, ...asked.split(/\r?\n/)].filter((path) => path && entryAt(path, true)?.isDirectory);
  return [...new Set(folders.map((path) => Deno.realPathSync(path)))];
}

function subfolders(folder: string): string[] {
  return entryAt(folder, true)?.isDirectory ? [...Deno.readDirSync(folder)].map(({ name }) => join(folder, name)) : [];
}

function inPackages(folder: string): Library[] {
  return Object.values(PACKAGE_FOLDER).flatMap((name) => entryAt(join(folder, name)) ? inPackage(folder, name) : []);
}

function inPackage(folder: string, packageName: string): Library[] {
  return subfolders(folder).filter((path) => path.endsWith(".dist-info") && entryAt(join(path, "RECORD"))).flatMap(
    (info) => {
      const metadata = readSource(join(info, "METADATA")).text,
        header = (name: string): string => new RegExp(`^${name}: *(\\S+)`, "m").exec(metadata)?.[1] ?? "";
      const files = readSource(join(info, "RECORD")).text.split("\n").map((line) => line.split(",")[0]);
      const own = `${packageName}/${header("Name").toLowerCase().replace(/[-_.]+/g, "_")}`;
      if (!Object.values(MANIFEST_FILE).some((name) => files.includes(`${own}/${name}`))) return [];
      const library = readLibrary(join(folder, own)), code = files.find((file) => CODE_FILE.test(file));
      if (code) throw new Fault({ ...messages.holdsCode(code), file: info });
      if (library.version !== header("Version")) {
        throw new Fault({ ...messages.versionDiffers(library.version, header("Version")), file: info });
      }
      return [library];
    },
  );
}
