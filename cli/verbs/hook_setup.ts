/** `hook install`, `hook uninstall` and `hook pre-commit`. */
import { claudeSettings, gitHook, launcher } from "../../plugins/hooks/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GUARD_FLAGS } from "../tables/guard.ts";
import { guardOf } from "./guard_context.ts";

export async function install(invocation: Invocation): Promise<Report> {
  const guard = await guardOf(invocation);
  const oracle = invocation.value(GUARD_FLAGS.command) ??
    await (await launcher()).commandFor(invocation.toolchain.location);
  const flags = [
    ...invocation.has(FLAGS.lang) ? [`--lang=${invocation.lang}`] : [],
    ...invocation.has(FLAGS.trust) ? ["--trust-scalars"] : [],
  ];
  return invocation.has(GUARD_FLAGS.git)
    ? (await gitHook()).install(guard, [oracle, "hook pre-commit", ...flags].join(" "))
    : (await claudeSettings()).install(guard, [oracle, "hook", ...flags].join(" "), invocation.has(GUARD_FLAGS.local));
}

export async function uninstall(invocation: Invocation): Promise<Report> {
  return (await (invocation.has(GUARD_FLAGS.git) ? gitHook() : claudeSettings())).uninstall(await guardOf(invocation));
}

export async function preCommit(invocation: Invocation): Promise<Report> {
  return (await gitHook()).preCommit(await guardOf(invocation));
}
