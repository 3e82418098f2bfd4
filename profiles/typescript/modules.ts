/** Where an import leads under Deno, Node and TypeScript: import maps, `paths`, `#imports` and workspace packages. */
import { dirname, join, resolve, sep } from "node:path";
import { createPathsMatcher, parseTsconfig } from "get-tsconfig";
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { shownPath } from "../../app/system/files.ts";
import { type Manifest, manifestsAbove, objectIn, readSettings, type Settings, stringsIn } from "../manifests.ts";
import type { ModuleSystem } from "../profile.ts";

const MANIFESTS = [
  "deno.json",
  "deno.jsonc",
  "jsr.json",
  "import_map.json",
  "package.json",
  "tsconfig.json",
  "jsconfig.json",
];
const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
/** Tools load these by name. */
const CONVENTIONAL = /(\.config|[\\/]\.\w+rc)\.[cm]?[jt]s$|\.d\.[cm]?ts$/;

/** The places that a bare specifier may mean, in a file under `folder`. */
interface Alias {
  readonly folder: string;
  candidates(specifier: string): string[];
}

export function modulesOf(paths: ReadonlySet<string>): ModuleSystem {
  const manifests = manifestsAbove(paths, MANIFESTS, parseJsonc), aliases = manifests.flatMap(aliasesOf);
  const fileAt = (path: string): string | undefined => {
    // TypeScript imports a source by the name of what it compiles to.
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    return [path, ...[stem, join(path, "index")].flatMap((each) => ENDINGS.map((ending) => each + ending))].find((
      each,
    ) => paths.has(each));
  };
  return {
    nameOf: shownPath,
    resolve(from, { specifier: written }) {
      const specifier = written.replace(/(?<=.)[?#].*/, "");
      const candidates = /^\.\.?(\/|$)|^\//.test(specifier) ? [resolve(dirname(from), specifier)] : [
        ...aliases.filter(({ folder }) => from.startsWith(join(folder, sep))).flatMap((alias) =>
          alias.candidates(specifier)
        ),
        ...manifests.flatMap((manifest) => inPackage(manifest, specifier)),
      ];
      return candidates.flatMap((path) => fileAt(path) ?? []).slice(0, 1);
    },
    entryPoints: () => [
      ...manifests.flatMap((manifest) => sourcesOf(manifest, entriesOf(manifest))).flatMap((path) => {
        const [before, after] = path.split("*");
        return after === undefined ? fileAt(path) ?? [] : [...paths].filter((each) => each.startsWith(before));
      }),
      ...[...paths].filter((path) => CONVENTIONAL.test(path)),
    ],
  };
}

function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [], value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return value;
  throw new Error(`${printParseErrorCode(errors[0].error)} (${text.slice(0, errors[0].offset).split("\n").length})`);
}

function aliasesOf({ folder, name, settings }: Manifest): Alias[] {
  if (name.endsWith("config.json")) return tsconfigAliases(join(folder, name), settings);
  if (typeof settings.importMap === "string" && !settings.importMap.includes("://")) {
    const path = resolve(folder, settings.importMap);
    return importMap(readSettings(path, parseJsonc), dirname(path), folder);
  }
  return importMap(settings, folder, folder);
}

function importMap({ imports, scopes }: Settings, base: string, reach: string): Alias[] {
  const alias = (folder: string, map: unknown): Alias => ({
    folder,
    candidates: (specifier) => mapped(objectIn(map), specifier).map((target) => resolve(base, target)),
  });
  const scoped = Object.entries(objectIn(scopes)).sort(([a], [b]) => b.length - a.length);
  return [...scoped.map(([scope, map]) => alias(resolve(base, scope), map)), alias(reach, imports)];
}

/** A key is the whole specifier, a prefix that ends in `/`, or a pattern with one `*`. The longest that fits wins. */
function mapped(map: Settings, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return stringsIn(map[specifier]);
  for (const key of Object.keys(map).sort((a, b) => b.length - a.length)) {
    const [before, after] = key.replace(/\/$/, "/*").split("*");
    if (after === undefined || !specifier.startsWith(before) || !specifier.endsWith(after)) continue;
    const rest = specifier.slice(before.length, specifier.length - after.length);
    return stringsIn(map[key]).map((target) => target.replace(/\/$/, "/*").replaceAll("*", () => rest));
  }
  return [];
}

function tsconfigAliases(path: string, settings: Settings): Alias[] {
  const folder = dirname(path), { baseUrl = ".", paths } = objectIn(settings.compilerOptions);
  // Vite and others leave the real settings in files that `references` lists.
  const referenced = stringsIn(settings.references).filter((each) => each.endsWith(".json")).map((each) =>
    resolve(folder, each)
  );
  return [path, ...referenced].map((each): Alias => {
    try {
      return { folder, candidates: createPathsMatcher({ path: each, config: parseTsconfig(each) }) ?? (() => []) };
    } catch {
      // It extends a package that is not installed. What it says itself still holds.
      return importMap({ imports: paths }, resolve(folder, String(baseUrl)), folder)[0];
    }
  });
}

/** A package of the same tree, imported by its name. */
function inPackage(manifest: Manifest, specifier: string): string[] {
  const { name, exports, main } = manifest.settings;
  if (typeof name !== "string" || !`${specifier}/`.startsWith(`${name}/`)) return [];
  const subpath = `.${specifier.slice(name.length)}`, isMap = Object.keys(objectIn(exports))[0]?.startsWith(".");
  const exported = isMap ? mapped(objectIn(exports), subpath) : subpath === "." ? stringsIn([exports, main]) : [];
  return sourcesOf(manifest, [...exported, subpath, `src/${subpath}`]);
}

function entriesOf({ name, settings }: Manifest): string[] {
  const { exports, main, module, bin, browser, source, types, scripts, tasks } = settings;
  const isRun = (word: string): boolean => /^[^*]+\.[cm]?[jt]sx?$/.test(word);
  return [
    ...stringsIn([exports, main, module, bin, browser, source, types]),
    ...name === "package.json" && !exports && !main ? ["index", "src/index", "src/main"] : [],
    // A file that a task only checks or formats is not thereby used.
    ...stringsIn([scripts, tasks]).flatMap((line) => line.split(/[;&|]+/))
      .filter((command) => !/\b(fmt|lint|eslint|prettier|check)\b(?![.\/-])/.test(command.replace(/ -\S+/g, "")))
      .flatMap((command) => command.split(/[\s"'=]+/)).filter(isRun),
  ];
}

/** A manifest names what was built, and the sensed file is the source of that. */
function sourcesOf({ folder }: Manifest, targets: readonly string[]): string[] {
  return targets.flatMap((
    target,
  ) => [target, target.replace(/^(\.\/)?(dist|build|lib|out)\/((esm|cjs|src)\/)?/, "src/")])
    .map((target) => resolve(folder, target));
}
