/** `touch_only`: the files that changed since the work began, each beside the pattern that allows it. */
import { basename, dirname, join } from "node:path";
import { CONTRACT_TYPE, patternCovering } from "../../app/contracts/kdd.ts";
import { isInside } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { relativePath, shownPath } from "../../app/system/files.ts";
import { changedSince, filesAt, headOf } from "../../app/system/git.ts";
import { repositoryAround } from "../../app/system/git_index.ts";
import { isInstalled, LITTER } from "../../app/system/litter.ts";
import { foldersUp } from "../../app/system/tree.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { collecting, Fault } from "../../core/diagnostic.ts";
import { type Contract, parseContract, textsIn } from "./contract.ts";
import { exceptionsPath, signaturePath } from "./files.ts";
import type { Authority } from "./seal.ts";

export function hasPerimeter({ data, isKdd }: Contract): boolean {
  return (isKdd || data.type === CONTRACT_TYPE) && Array.isArray(data.touch_only);
}

/** The work began at the base, or else at the last commit. With no commit there is no diff, and so no facts. */
export async function perimeterFacts(contract: Contract, authority: Authority): Promise<Rows> {
  try {
    return await touchedFacts(contract, authority);
  } catch (error) {
    // A contract that sets no perimeter runs where git is missing, or refuses the repository.
    if (error instanceof Fault && !hasPerimeter(contract)) return {};
    throw error;
  }
}

async function touchedFacts(contract: Contract, authority: Authority): Promise<Rows> {
  const top = repositoryAround(dirname(contract.path));
  const commit = top && (authority.commit ?? await headOf(top));
  if (!top || !commit) return {};
  const name = relativePath(top, contract.path);
  const stored = (await filesAt(top, commit, [`:(literal)${name}`])).get(name);
  const earlier = stored && collecting([], () => parseContract(decodeText(stored), contract.path));
  // The change could widen or drop its own perimeter, so the one from before it counts.
  const terms = [earlier, contract].find((each) => each && hasPerimeter(each));
  if (!terms) return {};
  const patterns = textsIn(terms.data.touch_only);
  const root = rootOfPatterns(terms, top);
  const changed = (await changedSince(top, commit, []))
    .filter((path) => !LITTER.test(path) && !isInstalled(top, path)).map((path) => join(top, path))
    .filter((path) => path !== signaturePath(contract.path) && path !== exceptionsPath(contract.path))
    .filter((path) => terms === earlier || !comesWith(contract, path));
  return {
    contrato_tocado: changed.sort().map((path) => ({
      contrato: contract.file,
      archivo: shownPath(path),
      papel: path === terms.target ? "objetivo" : path === terms.tests ? "pruebas" : "otro",
      patron: patternCovering(relativePath(root, path), patterns),
      desde: commit.slice(0, 12),
    })),
  };
}

/** An exported contract keeps KDD's patterns, and KDD's root need not be the top of the repository. */
function rootOfPatterns({ isKdd, base, target, data }: Contract, top: string): string {
  if (isKdd) return base;
  const coversTarget = (root: string): boolean =>
    patternCovering(relativePath(root, target!), textsIn(data.touch_only)) !== "";
  return (target ? [top, ...foldersUp(base)].find(coversTarget) : undefined) ?? top;
}

/** What the author of a new contract writes: the contract, its tests, and its line in the index. */
function comesWith(contract: Contract, path: string): boolean {
  const isIndex = basename(path) === "index.md" && isInside(dirname(path), contract.path);
  return path === contract.path || path === contract.tests || isIndex;
}
