/** The one way by which an action runs: checked, put to the hooks, run, recorded and told. */
import { diagnosticsOf, type Lang, type Message } from "../../../core/diagnostic.ts";
import { keyHider, type ToolCall } from "../../../app/providers/mod.ts";
import type { Outcome } from "../events.ts";
import { type Members, oneLine } from "../loose.ts";
import { replies } from "../messages.ts";
import { type Session, tell } from "../session.ts";
import { type AgentTool, checkArguments } from "./tool.ts";

interface Observed {
  readonly outcome: Outcome;
  readonly text: string;
}

const RESULTS: Readonly<Record<Outcome, string>> = { ok: "bien", failed: "falla", refused: "rechazo", vetoed: "veto" };

export function faultText(error: unknown, lang: Lang): string {
  return diagnosticsOf(error).map(({ message, help }) => help ? `${message[lang]}; ${help[lang]}` : message[lang]).join(
    "\n",
  );
}

export async function perform(session: Session, call: ToolCall): Promise<Observed> {
  const { ledger, settings } = session, tool = session.tools.get(call.name);
  settings.signal?.throwIfAborted();
  tell(session, { type: "action", tool: call.name, arguments: call.arguments });
  const checked = check(session, call);
  const { outcome, text: said } = "fault" in checked
    ? { outcome: "refused" as const, text: checked.fault[settings.lang] }
    : await guarded(session, tool!, checked.args);
  const text = keyHider()(said);
  ledger.actions.push({
    numero: ledger.actions.length + 1,
    herramienta: oneLine(call.name, 80),
    clase: tool?.kind ?? "consulta",
    resultado: RESULTS[outcome],
    detalle: outcome === "ok" ? "" : oneLine(text, 200),
  });
  tell(session, { type: "observation", tool: call.name, outcome, text });
  return { outcome, text };
}

function check({ tools }: Session, call: ToolCall): { args: Members } | { fault: Message } {
  const tool = tools.get(call.name);
  if (!tool) return { fault: replies.unknownTool(oneLine(call.name, 80), [...tools.keys()].join(", ")) };
  // No program can be handed one.
  if (Object.values(call.arguments).some((value) => typeof value === "string" && value.includes("\0"))) {
    return { fault: replies.nul };
  }
  return call.malformed === undefined ? checkArguments(tool.declaration, call.arguments) : { fault: replies.malformed };
}

/** Runs a tool between the operator's two hooks. */
export async function guarded(session: Session, tool: AgentTool, given: Members): Promise<Observed> {
  const { hooks, settings: { lang } } = session, { name } = tool.declaration;
  const failed = (error: unknown) => ({ succeeded: false, text: faultText(error, lang) });
  let args = given;
  try {
    args = await tool.complete?.(given) ?? given;
  } catch (error) {
    return { outcome: "refused", text: faultText(error, lang) };
  }
  const veto = await hooks.veto(name, args);
  if (veto) return { outcome: "vetoed", text: veto[lang] };
  const result = await Promise.resolve().then(() => tool.run(args, session)).catch(failed);
  const text = typeof result.text === "string" ? result.text : result.text[lang];
  for (const fault of await hooks.observe(name, args, result.succeeded, text)) {
    tell(session, { type: "warning", text: fault[lang] });
  }
  return { outcome: result.succeeded ? "ok" : "failed", text };
}
