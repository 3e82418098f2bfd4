/** A contract to fill in. Lint refuses it while any `TODO(gate):` is left. */
import { basename } from "node:path";
import { misuse } from "../../app/plugin/params.ts";
import { createFile } from "../../app/system/writing.ts";
import type { Notice } from "../../report/model.ts";
import { messages, words } from "./messages.ts";

export interface Draft {
  readonly task: string;
  readonly intent?: string;
  /** `owner/repo#N` or a GitHub URL. */
  readonly issue?: string;
  /** Quoted under Intent: an issue's text, say. */
  readonly context?: string;
  readonly language?: "python" | "typescript";
}

export const SECTIONS_TO_FILL = {
  "Intent": "TODO(gate): what the caller gets, not how it is computed.",
  "Interface": "TODO(gate): each parameter, the result, the errors.",
  "Invariants": "TODO(gate): what holds for every input.",
  "Examples": "TODO(gate): two or more worked cases, as a list.",
  "Do / Don't": "TODO(gate): what is expected of the code; what is out of bounds.",
  "Tests": "TODO(gate): what the tests check, against which independent source of truth.",
  "Constraints": "STOP and report if the budget cannot be met, or if a test seems wrong.",
};
export type Sections = typeof SECTIONS_TO_FILL;

export const USUAL_BUDGET = { cyclomatic_max: 5, nesting_max: 2, params_max: 3, lines_max: 20 };

export function scaffoldText({ task, intent, issue, context, language = "python" }: Draft): string {
  const name = task.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\W+/g, "_")
    .replace(/^[\d_]+|_+$/g, "") || "task";
  const [target, tests, command, signature] = language === "python"
    ? [`${name}.py`, `test_${name}.py`, `python3 -m unittest test_${name}`, `def ${name}(value)`]
    : [`${name}.ts`, `${name}_test.ts`, `deno test ${name}_test.ts`, `function ${name}(value: unknown): unknown`];
  return contractText({
    task: yamlLine(task),
    intent: yamlLine(intent?.trim() || "TODO(gate): one thing that the function does"),
    issue: issue && yamlLine(issue),
    language,
    target,
    signature: yamlLine(signature),
    budget: yamlBudget(USUAL_BUDGET),
    tests,
    test_command: command,
    require_test_approval: "true",
    deps_allowed: "[]",
    enforce_deps: "true",
    forbids: '["TODO(gate): what the implementation must not use"]',
  }, {
    ...SECTIONS_TO_FILL,
    Intent: [SECTIONS_TO_FILL.Intent, quotation(context)].filter(Boolean).join("\n\n"),
    Tests: `TODO(gate): what ${tests} checks, against which independent source of truth.`,
  });
}

/** The values are YAML already. A key with none is left out. */
export function contractText(keys: Readonly<Record<string, string | undefined>>, sections: Sections): string {
  const head = Object.entries(keys).filter(([, value]) => value).map(([key, value]) => `${key}: ${value}\n`);
  const body = Object.entries(sections).map(([title, text]) => `\n## ${title}\n\n${text}\n`);
  return `---\n${head.join("")}---\n${body.join("")}`;
}

export function yamlLine(text: string): string {
  return JSON.stringify(text.replace(/[\s\p{Cc}]+/gu, " ").trim());
}

export function yamlBudget(budget: Readonly<Record<string, number>>): string {
  return `{ ${Object.entries(budget).map(([key, cap]) => `${key}: ${cap}`).join(", ")} }`;
}

export function quotation(text = ""): string {
  const lines = text.trim() ? text.trim().split(/\r\n|[\r\n\u2028\u2029]/) : [];
  return lines.map((line) => `> ${line}`.trimEnd()).join("\n");
}

export function contractPath(name: string): string {
  return /\.md$/i.test(name) ? name : `${name}.md`;
}

export interface NewContract extends Omit<Draft, "task"> {
  readonly path?: string;
  /** `FILE:FUNCTION`. */
  readonly from?: string;
  readonly tests?: string;
  readonly seconds?: number;
}

/** The task takes the file's name, and `.md` is added to a name that lacks it. Nothing is overwritten. */
export function createContract({ path: name, tests, ...draft }: NewContract): Notice {
  if (name === undefined) misuse(messages.nothingToStart);
  if (tests !== undefined) misuse(messages.onlyWithFrom);
  const path = contractPath(name);
  createFile(path, scaffoldText({ ...draft, task: basename(path).slice(0, -3) }));
  return { kind: "notice", exitCode: 0, lines: [words.created(path)] };
}
