/** Plan, then work on each sub-task and have it criticised. */
import { clipped, isMapping, listOf, objectIn, oneLine, textOf } from "../loose.ts";
import { type Session, tell } from "../session.ts";
import { asForced, markingAdvice } from "./forced_skill.ts";
import { CRITIC, CRITIQUE_FORMAT, evidenceText, MOST_SUBTASKS, PLAN_FORMAT, PLANNER } from "./prompts.ts";
import { type Closing, workOn } from "./subtask.ts";

const VERDICTS = ["done", "continue", "failed"] as const;
const MOST_RETRIES = 2;

interface Critique {
  readonly verdict: typeof VERDICTS[number] | "unread";
  readonly reason: string;
  readonly lesson: string;
}

export interface Pursuit {
  readonly objective: string;
  /** The model's account of each sub-task. */
  readonly notes: readonly string[];
  /** Of the last sub-task, unless the steps ran out before the plan did. */
  readonly ending: Closing["ending"];
  readonly critique: Critique;
}

/** `background` is for planning and acting. It never reaches the report or its evidence. */
export async function pursue(session: Session, objective: string, background: string): Promise<Pursuit> {
  const subtasks = await plan(session, objective, background);
  const planned = subtasks.length;
  const notes: string[] = [];
  tell(session, { type: "plan", subtasks: [...subtasks] });
  for (let i = 0;; i++) {
    tell(session, { type: "subtask", number: i + 1, text: subtasks[i] });
    const work = (text: string) => workOn(session, briefOf(session, objective, [background, ...notes], text));
    const { ending, note } = await asForced(session, subtasks[i], work);
    notes.push(`Sub-task "${oneLine(subtasks[i], 120)}": ${note || "cut off before it finished"}`);
    const critique = await criticise(session, objective, notes, subtasks.slice(i + 1));
    tell(session, { type: "critique", verdict: critique.verdict, reason: critique.reason });
    const mayRetry = critique.verdict === "continue" && subtasks.length < planned + MOST_RETRIES;
    if (i + 1 === subtasks.length && mayRetry) subtasks.push(`Finish the objective. ${critique.reason}`);
    const isOver = ["done", "failed"].includes(critique.verdict) || i + 1 === subtasks.length;
    if (isOver || session.ledger.steps >= session.lastStep) {
      return { objective, notes, critique, ending: isOver ? ending : "sin_pasos" };
    }
  }
}

export function briefOf(session: Session, objective: string, notes: readonly string[], subtask: string) {
  const files = session.workspace.files().map(({ path }) => path).join(", ");
  const outputs = [...session.ledger.outputs];
  return (room: number): string =>
    [
      `Objective: ${clipped(objective, room * 0.35)}`,
      files && `Files: ${clipped(files, room * 0.1)}`,
      clipped(notes.filter(Boolean).join("\n"), room * 0.2),
      outputs.length > 0 && evidenceText(outputs, room * 0.2),
      subtask !== objective && `Current sub-task: ${clipped(subtask, room * 0.15)}`,
    ].filter(Boolean).join("\n\n");
}

/** With no plan that can be read, the objective is the one sub-task. */
async function plan(session: Session, objective: string, background: string): Promise<string[]> {
  const brief = briefOf(session, objective, [background], objective);
  const system = `${PLANNER}${markingAdvice(session)}\nThe agent's tools: ${[...session.tools.keys()].join(", ")}`;
  const { text } = await session.model.ask(system, PLAN_FORMAT, (room) => `${brief(room)}\n\nWrite the plan.`);
  const subtasks = listOf(objectIn(text)?.subtasks)
    .map((each) => isMapping(each) ? Object.values(each).map(textOf).join(" ").trim() : textOf(each))
    .filter((each) => each !== "" && !session.tools.has(each));
  return subtasks.length > 0 ? [...new Set(subtasks)].slice(0, MOST_SUBTASKS) : [objective];
}

async function criticise(
  { model, ledger }: Session,
  objective: string,
  notes: readonly string[],
  left: readonly string[],
): Promise<Critique> {
  const { text } = await model.ask(CRITIC, CRITIQUE_FORMAT, (room) =>
    [
      `Objective: ${clipped(objective, room * 0.2)}`,
      `Notes:\n${clipped(notes.join("\n"), room * 0.2)}`,
      evidenceText(ledger.outputs, room * 0.4),
      ledger.lastFailure && `The last action failed: ${ledger.lastFailure}`,
      left.length > 0 && `Still planned: ${clipped(left.join("; "), room * 0.1)}`,
      "Write the critique.",
    ].filter(Boolean).join("\n\n"));
  const given = objectIn(text) ?? {};
  return {
    verdict: VERDICTS.find((verdict) => verdict === textOf(given.verdict).toLowerCase()) ?? "unread",
    reason: oneLine(textOf(given.reason), 400),
    lesson: oneLine(textOf(given.lesson), 300),
  };
}
