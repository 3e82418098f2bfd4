/** `tests_sha256`: the hash of the tests that somebody reviewed. */
import { setKeyInFile } from "../../app/contracts/front_matter.ts";
import { type Facts, judgeFacts } from "../../app/verdict/facts.ts";
import { shownPath } from "../../app/system/files.ts";
import { fileSha256 } from "../../app/system/hash.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { JudgeReport, Notice } from "../../report/model.ts";
import { MEASURES } from "./catalog.ts";
import { type Contract, readContract } from "./contract.ts";
import { atKey, merged } from "./facts.ts";
import { fingerprint, isFile } from "./files.ts";
import { messages, words } from "./messages.ts";
import { readPythonTests } from "./test_file.ts";

/** The approved hash, beside each hash that some version of ccdd-gate would give the tests as they are now. */
export async function approvalFacts(contract: Contract): Promise<Facts> {
  const { tests, file, data } = contract, actual = fingerprint(tests);
  const approved = String(data.tests_sha256 ?? "").trim().toLowerCase();
  const asksPython = isFile(tests) && tests.endsWith(".py") && approved !== "" && approved !== actual;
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

function withTests(path: string): Contract {
  const contract = readContract(path), { fault, tests, kind, file } = contract;
  if (fault) throw new Fault(fault);
  if (tests === undefined) {
    throw new Fault({ ...messages.noKey(kind === "group" ? "integration_tests" : "tests"), file });
  }
  if (!isFile(tests)) throw new Fault({ message: words.missing(shownPath(tests)), file });
  return contract;
}

/** Writes each contract's hash, or with `check` judges it. Nothing is written unless every contract has its tests. */
export async function approveTests(paths: readonly string[], { check = false } = {}): Promise<Notice | JudgeReport> {
  const contracts = paths.map(withTests);
  if (check) return judgeFacts(MEASURES, merged(await Promise.all(contracts.map(approvalFacts))));
  const lines = contracts.flatMap(({ path, file, tests, data }) => {
    const hash = fingerprint(tests), isNew = setKeyInFile(path, "tests_sha256", hash);
    const done = (isNew ? words.approved : words.alreadyApproved)(file, shownPath(tests!), hash);
    return data.require_test_approval === true
      ? [done]
      : [done, { tone: "warning", text: words.approvalUnused } as const];
  });
  return { kind: "notice", exitCode: 0, lines };
}
