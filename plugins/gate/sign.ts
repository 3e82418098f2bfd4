/** What the holder of a key does: make it, sign contracts, and sign exceptions. */
import { dirname } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { today } from "../../app/system/clock.ts";
import { absolute, relativePath, shownPath } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { defaultKeyPath, generateKey, loadSigner } from "../../app/system/signing.ts";
import { decide } from "../../app/verdict/decide.ts";
import { CATALOG } from "../../catalogs/gate/embedded.ts";
import { dayNumber } from "../../core/dates.ts";
import { Fault } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import type { Notice, Report, TextLine } from "../../report/model.ts";
import { adjustmentsOf } from "./adjustments.ts";
import { checkApproval, needsApproval } from "./approval.ts";
import { readContract } from "./contract.ts";
import { exceptionsPath, frozenPaths, isFile, signaturePath } from "./files.ts";
import { rootOf, treeAround } from "./find.ts";
import { lintContracts } from "./lint.ts";
import { messages, words } from "./messages.ts";
import { EXCEPTION_PURPOSE, excusedFingerprint, SIGNATURE_PURPOSE, storedExceptions, termsOf } from "./seal.ts";

/** A home folder that is a repository of dotfiles may still hold the default key. */
export async function makeKey({ key, name = "" }: { key?: string; name?: string }): Promise<Notice> {
  const path = key ?? defaultKeyPath();
  const line = await generateKey(path, name, treeAround(key === undefined ? "." : dirname(absolute(path))));
  return { kind: "notice", exitCode: 0, lines: [words.keyMade(path), line, words.howToTrust(`${absolute(path)}.pub`)] };
}

/** Signs all or none: a contract that fails lint, or whose tests are not the approved ones, gives that report. */
export async function signContracts(
  { paths, key }: { paths: readonly string[]; key?: string },
  context: Pick<Context, "lang" | "projectIfAny">,
): Promise<Report> {
  const project = await context.projectIfAny();
  const contracts = paths.map(readContract);
  const linted = decide(await lintContracts({ paths }, context), project);
  if (linted.exitCode !== 0) return linted;
  if (contracts.some(needsApproval)) {
    const approval = await checkApproval(contracts.filter(needsApproval));
    if (approval.exitCode !== 0) return approval;
  }
  const signed = await Promise.all(contracts.map(async (contract) => {
    const root = rootOf(contract);
    const missing = frozenPaths(contract, root).find((path) => !isFile(path));
    if (missing) throw new Fault({ message: words.missing(shownPath(missing)), file: contract.file });
    const signer = await loadSigner(key ?? defaultKeyPath(), root);
    const terms = { ...termsOf(contract, root), ...adjustmentsOf(project), signed_at: new Date().toISOString() };
    return { path: signaturePath(contract.path), stored: await signer.sign(SIGNATURE_PURPOSE, terms) };
  }));
  const lines: TextLine[] = [];
  for (const { path, stored } of signed) {
    replaceFile(path, `${JSON.stringify(stored, null, 2)}\n`);
    lines.push(words.signed(shownPath(path)));
    for (const [term, value] of Object.entries(stored.statement)) lines.push(`  ${term}: ${value}`);
  }
  return { kind: "notice", exitCode: 0, lines };
}

/** It replaces any earlier exception for that stage. `expires` is its last day, as YYYY-MM-DD. */
export async function attest(
  input: { path: string; stage?: string; reason?: string; expires?: string; key?: string },
): Promise<Notice> {
  const { stage = "gate2-complexity", reason = "", expires = "" } = input;
  checkException(stage, reason, expires);
  const path = absolute(input.path);
  const contract = ["contract-deleted", "trusted-keys"].includes(stage) ? undefined : readContract(path);
  if (contract?.fault) throw new Fault(contract.fault);
  const root = contract ? rootOf(contract) : treeAround(dirname(path)) ?? dirname(path);
  const signer = await loadSigner(input.key ?? defaultKeyPath(), root);
  const earlier = storedExceptions(path);
  if (earlier.includes(null)) throw new Fault(messages.badExceptions(shownPath(exceptionsPath(path))));
  const fingerprint = excusedFingerprint(path, root, stage === "trusted-keys" ? { path } : contract);
  const statement = { contract: relativePath(root, path), stage, reason: reason.trim(), expires, fingerprint };
  const others = earlier.filter((each) => Object(each).statement?.stage !== stage);
  const all = [...others, await signer.sign(EXCEPTION_PURPOSE, statement)];
  makeFolder(dirname(path));
  replaceFile(exceptionsPath(path), `${JSON.stringify(all, null, 2)}\n`);
  return { kind: "notice", exitCode: 0, lines: [words.attested(shownPath(exceptionsPath(path)), stage, expires)] };
}

/** A stage can be excused if its measure looks for an exception. */
function checkException(stage: string, reason: string, expires: string): void {
  const stages = Object.values(CATALOG.measures).flatMap((text) => /e\.etapa == "(.+?)"/.exec(text)?.[1] ?? []).sort();
  if (!stages.includes(stage)) throw new Fault(messages.badStage(stage, stages.join(", "), didYouMean(stage, stages)));
  if (reason.trim() === "") throw new Fault(messages.noReason());
  const lastDay = /^[\d-]{10}$/.test(expires) ? dayNumber(expires) : undefined;
  if (lastDay === undefined || lastDay < dayNumber(today())!) throw new Fault(messages.badExpiry(expires, today()));
}
