/** The gate. Every file is read before any command runs, so that no test can change what is judged. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts } from "../../app/verdict/facts.ts";
import { absolute } from "../../app/system/files.ts";
import { commitOf, forkPoint } from "../../app/system/git.ts";
import { type TrustedKeys, trustedKeys } from "../../app/system/signing.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { objections } from "../../core/judge.ts";
import { adjustmentsOf, without } from "./adjustments.ts";
import { approvalFacts } from "./approval.ts";
import { FIXED_MEASURES, MEASURES, OPENING_STAGES } from "./catalog.ts";
import { type SensedTarget, senseTarget, sourceRow } from "./code_facts.ts";
import { type Contract, readContract } from "./contract.ts";
import { merged } from "./facts.ts";
import { textAt } from "./files.ts";
import { rootOf } from "./find.ts";
import { groupFacts, withDescendants } from "./group.ts";
import { senseContract } from "./lint_facts.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { type GateResult, gateResult } from "./report.ts";
import { type Authority, exceptionRows, sealFacts } from "./seal.ts";
import { testFacts, type TestOptions, watchFiles } from "./test_run.ts";

export interface GateOptions extends TestOptions {
  /** The folder that the contract's tree is in, from which signed paths start; else its repository or project. */
  readonly root?: string;
  readonly project?: Project;
  /** A file of trusted keys outside the tree; else `$ORACLE_TRUSTED_KEYS`. */
  readonly keysFile?: string;
  /** The git ref whose trusted keys and shadows count. */
  readonly base?: string;
  /** In place of the two above, for a copy of a tree whose keys were read from the original. */
  readonly trusted?: TrustedKeys;
}

export interface Gated extends SensedTarget {
  readonly contract: Contract;
  readonly outcome: Outcome;
}

export interface Run {
  /** Children before their groups. */
  readonly gated: readonly Gated[];
  /** Less whatever it changes in the gate without approval. */
  readonly project?: Project;
}

export async function runGate(path: string, options: GateOptions = {}): Promise<GateResult> {
  const contract = readContract(path), authority = await authorityOf(options.root ?? rootOf(contract), options);
  return gateResult(await gateContracts([contract], authority, options), options.lang ?? "es");
}

export async function authorityOf(
  folder: string,
  { keysFile, base, trusted, project }: GateOptions,
): Promise<Authority> {
  const root = absolute(folder),
    commit = base === undefined ? undefined : await forkPoint(root, await commitOf(root, base));
  return { root, commit, project, trusted: trusted ?? await trustedKeys({ root, keysFile, base }) };
}

/** `more` gives a contract facts that only the caller knows. */
export async function gateContracts(
  contracts: readonly Contract[],
  authority: Authority,
  options: TestOptions,
  more: (contract: Contract) => Facts = () => ({}),
): Promise<Run> {
  const all = withDescendants(contracts), sensed: SensedTarget[] = [], gated = new Map<string, Gated>();
  const watches = new Map(all.map((contract) => [contract.path, watchFiles(contract, authority.root)]));
  for (const contract of all) sensed.push(await sense(contract, authority, options.lang ?? "es"));
  const project = authority.project && approvedPart(authority.project, merged(sensed.map(({ facts }) => facts)));

  for (const [i, contract] of all.entries()) {
    const { kind, path } = contract;
    const judged = (facts: Facts): Outcome => outcomeOf(judgeFacts(MEASURES, facts, project), kind);
    const ofGroup = kind === "group" ? groupFacts(contract, (child) => gated.get(child)?.outcome) : {};
    let facts = merged([sensed[i].facts, ofGroup, more(contract)]);
    if (!judged(facts).failed_stages.some(({ stage }) => OPENING_STAGES.some(([name]) => name === stage))) {
      const watched = withDescendants([contract]), ran = await testFacts(contract, options);
      facts = merged([facts, ran, {
        contrato_congelado: watched.flatMap((each) => watches.get(each.path)?.() ?? []),
      }]);
    }
    gated.set(path, { ...sensed[i], contract, facts, outcome: judged(facts) });
  }
  return { gated: [...gated.values()], project };
}

async function sense(contract: Contract, authority: Authority, lang: Lang): Promise<SensedTarget> {
  const { facts, declared, tests } = await senseContract(contract, textAt(contract.tests), lang);
  if (contract.fault) return { facts };
  const code = contract.target && declared?.name ? await senseTarget(contract, contract.target, declared) : undefined;
  const isFrozen = contract.data.require_test_approval === true && contract.tests !== undefined;
  const all = [
    facts,
    isFrozen ? await approvalFacts(contract) : {},
    await sealFacts(contract, authority),
    { contrato_excepcion: await exceptionRows(contract.path, authority, contract) },
    tests ? { contrato_fuente: [sourceRow(contract, tests)] } : {},
    code?.facts ?? {},
  ];
  return { facts: merged(all), function: code?.function };
}

/** Whether a project may adjust the gate is judged without the project. */
function approvedPart(project: Project, { contrato_ajuste = [] }: Facts): Project {
  const isRefused = objections(judgeFacts(MEASURES, { contrato_ajuste })).length > 0, adjusted = adjustmentsOf(project);
  return without(project, (id, kind) => FIXED_MEASURES.includes(id) || (isRefused && `${kind}:${id}` in adjusted));
}
