/** `--force-skill`: where a sub-task makes something reusable, the model loses the shortcut of running it just once. */
import type { Session } from "../session.ts";

const MARK = "[reusable]";
const SHORTCUTS = ["execute_python", "execute_typescript", "run_command"];
const ADVICE = "Code runs here only as a skill: make it one with propose_skill, and then call that skill.";

/** What the planner is told. */
export function markingAdvice({ settings }: Session): string {
  return settings.forceSkill
    ? `\nBegin with ${MARK} each sub-task whose product is a function that other tasks could use again.`
    : "";
}

/** Runs `work` on the sub-task. The tools are changed in place, so that a skill that it adds is kept for the next. */
export async function asForced<T>(session: Session, subtask: string, work: (text: string) => Promise<T>): Promise<T> {
  const { settings, tools } = session;
  if (!settings.forceSkill || !subtask.toLowerCase().includes(MARK)) return await work(subtask);
  const withdrawn = [...tools].filter(([name]) => SHORTCUTS.includes(name));
  for (const [name] of withdrawn) tools.delete(name);
  try {
    return await work(`${subtask} ${ADVICE}`);
  } finally {
    for (const [name, tool] of withdrawn) tools.set(name, tool);
  }
}
