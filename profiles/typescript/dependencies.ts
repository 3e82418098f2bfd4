/** What a JavaScript project declares that it depends on, and the names that it gives to its own code. */
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { objectIn, type Settings, stringsIn } from "../manifests.ts";
import { type FindUndeclared, foldersAbove, type SourceTree } from "../shortcuts/dependencies.ts";
import { packageOf } from "./inspection_imports.ts";

const MANIFEST = /(^|\/)(package\.json|deno\.jsonc?)$/;
const ALIASES = /(^|\/)(([tj]sconfig[^/]*|import_?map)\.json|(vite|vitest|webpack|rollup|jest|babel)\.config\.\w+)$/;
const TABLES = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies", "engines"];
/** A scheme says where a module comes from, and no package's name starts with a sign. */
const NOT_A_PACKAGE = /^[\w-]+:|^[^\w@]|!|^bun$/;

export function undeclaredIn(tree: SourceTree): FindUndeclared {
  const manifests = tree.paths.filter((path) => MANIFEST.test(path));
  const aliasFiles = tree.paths.filter((path) => ALIASES.test(path));
  const cache = new Map<string, Settings>();
  const settingsOf = (path: string): Settings => {
    if (!cache.has(path)) cache.set(path, objectIn(parse(tree.paths.includes(path) ? tree.read(path) ?? "" : "")));
    return cache.get(path)!;
  };
  const isMapped = (path: string, specifier: string, seen: readonly string[]): boolean => {
    const { imports, scopes, compilerOptions, importMap, extends: bases } = settingsOf(path);
    const { paths, baseUrl } = objectIn(compilerOptions);
    const beside = (target: string): string => posix.join(posix.dirname(path), target);
    const keys = [imports, paths, ...Object.values(objectIn(scopes))].flatMap((map) => Object.keys(objectIn(map)));
    const stem = typeof baseUrl === "string" ? beside(posix.join(baseUrl, specifier)) : undefined;
    return keys.some((key) => fits(key, specifier)) ||
      (stem !== undefined &&
        tree.paths.some((each) => each.startsWith(stem) && /^([./]|$)/.test(each.slice(stem.length)))) ||
      stringsIn([importMap, bases]).map((each) => beside(each.replace(/(\.jsonc?)?$/, (ending) => ending || ".json")))
        .some((each) => !seen.includes(each) && isMapped(each, specifier, [...seen, path]));
  };
  return (file, specifier) => {
    const { package: name, origin } = packageOf(specifier);
    if (origin !== "third_party" || NOT_A_PACKAGE.test(specifier)) return undefined;
    const among = (paths: readonly string[]): string[] =>
      foldersAbove(file).flatMap((folder) => paths.filter((path) => path.replace(/[^/]+$/, "") === folder));
    const near = among(manifests);
    const isAliased = (path: string): boolean =>
      /\.jsonc?$/.test(path)
        ? isMapped(path, specifier, [])
        : aliasesIn(tree.read(path) ?? "").includes(specifier.split("/")[0]);
    const isKnown = near.length === 0 ||
      near.some((path) => TABLES.some((table) => Object.hasOwn(objectIn(settingsOf(path), table), name))) ||
      [...near, ...among(aliasFiles)].some(isAliased) ||
      manifests.some((path) => settingsOf(path).name === name);
    return isKnown ? undefined : { name, manifest: near[0] };
  };
}

function fits(key: string, specifier: string): boolean {
  const [before, after] = key.split("*");
  if (after === undefined) return specifier === key || specifier.startsWith(key.replace(/\/?$/, "/"));
  // A bare `*` says where to look first, and declares nothing.
  return before !== "" && specifier.startsWith(before) && specifier.endsWith(after);
}

/** A bundler's settings are a program, so any key or string after its word for aliases counts as one. */
function aliasesIn(settings: string): string[] {
  return /(alias|moduleNameMapper)[^]*/.exec(settings)?.[0].match(/[@\w.-]+/g) ?? [];
}
