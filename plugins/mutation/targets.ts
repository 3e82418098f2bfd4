/** From what the user named to files, and from those to mutants. */
import { isAbsolute, join, resolve } from "node:path";
import picomatch from "picomatch";
import type { Tree } from "../../app/copies/tree.ts";
import { isInside, physicalPath } from "../../app/system/containment.ts";
import { entryAt, relativePath, shownPath, usingFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { filesIn } from "../../app/system/tree.ts";
import { isTestFile } from "../../app/test_files.ts";
import { failIfAny, Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { languageOfFile, MUTATORS } from "../../profiles/mod.ts";
import type { CodeLanguage, Mutator } from "../../profiles/profile.ts";
import type { MutableFile, OperatorSet, Site } from "../../profiles/site.ts";
import { messages } from "./messages.ts";
import { Source } from "./source.ts";

export interface Target {
  /** From the root, with `/`. */
  readonly path: string;
  readonly language: CodeLanguage;
  readonly sha256: string;
  readonly source: Source;
  readonly mutator: Mutator;
  readonly found: MutableFile;
}

export interface Mutant {
  readonly id: string;
  readonly target: Target;
  readonly site: Site;
  readonly line: number;
  readonly column: number;
}

/** Hidden files, packaging and type declarations. */
const SUPPORT = /(^|\/)(\.|setup\.\w+$)|[._]d\.\w+$|\.pyi$/;
/** Vendored Go, and what Cargo builds besides the product. */
const BESIDE = /(^|\/)(vendor\/.*\.go|(benches|examples|target)\/.*\.rs|build\.rs)$/;
const TEST_COMMANDS: Partial<Record<CodeLanguage, RegExp>> = {
  go: /\bgo test\b|\bgotestsum\b/,
  rust: /\bcargo (\+\S+ )?(test|nextest)\b/,
  java: /\b(mvn[wd]?|gradlew?)\b/,
};

export function languageOf(path: string): CodeLanguage | undefined {
  return languageOfFile(path, MUTATORS);
}

/** Folders and globs stand for the source files in them that are neither tests nor ignored by git. */
export function targetPaths(tree: Tree, names: readonly string[], command = ""): string[] {
  const paths = names.flatMap((name) => {
    const named = isAbsolute(name) ? resolve(name) : join(tree.root, name), entry = entryAt(named, true);
    const real = physicalPath(named);
    const path = relativePath(tree.root, real);
    if (!isInside(tree.root, real)) throw new Fault(messages.outsideRoot(shownPath(real), tree.root));
    if (entry?.isFile) {
      if (!languageOf(path)) throw new Fault(messages.noMutator(path));
      if (!tree.entries.has(path)) throw new Fault(messages.notCopied(path));
      return [path];
    }
    const base = entry ? path : picomatch.scan(path).base, prefix = base && `${base}/`;
    const matches = entry ? (each: string) => each.startsWith(prefix) : picomatch(path);
    const within = join(tree.root, base);
    const isProduct = (each: string): boolean => !isTestFile(each) && !SUPPORT.test(each) && !BESIDE.test(each);
    const only = (name: string): boolean => matches(prefix + name) && languageOf(name) !== undefined && isProduct(name);
    const listed = entryAt(within, true)?.isDirectory ? filesIn([within], { only }) : [];
    // A copy leaves out what may not be read.
    for (const each of listed) if (!entryAt(each)?.isSymlink) usingFile(each, () => Deno.openSync(each).close());
    const found = listed.map((each) => relativePath(tree.root, each))
      .filter((each) => tree.entries.get(each)?.kind === "file");
    if (found.length === 0) throw new Fault(messages.noSuchTarget(path || "."));
    // A Python package's Rust part is no target of `pytest`, unless nothing else was named.
    const tested = found.filter((each) => TEST_COMMANDS[languageOf(each)!]?.test(command) ?? true);
    return tested.length > 0 ? tested : found;
  });
  return [...new Set(paths)].sort(compareText);
}

/** A file that does not parse is a `Fault`. */
export async function readTargets(folder: string, paths: readonly string[]): Promise<Target[]> {
  const targets: Target[] = [];
  for (const profile of MUTATORS) {
    const group = paths.filter((path) => languageOfFile(path, [profile]));
    if (group.length === 0) continue;
    const mutator = await profile.load();
    const files = group.map((path) => {
      const bytes = usingFile(path, () => Deno.readFileSync(join(folder, path)));
      if (bytes[0] >= 0xfe || bytes[1] === 0) throw new Fault(messages.utf16(path));
      return { path, language: languageOf(path)!, sha256: sha256(bytes), source: new Source(bytes), mutator };
    });
    const found = await mutator.find(
      files.map(({ path, language, source }) => ({ file: path, language, text: source.text })),
    );
    targets.push(...files.map((file, i) => ({ ...file, found: found[i] })));
  }
  failIfAny(
    targets.flatMap(({ path, found: { error } }) =>
      error
        ? [{ ...messages.doesNotParse(error.message), file: path, span: { line: error.line, column: 1, length: 1 } }]
        : []
    ),
  );
  return targets.sort((a, b) => compareText(a.path, b.path));
}

export function mutantsOf(target: Target, operators: OperatorSet = "default"): Mutant[] {
  return sitesOf(target).filter(({ site: { set } }) =>
    set === undefined || set === operators || (set === "all" && operators === "messages")
  );
}

/** Whatever an id can name, in any set or in none. */
export function sitesOf(target: Target): Mutant[] {
  const { path, source, found } = target;
  return found.sites.toSorted((a, b) => a.anchor - b.anchor || compareText(a.operator, b.operator)).map((site) => {
    const line = source.lineAt(site.anchor), column = source.columnAt(site.anchor);
    return { id: `${path}:${line}:${column}:${site.operator}`, target, site, line, column };
  });
}

export function parseSiteId(id: string): { path: string; line: number; column: number; operator: string } | undefined {
  const match = /^(.+):(\d+):(\d+):([^:]+)$/.exec(id);
  return match ? { path: match[1], line: Number(match[2]), column: Number(match[3]), operator: match[4] } : undefined;
}
