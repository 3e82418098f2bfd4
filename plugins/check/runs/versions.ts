/** The four trees that tests run in: each side's tests and runner settings, on each side's code. */
import { dirname } from "node:path";
import { type Entry, readTree, type Tree } from "../../../app/copies/tree.ts";
import { holdersOf } from "./folders.ts";
import { parsedJson } from "../../../app/settings/json.ts";
import { isMapping } from "../../../app/settings/schemas.ts";
import { relativePath } from "../../../app/system/files.ts";
import type { ReadChange } from "../change.ts";
import type { ChangedFile } from "../model.ts";
import { adapted, type Gone } from "./gone.ts";

/** `old-tests` is the base's tests on the new code, and `old-code` the new tests on the base's code. */
export type VersionName = "now" | "base" | "old-tests" | "old-code";

const RUNNER_SETTINGS =
  /(^|\/)(\.?pytest\.(ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|\.mocharc\.\w+|(jest|vitest)\.(config|workspace|setup)\.\w+|setupTests\.\w+)$/;
/** The rest of a manifest is the code's. */
const MANIFEST = /(^|\/)(package|deno)\.json$/;
const MANIFEST_KEYS = ["scripts", "jest", "mocha", "tasks", "test", "exclude"];
const INLINE_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{[^]*?^\}/m;

export interface Versions {
  readonly trees: Readonly<Record<VersionName, Tree>>;
  readonly changesTests: boolean;
  readonly changesCode: boolean;
}

export function isRunnerSetting({ path, hunks }: ChangedFile): boolean {
  // The rest of Vite's settings, such as aliases, is the code's.
  const isOfVitest = (): boolean =>
    hunks.some(({ removed, added }) => /test|clude/.test([...removed, ...added].join()));
  return RUNNER_SETTINGS.test(path) || (/(^|\/)vite\.config\.\w+$/.test(path) && isOfVitest());
}

export function versionsOf(change: ReadChange, gone: Gone): Versions {
  const now = readTree(change.root);
  const files = change.files.filter(({ kind }) => kind !== "submodule");
  const isOfTheTests = (file: ChangedFile): boolean => file.isOfTests || isRunnerSetting(file);
  const reverted = (some: readonly ChangedFile[]): Edit[] => [
    ...some.map(({ path }): Edit => [path, undefined]),
    ...some.filter(({ before }) => before !== undefined).map((
      { oldPath },
    ): Edit => [oldPath, earlierEntry(change, oldPath)]),
  ];
  const ofTests = files.filter(isOfTheTests);
  const ofCode = files.filter((file) => !isOfTheTests(file));
  const rewritten = [
    ...ofTests.filter(({ language, before }) => language && before !== undefined && gone.names.size > 0)
      .map((file) => ({ path: file.oldPath, text: adapted(file, gone), was: file.before })),
    ...ofCode.map((file) => ({ path: file.path, text: withOldTests(file), was: file.after })),
  ].filter(({ text, was }) => text !== was).map((
    { path, text },
  ): Edit => [path, text === undefined ? undefined : stored(new TextEncoder().encode(text))]);
  const forwarded = ofCode.filter(({ oldPath, path }) =>
    oldPath !== path && !now.entries.has(oldPath) && !/\.(go|rs)$/.test(path)
  )
    .map((file): Edit => [file.oldPath, forwarding(file, now)]);
  return {
    trees: {
      "now": now,
      "base": edited(now, reverted(files)),
      "old-tests": edited(now, [...reverted(ofTests), ...rewritten, ...forwarded]),
      "old-code": edited(now, reverted(ofCode)),
    },
    changesTests: ofTests.length + rewritten.length > 0,
    changesCode: ofCode.length > 0,
  };
}

/** A file that holds both: as it is now, with the tests or the runner's settings that it had. */
function withOldTests({ path, language, before, after }: ChangedFile): string | undefined {
  if (before === undefined || after === undefined) return after;
  const oldModule = language === "rust" ? INLINE_TESTS.exec(before)?.[0] : undefined;
  if (oldModule) {
    return INLINE_TESTS.test(after) ? after.replace(INLINE_TESTS, () => oldModule) : `${after}\n${oldModule}\n`;
  }
  const [old, now] = MANIFEST.test(path) ? [before, after].map(parsedJson) : [];
  if (!isMapping(old) || !isMapping(now)) return after;
  const differing = MANIFEST_KEYS.filter((key) => JSON.stringify(old[key]) !== JSON.stringify(now[key]));
  return differing.length === 0
    ? after
    : JSON.stringify({ ...now, ...Object.fromEntries(differing.map((key) => [key, old[key]])) }, null, 2);
}

/** What stands in the old place of a file that moved, so that the old tests reach the new code. */
function forwarding({ path, oldPath, language }: ChangedFile, { entries }: Tree): Entry {
  if (language !== "python") return { kind: "link", to: relativePath(dirname(oldPath), path) };
  // Python follows no link when it names a module, and would load the file twice.
  const outermost = holdersOf(path).find((folder) => entries.has(`${folder}/__init__.py`)) ?? path;
  const module = relativePath(dirname(outermost), path).replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
  const text = `import importlib, sys\nsys.modules[__name__] = importlib.import_module(${JSON.stringify(module)})\n`;
  return stored(new TextEncoder().encode(text));
}

/** With no entry, the path is removed. */
type Edit = readonly [path: string, entry: Entry | undefined];

function stored(bytes: Uint8Array, mode = 0o644): Entry {
  return { kind: "stored", mode: mode & 0o777, read: () => bytes };
}

function earlierEntry({ earlier }: ReadChange, path: string): Entry {
  const { mode, bytes } = earlier.get(path)!;
  return mode === 0o120000 ? { kind: "link", to: new TextDecoder().decode(bytes) } : stored(bytes, mode);
}

export function edited(tree: Tree, edits: readonly Edit[]): Tree {
  const entries = new Map(tree.entries);
  for (const [path, entry] of edits) {
    entries.delete(path);
    if (!entry) continue;
    // A folder in place of whatever is there now, so that nothing is written through a link.
    for (const folder of holdersOf(path)) entries.set(folder, { kind: "folder" });
    entries.set(path, entry);
  }
  const isInAFolder = (path: string): boolean =>
    !path.includes("/") || (entries.get(dirname(path))?.kind === "folder" && isInAFolder(dirname(path)));
  // Python would take a folder that only the other side has for a package.
  const parents = new Set(
    [...entries].filter(([, { kind }]) => kind !== "folder").flatMap(([path]) => holdersOf(path)),
  );
  const emptied = new Set(edits.flatMap(([path]) => holdersOf(path)).filter((folder) => !parents.has(folder)));
  const kept = [...entries].filter(([path]) =>
    isInAFolder(path) && ![path, ...holdersOf(path)].some((each) => emptied.has(each))
  );
  return { root: tree.root, entries: new Map(kept.sort(([a], [b]) => a.length - b.length)) };
}
