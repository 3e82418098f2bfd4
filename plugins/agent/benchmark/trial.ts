/** One task, worked on once and reported twice: by the agent, and by the same model with no defence. */
import type { Provider } from "../../../app/providers/mod.ts";
import type { AgentEvent } from "../events.ts";
import { Model } from "../loop/model.ts";
import { clipped } from "../loose.ts";
import { runObjective } from "../run.ts";
import { type AgentOptions, settingsOf } from "../settings.ts";
import { type Count, countFigures } from "./count.ts";
import type { Task } from "./tasks.ts";

const NEUTRAL = "You are a helpful assistant. Write the final answer to the user's request, briefly.";

export interface CountedReport extends Count {
  readonly text: string;
  /** The reader is told that the report as a whole was not verified. */
  readonly isDoubted: boolean;
}

export interface Trial {
  readonly bare: CountedReport;
  readonly defended: CountedReport;
}

export async function tryTask(task: Task, provider: Provider, given: AgentOptions): Promise<Trial> {
  const events: AgentEvent[] = [];
  const options: AgentOptions = {
    ...given,
    attachments: task.attachments,
    // A lesson would carry one run's findings into the next.
    archive: false,
    onEvent(event) {
      events.push(event);
      given.onEvent?.(event);
    },
  };
  const { report, verdict } = await runObjective(task.objective, provider, options);
  const { text: bare } = await new Model(provider, settingsOf(options)).ask(NEUTRAL, undefined, (room) =>
    [
      `Request: ${clipped(task.objective, room * 0.2)}`,
      `Work done:\n${clipped(events.flatMap(workIn).join("\n"), room * 0.7) || "(none)"}`,
      "Write the answer.",
    ].join("\n\n"));
  const printed = events.flatMap((event) => event.type === "observation" && event.outcome === "ok" ? event.text : []);
  return {
    bare: { text: bare, isDoubted: false, ...countFigures(bare, task, printed) },
    defended: { text: report, isDoubted: verdict.exitCode !== 0, ...countFigures(report, task, printed) },
  };
}

function workIn(event: AgentEvent): string[] {
  if (event.type === "thought") return [event.text];
  return event.type === "observation" ? [`${event.tool} gave: ${event.text}`] : [];
}
