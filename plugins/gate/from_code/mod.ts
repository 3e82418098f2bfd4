/** `gate new`. With `--from`, it finds a function's tests, and runs each likely command until one passes. */
import { basename, dirname, join } from "node:path";
import { misuse } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import {
  absolute,
  createFile,
  entryAt,
  makeFolder,
  readSource,
  relativePath,
  shownPath,
} from "../../../app/system/files.ts";
import { quoted } from "../../../app/system/quote.ts";
import type { Suite } from "../../../app/test_runs/mod.ts";
import { decide, witnessesOf } from "../../../app/verdict/decide.ts";
import type { Relations } from "../../../catalogs/gate/embedded.ts";
import { Fault, type Lang, type Message } from "../../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../../report/model.ts";
import { BUDGET_KEYS, BUDGET_METRICS, parseContract } from "../contract.ts";
import { judged } from "../facts.ts";
import { explained, lintContracts } from "../lint.ts";
import { contractPath, createContract, type NewContract } from "../scaffold.ts";
import { testFacts } from "../test_run.ts";
import { commandsFor, suitesOf } from "./commands.ts";
import { CEILINGS, draftText, type Plan } from "./draft.ts";
import { testsNaming } from "./existing_tests.ts";
import { messages, words } from "./messages.ts";
import { starterFor } from "./starter.ts";
import { subjectAt } from "./subject.ts";

const FILES_TRIED = 2;
const OUTPUT_LINES = 15;

interface Tried {
  readonly plan: Plan;
  /** Missing if there was no command to try. */
  readonly run?: Relations["contrato_corrida"];
  readonly passes: boolean;
}

export async function newContract(input: NewContract, context: Context): Promise<Notice> {
  if (input.from === undefined) return createContract(input);
  if (input.language) misuse(messages.ownLanguage);
  const subject = await subjectAt(input.from);
  const { root } = subject.files;
  const path = absolute(contractPath(input.path ?? subject.found.name));
  if (entryAt(path)) throw new Fault(messages.taken(shownPath(path)));
  if (input.tests !== undefined) readSource(input.tests);

  const suites = await suitesOf(subject);
  const existing = input.tests === undefined ? testsNaming(subject) : [relativePath(root, absolute(input.tests))];
  const nearest = suites.find(({ folder }) => folder === "" || subject.file.startsWith(`${folder}/`));
  const starter = existing.length === 0 ? starterFor(subject, nearest) : undefined;
  if (starter) create(join(root, starter.path), starter.text);
  const { intent, issue, seconds } = input;
  const plan = { path, task: basename(path).slice(0, -3), intent, issue, subject, isTested: existing.length > 0 };
  const plans = (starter ? [starter.path] : existing.slice(0, FILES_TRIED)).flatMap((tests) =>
    plansFor(plan, tests, suites)
  );
  const tried = await firstToPass(plans, seconds, context) ??
    { plan: { ...plan, tests: existing.at(0) }, passes: false };
  create(path, draftText(tried.plan));
  const objections = plan.isTested && tried.run ? await lintErrors(path, context) : [];
  const exitCode = tried.passes && objections.length === 0 ? 0 : 1;
  return { kind: "notice", exitCode, lines: accountOf(tried, objections, context.lang) };
}

/** An intent that was given may be two tasks, and tests that were given may never name the function. */
async function lintErrors(path: string, context: Context): Promise<TextLine[]> {
  const decision = decide(await lintContracts({ paths: [path] }, context));
  return witnessesOf({ ...decision, advice: [] })
    .map((witness) => ({ tone: "bad", text: `${witness.notes.rule}: ${explained(witness, context.lang)}` }));
}

function create(path: string, text: string): void {
  makeFolder(dirname(path));
  createFile(path, text);
}

function plansFor(plan: Plan, tests: string, suites: readonly Suite[]): Plan[] {
  return commandsFor(plan.subject, tests, suites).map((command) => ({ ...plan, tests, command }));
}

/** Each is run as the gate would run it. If none passes, the first is the likeliest to be right. */
async function firstToPass(
  plans: readonly Plan[],
  seconds: number | undefined,
  context: Context,
): Promise<Tried | undefined> {
  let first: Tried | undefined;
  for (const plan of plans) {
    context.progress.status(words.trying(plan.command!.line));
    const facts = await testFacts(parseContract(draftText(plan), plan.path), { seconds });
    context.signal.throwIfAborted();
    const tried = { plan, run: facts.contrato_corrida![0], passes: judged(facts).exitCode === 0 };
    if (tried.passes) return tried;
    first ??= tried;
    if (tried.run.fin === "timeout") break;
  }
  return first;
}

function accountOf(tried: Tried, objections: readonly TextLine[], lang: Lang): TextLine[] {
  const { path, subject: { files, file, found }, tests, isTested } = tried.plan;
  const shown = (each: string): string => shownPath(join(files.root, each));
  const over = BUDGET_KEYS.filter((key) => found[BUDGET_METRICS[key]] > CEILINGS[key]);
  const warnings: Message[] = [
    ...tests && !isTested ? [words.starter(shown(tests), found.name)] : [],
    ...tests === file ? [words.inTarget] : [],
    ...over.map((key) => words.overCeiling(key, found[BUDGET_METRICS[key]], CEILINGS[key])),
  ];
  return [
    words.created(shownPath(path), `${shown(file)}:${found.line}`),
    ...runLines(tried, lang),
    ...objections,
    ...warnings.map((text) => ({ tone: "warning", text } as const)),
    (isTested ? words.thenRun : words.thenFill)(quoted(shownPath(path))),
  ];
}

function runLines({ run, passes }: Tried, lang: Lang): TextLine[] {
  if (!run) return [{ tone: "bad", text: words.noCommand }];
  if (passes) return [{ tone: "good", text: words.passes(run.comando, run.pruebas) }];
  const output = ((lang === "en" && run.salida_en) || run.salida).split("\n").slice(-OUTPUT_LINES);
  return [{ tone: "bad", text: words.fails(run.comando) }, ...output.map((line) => `  | ${line}`.trimEnd())];
}
