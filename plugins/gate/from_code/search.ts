/** Runs each likely command for a function's tests, until one passes that would fail without the function. */
import { dirname, join, posix } from "node:path";
import type { Context } from "../../../app/plugin/plugin.ts";
import { createFile, makeFolder } from "../../../app/system/writing.ts";
import type { Suite } from "../../../app/test_runs/mod.ts";
import type { Relations } from "../../../catalogs/gate/embedded.ts";
import { parseContract } from "../contract.ts";
import { judged } from "../facts.ts";
import { testFacts } from "../test_run.ts";
import { commandsFor, type TestCommand } from "./commands.ts";
import { passesWithoutSubject } from "./control.ts";
import { draftText, type Plan } from "./draft.ts";
import { testsNaming } from "./existing_tests.ts";
import { words } from "./messages.ts";
import { starterFor } from "./starter.ts";

const FILES_TRIED = 3;

export interface Search {
  readonly suites: readonly Suite[];
  readonly seconds?: number;
  readonly context: Context;
  /** Grows by each file of tests that passed while the function failed. */
  readonly blind: string[];
}

export interface Tried {
  readonly plan: Plan;
  /** Missing if there was no command to try. */
  readonly run?: Relations["contrato_corrida"];
  readonly passes: boolean;
  /** It passes without the function too. */
  readonly isBlind?: boolean;
}

/** If no file passes, the first that failed is the likeliest to be right. If none judges the function, one is started. */
export async function withFoundTests(plan: Plan, search: Search): Promise<Tried> {
  const { subject } = plan;
  let failed: Tried | undefined;
  for (const tests of testsNaming(subject).slice(0, FILES_TRIED)) {
    const tried = await withGivenTests({ ...plan, tests }, search);
    if (tried.isBlind) continue;
    if (tried.passes) return tried;
    failed ??= tried;
    if (tried.run?.fin === "timeout") break;
  }
  if (failed) return failed;
  const nearest = search.suites.find(({ folder }) => folder === "" || subject.file.startsWith(`${folder}/`));
  const starter = starterFor(subject, nearest);
  if (!starter) return { plan: { ...plan, isTested: false }, passes: false };
  const path = join(subject.files.root, starter.path);
  makeFolder(dirname(path));
  createFile(path, starter.text);
  return await firstToPass({ ...plan, tests: starter.path, isTested: false }, search);
}

export async function withGivenTests(plan: Plan, search: Search): Promise<Tried> {
  const tried = await firstToPass(plan, search);
  if (!tried.passes) return tried;
  search.context.progress.status(words.controlling(plan.subject.found.name));
  const isBlind = await passesWithoutSubject(tried.plan, search.seconds);
  search.context.signal.throwIfAborted();
  if (isBlind) search.blind.push(plan.tests!);
  return { ...tried, isBlind };
}

/** Each is run as the gate would run it. If none passes, the first is the likeliest to be right. */
async function firstToPass(bare: Plan, { suites, seconds, context }: Search): Promise<Tried> {
  let first: Tried | undefined;
  const commands = commandsFor(bare.subject, bare.tests!, suites);
  for (const command of bare.isTested ? commands : commands.filter((each) => runsStarter(each, bare))) {
    const plan = { ...bare, command };
    context.progress.status(words.trying(command.line));
    const facts = await testFacts(parseContract(draftText(plan), plan.path), { seconds });
    context.signal.throwIfAborted();
    const tried = { plan, run: facts.contrato_corrida![0], passes: judged(facts).exitCode === 0 };
    if (tried.passes) return tried;
    first ??= tried;
    if (tried.run.fin === "timeout") break;
  }
  return first ?? { plan: bare, passes: false };
}

/** A whole suite may pass and leave a new file out, as Cargo does with `autotests = false`. Go runs its whole folder. */
function runsStarter({ line }: TestCommand, { subject, tests }: Plan): boolean {
  return subject.language === "go" || line.includes(posix.parse(tests!).name);
}
