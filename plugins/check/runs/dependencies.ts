/** Nothing is installed in a copy, so the base runs with what the change depends on, and not with what it did. */
import type { ChangedFile } from "../model.ts";

const PINS =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|pyproject\.toml|setup\.(cfg|py)|Pipfile|(requirements|constraints)([^/]*|\/[^/]+)\.(txt|in)|(yarn|bun|uv|poetry|pdm|Pipfile)\.lock)$/;
const MANIFEST = /(package\.json|pyproject\.toml|setup\.(cfg|py))$/;
/** A package and its version, as `"left-pad": "^1.3.0"`, `left-pad = "1.3"` or `left-pad>=1.3`. */
const REQUIREMENT = /^\s*["']?[@\w./-]+["']?\s*[:=]\s*["'][~^<>=]*\d+\.|[\w\]] ?(==|[<>~]=?) ?\d/;
const OF_THE_PROJECT = /^\s*"?([\w-]*[_-])?(version|python|node|python_requires)"?\s*[:=]/;

/**
 * Whether it moved a submodule, or took an installed package to another version. Go, Cargo and Deno fetch what each
 * copy names, so theirs do not count.
 */
export function changesWhatIsInstalled(file: ChangedFile): boolean {
  const { path, kind, before, after } = file;
  if (kind === "submodule") return true;
  if (!PINS.test(path) || before === undefined || after === undefined) return false;
  const plain = (line: string): string => line.trim().replace(/,$/, "");
  return file.hunks.some(({ removed, added }) => {
    const gone = removed.filter((line) => !added.map(plain).includes(plain(line)));
    const isOfAPackage = (line: string): boolean =>
      !MANIFEST.test(path) || (REQUIREMENT.test(line) && !OF_THE_PROJECT.test(line));
    return added.length > 0 && gone.some((line) => /\d/.test(line) && !/^\s*#/.test(line) && isOfAPackage(line));
  });
}
