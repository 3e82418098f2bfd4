/** A contract to fill in. Lint refuses it while any `TODO(gate):` is left. */
import { basename } from "node:path";
import { createFile } from "../../app/system/files.ts";
import type { Notice } from "../../report/model.ts";
import { words } from "./messages.ts";

export interface Draft {
  readonly task: string;
  readonly intent?: string;
  /** `owner/repo#N` or a GitHub URL. */
  readonly issue?: string;
  /** Quoted under Intent: an issue's text, say. */
  readonly context?: string;
  readonly language?: "python" | "typescript";
}

export function scaffoldText({ task, intent, issue, context, language = "python" }: Draft): string {
  const name = task.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\W+/g, "_")
    .replace(/^[\d_]+|_+$/g, "") || "task";
  const [target, tests, command, signature] = language === "python"
    ? [`${name}.py`, `test_${name}.py`, `python3 -m unittest test_${name}`, `def ${name}(value)`]
    : [`${name}.ts`, `${name}_test.ts`, `deno test ${name}_test.ts`, `function ${name}(value: unknown): unknown`];
  const quoted = (text: string): string => JSON.stringify(text.replace(/[\s\p{Cc}]+/gu, " ").trim());
  const quotation = context?.trim()
    ? `\n${context.trim().split(/\r\n|[\r\n\u2028\u2029]/).map((line) => `> ${line}`.trimEnd()).join("\n")}\n`
    : "";
  return `---
task: ${quoted(task)}
intent: ${quoted(intent?.trim() || "TODO(gate): one thing that the function does")}
${issue ? `issue: ${quoted(issue)}\n` : ""}language: ${language}
target: ${target}
signature: ${quoted(signature)}
budget: { cyclomatic_max: 5, nesting_max: 2, params_max: 3, lines_max: 20 }
tests: ${tests}
test_command: ${command}
require_test_approval: true
deps_allowed: []
enforce_deps: true
forbids: ["TODO(gate): what the implementation must not use"]
---

## Intent

TODO(gate): what the caller gets, not how it is computed.
${quotation}
## Interface

TODO(gate): each parameter, the result, the errors.

## Invariants

TODO(gate): what holds for every input.

## Examples

TODO(gate): two or more worked cases, as a list.

## Do / Don't

TODO(gate): what is expected of the code; what is out of bounds.

## Tests

TODO(gate): what ${tests} checks, against which independent source of truth.

## Constraints

STOP and report if the budget cannot be met, or if a test seems wrong.
`;
}

/** The task takes the file's name, and `.md` is added to a name that lacks it. Nothing is overwritten. */
export function createContract({ path: name, ...draft }: Omit<Draft, "task"> & { path: string }): Notice {
  const path = /\.md$/i.test(name) ? name : `${name}.md`;
  createFile(path, scaffoldText({ ...draft, task: basename(path).slice(0, -3) }));
  return { kind: "notice", exitCode: 0, lines: [words.created(path)] };
}
