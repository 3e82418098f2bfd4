/** The files at and under the paths that a user names. */
import { join } from "node:path";
import { failIfAny } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { absolute, usingFile } from "./files.ts";
import { listingOf, type Scope, type Unseen } from "./listing.ts";

export { foldersUp } from "./listing.ts";

const FAULTS_SHOWN = 20;

/** Absolute paths, each once, in a fixed order. What is named is taken even if ignored. */
export function lookIn(paths: readonly string[], scope?: Scope): { files: string[]; unseen: Unseen[] } {
  const files = new Set<string>();
  const unseen = new Map<string, Unseen>();
  for (const named of paths.map(absolute)) {
    if (!usingFile(named, () => Deno.statSync(named)).isDirectory) {
      files.add(named);
      continue;
    }
    const listing = listingOf(named, scope);
    // A folder's files stay together.
    const keys = [...listing.files.keys()].map((path) => path.replaceAll("/", "\0")).sort(compareText);
    for (const key of keys) files.add(join(named, key.replaceAll("\0", "/")));
    for (const each of listing.unseen) unseen.set(join(named, each.path), { ...each, path: join(named, each.path) });
  }
  return { files: [...files], unseen: [...unseen.values()].sort((a, b) => compareText(a.path, b.path)) };
}

/** As `lookIn`, and what cannot be looked at is a `Fault`. */
export function filesIn(paths: readonly string[], scope?: Scope): string[] {
  const { files, unseen } = lookIn(paths, scope);
  failIfUnseen(unseen);
  return files;
}

export function failIfUnseen(unseen: readonly Unseen[]): void {
  failIfAny(unseen.slice(0, FAULTS_SHOWN).map(({ fault }) => fault));
}
