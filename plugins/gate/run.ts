/** The gate. Every file is read before any command runs, so that no test can change what is judged. */
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { absolute } from "../../app/system/files.ts";
import { commitOf, forkPoint } from "../../app/system/git.ts";
import { type TrustedKeys, trustedKeys } from "../../app/system/signing.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import { CATALOG, type Rows } from "../../catalogs/gate/embedded.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { Report } from "../../report/model.ts";
import { adjustmentsOf, without } from "./adjustments.ts";
import { approvalFacts, needsApproval } from "./approval.ts";
import { type SensedTarget, senseTarget, sourceRow } from "./code_facts.ts";
import { contractInside } from "./confine.ts";
import { type Contract, readContract } from "./contract.ts";
import { judged, merged } from "./facts.ts";
import { textAt } from "./files.ts";
import { rootOf } from "./find.ts";
import { groupFacts, withDescendants } from "./group.ts";
import type { GATING } from "./input.ts";
import { senseContract } from "./lint_facts.ts";
import { outcomeOf } from "./outcome.ts";
import { perimeterFacts } from "./perimeter.ts";
import { type Gated, type GateResult, gateResult, type Run } from "./report.ts";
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
  /** The work tree's changes are this one task's, so `touch_only` bounds them. */
  readonly isBounded?: boolean;
  /** Of the warnings; Spanish unless given. */
  readonly lang?: Lang;
}

type Input = InputOf<typeof GATING> & { readonly path: string; readonly facts: boolean };

/** It gives a report and not an observation, since only the approved part of the project may judge. */
export async function gateRun({ path, facts, ...given }: Input, context: Context): Promise<Report> {
  const options = { ...given, isBounded: true, lang: context.lang, project: await context.projectIfAny() };
  const result = await runGate(contractInside(path, context), options);
  return facts ? factsNotice(result.facts) : result.report;
}

export async function runGate(path: string, options: GateOptions = {}): Promise<GateResult> {
  const contract = readContract(path);
  const authority = await authorityOf(options.root ?? rootOf(contract), options);
  const perimeter = options.isBounded ? await perimeterFacts(contract, authority) : {};
  const run = await gateContracts([contract], authority, options, (each) => each === contract ? perimeter : {});
  return gateResult(run, options.lang ?? "es");
}

export async function authorityOf(folder: string, options: GateOptions): Promise<Authority> {
  const { keysFile, base, trusted, project } = options;
  const root = absolute(folder);
  const commit = base === undefined ? undefined : await forkPoint(root, await commitOf(root, base));
  return { root, commit, project, trusted: trusted ?? await trustedKeys({ root, keysFile, base }) };
}

/** `more` gives a contract facts that only the caller knows. */
export async function gateContracts(
  contracts: readonly Contract[],
  authority: Authority,
  options: GateOptions,
  more?: (contract: Contract) => Rows,
): Promise<Run> {
  const all = withDescendants(contracts);
  const watches = new Map(all.map((contract) => [contract.path, watchFiles(contract, authority.root)]));
  const sensed: SensedTarget[] = [];
  for (const contract of all) sensed.push(await sense(contract, authority));
  const project = authority.project && approvedPart(authority.project, merged(sensed.map(({ facts }) => facts)));

  const gated = new Map<string, Gated>();
  for (const [i, contract] of all.entries()) {
    const ofGroup = contract.kind === "group" ? groupFacts(contract, (child) => gated.get(child)?.outcome) : {};
    let facts = merged([sensed[i].facts, ofGroup, more?.(contract) ?? {}]);
    let decision = judged(facts, project);
    if (!decision.failedStages.some(({ stage = "" }) => CATALOG.openingStages.includes(stage))) {
      const ran = await testFacts(contract, options);
      const frozen = withDescendants([contract]).flatMap(({ path }) => watches.get(path)?.() ?? []);
      facts = merged([facts, ran, { contrato_congelado: frozen }]);
      decision = judged(facts, project);
    }
    gated.set(contract.path, { ...sensed[i], contract, facts, decision, outcome: outcomeOf(decision, contract.kind) });
  }
  return { gated: [...gated.values()], project };
}

async function sense(contract: Contract, authority: Authority): Promise<SensedTarget> {
  const { facts, declared, tests } = await senseContract(contract, textAt(contract.tests));
  if (contract.fault) return { facts };
  const code = contract.target && declared?.name ? await senseTarget(contract, contract.target, declared) : undefined;
  const all = [
    facts,
    needsApproval(contract) ? await approvalFacts(contract) : {},
    await sealFacts(contract, authority),
    { contrato_excepcion: await exceptionRows(contract.path, authority, contract) },
    tests ? { contrato_fuente: [sourceRow(contract, tests)] } : {},
    code?.facts ?? {},
  ];
  return { facts: merged(all), function: code?.function };
}

/** Whether a project may adjust the gate is judged without the project. */
function approvedPart(project: Project, { contrato_ajuste = [] }: Rows): Project {
  if (judged({ contrato_ajuste }).exitCode === 0) return project;
  const adjusted = adjustmentsOf(project);
  return without(project, (id, kind) => `${kind}:${id}` in adjusted);
}
