/** ccdd-gate's tools that work on text, and read no file. */
import { argument, required } from "../../app/plugin/params.ts";
import type { Tool } from "../../app/plugin/plugin.ts";
import { tool } from "../../app/plugin/tool.ts";
import { integer, TEXT } from "../../app/plugin/values.ts";
import { decide } from "../../app/verdict/decide.ts";
import { snippetOf } from "../../profiles/snippet.ts";
import { lintContractText } from "./lint.ts";
import { compareSignature } from "./signature.ts";

const SOME_TEXT = required(argument(TEXT));

export const TOOLS: readonly Tool[] = [
  tool({
    name: "lint_task_contract",
    description: "Checks the text of a task contract, and of its tests if given, against the tc-* rules.",
    effect: "reads",
    input: { contract_text: SOME_TEXT, test_code: argument(TEXT) },
    async run({ contract_text, test_code }, context) {
      const observation = await lintContractText(contract_text, test_code, context.lang);
      const { sensed, exitCode } = decide(observation, await context.projectIfAny());
      return { ...sensed?.json, ok: exitCode === 0, tests_provided: test_code !== undefined };
    },
  }),
  tool({
    name: "check_signature",
    set: "code",
    description: "Compares a function's name and parameter names with a signature. mismatch is empty if they agree.",
    effect: "reads",
    input: {
      source: SOME_TEXT,
      fn_name: SOME_TEXT,
      target_line: argument(integer(0)),
      language: argument(TEXT, "python unless given"),
      expected_signature: SOME_TEXT,
    },
    async run({ source, fn_name, target_line, language, expected_signature }, { lang }) {
      const snippet = snippetOf(source, { language });
      return { mismatch: await compareSignature(snippet, fn_name, expected_signature, target_line, lang) };
    },
  }),
];
