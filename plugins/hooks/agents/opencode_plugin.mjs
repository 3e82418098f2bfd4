// Oracle guard. `oracle hook install --agent opencode` writes this file, and `oracle hook uninstall` removes it.
import { exec } from "node:child_process";

const COMMAND = "COMMAND";
const NOTICE = "NOTICE";
const EDITORS = ["write", "edit", "multiedit", "apply_patch"];

function run(event) {
  return new Promise((resolve, reject) => {
    const child = exec(COMMAND, { timeout: 300_000 }, (error, output) => error ? reject(error) : resolve(output));
    child.stdin.on("error", reject).end(JSON.stringify(event));
  }).then(JSON.parse);
}

async function ask({ client, directory, subagents }, event, session, fields) {
  const agent_id = subagents.has(session) ? session : undefined;
  const answer = await run({ hook_event_name: event, session_id: session, cwd: directory, agent_id, ...fields })
    .catch(() => event.endsWith("ToolUse") ? {} : { toUser: NOTICE });
  if (answer.toUser) await client.tui.showToast({ body: { message: answer.toUser, variant: "warning" } });
  return answer;
}

async function beginTurn(host, { sessionID }, { message: { agent, model }, parts }) {
  if (host.subagents.has(sessionID)) return;
  const part = parts.find(({ type }) => type === "text");
  host.turns.set(sessionID, { event: "Stop", agent, model, wasRefused: part?.text.startsWith("[Oracle guard]") });
  const { toAgent } = await ask(host, "UserPromptSubmit", sessionID, { prompt: part?.text });
  if (toAgent && part) parts.push({ ...part, id: `${part.id}0`, text: toAgent, synthetic: true });
}

// No hook can refuse a stop, so the refusal is sent as the next prompt.
async function endTurn(host, id) {
  const { event, said, agent, model, wasRefused } = host.turns.get(id);
  host.turns.delete(id);
  const { block: text } = await ask(host, event, id, { last_assistant_message: said, stop_hook_active: wasRefused });
  if (!text) return;
  await host.client.session.promptAsync({ path: { id }, body: { agent, model, parts: [{ type: "text", text }] } });
}

async function beforeTool(host, { tool, sessionID }, { args }) {
  if (tool !== "bash" && !EDITORS.includes(tool)) return;
  const { deny } = await ask(host, "PreToolUse", sessionID, { tool_name: tool, tool_input: args });
  if (deny) throw new Error(deny);
}

async function afterTool(host, { tool, sessionID, args }, result) {
  if (!EDITORS.includes(tool)) return;
  const { toAgent } = await ask(host, "PostToolUse", sessionID, { tool_name: tool, tool_input: args });
  if (toAgent) result.output += `\n\n${toAgent}`;
}

function onEvent(host, { type, properties: { sessionID, info, error } }) {
  if (type === "session.created" && info.parentID) host.subagents.add(info.id);
  const turn = host.turns.get(sessionID);
  if (!turn) return;
  if (type === "session.error") turn.event = error?.name === "MessageAbortedError" ? "Interrupt" : "StopFailure";
  if (type === "session.idle") return host.ending = endTurn(host, sessionID);
}

export function OracleGuard({ client, directory }) {
  // `turns` are those under way, by session.
  const host = { client, directory, subagents: new Set(), turns: new Map() };
  return {
    "chat.message": (input, output) => beginTurn(host, input, output),
    "tool.execute.before": (input, output) => beforeTool(host, input, output),
    "tool.execute.after": (input, output) => afterTool(host, input, output),
    "experimental.text.complete"({ sessionID }, { text }) {
      if (host.turns.has(sessionID)) host.turns.get(sessionID).said = text;
    },
    event: ({ event }) => onEvent(host, event),
    dispose: () => host.ending,
  };
}
