/** For hooks: what must not be edited under a folder, and whether it still is as it was frozen. No command is run. */
import { decide } from "../../app/verdict/decide.ts";
import type { JudgeReport } from "../../report/model.ts";
import { approvalFacts, needsApproval } from "./approval.ts";
import type { Contract } from "./contract.ts";
import { merged, termsObservation } from "./facts.ts";
import { exceptionsPath, frozenPaths, signaturePath } from "./files.ts";
import { findContracts, treeAround } from "./find.ts";
import { authorityOf, type GateOptions } from "./run.ts";
import { needsSignature, sealFacts } from "./seal.ts";

export interface Frozen {
  readonly contract: Contract;
  /** It has a signature, or needs one. If not, its approved hash is all that freezes it. */
  readonly isSigned: boolean;
  /** Absolute: the contract, its tests and its other frozen files; if signed, its signature and exceptions too. */
  readonly files: readonly string[];
  /** Its hash and signed terms against the files as they are. Whose key signed is for `gate run` to judge. */
  readonly report: JudgeReport;
}

export async function frozenUnder(folder: string, options: GateOptions = {}): Promise<Frozen[]> {
  const authority = await authorityOf(options.root ?? treeAround(folder) ?? folder, options);
  const frozen: Frozen[] = [];
  for (const contract of findContracts(folder)) {
    const { path, data } = contract;
    const isSigned = needsSignature(contract, authority);
    const isApproved = needsApproval(contract) && Boolean(data.tests_sha256);
    if (!isSigned && !isApproved) continue;
    const { contrato_termino, contrato_sello = [] } = await sealFacts(contract, authority);
    const seal = contrato_termino ? { contrato_termino } : { contrato_sello };
    const facts = merged([isApproved ? await approvalFacts(contract) : {}, isSigned ? seal : {}]);
    const sealFiles = isSigned ? [signaturePath(path), exceptionsPath(path)] : [];
    const files = [path, ...frozenPaths(contract, authority.root), ...sealFiles];
    frozen.push({ contract, isSigned, files, report: decide(termsObservation(facts)) });
  }
  return frozen;
}
