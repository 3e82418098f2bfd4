/** `tests_sha256`: the hash of the tests that somebody reviewed. */
import { setKeyInFile, withKey } from "../../app/contracts/front_matter.ts";
import { CONTRACT_TYPE, sealOf, withLooseKey } from "../../app/contracts/kdd.ts";
import { shownPath } from "../../app/system/files.ts";
import { fileSha256 } from "../../app/system/hash.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { JudgeReport, Notice } from "../../report/model.ts";
import { type Contract, readContract } from "./contract.ts";
import { atKey, merged, termsObservation } from "./facts.ts";
import { fingerprint, isFile } from "./files.ts";
import { messages, words } from "./messages.ts";
import { readPythonTests } from "./test_file.ts";

export function needsApproval({ data, tests, isKdd }: Contract): boolean {
  const isSealedNode = data.type === CONTRACT_TYPE && Boolean(data.tests_sha256);
  return (isKdd || isSealedNode || data.require_test_approval === true) && tests !== undefined;
}

/** With no project, since a shadow that nobody approved must not excuse changed tests. */
export async function checkApproval(contracts: readonly Contract[]): Promise<JudgeReport> {
  return decide(termsObservation(merged(await Promise.all(contracts.map(approvalFacts)))));
}

/** The approved hash, beside each hash that some version of ccdd-gate would give the tests as they are now. */
export async function approvalFacts(contract: Contract): Promise<Rows> {
  const { tests, file, data } = contract;
  const actual = hashOfTests(contract);
  const approved = String(data.tests_sha256 ?? "").trim().toLowerCase();
  // KDD seals the text, so to it a new comment is a change too.
  const isPython = isFile(tests) && tests.endsWith(".py") && !contract.isKdd;
  const asksPython = isPython && approved !== "" && approved !== actual;
  const hashes = {
    ...isFile(tests) && { texto: actual, bytes: fileSha256(tests) },
    ...asksPython && (await readPythonTests(tests)).hashes,
  };
  return {
    contrato_aprobacion: [{
      ...atKey(contract, "tests_sha256"),
      pruebas: shownPath(tests ?? ""),
      aprobada: approved,
      actual,
    }],
    contrato_huella: Object.entries(hashes).map(([metodo, huella]) => ({ archivo: file, metodo, huella })),
  };
}

function hashOfTests({ tests, isKdd }: Contract): string {
  return isKdd && isFile(tests) ? sealOf(tests) : fingerprint(tests);
}

function withTests(path: string): Contract {
  const contract = readContract(path);
  const { fault, tests, kind, file } = contract;
  if (fault) throw new Fault(fault);
  if (tests === undefined) {
    throw new Fault({ ...messages.noKey(kind === "group" ? "integration_tests" : "tests"), file });
  }
  if (!isFile(tests)) throw new Fault({ message: words.missing(shownPath(tests)), file });
  return contract;
}

/** Writes each contract's hash, or with `check` judges it. Nothing is written unless every contract has its tests. */
export function approveTests(
  { paths, check }: { paths: readonly string[]; check?: boolean },
): Notice | Promise<JudgeReport> {
  const contracts = paths.map(withTests);
  if (check) return checkApproval(contracts);
  const lines = contracts.flatMap((contract) => {
    const { path, file, tests } = contract;
    const hash = hashOfTests(contract);
    const isNew = setKeyInFile(path, "tests_sha256", hash, contract.isKdd ? withLooseKey : withKey);
    const done = (isNew ? words.approved : words.alreadyApproved)(file, shownPath(tests!), hash);
    return needsApproval(contract) ? [done] : [done, { tone: "warning", text: words.approvalUnused } as const];
  });
  return { kind: "notice", exitCode: 0, lines };
}
