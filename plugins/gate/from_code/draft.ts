/** The text of a contract that holds a function to what it is and does today. */
import { dirname, join } from "node:path";
import { relativePath } from "../../../app/system/files.ts";
import { fenced } from "../../../report/formats/markdown.ts";
import { BUDGET_KEYS, BUDGET_METRICS } from "../contract.ts";
import { fingerprint } from "../files.ts";
import {
  contractText,
  type NewContract,
  type Sections,
  SECTIONS_TO_FILL,
  USUAL_BUDGET,
  yamlBudget,
  yamlLine,
} from "../scaffold.ts";
import type { TestCommand } from "./commands.ts";
import { testCodeIn } from "./existing_tests.ts";
import { type Subject, wordsIn } from "./subject.ts";

/** Lint refuses a cap above these. */
export const CEILINGS = { cyclomatic_max: 20, nesting_max: 4, params_max: Infinity, lines_max: 80 };
const EXAMPLES_SHOWN = 3;
const LONGEST_EXAMPLE = 160;

export interface Plan extends Pick<NewContract, "intent" | "issue"> {
  /** Of the contract; absolute. */
  readonly path: string;
  readonly task: string;
  readonly subject: Subject;
  /** From the root. */
  readonly tests?: string;
  /** The tests were there before, and say what the function does. */
  readonly isTested: boolean;
  readonly command?: TestCommand;
}

export function draftText(plan: Plan): string {
  const { subject, tests, command } = plan;
  const { files: { root }, found } = subject;
  const near = (path: string): string => JSON.stringify(relativePath(dirname(plan.path), join(root, path)) || ".");
  const caps = BUDGET_KEYS.map((key) => {
    return [key, Math.min(CEILINGS[key], Math.max(USUAL_BUDGET[key], found[BUDGET_METRICS[key]]))];
  });
  // A hash of tests that are inside the target would forbid any change to it.
  const isFrozen = tests !== subject.file;
  return contractText({
    task: yamlLine(plan.task),
    intent: yamlLine(plan.intent?.trim() || `Keep what ${found.name} does for its callers`),
    issue: plan.issue && yamlLine(plan.issue),
    language: subject.language,
    target: near(subject.file),
    target_line: subject.hasNamesakes ? String(found.line) : undefined,
    signature: yamlLine(subject.signature),
    budget: yamlBudget(Object.fromEntries(caps)),
    tests: tests === undefined ? '"TODO(gate): the file of tests"' : near(tests),
    test_command: JSON.stringify(command?.line ?? "TODO(gate): what runs the tests"),
    test_cwd: near(command?.folder ?? ""),
    require_test_approval: isFrozen ? "true" : undefined,
    tests_sha256: isFrozen && plan.isTested ? `"${fingerprint(join(root, tests!))}"` : undefined,
    deps_allowed: "[]",
    forbids: '["new dependencies"]',
  }, sectionsOf(plan));
}

function sectionsOf({ subject, tests, isTested }: Plan): Sections {
  const { file, found, signature } = subject;
  const known = {
    ...SECTIONS_TO_FILL,
    "Intent": `${code(found.name)}, in ${code(file)}, goes on giving its callers what it gives them today.`,
    "Interface": fenced(signature),
    "Invariants": "Its name stays, and so do the names of its parameters, in their order.",
    "Do / Don't": "Change its body as the task needs. Do not change the tests.",
  };
  if (!isTested) return known;
  return { ...known, Examples: examplesIn(subject, tests!), Tests: `Those of ${code(tests!)}.` };
}

/** The lines of the tests that call the function, those that also assert first. */
function examplesIn(subject: Subject, tests: string): string {
  const { name } = subject.found;
  const lines = testCodeIn(subject, tests).split(/\r?\n/).map((line) => line.trim());
  const calls = [...new Set(lines)].filter((line) =>
    wordsIn(line).includes(name) && line.includes(`${name}(`) && line.length <= LONGEST_EXAMPLE &&
    !/^(def|func|fn|\/\/|#)|TODO\(gate\)/.test(line)
  );
  const asserts = (line: string): number => Number(/assert|expect|\bt\.\w+\(/i.test(line));
  const quotedLines = calls.sort((a, b) => asserts(b) - asserts(a)).slice(0, EXAMPLES_SHOWN).map(code);
  const pointers = quotedLines.length === 0 ? [`What ${code(tests)} passes to ${code(name)}, directly or not.`] : [];
  return [...quotedLines, ...pointers, `The other cases of ${code(tests)}.`].map((each) => `- ${each}`).join("\n");
}

function code(text: string): string {
  let fence = "`";
  while (text.includes(fence)) fence += "`";
  return fence.length === 1 ? `\`${text}\`` : `${fence} ${text} ${fence}`;
}
