/** What a change since a commit did to the contracts, and to the keys that vouch for them. */
import { basename, dirname, join, sep } from "node:path";
import { CONFIG_FILE, FOLDERS } from "../../app/project/locate.ts";
import { leadsInside } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { relativePath, shownPath } from "../../app/system/files.ts";
import { changedSince, filesAt } from "../../app/system/git.ts";
import { repositoryAround } from "../../app/system/git_index.ts";
import { TRUSTED_KEYS_FILE } from "../../app/system/signing.ts";
import { isTestFile } from "../../app/test_files.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { collecting } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { BUDGET_KEYS, type Contract, parseContract } from "./contract.ts";
import { atKey } from "./facts.ts";
import { fingerprint, fingerprintOf, isFile, ownPaths } from "./files.ts";
import { isContractText, isMarkdown, isSearched } from "./find.ts";
import { withDescendants } from "./group.ts";
import { type Authority, exceptionRows } from "./seal.ts";

export interface Change extends Authority {
  readonly commit: string;
  /** Absolute; new and deleted files too. */
  readonly paths: ReadonlySet<string>;
  /** The contracts among them, as they were. */
  readonly before: readonly Contract[];
}

export async function changeSince(authority: Authority, commit: string): Promise<Change> {
  const { root } = authority;
  const changed = await changedSince(root, commit, []);
  const isOwn = (path: string): boolean => repositoryAround(dirname(join(root, path))) === repositoryAround(root);
  const pages = changed.filter((path) => isMarkdown(path) && isSearched(path) && isOwn(path));
  const earlier = pages.length > 0 ? await filesAt(root, commit, pages.map((path) => `:(literal)${path}`)) : [];
  const before = [...earlier].flatMap(([path, bytes]) => {
    const text = collecting([], () => decodeText(bytes)) ?? "";
    return isContractText(text) ? [parseContract(text, join(root, path))] : [];
  });
  return { ...authority, commit, paths: new Set(changed.map((path) => join(root, path))), before };
}

/** A group is touched with any contract under it; and a signed contract with the project's rules, which it signs too. */
export function isTouched(contract: Contract, { root, paths, trusted, project }: Change): boolean {
  const rules = project && trusted.size > 0 ? [CONFIG_FILE, ...FOLDERS.measures, ...FOLDERS.macros] : [];
  if (rules.some((name) => [...paths].some((path) => `${path}${sep}`.startsWith(join(project!.root, name) + sep)))) {
    return true;
  }
  const conftests = [...paths].filter((path) => basename(path) === "conftest.py").map((path) => dirname(path));
  return withDescendants([contract]).some((each) => {
    const named = [...ownPaths(each, root), ...each.children, ...each.specs];
    const real = named.filter(isFile).map((file) => Deno.realPathSync(file));
    return [...named, ...real].some((file) => paths.has(file)) ||
      conftests.some((folder) => leadsInside(folder, each.tests ?? each.path));
  });
}

/** The changed files of code, tests aside, that no contract names. Absolute. */
export function uncoveredSources(contracts: readonly Contract[], { root, paths, before }: Change): string[] {
  const named = [...contracts, ...before].flatMap((each) => [...ownPaths(each, root), ...each.specs]);
  const covered = new Set([...named, ...named.filter(isFile).map((file) => Deno.realPathSync(file))]);
  const isSource = (path: string): boolean => languageOfFile(path) !== undefined && !isTestFile(path);
  return [...paths].filter((path) => !covered.has(path) && isSource(relativePath(root, path))).sort();
}

/** A contract that moved is still the one with its task and its target. */
function isSame(a: Contract, b: Contract): boolean {
  return a.task === b.task && a.target === b.target;
}

export function earlierSelf(contract: Contract, { before }: Change): Contract | undefined {
  return before.find(({ path }) => path === contract.path) ?? before.find((each) => isSame(each, contract));
}

export function budgetChanges(contract: Contract, change: Change): Rows {
  const earlier = earlierSelf(contract, change);
  if (!earlier) return {};
  return {
    contrato_cambio: BUDGET_KEYS.filter((key) => key in earlier.budget).map((key) => ({
      ...atKey(contract, "budget", key),
      clave: key,
      antes: earlier.budget[key]!,
      ahora: contract.budget[key] ?? -1,
      cambio_el_codigo: change.paths.has(contract.target ?? ""),
    })),
  };
}

/** The contracts that are gone, and the file of trusted keys. */
export async function lossFacts(now: readonly Contract[], change: Change): Promise<Rows> {
  const { root, commit, paths, trusted } = change;
  const keys = join(root, TRUSTED_KEYS_FILE);
  const gone = change.before.filter(({ path }) => !now.some((each) => each.path === path));
  const keysBefore = (await filesAt(root, commit, [TRUSTED_KEYS_FILE])).get(TRUSTED_KEYS_FILE);
  const exceptions = [
    ...gone.map(({ path }) => exceptionRows(path, change)),
    exceptionRows(keys, change, { path: keys }),
  ];
  const added = now.filter(({ path }) => paths.has(path) && !change.before.some((each) => each.path === path));
  return {
    contrato_borrado: gone.map((contract) => ({
      contrato: contract.file,
      archivo: contract.file,
      objetivo: shownPath(contract.target ?? ""),
      objetivo_existe: [contract.target, ...contract.children].some(isFile),
      sucesor: added.find((each) => isSame(each, contract))?.file ?? "",
      claves_de_confianza: trusted.size,
    })),
    ...(keysBefore || isFile(keys)) && {
      contrato_llavero: [{
        contrato: shownPath(keys),
        archivo: shownPath(keys),
        antes: keysBefore ? fingerprintOf(keysBefore) : "",
        ahora: fingerprint(keys),
        claves_de_confianza: trusted.size,
      }],
    },
    contrato_excepcion: (await Promise.all(exceptions)).flat(),
  };
}
