/** Git's HEAD as the baseline: for a commit, and for a tree that was never pinned. */
import { join } from "node:path/posix";
import { RULE_PATHS } from "../../../app/changes/run.ts";
import { takesEnglishName } from "../../../app/project/naming.ts";
import { isSourceOf } from "../../../app/project/sources.ts";
import { relativePath } from "../../../app/system/files.ts";
import { changedSince, filesAt, headOf } from "../../../app/system/git.ts";
import { repositoryAround } from "../../../app/system/git_index.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { TRUSTED_KEYS_FILE } from "../../../app/system/signing.ts";
import { frozenUnder, parseContract } from "../../gate/mod.ts";
import type { Hashes } from "../model.ts";
import { type Baseline, keysNow, projectFolders, ruleFiles } from "./baseline.ts";
import { contentHash, contentOf, isOutsideTheWork, snapshotOf } from "./snapshot.ts";

const PATHS_AT_ONCE = 500;

/** Undefined where there is no commit. */
export async function headBaseline(root: string): Promise<Baseline | undefined> {
  const commit = repositoryAround(root) && await headOf(root);
  if (!commit) return undefined;
  const differing = await changedSince(root, commit, ["."], { isLenient: true, isUnfiltered: true });
  const changed = new Set(differing.filter((path) => !isOutsideTheWork(path)));
  const wanted = [...changed, TRUSTED_KEYS_FILE].map((path) => `:(literal)${path}`);
  const committed = await filesAt(root, commit, changed.size > PATHS_AT_ONCE ? ["."] : wanted, true);
  const old = new Map([...committed].filter(([path]) => changed.has(path)));
  const tree = new Map(snapshotOf(root));
  const sources = new Map<string, string | Uint8Array>();
  for (const path of changed) tree.delete(path);
  for (const [path, { hash }] of tree) sources.set(hash, path);
  for (const [path, bytes] of old) {
    tree.set(path, { hash: sha256(bytes), kind: "file" });
    sources.set(sha256(bytes), bytes);
  }
  const hashesOf = (paths: readonly string[]): Hashes =>
    Object.fromEntries(
      paths.filter((path) => old.has(path) || !changed.has(path)).flatMap((path) => {
        const hash = old.has(path) ? tree.get(path)!.hash : contentHash(join(root, path));
        if (!sources.has(hash)) sources.set(hash, path);
        return hash ? [[path, hash]] : [];
      }),
    );
  const rulesIn = (folder: string): string[] => {
    const places = RULE_PATHS.map((name) => `${join(folder, name)}/`);
    const paths = [...old.keys()].filter((path) => places.some((place) => `${path}/`.startsWith(place)));
    const present = ruleFiles(root, folder);
    const isProject = paths.some((path) => /(\.oracle|oracle\.json)$/.test(path));
    const declarations = [...old].filter(([path, bytes]) =>
      isSourceOf("relations", relativePath(join(root, folder), join(root, path))) &&
      takesEnglishName(new TextDecoder().decode(bytes))
    ).map(([path]) => path);
    const all = [...present, ...paths.filter((path) => RULE_FILE.test(path)), ...declarations];
    return present.length > 0 || isProject ? all : [];
  };
  return {
    source: "HEAD",
    tree,
    rules: Object.fromEntries(projectFolders(tree).map((folder) => [folder, hashesOf(rulesIn(folder))])),
    frozen: hashesOf([...await frozenAtHead(root, changed, old), TRUSTED_KEYS_FILE]),
    keys: await keysNow(root),
    read(hash) {
      const source = sources.get(hash)!;
      return typeof source === "string" ? contentOf(join(root, source)) : source;
    },
  };
}

const RULE_FILE = /\.(oracle|json|caso|case)$/;

/** What contracts that have not changed freeze, and each changed one that was frozen, with its tests. */
async function frozenAtHead(
  root: string,
  changed: ReadonlySet<string>,
  old: ReadonlyMap<string, Uint8Array>,
): Promise<string[]> {
  const standing = (await frozenUnder(root, { root }))
    .filter(({ contract, report }) => !changed.has(relativePath(root, contract.path)) && report.exitCode === 0);
  const edited = [...old].filter(([path]) => /\.(md|markdown)$/i.test(path)).flatMap(([path, bytes]) => {
    const { data, tests = path } = parseContract(new TextDecoder().decode(bytes), join(root, path));
    const isSigned = old.has(`${path}.sig`) || contentHash(join(root, `${path}.sig`)) !== "";
    return isSigned || (data.require_test_approval === true && data.tests_sha256) ? [join(root, path), tests] : [];
  });
  const signatures = [...old.keys()].filter((path) => /\.(md|markdown)\.sig$/i.test(path));
  return [...standing.flatMap(({ files }) => files), ...edited].map((path) => relativePath(root, path))
    .filter((path) => !path.endsWith(".attest")).concat(signatures);
}
