/** What only a person may do: excuse a finding, or give up the task and its baseline. */
import { today } from "../../app/system/clock.ts";
import { defaultKeyPath, loadSigner, type Signed, type Statement } from "../../app/system/signing.ts";
import { dayNumber } from "../../core/dates.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice } from "../../report/model.ts";
import { assess } from "./assess.ts";
import { Memory } from "./memory.ts";
import { messages, words } from "./messages.ts";
import type { Guard } from "./model.ts";
import { EXCEPTION_PURPOSE } from "./sense/records.ts";
import { append } from "./store/append.ts";
import { keysNow, takePin } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { wiringOf } from "./wiring.ts";

export interface Approval {
  readonly reason?: string;
  /** The private key's file. */
  readonly key?: string;
}

/** The baseline's keys sign. Where it has none, a person at a terminal may bring the first. */
async function signed(
  guard: Guard,
  memory: Memory,
  key: string | undefined,
  purpose: string,
  statement: Statement,
): Promise<Signed> {
  const keys = memory.pin?.keys ?? {};
  const isFirst = Object.keys(keys).length === 0;
  if (isFirst && !guard.isAtTerminal) throw new Fault(messages.noTrustedKeys());
  const signer = await loadSigner(key ?? defaultKeyPath(), guard.root);
  if (!isFirst && !Object.hasOwn(keys, signer.publicKey)) throw new Fault(messages.untrustedKey(signer.publicKey));
  return await signer.sign(purpose, { ...statement, ledger: memory.entries[0]?.hash ?? "" });
}

/** A trusted signature; where no key is trusted, being at a terminal. */
export async function approve(
  guard: Guard,
  memory: Memory,
  act: string,
  { reason = "", key }: Approval,
): Promise<Signed | undefined> {
  if (reason.trim() === "") throw new Fault(messages.missing("--reason"));
  if (Object.keys(memory.pin?.keys ?? {}).length > 0) {
    return await signed(guard, memory, key, "guard-approval", { act, reason });
  }
  if (!guard.isAtTerminal) throw new Fault(messages.needsAPerson());
}

/** `named` is a criterion's id, or the start of a finding's fingerprint. `expires` is its last day. */
export async function except(
  guard: Guard,
  { named, expires = "", reason = "", key }: Approval & { named: string; expires?: string },
): Promise<Notice> {
  if (reason.trim() === "") throw new Fault(messages.missing("--reason"));
  if (!/^\d{4}-\d\d-\d\d$/.test(expires) || (dayNumber(expires) ?? -Infinity) < dayNumber(today())!) {
    throw new Fault(messages.badExpiry(expires, today()));
  }
  const { memory, found, criteria, diff } = await assess(guard);
  if (!memory.pin) throw new Fault(messages.noTask());
  const matching = found.filter(({ fingerprint, severity }) =>
    named.length >= 4 && fingerprint.startsWith(named) && (severity === "critica" || severity === "alta")
  );
  if (!criteria.has(named) && matching.length !== 1) throw new Fault(messages.noSuchFinding(named));
  const terms = criteria.has(named)
    ? { target: `${memory.session!.id}/${named}`, covers: "" }
    : { target: matching[0].fingerprint, covers: matching[0].covers };
  const exception = await signed(guard, memory, key, EXCEPTION_PURPOSE, { ...terms, reason: reason.trim(), expires });
  const keys = Object.keys(memory.pin.keys).length === 0 ? { [exception.key]: "" } : undefined;
  append(guard.root, ({ stamp }) => ({ action: "except", ...stamp, diff, facts: { exception, keys, reason } }));
  return { kind: "notice", exitCode: 0, lines: [words.exceptionMade(named, expires)] };
}

/** The open task is left unfinished, and the tree as it is becomes the baseline. */
export async function reset(guard: Guard, given: Approval): Promise<Notice> {
  const { root } = guard;
  const memory = new Memory(readLedger(root).entries);
  const approval = await approve(guard, memory, "reset", given);
  const pin = await takePin(root, memory, await keysNow(root, memory.pin), "accept");
  const facts = { pin, approval, reason: given.reason, wiring: wiringOf(root), excused: false };
  append(root, ({ stamp }) => ({ action: "reset", ...stamp, facts }));
  return { kind: "notice", exitCode: 0, lines: [words.wasReset(memory.session?.task.objective)] };
}
