/** What the model is told. It is short and in English, which small models follow best. */
import { arrayOf, NUMBER, objectOf, STRING } from "../../../app/plugin/schema.ts";
import type { Tool } from "../../../app/providers/mod.ts";
import { clipped } from "../loose.ts";
import type { Output } from "../report/ledger.ts";

export const MOST_SUBTASKS = 5;

export const PLANNER =
  `You plan work for an agent that runs code. Split the objective into as few sub-tasks as it needs: \
one if it is simple, ${MOST_SUBTASKS} at most. Writing the final report is not a sub-task. Do not solve anything.
Reply in JSON: {"subtasks": ["..."]}`;
export const PLAN_FORMAT = objectOf({ subtasks: { ...arrayOf(STRING), minItems: 1, maxItems: MOST_SUBTASKS } });

export const WORKER =
  `Do the current sub-task by calling tools. Compute every result with code and print it: only what code \
prints counts, and a number that you type into the code does not. Files are in the current folder. Code has no network. \
When the sub-task is done, reply with one short sentence and no tool call.`;

export const NUDGE =
  "Nothing has run yet. Call a tool now, or reply with a program that prints the result, in a fenced block that names its language.";
export const CUT_SHORT = "Your reply was cut off, so nothing ran. Call the tool again, with less text.";
export const WRAP_UP = "Call no more tools. Say in one sentence what you found.";

export function toolsInWords(tools: readonly Tool[]): string {
  const lines = tools.map(({ name, description, parameters }) =>
    `- ${name}: ${description} Arguments: ${JSON.stringify(parameters.properties)}`
  );
  return `To call a tool, reply with nothing but {"name": "TOOL", "arguments": {...}}. The tools:\n${lines.join("\n")}`;
}

export const CRITIC = `You review an agent's progress. Trust what programs printed, not the notes. Reply in JSON: \
{"reason": "...", "verdict": "...", "lesson": "..."}. The verdict is "done" if the output meets the whole objective, \
"continue" if work is left (the reason says which), or "failed" if it cannot be met. The lesson is one sentence of \
advice on method for a similar task, or empty.`;
export const CRITIQUE_FORMAT = objectOf({
  reason: STRING,
  verdict: { ...STRING, enum: ["done", "continue", "failed"] },
  lesson: STRING,
});

export const REPORTER =
  `You write the final report for the user, briefly, in the language of the objective. State the result \
as the programs printed it. Use no figure that they did not print, and say what was not achieved.
Reply in JSON: {"report": "..."}. Only if they apply, add:
"sums": [{"label", "total", "parts"}] for each total that the report breaks into parts;
"percentages": [{"label", "part", "whole", "claimed_pct"}] for each percentage;
"judgments": the report's sentences that are opinion or expert judgment, word for word.`;
export const REPORT_FORMAT = objectOf({ report: STRING }, {
  sums: arrayOf(objectOf({ label: STRING, total: NUMBER, parts: arrayOf(NUMBER) })),
  percentages: arrayOf(objectOf({ label: STRING, part: NUMBER, whole: NUMBER, claimed_pct: NUMBER })),
  judgments: arrayOf(STRING),
});

const LEAST_SHOWN = 200;

/** The latest outputs that fit, with the room that short ones leave going to long ones. */
export function evidenceText(outputs: readonly Output[], room: number): string {
  const most = Math.max(1, Math.floor(room / LEAST_SHOWN));
  const texts = [...new Set(outputs.map(({ text }) => text.trim()))].slice(-most);
  let left = room;
  let share = room;
  for (const [i, size] of texts.map(({ length }) => length).sort((a, b) => a - b).entries()) {
    share = left / (texts.length - i);
    left -= Math.min(size, share);
  }
  return `What programs printed:\n${texts.map((text) => clipped(text, share)).join("\n---\n") || "(nothing)"}`;
}
