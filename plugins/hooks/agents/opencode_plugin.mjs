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

export function OracleGuard({ client, directory }) {
  const subagents = new Set();
  /** The turns under way, by session. */
  const turns = new Map();
  let ending;

  async function ask(event, session, fields) {
    const agent_id = subagents.has(session) ? session : undefined;
    const answer = await run({ hook_event_name: event, session_id: session, cwd: directory, agent_id, ...fields })
      .catch(() => event.endsWith("ToolUse") ? {} : { toUser: NOTICE });
    if (answer.toUser) await client.tui.showToast({ body: { message: answer.toUser, variant: "warning" } });
    return answer;
  }

  // No hook can refuse a stop, so the refusal is sent as the next prompt.
  async function endTurn(id, { event, said, prompt }) {
    const { block } = await ask(event, id, { last_assistant_message: said, stop_hook_active: prompt.isRefusal });
    if (!block) return;
    const { agent, model } = prompt;
    await client.session.promptAsync({ path: { id }, body: { agent, model, parts: [{ type: "text", text: block }] } });
  }

  return {
    async "chat.message"({ sessionID }, { message: { agent, model }, parts }) {
      if (subagents.has(sessionID)) return;
      const part = parts.find(({ type }) => type === "text");
      const isRefusal = part?.text.startsWith("[Oracle guard]");
      turns.set(sessionID, { event: "Stop", prompt: { agent, model, isRefusal } });
      const { toAgent } = await ask("UserPromptSubmit", sessionID, { prompt: part?.text });
      if (toAgent && part) parts.push({ ...part, id: `${part.id}0`, text: toAgent, synthetic: true });
    },
    async "tool.execute.before"({ tool, sessionID }, { args }) {
      if (tool !== "bash" && !EDITORS.includes(tool)) return;
      const { deny } = await ask("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (deny) throw new Error(deny);
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      if (!EDITORS.includes(tool)) return;
      const { toAgent } = await ask("PostToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (toAgent) result.output += `\n\n${toAgent}`;
    },
    "experimental.text.complete"({ sessionID }, { text }) {
      if (turns.has(sessionID)) turns.get(sessionID).said = text;
    },
    event({ event: { type, properties: { sessionID, info, error } } }) {
      if (type === "session.created" && info.parentID) subagents.add(info.id);
      const turn = turns.get(sessionID);
      if (turn && type === "session.error") {
        turn.event = error?.name === "MessageAbortedError" ? "Interrupt" : "StopFailure";
      }
      if (turn && type === "session.idle") {
        turns.delete(sessionID);
        return ending = endTurn(sessionID, turn);
      }
    },
    dispose: () => ending,
  };
}
