/** ccdd-gate's tools on source text that the client sends. */
import { Fault } from "../../core/diagnostic.ts";
import type { Check } from "../../profiles/inspection.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import type { CodeSource } from "../../profiles/profile.ts";
import { compareSignature } from "../../plugins/gate/mod.ts";
import { checkFunction, loadRubrics, scanTexts, unauthorizedImports, verdictOn } from "../../plugins/policy/mod.ts";
import { messages } from "./messages.ts";
import { reportAnswer } from "../../app/plugin/answer.ts";
import { type Answer, type Call, takes, text, type Tool } from "./tool.ts";

interface Snippet {
  readonly code?: string;
  readonly source?: string;
  readonly filename?: string;
  readonly language?: string;
}

interface OneFunction extends Snippet {
  readonly fn_name: string;
  readonly target_line?: number;
}

export const AGENT = { enum: ["complexity-agent", "pre-complexity-agent", "task-author-agent"] };
const LANGUAGE = { "language?": text("Else that of filename; else python"), "filename?": text() };
const FUNCTION = {
  source: text(),
  fn_name: text(),
  "target_line?": { type: "integer" },
  "language?": text("python unless given"),
};
const NAMES = { type: "array", items: text() };

function sourceOf({ code, source, filename, language: written }: Snippet): CodeSource {
  const language = written ? languageNamed(written) : filename ? languageOfFile(filename) : "python";
  if (!language) throw new Fault(messages.noLanguage(written ?? filename!));
  return { file: filename ?? (language === "python" ? "snippet.py" : "snippet"), language, text: code ?? source! };
}

async function scan(args: Snippet & { code: string }, call: Call): Promise<Answer> {
  // Secrets are looked for in a file of any kind.
  const isOther = !args.language && args.filename && !languageOfFile(args.filename);
  const source = isOther ? { file: args.filename!, text: args.code } : sourceOf(args);
  const report = await verdictOn(await scanTexts([source]), await call.projectIfAny());
  return { ...reportAnswer(report, call.lang), blocked: report.exitCode !== 0 };
}

export async function rubric(agent: string, { root, lang }: Call): Promise<Answer> {
  const { agentNamed, rubricJson, rubricOf } = await loadRubrics();
  return rubricJson(rubricOf(agentNamed(agent), root), lang);
}

function checking(name: string, check: Check, finds: string): Tool {
  return {
    name,
    description: `Lists ${finds} in one Python or TypeScript function.`,
    inputSchema: takes(FUNCTION),
    effect: "reads",
    run: (args: OneFunction) => checkFunction(check, sourceOf(args), args.fn_name, args.target_line),
  };
}

export const CODE_TOOLS: readonly Tool[] = [
  {
    name: "complexity_rubric",
    description: "Gives the review criteria for code, a design or a task contract.",
    inputSchema: takes({ "agent?": AGENT }),
    effect: "reads",
    run: ({ agent = AGENT.enum[0] }: { agent?: string }, call) => rubric(agent, call),
  },
  {
    name: "scan_guardrails",
    description: "Looks for secrets, dangerous calls such as eval, and deep nesting. It never repeats a secret.",
    inputSchema: takes({ code: text(), "agent?": AGENT, ...LANGUAGE }),
    effect: "reads",
    run: scan,
  },
  {
    name: "scan_dependencies",
    description: "Lists the third-party imports that are not allowed.",
    inputSchema: takes({ code: text(), "deps_allowed?": NAMES, "local_roots?": NAMES, ...LANGUAGE }),
    effect: "reads",
    run: (args: Snippet & { deps_allowed?: string[]; local_roots?: string[] }, call) =>
      unauthorizedImports(sourceOf(args), args.deps_allowed, args.local_roots?.map(call.inside)),
  },
  {
    name: "check_signature",
    description: "Compares a function's name and parameter names with a signature. mismatch is empty if they agree.",
    inputSchema: takes({ ...FUNCTION, expected_signature: text() }),
    effect: "reads",
    run: async (args: OneFunction & { expected_signature: string }, { lang }) => ({
      mismatch: await compareSignature(sourceOf(args), args.fn_name, args.expected_signature, args.target_line, lang),
    }),
  },
  checking("check_purity", "purity", "the impure operations"),
  checking("check_mutable_defaults", "mutable_defaults", "the parameters with a mutable default"),
  checking("check_bare_except", "bare_except", "the lines that catch everything"),
  checking("check_asserts", "assert", "the lines with an assert"),
  checking("check_none_cmp", "none_eq", "the lines that compare with None by == or !="),
];
