/** Reads what `git diff --raw -z --no-abbrev`, or `git diff-tree -z`, prints. */
export const ABSENT_MODE = "000000";
export const LINK_MODE = "120000";

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w+)\0([^\0]+)\0/g;

export interface Difference {
  readonly path: string;
  /** The same as `path`, unless the file was renamed. */
  readonly oldPath: string;
  readonly oldMode: string;
  readonly mode: string;
  /** All zeros on a side that has no such file, or that is the work tree. */
  readonly oldId: string;
  readonly newId: string;
}

export function differencesIn(raw: string): Difference[] {
  return [...raw.matchAll(RAW_ENTRY)].map(([, oldMode, mode, oldId, newId, renamedFrom, path]) => (
    { path, oldPath: renamedFrom ?? path, oldMode, mode, oldId, newId }
  ));
}
