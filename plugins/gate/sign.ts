/** What the holder of a key does: make it, sign contracts, and sign exceptions. */
import { dirname } from "node:path";
import { today } from "../../app/system/clock.ts";
import { absolute, makeFolder, relativePath, replaceFile, shownPath } from "../../app/system/files.ts";
import { defaultKeyPath, generateKey, loadSigner } from "../../app/system/signing.ts";
import { dayNumber } from "../../core/dates.ts";
import { Fault } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import type { JudgeReport, Notice, TextLine } from "../../report/model.ts";
import { adjustmentsOf } from "./adjustments.ts";
import { approveTests } from "./approval.ts";
import { excusableStages } from "./catalog.ts";
import { readContract } from "./contract.ts";
import { exceptionsPath, frozenPaths, isFile, signaturePath } from "./files.ts";
import { rootOf, treeAround } from "./find.ts";
import { lintContracts, type LintOptions } from "./lint.ts";
import { messages, words } from "./messages.ts";
import { EXCEPTION_PURPOSE, excusedFingerprint, SIGNATURE_PURPOSE, storedExceptions, termsOf } from "./seal.ts";

export interface SignOptions extends LintOptions {
  /** The private key's file. */
  readonly key?: string;
  readonly root?: string;
}

/** A home folder that is a repository of dotfiles may still hold the default key. */
export async function makeKey(name: string, given?: string): Promise<Notice> {
  const path = given ?? defaultKeyPath();
  const line = await generateKey(path, name, treeAround(given === undefined ? "." : dirname(absolute(path))));
  return { kind: "notice", exitCode: 0, lines: [words.keyMade(path), line, words.howToTrust(`${absolute(path)}.pub`)] };
}

/** Signs all or none: a contract that fails lint, or whose tests are not the approved ones, gives that report. */
export async function signContracts(paths: readonly string[], options: SignOptions): Promise<Notice | JudgeReport> {
  const contracts = paths.map(readContract), { report } = await lintContracts(paths, options);
  if (report.exitCode !== 0) return report;
  const approved = contracts.filter(({ data, tests }) => data.require_test_approval === true && tests);
  const approval = approved.length > 0
    ? await approveTests(approved.map(({ path }) => path), { check: true })
    : undefined;
  if (approval && approval.exitCode !== 0) return approval;
  const signed = await Promise.all(contracts.map(async (contract) => {
    const root = options.root ?? rootOf(contract), missing = frozenPaths(contract, root).find((path) => !isFile(path));
    if (missing) throw new Fault({ message: words.missing(shownPath(missing)), file: contract.file });
    const signer = await loadSigner(options.key ?? defaultKeyPath(), root);
    const terms = {
      ...termsOf(contract, root),
      ...adjustmentsOf(options.project),
      signed_at: new Date().toISOString(),
    };
    return { path: signaturePath(contract.path), stored: await signer.sign(SIGNATURE_PURPOSE, terms) };
  }));
  const lines = signed.flatMap(({ path, stored }): TextLine[] => {
    replaceFile(path, `${JSON.stringify(stored, null, 2)}\n`);
    return [
      words.signed(shownPath(path)),
      ...Object.entries(stored.statement).map(([term, value]) => `  ${term}: ${value}`),
    ];
  });
  return { kind: "notice", exitCode: 0, lines };
}

export interface Exception {
  readonly stage: string;
  readonly reason: string;
  /** Its last day, as YYYY-MM-DD. */
  readonly expires: string;
}

/** It replaces any earlier exception for that stage. */
export async function attest(
  given: string,
  { stage, reason, expires }: Exception,
  options: SignOptions,
): Promise<Notice> {
  const stages = excusableStages(), path = absolute(given), last = dayNumber(expires);
  if (!stages.includes(stage)) throw new Fault(messages.badStage(stage, stages.join(", "), didYouMean(stage, stages)));
  if (reason.trim() === "") throw new Fault(messages.noReason());
  if (!/^[\d-]{10}$/.test(expires) || last === undefined || last < dayNumber(today())!) {
    throw new Fault(messages.badExpiry(expires, today()));
  }
  const contract = ["contract-deleted", "trusted-keys"].includes(stage) ? undefined : readContract(path);
  if (contract?.fault) throw new Fault(contract.fault);
  const root = options.root ?? (contract ? rootOf(contract) : treeAround(dirname(path)) ?? dirname(path));
  const signer = await loadSigner(options.key ?? defaultKeyPath(), root), earlier = storedExceptions(path);
  if (earlier.includes(null)) throw new Fault(messages.badExceptions(shownPath(exceptionsPath(path))));
  const fingerprint = excusedFingerprint(path, root, stage === "trusted-keys" ? { path } : contract);
  const statement = { contract: relativePath(root, path), stage, reason: reason.trim(), expires, fingerprint };
  const others = earlier.filter((each) => Object(each).statement?.stage !== stage);
  const all = [...others, await signer.sign(EXCEPTION_PURPOSE, statement)];
  makeFolder(dirname(path));
  replaceFile(exceptionsPath(path), `${JSON.stringify(all, null, 2)}\n`);
  return { kind: "notice", exitCode: 0, lines: [words.attested(shownPath(exceptionsPath(path)), stage, expires)] };
}
