/** Where an import leads, by Python's rules for packages. Nothing is imported to find out. */
import { basename, dirname, join, resolve, sep } from "node:path";
import { parse } from "smol-toml";
import { callRoot } from "../../app/system/call.ts";
import { entryAt, relativePath, shownPath } from "../../app/system/files.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { type Manifest, manifestsAbove, objectIn, stringsIn } from "../manifests.ts";
import type { ModuleSystem, SensedImport } from "../profile.ts";

const INIT = "__init__.py";
/** Tools load these by name. */
const CONVENTIONAL = /[\\/](__main__|setup|manage|noxfile|wsgi|asgi)\.py$|\.pyi$/;

export function modulesOf(paths: ReadonlySet<string>): ModuleSystem {
  const manifests = manifestsAbove(paths, ["pyproject.toml", "setup.cfg", "setup.py"], readManifest);
  const roots = new Map(
    [...new Set([...paths].map((path) => dirname(path)))].map((folder) => [folder, rootOf(folder)]),
  );
  const projectRoots = [...manifests.map(({ folder }) => folder), callRoot()].flatMap((
    folder,
  ) => [folder, join(folder, "src")]);
  const packageRoots = [...roots].filter(([folder, root]) => folder !== root).map(([, root]) => root);
  const sharedRoots = [...new Set([...projectRoots, ...packageRoots])];
  const searchPaths = new Map(
    [...new Set(roots.values())].map((root) => [root, [...new Set([...foldersUp(root), ...sharedRoots])]]),
  );

  const fileAt = (stem: string): string[] =>
    [join(stem, INIT), `${stem}.py`, `${stem}.pyi`].filter((path) => paths.has(path)).slice(0, 1);
  /** Importing `a.b.c` runs `a` and `a.b` too, and `from a import b` may take a module. */
  const loaded = (base: string, parts: readonly string[], names: readonly string[]): string[] => {
    const stem = join(base, ...parts),
      own = parts.length > 0 ? fileAt(stem) : [join(base, INIT)].filter((path) => paths.has(path));
    const found = [...own, ...names.flatMap((name) => fileAt(join(stem, name)))];
    return found.length === 0
      ? []
      : [...parts.slice(0, -1).flatMap((_, i) => fileAt(join(base, ...parts.slice(0, i + 1)))), ...found];
  };
  const absolute = (search: readonly string[], module: string, names: readonly string[] = []): string[] =>
    search.values().map((root) => loaded(root, module.split("."), names)).find((found) => found.length > 0) ?? [];
  const packagesAround = (path: string): string[] =>
    foldersUp(dirname(path)).filter((folder) => folder.length > roots.get(dirname(path))!.length).flatMap(fileAt);

  const dotted = (path: string): string =>
    relativePath(roots.get(dirname(path))!, path).replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
  const namesakes = Map.groupBy(paths, dotted);
  return {
    nameOf: (path) => namesakes.get(dotted(path))!.length === 1 ? dotted(path) : shownPath(path),
    resolve(from: string, { specifier, names }: SensedImport) {
      const module = specifier.replace(/^\.+/, ""), level = specifier.length - module.length;
      if (level === 0) return absolute(searchPaths.get(roots.get(dirname(from))!)!, module, names);
      return loaded(resolve(from, `..${sep}`.repeat(level)), module.split(".").filter(Boolean), names);
    },
    entryPoints: () => [
      ...manifests.flatMap(scriptsOf).flatMap((module) => absolute(sharedRoots, module)),
      ...[...paths].filter((path) => CONVENTIONAL.test(path)).flatMap((path) => [path, ...packagesAround(path)]),
      // A distribution's top packages are there for others to import.
      ...[...paths].filter((path) =>
        basename(path) === INIT &&
        manifests.some(({ folder }) => [folder, join(folder, "src")].includes(dirname(dirname(path))))
      ),
    ],
  };
}

/** The folder that must be on the import path for the modules of `folder` to have their names. */
function rootOf(folder: string): string {
  return entryAt(join(folder, INIT)) && folder !== dirname(folder) ? rootOf(dirname(folder)) : folder;
}

/** Of the older manifests, only the `name = module:function` lines matter. */
function readManifest(text: string, name: string): unknown {
  return name === "pyproject.toml" ? parse(text) : { project: { scripts: text.match(/(?<== *)[\w.]+:\w+/g) } };
}

function scriptsOf({ settings }: Manifest): string[] {
  const project = objectIn(settings, "project"), poetry = objectIn(settings, "tool", "poetry");
  return stringsIn([project.scripts, project["gui-scripts"], project["entry-points"], poetry.scripts, poetry.plugins])
    .map((target) => target.split(":")[0].trim());
}
