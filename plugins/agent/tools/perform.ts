/** The one way by which an action runs: checked, put to the hooks, run, recorded and told. */
import { keyHider, type ToolCall } from "../../../app/providers/mod.ts";
import { diagnosticsOf, type Message } from "../../../core/diagnostic.ts";
import { joined, listed, worded } from "../../../report/messages.ts";
import type { Outcome } from "../events.ts";
import { type Members, oneLine } from "../loose.ts";
import { replies } from "../messages.ts";
import { type AgentTool, type Session, tell, type ToolResult } from "../session.ts";
import { checkArguments, underBothNames, underOurNames } from "./tool.ts";

interface Observed {
  readonly outcome: Outcome;
  readonly text: Message;
  readonly mendsNothing?: boolean;
}

const RESULTS: Readonly<Record<Outcome, string>> = { ok: "bien", failed: "falla", refused: "rechazo", vetoed: "veto" };

export function faultText(error: unknown): Message {
  return listed(diagnosticsOf(error).map(worded), "\n");
}

export async function perform(session: Session, call: ToolCall): Promise<{ outcome: Outcome; text: string }> {
  const { ledger, settings } = session;
  const hide = keyHider();
  settings.signal?.throwIfAborted();
  tell(session, { type: "action", tool: call.name, arguments: call.arguments });
  const { outcome, text: answer, mendsNothing } = await checkAndRun(session, call);
  const kind = outcome === "ok" && mendsNothing ? undefined : session.tools.get(call.name)?.kind;
  const text = hide(answer[settings.lang]);
  ledger.lastFailure = outcome === "ok" ? undefined : oneLine(text, 200);
  ledger.actions.push({
    numero: ledger.actions.length + 1,
    herramienta: oneLine(call.name, 80),
    clase: kind ?? "consulta",
    resultado: RESULTS[outcome],
    detalle: outcome === "ok" ? "" : oneLine(hide(answer.es), 200),
    detalle_en: outcome === "ok" ? "" : oneLine(hide(answer.en), 200),
  });
  tell(session, { type: "observation", tool: call.name, outcome, text, number: ledger.actions.length });
  return { outcome, text };
}

const refused = (text: Message): Observed => ({ outcome: "refused", text });

async function checkAndRun(session: Session, call: ToolCall): Promise<Observed> {
  const tool = session.tools.get(call.name);
  if (!tool) return refused(replies.unknownTool(oneLine(call.name, 80), [...session.tools.keys()].join(", ")));
  // No program can be handed one.
  const hasNul = Object.values(call.arguments).some((value) => typeof value === "string" && value.includes("\0"));
  if (hasNul) return refused(replies.nul);
  if (call.malformed !== undefined) return refused(replies.malformed);
  const checked = checkArguments(tool.inputSchema, underOurNames(tool, call.arguments));
  return "fault" in checked ? refused(checked.fault) : await guarded(session, tool, checked.args);
}

/** Runs a tool between the operator's two hooks. */
export async function guarded(
  session: Session,
  tool: Pick<AgentTool, "name" | "synonyms" | "complete" | "run">,
  given: Members,
): Promise<Observed> {
  const { hooks, settings: { lang } } = session;
  let args: Members;
  try {
    args = await tool.complete?.(given) ?? given;
  } catch (error) {
    return refused(faultText(error));
  }
  const shown = underBothNames(tool, args);
  const veto = await hooks.veto(tool.name, shown);
  if (veto) return { outcome: "vetoed", text: veto };
  const failed = (error: unknown): ToolResult => ({ succeeded: false, text: faultText(error) });
  const result = await Promise.try(() => tool.run(args, session)).catch(failed);
  const text = joined(result.text);
  for (const fault of await hooks.observe(tool.name, shown, result.succeeded, text[lang])) {
    tell(session, { type: "warning", text: fault[lang] });
  }
  return { outcome: result.succeeded ? "ok" : "failed", text, mendsNothing: result.mendsNothing };
}
