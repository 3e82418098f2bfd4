/** The tree as it was before the agent's work: its files, its rules, and what was frozen. */
import { basename, dirname, join } from "node:path/posix";
import { RULE_PATHS } from "../../../app/changes/run.ts";
import { isForeignFile } from "../../../app/project/layout.ts";
import { CONFIG_FILE } from "../../../app/project/locate.ts";
import { takesEnglishName } from "../../../app/project/naming.ts";
import { ownSources } from "../../../app/project/sources.ts";
import { within } from "../../../app/system/containment.ts";
import { absolute, entryAt, filesUnder, relativePath } from "../../../app/system/files.ts";
import { commitOf } from "../../../app/system/git.ts";
import { TRUSTED_KEYS_FILE, trustedKeys } from "../../../app/system/signing.ts";
import { collecting } from "../../../core/diagnostic.ts";
import { extensionsOf } from "../../../dsl/document.ts";
import { frozenUnder } from "../../gate/mod.ts";
import type { Memory, Session } from "../memory.ts";
import type { Hashes, Pin } from "../model.ts";
import { sealRows } from "../sense/frozen.ts";
import { contentOf, type FileState, freshSnapshot, Objects, type Snapshot } from "./snapshot.ts";

interface Guarded {
  /** The rule files of each Oracle project, by its folder; the root is ".". */
  readonly rules: Readonly<Record<string, Hashes>>;
  readonly frozen: Hashes;
  /** Contracts that were amiss when a person accepted the tree, by the state that they were in. */
  readonly accepted?: Hashes;
}

export interface Baseline extends Guarded {
  readonly source: "pin" | "HEAD";
  readonly tree: Snapshot;
  readonly keys: Pin["keys"];
  read(hash: string): Uint8Array;
}

/** How a stored tree was listed: 2 is by git's index. The first has no number. */
const LISTING = 2;

export function baselineAt(root: string, pin: Pin): Baseline {
  const objects = new Objects(root);
  const { listing, ...guarded } = objects.json<Guarded & { listing?: number }>(pin.guarded);
  const tree = Object.assign(new Map(objects.json<[string, FileState][]>(pin.tree)), { wasWalked: !listing });
  return { source: "pin", tree, ...guarded, keys: pin.keys, read: (id) => objects.get(id) };
}

/** A `conftest.py` above a frozen Python file can turn its tests off, so where there was none, there must be none. */
export function frozenHashes(baseline: Baseline | undefined, session: Session | undefined): Hashes {
  const frozen = { ...session?.frozen, ...baseline?.frozen };
  const conftests: Record<string, string> = {};
  for (let path of Object.keys(frozen).filter((each) => /test.*\.py$/.test(basename(each)))) {
    while (path !== "." && path !== "..") {
      path = dirname(path);
      const conftest = join(path, "conftest.py");
      if (!baseline?.tree.has(conftest)) conftests[conftest] = "";
    }
  }
  return { ...conftests, ...frozen };
}

export function projectFolders(tree: Snapshot): string[] {
  const folders = [...tree.keys()].flatMap((path) =>
    basename(path) === CONFIG_FILE ? [dirname(path)] : /^(.+)\/catalogo?s\/.*\.oracle$/.exec(path)?.[1] ?? []
  );
  return [...new Set([".", ...folders])];
}

/** Ignored or not. None, if the folder only happens to have a `catalogs/` or a `corpus/`. */
export function ruleFiles(root: string, folder: string): string[] {
  const paths = RULE_PATHS.flatMap((name) => {
    const path = join(root, folder, name);
    const entry = entryAt(path, true);
    if (!entry?.isDirectory) return entry ? [path] : [];
    return filesUnder(path, [".oracle", ".json", ...extensionsOf("case")], []);
  }).filter((path) => !isForeignFile(join(root, folder), path));
  const isProject = paths.some((path) => path.endsWith(".oracle") || path === join(root, folder, CONFIG_FILE));
  if (!isProject) return [];
  const declarations = ownSources(join(root, folder), "relations", []).filter(({ text }) => takesEnglishName(text));
  return [...new Set([...paths, ...declarations.map(({ file }) => absolute(file))])].map((path) =>
    relativePath(root, path)
  );
}

/** The files of the contracts that are as they were approved. Exceptions verify themselves, and may be added. */
export async function approvedFiles(root: string): Promise<string[]> {
  const contracts = (await frozenUnder(root, { root })).filter(({ report }) => report.exitCode === 0);
  return [...contracts.flatMap(({ files }) => files), join(root, TRUSTED_KEYS_FILE)]
    .filter((path) => !path.endsWith(".attest") && entryAt(path, true)?.isFile)
    .flatMap((path) => within(root, path) ?? []);
}

/** With none to be found, those of `earlier`: a variable that is unset today revokes nothing. */
export async function keysNow(root: string, earlier?: Pin): Promise<Pin["keys"]> {
  const base = await commitOf(root, "HEAD").catch(() => undefined);
  const keys = await trustedKeys({ root, base });
  return keys.size > 0 ? Object.fromEntries(keys) : earlier?.keys ?? {};
}

export function storeFiles(root: string, paths: readonly string[]): Hashes {
  const objects = new Objects(root);
  return Object.fromEntries(paths.map((path) => [path, objects.put(contentOf(join(root, path)))]));
}

/**
 * Stores the tree as it is. With `carry`, rules and frozen files are still held to the earlier baseline; with `accept`,
 * a contract that is amiss may stay so.
 */
export async function takePin(
  root: string,
  memory: Memory,
  keys: Pin["keys"],
  mode: "fresh" | "carry" | "accept",
): Promise<Pin> {
  const objects = new Objects(root);
  const earlier = memory.pin && collecting([], () => baselineAt(root, memory.pin!));
  const files = [...freshSnapshot(root, earlier?.tree)].map(([path, state]): [string, FileState] => {
    const isStored = state.kind === "large" || objects.has(state.hash);
    return [path, isStored ? state : { ...state, hash: objects.put(contentOf(join(root, path), state.kind)) }];
  });
  const { rules, frozen } = mode === "carry" && earlier ? earlier : {
    rules: Object.fromEntries(
      projectFolders(new Map(files)).map((folder) => [folder, storeFiles(root, ruleFiles(root, folder))]),
    ),
    frozen: storeFiles(root, await approvedFiles(root)),
  };
  const accepted = mode === "accept"
    ? Object.fromEntries((await sealRows(root, frozen)).map(({ archivo, actual }) => [archivo, actual]))
    : earlier?.accepted;
  const pin = {
    tree: objects.putJson(files),
    guarded: objects.putJson({ rules, frozen, accepted, listing: LISTING }),
    keys,
  };
  if (pin.tree === memory.pin?.tree && pin.guarded === memory.pin.guarded) return pin;
  const inUse = (each?: Pick<Baseline, "tree" | "rules" | "frozen">): string[] => [
    ...[...each?.tree.values() ?? []].map(({ hash }) => hash),
    ...[each?.frozen ?? {}, ...Object.values(each?.rules ?? {})].flatMap((hashes) => Object.values(hashes)),
  ];
  // The earlier baseline stays whole, in case this one never reaches the ledger.
  const ids = [pin.tree, pin.guarded, memory.pin?.tree ?? "", memory.pin?.guarded ?? ""];
  const held = [...inUse({ tree: new Map(files), rules, frozen }), ...inUse(earlier)];
  objects.dropAllBut(new Set([...ids, ...held, ...Object.values(memory.latest?.frozen ?? {})]));
  return pin;
}
