/** ccdd-gate's tools that no command answers as they do. */
import { join } from "node:path";
import { reportAnswer } from "../../app/plugin/answer.ts";
import { argument, repeated, required } from "../../app/plugin/params.ts";
import type { Answer, Context, Tool } from "../../app/plugin/plugin.ts";
import { tool } from "../../app/plugin/tool.ts";
import { integer, oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { sha256 } from "../../app/system/hash.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import type { Check } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { SNIPPET_LANGUAGE, snippetOf } from "../../profiles/snippet.ts";
import { confine, contractInside, findContracts } from "../gate/mod.ts";
import { type Audit, observeAudits } from "./audit.ts";
import { messages } from "./messages.ts";
import { rubricJson, rubricOf } from "./rubric.ts";
import { scanSources } from "./scan.ts";
import { redactedSource } from "./secrets.ts";
import { checkFunction, unauthorizedImports } from "./snippets.ts";

const SOME_TEXT = required(argument(TEXT));
const AGENT = argument(oneOf({ "complexity-agent": [], "pre-complexity-agent": [], "task-author-agent": [] }));

async function judged(observation: Observation, context: Context): Promise<Answer> {
  return reportAnswer(decide(observation, await context.projectIfAny()), context.lang);
}

function checking(name: string, check: Check, finds: string): Tool {
  const language = argument(TEXT, "python unless given");
  return tool({
    name,
    set: "code",
    description: `Lists ${finds} in one Python or TypeScript function.`,
    effect: "reads",
    input: { source: SOME_TEXT, fn_name: SOME_TEXT, target_line: argument(integer(0)), language },
    run: (input) => checkFunction(check, snippetOf(input.source, input), input.fn_name, input.target_line),
  });
}

function auditing(name: string, audit: Audit, description: string): Tool {
  return tool({
    name,
    set: "gate",
    description,
    effect: "reads",
    input: { root: argument(PATH, "A folder of the project; its root unless given") },
    async run({ root = "." }, context) {
      for (const contract of findContracts(root)) confine(contract, context);
      const { [audit]: own, ...rest } = await judged(await observeAudits(root, { audits: [audit] }), context);
      return { ...own as Answer, ...rest };
    },
  });
}

export const TOOLS: readonly Tool[] = [
  tool({
    name: "complexity_rubric",
    set: "code",
    description: "Gives the review criteria for code, a design or a task contract.",
    effect: "reads",
    input: { agent: AGENT },
    run: ({ agent = "complexity-agent" }, { root, lang }) => rubricJson(rubricOf(agent, root), lang),
  }),
  tool({
    name: "eval_rubric",
    set: "evals",
    description: "Gives the criteria of the model that judges evals.",
    effect: "reads",
    input: {},
    run: (_, { root, lang }) => rubricJson(rubricOf("eval-agent", root), lang),
  }),
  tool({
    name: "scan_guardrails",
    set: "code",
    description: "Looks for secrets, dangerous calls such as eval, and deep nesting. It never repeats a secret.",
    effect: "reads",
    input: { code: SOME_TEXT, agent: AGENT, ...SNIPPET_LANGUAGE },
    async run({ code, language, filename }, context) {
      // Secrets are looked for in a file of any kind.
      const isNotCode = !language && filename && !languageOfFile(filename);
      const source = isNotCode ? { file: filename, text: code } : snippetOf(code, { language, filename });
      const answer = await judged(await scanSources([source]), context);
      return { ...answer, blocked: !answer.ok };
    },
  }),
  tool({
    name: "scan_dependencies",
    set: "code",
    description: "Lists the third-party imports that are not allowed.",
    effect: "reads",
    input: {
      code: SOME_TEXT,
      deps_allowed: repeated(argument(TEXT)),
      local_roots: repeated(argument(PATH)),
      ...SNIPPET_LANGUAGE,
    },
    run: (input) => unauthorizedImports(snippetOf(input.code, input), input.deps_allowed, input.local_roots),
  }),
  checking("check_purity", "purity", "the impure operations"),
  checking("check_mutable_defaults", "mutable_defaults", "the parameters with a mutable default"),
  checking("check_bare_except", "bare_except", "the lines that catch everything"),
  checking("check_asserts", "assert", "the lines with an assert"),
  checking("check_none_cmp", "none_eq", "the lines that compare with None by == or !="),
  auditing(
    "audit_composition",
    "composition",
    "Finds targets that call each other with no group contract or test to cover it.",
  ),
  auditing("audit_orphan_targets", "orphans", "Finds implementation files that no contract targets."),
  auditing("audit_annotations", "annotations", "Finds names in the targets' annotations that are never defined."),
  tool({
    name: "mutation_audit",
    set: "gate",
    description: "Mutates a contract's target in a copy, and lists the mutants that its frozen tests let through.",
    effect: "runs",
    input: { task_path: required(argument(PATH, "The contract's .md file")) },
    async run({ task_path }, context) {
      const mutate = [contractInside(task_path, context)];
      const observation = await observeAudits(".", { audits: ["mutation"], mutate, progress: context.progress });
      const { mutation, ...rest } = await judged(observation, context);
      const { contracts } = mutation as { contracts: Answer[] };
      return { ...contracts.length === 1 ? contracts[0] : { contracts }, ...rest };
    },
  }),
  tool({
    name: "request_human_attestation",
    set: "gate",
    description:
      "Files a request for a person to sign an exception for code that cannot be simpler. It grants nothing.",
    effect: "writes",
    input: { code: SOME_TEXT, reason: SOME_TEXT, agent: AGENT, filename: argument(TEXT) },
    async run({ code, reason, agent, filename }, context) {
      const hash = sha256(code);
      const path = context.inside(join(".oracle", "requests", `${hash}.json`));
      const request = { esquema: "oracle.pedido/v1", hash, date: nowUtc(), agent, filename, reason };
      const shown = await redactedSource({ file: filename ?? "", text: code });
      if (!entryAt(path)) createFile(path, `${JSON.stringify({ ...request, code: shown }, null, 2)}\n`);
      return { status: "Atestación solicitada", hash, message: messages.requested(shownPath(path))[context.lang] };
    },
  }),
];
