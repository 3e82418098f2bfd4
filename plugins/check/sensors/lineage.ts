/** Which function of the fork a function of today came from, through moves, renames and extractions. */
import type { SensedFile, SensedFunction } from "../../../profiles/profile.ts";

/** The part of its lines that a function must have from another to be the same code. */
const LEAST_SHARED = 0.5;

export interface Located extends SensedFunction {
  readonly file: string;
  /** Its file's path at the fork, and its name. */
  readonly key: string;
  /** Without indentation, or the lines that hold only brackets. */
  lines(): string[];
}

export function locatedIn({ file, functions }: SensedFile, text: string, oldPath: string): Located[] {
  const all = text.split("\n");
  return functions.map((each) => ({
    ...each,
    file,
    key: `${oldPath}\0${each.name}`,
    lines: () =>
      all.slice(each.line - 1, each.line - 1 + each.function_length).map((line) => line.trim())
        .filter((line) => /\w/.test(line)),
  }));
}

/** Of several that it could have come from, one that `isPreferred`. */
export function originOf(
  present: Located,
  now: readonly Located[],
  earlier: readonly Located[],
  isPreferred: (origin: Located) => boolean,
): Located | undefined {
  const presentByKey = Map.groupBy(now, ({ key }) => key);
  const othersLike = (old: Located): Located[] => presentByKey.get(old.key)?.filter((each) => each !== present) ?? [];
  // A copy of a function that still stands whole is new code. A namesake around `present` holds its lines too.
  const standsAs = (old: Located, other: Located): boolean =>
    other.cyclomatic >= old.cyclomatic && shared(old, other) >= LEAST_SHARED &&
    likeness(old, other) >= likeness(old, present);
  const donors = earlier.filter((old) => !othersLike(old).some((other) => standsAs(old, other)));
  const byLines = donors.map((old) => ({ old, share: shared(present, old) }))
    .filter(({ share }) => share >= LEAST_SHARED).sort((a, b) => b.share - a.share).map(({ old }) => old);
  const byName = donors.filter(({ key }) => key === present.key);
  // With its variables renamed too, few of its lines are the same.
  const byShape = donors.filter((old) =>
    othersLike(old).length === 0 && old.cyclomatic === present.cyclomatic && old.nesting_depth === present.nesting_depth
  );
  const candidates = [...byLines.filter((old) => byName.includes(old)), ...byName, ...byLines, ...byShape];
  return candidates.find(isPreferred) ?? candidates.at(0);
}

/** The part of the lines of `one` that `other` has too. */
function shared(one: Located, other: Located): number {
  const lines = one.lines();
  const others = new Set(other.lines());
  return lines.filter((line) => others.has(line)).length / lines.length;
}

function likeness(one: Located, other: Located): number {
  return Math.min(shared(one, other), shared(other, one));
}
