import { basename } from "node:path";
import { usingFile } from "../../app/system/files.ts";
import { type AgentEvent, type AgentOptions, messages, narrate } from "../../plugins/agent/mod.ts";
import { misuse } from "../../app/plugin/params.ts";
import type { Invocation } from "../invocation.ts";
import { writeLines } from "../../app/system/output.ts";
import { AGENT_FLAGS as AGENT } from "../tables/agent.ts";

const DELEGATIONS = 3;

export function agentOptions(invocation: Invocation): AgentOptions {
  return {
    preset: invocation.choice(AGENT.preset, { coder: [], analyst: [], researcher: [], solver: [] }),
    attachments: attachmentsOf(invocation.values(AGENT.attach)),
    workspaceMode: invocation.choice(AGENT.mode, { off: [], run: [], persistent: [] }),
    quotaMiB: invocation.number(AGENT.quota, 0.001, false),
    codeSeconds: invocation.number(AGENT.seconds, 0.001, false),
    memoryMiB: invocation.number(AGENT.memory, 1),
    maxSteps: invocation.number(AGENT.steps, 1),
    contextSize: invocation.number(AGENT.context, 1024),
    replyTokens: invocation.number(AGENT.reply, 16),
    repository: invocation.has(AGENT.git) ? "." : undefined,
    allowMain: invocation.has(AGENT.allowMain),
    delegations: invocation.number(AGENT.delegations, 0) ?? (invocation.has(AGENT.delegate) ? DELEGATIONS : 0),
    learnSkills: invocation.has(AGENT.learn),
    harvest: !invocation.has(AGENT.noHarvest),
    archive: !invocation.has(AGENT.noTranscript),
    deliverTo: invocation.value(AGENT.deliverTo),
    dataDir: invocation.value(AGENT.data),
    configDir: invocation.value(AGENT.config),
    lang: invocation.lang,
    onEvent: (event) => announce(invocation, event),
  };
}

function attachmentsOf(paths: readonly string[]): Record<string, Uint8Array> {
  const unique = [...new Set(paths)], names = unique.map((path) => basename(path));
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated !== undefined) misuse(messages.sameName(repeated));
  return Object.fromEntries(unique.map((path, i) => [names[i], usingFile(path, () => Deno.readFileSync(path))]));
}

function announce(invocation: Invocation, event: AgentEvent): void {
  const log = invocation.value(AGENT.events);
  if (log) usingFile(log, () => Deno.writeTextFileSync(log, `${JSON.stringify(event)}\n`, { append: true }));
  if (!invocation.has(AGENT.quiet) || event.type === "warning") {
    writeLines(Deno.stderr, narrate(event), invocation.lang);
  }
}
