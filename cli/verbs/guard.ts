/** The verbs of `guard`, but for `start`. */
import { factsNotice } from "../../app/verdict/facts.ts";
import * as guard from "../../plugins/guard/mod.ts";
import type { Report, TextLine } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";
import { GUARD_FLAGS } from "../tables/guard.ts";
import { guardOf } from "./guard_context.ts";

function shown(invocation: Invocation, result: guard.Result, lines: readonly TextLine[]): Report {
  if (invocation.has(FLAGS.sensedFacts)) return factsNotice(result.facts);
  const isText = (invocation.value(FLAGS.format) ?? (invocation.has(FLAGS.json) ? "json" : "text")).startsWith("text");
  return isText ? { kind: "notice", exitCode: result.exitCode, lines } : result.report;
}

function approvalOf(invocation: Invocation): { reason: string; key?: string } {
  return { reason: invocation.value(GATE_FLAGS.reason) ?? "", key: invocation.value(GATE_FLAGS.key) };
}

export async function check(invocation: Invocation, isClosing = false): Promise<Report> {
  const again = invocation.has(GUARD_FLAGS.again);
  const result = await (await guard.checking()).checkTask(await guardOf(invocation), { again, isClosing });
  return shown(invocation, result, result.delta);
}

export function close(invocation: Invocation): Promise<Report> {
  return check(invocation, true);
}

export async function status(invocation: Invocation): Promise<Report> {
  const result = await (await guard.status()).statusOf(await guardOf(invocation));
  return shown(invocation, result, result.listing);
}

export async function restore(invocation: Invocation): Promise<Report> {
  return (await guard.restoring()).restore(await guardOf(invocation), invocation.operands);
}

export async function except(invocation: Invocation): Promise<Report> {
  const [named] = invocation.operands, expires = invocation.value(GATE_FLAGS.expires) ?? "";
  return (await guard.authority()).except(await guardOf(invocation), named, expires, approvalOf(invocation));
}

export async function reset(invocation: Invocation): Promise<Report> {
  return (await guard.authority()).reset(await guardOf(invocation), approvalOf(invocation));
}

export async function log(invocation: Invocation): Promise<Report> {
  const repair = invocation.has(GUARD_FLAGS.repair), last = invocation.number(GUARD_FLAGS.last, 1);
  // A project that does not load must not stand between anybody and a repair.
  const project = repair || invocation.has(FLAGS.sensedFacts) ? undefined : await invocation.projectIfAny();
  const { report, facts } = (await guard.log()).showLog(await guardOf(invocation), { repair, last, project });
  return invocation.has(FLAGS.sensedFacts) ? factsNotice(facts) : report;
}

export async function signals(invocation: Invocation): Promise<Report> {
  const signal = invocation.value(GUARD_FLAGS.activate), calibrate = invocation.has(GUARD_FLAGS.calibrate);
  const activate = signal === undefined ? undefined : { signal, ...approvalOf(invocation) };
  const { report, facts } = await (await guard.signals()).showSignals(await guardOf(invocation), {
    calibrate,
    activate,
  });
  return invocation.has(FLAGS.sensedFacts) ? factsNotice(facts) : report;
}
