/** Names that the change renamed, moved or removed. An old test that only misses one of them is not a broken test. */
import { basename, dirname, extname } from "node:path";
import { diffArrays } from "diff";
import type { SensedFunction } from "../../../profiles/profile.ts";
import { linesOf } from "../change.ts";
import type { ChangedFile, Hunk } from "../model.ts";
import type { SourceFile } from "./sources.ts";

const DEFINITION =
  /^(?:(?:export|default|declare|abstract|pub(?:\(\w+\))?) )*(?:(?:class|const|let|var|static|type|interface|enum|struct|trait) (\w+)|(\w+)\s*(?::[^=\n]+)?=(?!=))/gm;
/** What Python, JavaScript, Go and Rust say of a name that is not there. */
const MISSING =
  /has no attribute|does not have the attribute|cannot import name|No module named|is not defined|is not a (function|constructor)|does not provide an export|no exported member|export '\w+' not found|does not exist|Cannot find (module|package)|Module not found|Failed to (resolve import|load url)|undefined: |undefined \(type|cannot find|unresolved import|no (method|function or associated item) named/i;
const IMPORT_LINE =
  /^\s*((import|from|use)\b.*|.*\brequire\(.*|\} from .*|(type )?[\w$]+( as [\w$]+)?,?|(const|let|var) \{|[()]|\};?|)$/;

export interface Gone {
  /** No longer defined in the file that had them. A module counts by its name. */
  readonly names: ReadonlySet<string>;
  /** Those of them that no changed file defines now. */
  readonly removed: ReadonlySet<string>;
  /** The names of the modules that were deleted. */
  readonly modules: ReadonlySet<string>;
  readonly renamed: ReadonlyMap<string, string>;
}

export function goneNames(sources: readonly SourceFile[], tests: readonly ChangedFile[]): Gone {
  const names = new Set<string>();
  const come = new Set<string>();
  for (const file of sources) {
    const before = definedIn(file.oldPath, file.before, file.functionsBefore);
    // A module that moved is still reached by its old name.
    const after = definedIn(file.oldPath, file.after, file.functions);
    for (const name of before.difference(after)) names.add(name);
    for (const name of after.difference(before)) come.add(name);
  }
  const remaining = new Set(sources.flatMap((file) => [...definedIn(file.path, file.after, file.functions)]));
  const hunks = names.size > 0 ? [...sources, ...tests].flatMap((file) => file.hunks) : [];
  const swaps = hunks.flatMap(wordsSwapped).filter(([old, now]) =>
    names.has(old) && !remaining.has(old) && come.has(now)
  );
  const renamed = new Map(swaps);
  const modules = new Set(
    sources.filter(({ after }) => after === undefined).map(({ path }) => basename(path, extname(path))),
  );
  return { names, modules, removed: names.difference(remaining).difference(renamed), renamed };
}

function definedIn(path: string, text: string | undefined, functions: readonly SensedFunction[]): Set<string> {
  if (text === undefined) return new Set();
  const declared = [...text.matchAll(DEFINITION)].map(([, keyword, assigned]) => keyword ?? assigned);
  return new Set([basename(path, extname(path)), ...declared, ...functions.map(({ name }) => name)]);
}

export function wordsIn(text: string): string[] {
  return text.match(/[\w$]+/g) ?? [];
}

/** Each word that one other took the place of. */
function wordsSwapped({ removed, added }: Hunk): Array<[string, string]> {
  const parts = diffArrays(wordsIn(removed.join("\n")), wordsIn(added.join("\n")), { maxEditLength: 200 }) ?? [];
  return parts.flatMap((part, i): Array<[string, string]> => {
    const next = parts[i + 1];
    return part.removed && next?.added && part.count === 1 && next.count === 1 ? [[part.value[0], next.value[0]]] : [];
  });
}

export function isOfImports({ removed, added }: Hunk): boolean {
  const isImport = (line: string): boolean =>
    IMPORT_LINE.test(line) && !/^\s*(return|pass|break|continue|\d.*)$/.test(line);
  return [...removed, ...added].every(isImport);
}

/** An old file of tests, with just the edits that let it load beside the new code. Its assertions stay as they were. */
export function adapted(
  { path, oldPath, before = "", after, hunks, language }: ChangedFile,
  gone: Gone,
): string | undefined {
  const { names, removed, modules, renamed } = gone;
  // There one missing name stops the whole package, so the tests that use it have to go too.
  const isCompiled = language === "go" || language === "rust";
  if (isCompiled && after === undefined && wordsIn(before).some((word) => removed.has(word))) return undefined;
  const lines = linesOf(before);
  // The relative imports of a file that moved would be wrong in its old place.
  const isNewTextOfUse = after !== undefined &&
    (isCompiled || language === "python" || dirname(path) === dirname(oldPath));
  for (const hunk of isNewTextOfUse ? hunks.toReversed() : []) {
    const mentioned = wordsIn([...hunk.removed, ...hunk.added].join("\n")).filter((word) =>
      names.has(word) && !renamed.has(word)
    );
    const isNeeded = isCompiled
      ? mentioned.length > 0
      : isOfImports(hunk) && mentioned.some((name) => !removed.has(name));
    if (isNeeded) lines.splice(hunk.oldLine - 1, hunk.removed.length, ...hunk.added);
  }
  const text = withRenames(lines.join("\n") + (before.endsWith("\n") ? "\n" : ""), renamed);
  const missing = isNewTextOfUse ? removed : names;
  return isCompiled
    ? text
    : language === "python"
    ? withoutPythonImports(text, missing, modules)
    : withoutScriptImports(text, missing, modules);
}

/** Then the file loads, and only the tests that use those names fail. Lines keep their numbers. */
function withoutPythonImports(text: string, missing: Gone["names"], modules: Gone["modules"]): string {
  return text.replace(
    /^(from ([\w.]+) import |import )(\([^)]*\)|.*)/gm,
    (whole, opening: string, module = "", list: string) => {
      const isGone = (dotted: string): boolean => modules.has(dotted.split(".").at(-1)!);
      if (isGone(module || list.split(" ")[0])) return whole.replace(/[^\n]/g, "");
      // Every module has a `__name__`, which keeps the list from being empty.
      return module
        ? opening + list.replace(/(\w+)( as \w+)?/g, (item, name) => missing.has(name) ? "__name__ as _" : item)
        : whole;
    },
  );
}

function withoutScriptImports(text: string, missing: Gone["names"], modules: Gone["modules"]): string {
  const IMPORT = /^(?:import\s([^;"']*)from\s*|(?:const|let|var)\s[^;=]*=\s*require\()["']([^"']+)["']\)?;?/gm;
  return text.replace(IMPORT, (whole, _, specifier: string) => {
    if (specifier.startsWith(".") && modules.has(basename(specifier, extname(specifier)))) {
      return whole.replace(/[^\n]/g, "");
    }
    return whole.replace(
      /\{[^}]*\}/,
      (list) => list.replace(/([\w$]+)(?: as [\w$]+|: *[\w$]+)? *,?/g, (item, name) => missing.has(name) ? "" : item),
    );
  });
}

export function withRenames(text: string, renamed: Gone["renamed"]): string {
  return text.replace(/[\w$]+/g, (word) => renamed.get(word) ?? word);
}

export function complainsOfAName(message: string): boolean {
  return MISSING.test(message);
}

/** The gone name that a failure complains of, or "". */
export function missedName(message: string, names: ReadonlySet<string>): string {
  const complaints = message.split("\n").filter(complainsOfAName).join("\n");
  return wordsIn(complaints).find((word) => names.has(word)) ?? "";
}
