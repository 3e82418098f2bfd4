/** The tools whose output is evidence. */
import { objectOf, STRING } from "../../../app/plugin/schema.ts";
import type { Language } from "../report/literals.ts";
import type { AgentTool } from "../session.ts";
import { execute } from "./execute.ts";

function runner(name: string, language: Language, description: string): AgentTool {
  return {
    name,
    description,
    inputSchema: objectOf({ code: STRING }),
    kind: "ejecucion",
    complete: ({ code }) => ({ code: String(code).replace(/^\s*```\w*\n([^]*?)```\s*$/, "$1") }),
    async run({ code: source }, session) {
      session.ledger.wrote(String(source), language);
      const { code, stdout, stderr, text } = await execute(session, language, String(source), "own");
      session.ledger.printed(name, stdout);
      session.ledger.executed(name, `${stdout}\n${stderr}`, { source: String(source), exitCode: code });
      return { succeeded: code === 0, text };
    },
  };
}

export const CODE_TOOLS: readonly AgentTool[] = [
  runner(
    "execute_python",
    "python",
    "Runs a Python program and returns what it prints. Prefer the standard library. Variables do not carry over.",
  ),
  runner("execute_typescript", "typescript", "Runs a TypeScript program under Deno and returns what it prints."),
  {
    name: "run_command",
    description: "Runs a shell command, such as the tests.",
    inputSchema: objectOf({ command: STRING }),
    // Apart from other code, so that printing "all good" does not mend a test run that failed.
    kind: "comando",
    async run({ command }, session) {
      session.ledger.wrote(String(command));
      const { code, stdout, stderr, text } = await execute(session, "shell", String(command), "own");
      // Test runners report on standard error.
      session.ledger.printed("run_command", `${stdout}\n${stderr}`);
      session.ledger.executed("run_command", `${stdout}\n${stderr}`, { source: String(command), exitCode: code });
      return { succeeded: code === 0, text };
    },
  },
];
