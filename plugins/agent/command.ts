/** `oracle agent`: one objective, or one for each line of standard input. */
import { dirname } from "node:path";
import { commandsOf } from "../../app/plugin/help.ts";
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import type { ExitCode, Report } from "../../report/model.ts";
import type { RUN } from "./input.ts";
import { messages, narration } from "./messages.ts";
import { reportOf } from "./narrate.ts";
import { optionsOf, providerOf, readAttachments } from "./options.ts";
import { runObjective } from "./run.ts";

type Input = InputOf<typeof RUN>;

export async function work(input: Input, context: Context): Promise<Report> {
  const objective = objectiveOf(input, context);
  const provider = providerOf(input);
  const project = await context.projectIfAny();

  async function pursue(text: string): Promise<Report> {
    const options = { ...optionsOf(input, context), attachments: readAttachments(input.attach) };
    // Emptied first: a path that cannot be written should not cost a run, nor an old report outlive a failed one.
    saveReport(input, "");
    const finished = await runObjective(text, provider, options, project);
    saveReport(input, `${finished.report}\n`);
    return input.facts ? { ...factsNotice(finished.facts), exitCode: finished.verdict.exitCode } : reportOf(finished);
  }

  return objective === undefined ? await converse(pursue, context) : await pursue(objective);
}

/** A lone word is more likely a mistyped verb than an objective, and must not set a model to work. */
function objectiveOf({ words, objective }: Input, { toolchain }: Context): string | undefined {
  if (words.length === 0) return objective;
  if (words.length > 1 || objective !== undefined) misuse(messages.manyObjectives());
  if (!/^[\p{Script=Latin}\d_-]+$/u.test(words[0])) return words[0];
  const own = commandsOf(toolchain).filter(({ name }) => name.en.startsWith("agent "));
  const verbs = own.flatMap(({ name }) => [name.es, name.en]).map((name) => name.split(" ")[1]);
  misuse(messages.oneWord(words[0], didYouMean(words[0], verbs)));
}

function saveReport({ reportFile }: Input, text: string): void {
  if (!reportFile) return;
  makeFolder(dirname(reportFile));
  replaceFile(reportFile, text);
}

/** An objective that fails does not end the others, and the worst exit code is kept. */
async function converse(pursue: (objective: string) => Promise<Report>, context: Context): Promise<Report> {
  const { progress, signal } = context;
  const exits: ExitCode[] = [];
  const prompt = Deno.stdin.isTerminal() ? narration.prompt : "";
  if (prompt) progress.say(narration.welcome);
  progress.status(prompt);
  for await (const line of typedLines(signal)) {
    if (line.trim() !== "") {
      const report = await pursue(line.trim()).catch(failureOf);
      signal.throwIfAborted();
      await progress.show?.(report);
      exits.push(report.exitCode);
    }
    progress.status(prompt);
  }
  if (exits.length === 0) misuse(messages.noObjective());
  return { kind: "notice", exitCode: Math.max(...exits) as ExitCode };
}

function failureOf(error: unknown): Report {
  return { kind: "failure", exitCode: 2, cause: "archivo_invalido", diagnostics: diagnosticsOf(error) };
}

async function* typedLines(signal: AbortSignal): AsyncGenerator<string> {
  let rest = "";
  for await (const piece of Deno.stdin.readable.pipeThrough(new TextDecoderStream(), { signal })) {
    const lines = (rest + piece).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest !== "") yield rest;
}
