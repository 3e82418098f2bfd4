/** What a change did to each contract, as far as can be told with no command run. */
import { relativePath } from "../../app/system/files.ts";
import { filesAt } from "../../app/system/git.ts";
import { trustedKeys } from "../../app/system/signing.ts";
import { witnessesOf } from "../../app/verdict/decide.ts";
import { checkApproval, needsApproval } from "./approval.ts";
import { type Change, changeSince, earlierSelf, isTouched, lossFacts } from "./change.ts";
import type { Contract } from "./contract.ts";
import { judged } from "./facts.ts";
import { frozenPaths, signaturePath } from "./files.ts";
import { sealFacts } from "./seal.ts";

export interface Effect {
  /** `retirado`: it is gone in a way that `gate ci` allows. `reescrito`: `path` was frozen, and changed. */
  readonly kind: "tocado" | "retirado" | "borrado" | "reescrito";
  /** Absolute, as `path` is. */
  readonly contract: string;
  readonly path: string;
}

/** `contracts` are all that there are now. */
export async function effectsOnContracts(
  root: string,
  commit: string,
  contracts: readonly Contract[],
): Promise<Effect[]> {
  const change = await changeSince({ root, commit, trusted: await trustedKeys({ root, base: commit }) }, commit);
  const effects = await lostContracts(contracts, change);
  for (const contract of contracts.filter((each) => isTouched(each, change))) {
    const rewritten = await rewrittenFiles(contract, change);
    const kind = rewritten.length > 0 ? "reescrito" : "tocado";
    for (const path of rewritten.length > 0 ? rewritten : [contract.path]) {
      effects.push({ kind, contract: contract.path, path });
    }
  }
  return effects;
}

async function lostContracts(contracts: readonly Contract[], change: Change): Promise<Effect[]> {
  const facts = await lossFacts(contracts, change);
  const objected = witnessesOf(judged(facts)).map(({ row }) => row.contrato);
  const gone = facts.contrato_borrado!.filter(({ sucesor }) => sucesor === "").map(({ contrato }) => contrato);
  return change.before.filter(({ file }) => gone.includes(file)).map(({ file, path }) => (
    { kind: objected.includes(file) ? "borrado" : "retirado", contract: path, path }
  ));
}

/** By the terms of the commit, since the change could approve its own tests. Only a trusted key can do that. */
async function rewrittenFiles(contract: Contract, change: Change): Promise<string[]> {
  const { root, commit, paths } = change;
  const earlier = earlierSelf(contract, change) ?? (paths.has(contract.path) ? undefined : contract);
  const changed = earlier ? frozenPaths(earlier, root).filter((path) => paths.has(path)) : [];
  if (!earlier || changed.length === 0 || await isSignedAsItIs(contract, change)) return [];
  const signature = relativePath(root, signaturePath(earlier.path));
  if ((await filesAt(root, commit, [`:(literal)${signature}`])).size > 0) return changed;
  const isApproved = needsApproval(earlier) && Boolean(earlier.data.tests_sha256);
  if (!isApproved || !changed.includes(earlier.tests!)) return [];
  // Tests that only moved, with their contract or not, still have the approved hash.
  const { exitCode } = await checkApproval([{ ...earlier, tests: contract.tests ?? earlier.tests }]);
  return exitCode === 0 ? [] : [earlier.tests!];
}

async function isSignedAsItIs(contract: Contract, change: Change): Promise<boolean> {
  const { contrato_sello = [], contrato_termino = [] } = await sealFacts(contract, change);
  return contrato_sello.some(({ firma }) => firma === "confiable") &&
    contrato_termino.every(({ firmado, actual }) => firmado === actual);
}
