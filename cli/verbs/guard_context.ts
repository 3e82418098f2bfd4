import { type Guard, places } from "../../plugins/guard/mod.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { GATE_FLAGS } from "../tables/gate.ts";

export async function guardOf(invocation: Invocation): Promise<Guard> {
  return {
    root: (await places()).guardRoot(invocation.value(FLAGS.project) ?? "."),
    lang: invocation.lang,
    open: invocation.openOptions(),
    isAtTerminal: Deno.stdin.isTerminal() && Deno.stdout.isTerminal(),
    seconds: invocation.number(GATE_FLAGS.timeout, 0.1, false),
  };
}
