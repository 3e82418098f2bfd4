/** A run's events as the steps that the page shows, with each action joined to what came of it. */
import type { AgentEvent } from "../events.ts";
import type { Words } from "./messages.ts";

export type EventOf<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;

export interface Step {
  readonly event: AgentEvent;
  /** Of an action, once it has ended. */
  observation?: EventOf<"observation">;
}

/** The line of an action's output that backs a figure. */
export interface Spotlight {
  readonly action: number;
  readonly line: number;
}

export function stepsOf(events: readonly AgentEvent[]): Step[] {
  const steps: Step[] = [];
  // A sub-agent's actions come between its parent's action and that one's observation.
  const unanswered: Step[] = [];
  for (const event of events) {
    const step = { event };
    if (event.type === "observation" && unanswered.at(-1)?.event.depth === event.depth) {
      unanswered.pop()!.observation = event;
      continue;
    }
    if (event.type === "action") unanswered.push(step);
    steps.push(step);
  }
  return steps;
}

export function toolName(tool: string, words: Words): string {
  return words.work.tools.get(tool) ?? tool;
}

/** What a run that is on is doing now. */
export function activityOf(events: readonly AgentEvent[], words: Words): string {
  const last = events.at(-1);
  if (!events.some(({ type }) => type === "plan")) return words.run.planning;
  if (last?.type === "action") return words.run.acting(toolName(last.tool, words));
  const isWriting = last?.type === "critique" ? last.verdict === "done" : /^(rewrite|report|end)$/.test(last!.type);
  return isWriting ? words.run.writing : words.run.thinking;
}
