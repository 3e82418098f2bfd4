/** A sub-agent. It writes in its parent's ledger, so what its code prints is evidence, and what it says is not. */
import { arrayOf, objectOf, STRING } from "../../../app/plugin/schema.ts";
import { Breakdown, Fault } from "../../../core/diagnostic.ts";
import { joined } from "../../../report/messages.ts";
import { ProviderError } from "../../../app/providers/mod.ts";
import { evidenceText } from "../loop/prompts.ts";
import { briefOf } from "../loop/pursue.ts";
import { workOn } from "../loop/subtask.ts";
import { refusals, replies } from "../messages.ts";
import { type AgentTool, tell } from "../session.ts";

const MOST_STEPS = 8;
const SHOWN = 4000;

export const DELEGATE: AgentTool = {
  name: "delegate",
  description: "Hands one bounded task to a sub-agent, which shares your files.",
  inputSchema: objectOf({ task: STRING }, {
    tools: { ...arrayOf(STRING), description: "Some of your own tools; all of them if left out" },
  }),
  async run({ task, tools: asked = [] }: { task: string; tools?: unknown[] }, parent) {
    const { ledger, settings } = parent;
    const first = ledger.outputs.length;
    if (ledger.delegations >= settings.delegations) throw new Fault(refusals.noDelegationsLeft(settings.delegations));
    const inherited = [...parent.tools].filter(([name]) => name !== "delegate");
    const foreign = asked.filter((name) => !inherited.some(([own]) => own === name));
    if (foreign.length > 0) throw new Fault(refusals.notInherited(foreign.join(", ")));
    ledger.delegations++;
    const tools = new Map(inherited.filter(([name]) => asked.length === 0 || asked.includes(name)));
    // The parent keeps a step in which to read the answer.
    const child = { ...parent, tools, depth: 1, lastStep: Math.min(ledger.steps + MOST_STEPS, parent.lastStep - 1) };
    tell(child, { type: "start", objective: task, preset: settings.preset, tools: [...tools.keys()] });
    const { ending, note } = await workOn(child, briefOf(child, task, [], task)).catch((error) => {
      // With the model gone the whole run is over; it is no failure of this one tool.
      throw error instanceof ProviderError ? new Breakdown(error.diagnostics[0]) : error;
    });
    const printed = evidenceText(ledger.outputs.slice(first), SHOWN);
    return { succeeded: ending === "cerrada", text: joined(replies.narrative(note), "\n", printed) };
  },
};
