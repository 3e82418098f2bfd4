/** What a Python project declares that it depends on, in any of the places where that is written. */
import { parse } from "smol-toml";
import { objectIn, stringsIn } from "../manifests.ts";
import { type FindUndeclared, foldersAbove, type SourceTree } from "../shortcuts/dependencies.ts";
import { gives, isStandard, normalized } from "./module_names.ts";

const MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(cfg|py)|Pipfile|tox\.ini|environment\.ya?ml|([^/]*requirements[^/]*|requirements\/[^/]+)\.(txt|in|pip))$/;
const LISTS_DEPENDENCIES = /dependenc|^(requires|deps|(dev-)?packages)$/;
const INLINE_METADATA = /^# \/\/\/ script\n((?:#.*\n)+?)# \/\/\/$/m;
/** What runs the tests or the build is there without being declared. */
const TOOLS = /^(pytest|setuptools|pip|nox)$/;

export function undeclaredIn(tree: SourceTree): FindUndeclared {
  const manifests = tree.paths.filter((path) => MANIFEST.test(path));
  const declared = new Map<string, string[] | undefined>();
  let own: Set<string> | undefined;
  return (file, specifier) => {
    const name = specifier.split(".")[0];
    if (name === "" || isStandard(name) || TOOLS.test(name)) return undefined;
    if ((own ??= topLevelModules(tree.paths)).has(name)) return undefined;
    const folders = foldersAbove(file);
    const near = folders.flatMap((folder) => manifests.filter((path) => homeOf(path) === folder));
    for (const path of near) if (!declared.has(path)) declared.set(path, declaredBy(path, tree));
    const inline = INLINE_METADATA.exec(tree.read(file) ?? "")?.[1].replace(/^# ?/gm, "");
    const lists = new Map(near.map((path) => [path, declared.get(path)]));
    if (inline) lists.set(file, inToml(inline));
    const manifest = [...lists].find(([, names]) => names)?.[0];
    const isSibling = [`${name}.py`, `${name}/__init__.py`].some((path) => tree.paths.includes(folders[0] + path)) &&
      /^if __name__ ==/m.test(tree.read(file) ?? "");
    const isDeclared = [...lists.values()].some((names) => names?.some((each) => gives(each, name)));
    return manifest === undefined || isDeclared || isSibling ? undefined : { name, manifest };
  };
}

function homeOf(manifest: string): string {
  return manifest.replace(/(requirements\/)?[^/]+$/, "");
}

/** Files and folders of Python that are not inside a package, and so may be on the import path. */
function topLevelModules(paths: readonly string[]): Set<string> {
  const sources = paths.filter((path) => /\.(py[iwx]?|so|pyd)$/.test(path));
  const packages = new Set(sources.filter((path) => path.endsWith("/__init__.py")).map((path) => path.slice(0, -11)));
  const names = new Set<string>();
  for (const path of sources) {
    let folder = "";
    for (const step of path.split("/")) {
      // Tests and scripts put their own folders on the path, and so does a `src` with a stray `__init__.py`.
      if (packages.has(folder) && !/(^|\/)(src|tests?|scripts)\/$/.test(folder)) break;
      names.add(step.split(".")[0]);
      folder += `${step}/`;
    }
  }
  return names;
}

/** Nothing for a file that only holds the settings of tools. */
function declaredBy(path: string, tree: SourceTree, seen: readonly string[] = []): string[] | undefined {
  const text = tree.read(path) ?? "";
  if (/(\.toml|Pipfile)$/.test(path)) return inToml(text);
  if (path.endsWith("setup.py")) {
    return [...text.replace(/^\s*#.*/gm, "").matchAll(/(["'])([\w.-]+) *(\[.*?\])? *([<>=!~;@].*?)?\1/g)]
      .map((match) => normalized(match[2]));
  }
  if (/\.(cfg|ini)$/.test(path)) {
    const lists =
      /^(?:\w+_requires?|deps) *=(.*(?:\n[ \t].*|\n(?=\n))*)|^\[options\.extras_require\]((?:\n(?!\[).*)*)/gm;
    const lines = [...text.matchAll(lists)].flatMap(([, list, extras]) =>
      (list ?? extras.replace(/^[\w.-]+ *=/gm, "")).split(/[\n;]/)
    );
    const isManifest = lines.length > 0 || /^\[(options|metadata)\]/m.test(text);
    return isManifest ? lines.flatMap((line) => requirementName(line.replace(/^[\s\w,!{}-]+: /, ""))) : undefined;
  }
  return text.split("\n").flatMap((line) => {
    const included = /^(?:-r|--requirement)[ =]*(\S+)/.exec(line)?.[1];
    if (!included) return requirementName(line.replace(/^\s*- /, ""));
    const target = decodeURI(new URL(included, `file:///${path}`).pathname.slice(1));
    return seen.includes(target) || !tree.paths.includes(target) ? [] : declaredBy(target, tree, [...seen, path]) ?? [];
  });
}

function requirementName(line: string): string[] {
  const name = /#egg=([\w.-]+)|^(?:-e +)?(?:git\+)\S*?\/([\w-]+)(?:\.git)?(?:@[^/]*)?$|^\s*(\w[\w.-]*)/.exec(line);
  return name ? [normalized(name[1] ?? name[2] ?? name[3])] : [];
}

function inToml(text: string): string[] | undefined {
  let settings;
  try {
    settings = parse(text);
  } catch {
    // No installer could read it either, so it declares nothing.
    return [];
  }
  const lists = listsUnder(settings);
  const names = stringsIn([objectIn(settings, "project").name, objectIn(settings, "tool", "poetry").name]);
  if (lists.length === 0 && names.length === 0) return undefined;
  return [...names, ...lists.flatMap(entriesOf)].flatMap(requirementName);
}

function listsUnder(table: unknown): unknown[] {
  return Object.entries(objectIn(table)).flatMap(([key, value]) =>
    LISTS_DEPENDENCIES.test(key) ? [value] : listsUnder(value)
  );
}

/** A list of requirements, groups of such lists, or a table by name as Poetry and Pipenv write it. */
function entriesOf(list: unknown): string[] {
  if (Array.isArray(list)) return list.filter((each) => typeof each === "string");
  return Object.entries(objectIn(list)).flatMap(([key, value]) =>
    Array.isArray(value) && value.every((each) => !objectIn(each).version) ? entriesOf(value) : [key]
  );
}
