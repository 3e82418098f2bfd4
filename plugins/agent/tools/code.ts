/** The tools whose output is evidence. */
import { objectOf, STRING } from "../../../app/plugin/schema.ts";
import { collecting } from "../../../core/diagnostic.ts";
import { emptyBoasts, withoutTexts } from "../report/checks.ts";
import { type Language, languageOf } from "../report/literals.ts";
import { codeState } from "../report/stale.ts";
import type { AgentTool, Session } from "../session.ts";
import { execute, type Execution } from "./execute.ts";

const LONGEST_SCRIPT = 1 << 16;

/** Printing "all tests passed" runs none, so the record of tests leaves such a line out. */
async function recorded(
  session: Session,
  tool: string,
  language: Language | "shell",
  source: string,
): Promise<Execution> {
  const before = codeState(session.workspace);
  const ran = await execute(session, language, source, "own");
  const output = `${ran.stdout}\n${ran.stderr}`;
  const boasts = emptyBoasts(output, [source, ...scriptsNamedIn(source, session)].join("\n"));
  session.ledger.executed(tool, withoutTexts(output, boasts), {
    program: { source: withoutTexts(source, boasts), exitCode: ran.code },
    code: { before, after: codeState(session.workspace) },
  });
  return ran;
}

/** The operator's own are taken at their word. */
function scriptsNamedIn(source: string, { workspace, settings }: Session): string[] {
  const names = new Set(source.match(/[\w/.-]+/g)?.map((word) => word.replace(/^\.\//, "")));
  return workspace.files()
    .filter(({ path, size }) => names.has(path) && size <= LONGEST_SCRIPT && (languageOf(path) || path.endsWith(".sh")))
    .filter(({ path }) => !Object.hasOwn(settings.attachments ?? {}, path))
    .flatMap(({ path }) => collecting([], () => new TextDecoder().decode(workspace.read(path))) ?? []);
}

function runner(name: string, language: Language, description: string): AgentTool {
  return {
    name,
    description,
    inputSchema: objectOf({ code: STRING }),
    kind: "ejecucion",
    complete: ({ code }) => ({ code: String(code).replace(/^\s*```\w*\n([^]*?)```\s*$/, "$1") }),
    async run({ code: source }, session) {
      session.ledger.wrote(String(source), language);
      const { code, stdout, text } = await recorded(session, name, language, String(source));
      session.ledger.printed(name, stdout);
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
      const { code, stdout, stderr, text } = await recorded(session, "run_command", "shell", String(command));
      // Test runners report on standard error.
      session.ledger.printed("run_command", `${stdout}\n${stderr}`);
      return { succeeded: code === 0, text };
    },
  },
];
