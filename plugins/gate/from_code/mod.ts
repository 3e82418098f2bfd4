/** `gate new`. With `--from`, it writes the contract of a function that exists, and says how its tests did. */
import { basename, dirname, join } from "node:path";
import { misuse } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { absolute, entryAt, readSource, relativePath, shownPath } from "../../../app/system/files.ts";
import { createFile, makeFolder } from "../../../app/system/writing.ts";
import { quoted } from "../../../app/system/quote.ts";
import { decide, witnessesOf } from "../../../app/verdict/decide.ts";
import { Fault, type Lang, type Message } from "../../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../../report/model.ts";
import { outputLine } from "../../../report/text/terminal.ts";
import { BUDGET_KEYS, BUDGET_METRICS } from "../contract.ts";
import { explained, lintContracts } from "../lint.ts";
import { contractPath, createContract, type NewContract } from "../scaffold.ts";
import { suitesOf } from "./commands.ts";
import { CEILINGS, draftText } from "./draft.ts";
import { messages, words } from "./messages.ts";
import { type Search, type Tried, withFoundTests, withGivenTests } from "./search.ts";
import { subjectAt } from "./subject.ts";

const OUTPUT_LINES = 15;

export async function newContract(input: NewContract, context: Context): Promise<Notice> {
  if (input.from === undefined) return createContract(input);
  if (input.language) misuse(messages.ownLanguage);
  const subject = await subjectAt(input.from);
  const { root } = subject.files;
  const path = absolute(contractPath(input.path ?? subject.found.name));
  if (entryAt(path)) throw new Fault(messages.taken(shownPath(path)));
  if (input.tests !== undefined) readSource(input.tests);

  const suites = await suitesOf(subject);
  const { intent, issue, seconds } = input;
  const plan = { path, task: basename(path).slice(0, -3), intent, issue, subject, isTested: true };
  const search: Search = { suites, seconds, context, blind: [] };
  const tried = input.tests === undefined
    ? await withFoundTests(plan, search)
    : await withGivenTests({ ...plan, tests: relativePath(root, absolute(input.tests)) }, search);
  makeFolder(dirname(path));
  createFile(path, draftText(tried.plan));
  const objections = tried.plan.isTested && tried.run ? await lintErrors(path, context) : [];
  const exitCode = tried.passes && !tried.isBlind && objections.length === 0 ? 0 : 1;
  return { kind: "notice", exitCode, lines: accountOf(tried, search.blind, objections, context.lang) };
}

/** An intent that was given may be two tasks, and tests that were given may never name the function. */
async function lintErrors(path: string, context: Context): Promise<TextLine[]> {
  const decision = decide(await lintContracts({ paths: [path] }, context));
  return witnessesOf({ ...decision, advice: [] })
    .map((witness) => ({ tone: "bad", text: `${witness.notes.rule}: ${explained(witness, context.lang)}` }));
}

function accountOf(tried: Tried, blind: readonly string[], objections: readonly TextLine[], lang: Lang): TextLine[] {
  const { path, subject: { files, file, found }, tests, isTested } = tried.plan;
  const shown = (each: string): string => shownPath(join(files.root, each));
  const over = BUDGET_KEYS.filter((key) => found[BUDGET_METRICS[key]] > CEILINGS[key]);
  const warnings: Message[] = [
    ...blind.map((each) => words.blind(shown(each), found.name)),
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
  if (passes && run.segun === "exit_code") return [{ tone: "good", text: words.exitsWell(run.comando) }];
  if (passes) return [{ tone: "good", text: words.passes(run.comando, run.pruebas) }];
  const output = ((lang === "en" && run.salida_en) || run.salida).split("\n").slice(-OUTPUT_LINES);
  return [{ tone: "bad", text: words.fails(run.comando) }, ...output.map(outputLine)];
}
