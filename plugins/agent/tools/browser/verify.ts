/** What the page showed is evidence. What the steps expected of it is not, and what they typed is an echo. */
import { diagnosticsOf, type Message } from "../../../../core/diagnostic.ts";
import { joined, listed, worded } from "../../../../report/messages.ts";
import { isMapping, listOf, type Members, oneLine } from "../../loose.ts";
import type { Session, ToolResult } from "../../session.ts";
import { typedIn } from "../authored.ts";
import { Chromium } from "./chromium.ts";
import type { FailedChecks } from "./failures.ts";
import { replies } from "./messages.ts";
import { Page } from "./page.ts";
import { sourceOf } from "./source.ts";
import { checkedSteps, runStep, type Step, type StepResult } from "./steps.ts";

const USUAL_PATIENCE_MS = 3000;
const MOST_PATIENCE_MS = 60_000;
const SELECTOR_IN_SCRIPT = /\b(?:querySelector(?:All)?|getElementById)\((["'])(?:(?!\1).)*\1\)/g;

type Done = StepResult & { readonly step: Step };

interface Verification extends ToolResult {
  readonly page?: string;
  readonly hasThrown: boolean;
}

export async function verifyWeb(args: Members, session: Session, failures: FailedChecks): Promise<ToolResult> {
  const { workspace } = session;
  const asserts = listOf(args.steps).some((step) => isMapping(step) && String(step.action).startsWith("assert"));
  const { succeeded, text, page, hasThrown } = await verify(args, session).catch((error) => {
    failures.failed({ asserts }, workspace);
    throw error;
  });
  if (!succeeded) {
    failures.failed({ page, asserts }, workspace, hasThrown);
    return { succeeded, text };
  }
  failures.passed({ page, asserts }, workspace);
  const reminders = failures.pages.length > 0 ? [replies.stillFailing(oneLine(failures.pages.join(", "), 300))] : [];
  return { succeeded, text: listed([text, ...reminders], "\n"), mendsNothing: !failures.areMended };
}

async function verify(args: Members, session: Session): Promise<Verification> {
  const { settings, ledger } = session;
  const steps = checkedSteps(listOf(args.steps));
  const source = sourceOf(args, session);
  const patience = Math.min(Math.max(0, Number(args.timeout_ms ?? USUAL_PATIENCE_MS)), MOST_PATIENCE_MS);
  await using browser = new Chromium(settings.memoryMiB, settings.signal);
  const page = new Page(browser, source, patience);
  await page.open();
  const done = await runSteps(steps, page);
  const stepsHold = done.every(({ objection }) => !objection);
  if (stepsHold) await page.runAhead();
  const succeeded = stepsHold && page.problems.length === 0;
  const assertions = steps.filter(({ action }) => action.startsWith("assert_")).length;
  const verdict = succeeded ? replies.holds(assertions) : replies.broken;
  const evidence = [...done.filter(({ seen }) => seen !== undefined).map(evidenceOf), verdict.en].join("\n");
  ledger.printed("verify_web", evidence, [...source.typed, ...steps.map(typedBy)].join("\n"));
  // A report may call these tests. They are no run of a test suite, so they do not make up for one that failed.
  if (succeeded && assertions > 0) ledger.executed("verify_web", verdict.en);
  const skipped = done.length < steps.length ? [replies.notRun(steps.length - done.length)] : [];
  const problems = page.problems.map((problem) => joined("✗ ", problem));
  const text = listed([verdict, ...problems, ...done.map(lineOf), ...skipped], "\n");
  return { succeeded, text, page: source.page(), hasThrown: page.hasThrown };
}

/** Up to the first that fails, since the rest would act on a page that is not as they expect. */
async function runSteps(steps: readonly Step[], page: Page): Promise<Done[]> {
  const done: Done[] = [];
  for (const step of steps) {
    const result = await runStep(step, page).catch((error) => ({ objection: worded(diagnosticsOf(error)[0]) }));
    done.push({ ...result, step });
    if (result.objection) break;
  }
  return done;
}

const subjectOf = ({ selector, expression, key }: Step): string => oneLine(expression ?? selector ?? key ?? "", 100);
const labelOf = (step: Step): string => subjectOf(step).replace(/\d/g, "");

function lineOf({ step, seen, objection }: Done): Message {
  const heading = `${step.action} ${subjectOf(step)}`.trim();
  return objection
    ? joined(`✗ ${heading}: `, objection)
    : joined(`✓ ${heading}`, seen === undefined ? "" : `: ${seen}`);
}

function evidenceOf({ step, seen }: Done): string {
  return `${step.action === "assert_count" ? "count of " : ""}${labelOf(step)}: ${seen}`;
}

function typedBy(step: Step): string {
  const code = step.expression?.replace(SELECTOR_IN_SCRIPT, "find()").replace(/;\s*$/, "");
  // An expression's value is shown, as if it were printed.
  const literals = code === undefined ? "" : typedIn("step.js", `console.log(${code.replace(/^\s*\(\)\s*=>/, "")}\n)`);
  return [labelOf(step), step.text, step.key, literals].join("\n");
}
