/** `guard restore`: puts files back as the baseline has them. What it displaces is kept outside the tree. */
import { dirname, join } from "node:path";
import { isReallyInside, within } from "../../app/system/containment.ts";
import { absolute, entryAt, usingFile } from "../../app/system/files.ts";
import { createFile, makeFolder, replaceFile } from "../../app/system/writing.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { Memory } from "./memory.ts";
import { messages, words } from "./messages.ts";
import type { Guard } from "./model.ts";
import { changedRuleFiles } from "./sense/rules.ts";
import { append } from "./store/append.ts";
import { baselineAt, frozenHashes } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { isSandboxed, writableFolder } from "./store/places.ts";
import { changedPaths, contentHash, contentOf, type FileState, snapshotOf } from "./store/snapshot.ts";

interface Plan extends Pick<FileState, "kind" | "mode"> {
  readonly path: string;
  readonly at: string;
  /** None for a file that the baseline lacks. */
  readonly bytes?: Uint8Array;
}

/** With no paths, every frozen file and rule file that changed. A path is from the current folder, or else from the root. */
export function restore({ root }: Guard, { files: given }: { files: readonly string[] }): Notice {
  const { pin, session } = new Memory(readLedger(root).entries);
  if (!pin) throw new Fault(messages.noTask());
  const baseline = baselineAt(root, pin);
  const frozen = frozenHashes(baseline, session);
  const hashes = new Map([frozen, ...Object.values(baseline.rules)].flatMap((each) => Object.entries(each)));
  const guarded = new Set([
    ...Object.keys(frozen).filter((path) => frozen[path] !== contentHash(join(root, path))),
    ...Object.keys(baseline.rules).flatMap((folder) => changedRuleFiles(root, baseline, folder)),
  ]);
  const changed = new Set([...guarded, ...changedPaths(baseline.tree, snapshotOf(root, baseline.tree))]);
  const paths = given.length === 0 ? [...guarded] : given.map((written) => {
    const path = [within(root, absolute(written)), within(root, join(root, written))].find((each) =>
      changed.has(each!)
    );
    if (path === undefined) throw new Fault(messages.unchanged(written));
    return path;
  });
  const plans = paths.map((path): Plan => {
    const { hash, mode, kind = "file" } = baseline.tree.get(path) ?? {};
    const at = join(root, path);
    const held = hashes.get(path) ?? hash;
    const isAway = !isReallyInside(root, dirname(at));
    if (isAway || kind === "large" || entryAt(at)?.isDirectory) throw new Fault(messages.cannotRestore(path));
    return { path, at, mode, kind: held === hash ? kind : "file", bytes: held ? baseline.read(held) : undefined };
  });
  const aside = join(writableFolder(root), "displaced", new Date().toISOString().replaceAll(":", ""));
  // Inside the tree, a copy of a test must not look like one to its runner.
  const ending = isSandboxed(root) ? ".displaced" : "";
  const lines = plans.map((plan) => putBack(plan, join(aside, plan.path + ending)));
  if (paths.length === 0) return { kind: "notice", exitCode: 0, lines: [words.nothingToRestore] };
  append(root, ({ stamp }) => ({ action: "restore", ...stamp, facts: { reason: paths.slice(0, 20).join(", ") } }));
  return { kind: "notice", exitCode: 0, lines };
}

function putBack({ path, at, mode, kind, bytes }: Plan, kept: string): TextLine {
  const now = entryAt(at);
  const displaced = now?.isFile ? now : undefined;
  if (displaced) createFile(kept, contentOf(at), displaced.mode ?? undefined);
  makeFolder(dirname(at));
  usingFile(at, () => {
    const isReplacedInOneStep = displaced && bytes && kind !== "link";
    if (now && !isReplacedInOneStep) Deno.removeSync(at);
    if (!bytes) return;
    if (kind === "link") Deno.symlinkSync(new TextDecoder().decode(bytes), at);
    else replaceFile(at, bytes, restoredMode(kind, mode, displaced?.mode ?? null));
  });
  return words.restored(path, bytes !== undefined, displaced && kept);
}

/** The baseline's, but never open to others where the file now is not. */
function restoredMode(kind: FileState["kind"], stored: number | undefined, present: number | null): number {
  const readable = (present ?? 0o644) & 0o666;
  const mode = stored ?? (kind === "program" ? readable | (readable & 0o444) >> 2 : readable);
  return present === null ? mode : mode & (present | 0o711);
}
