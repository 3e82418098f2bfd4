import { dirname } from "node:path";
import { factsNotice } from "../../app/verdict/facts.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { makeFolder, replaceFile } from "../../app/system/files.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import { messages, narration, reportOf, runObjective } from "../../plugins/agent/mod.ts";
import { openProvider } from "../../app/providers/mod.ts";
import type { ExitCode, Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { write, writeLines } from "../../app/system/output.ts";
import { show } from "../output.ts";
import { AGENT_FLAGS, AGENT_VERBS } from "../tables/agent.ts";
import { agentOptions } from "./agent_options.ts";
import { providerSettings } from "./provider.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const objective = objectiveOf(invocation), settings = providerSettings(invocation);
  const model = settings.model ?? environmentVariable("ORACLE_MODEL") ?? environmentVariable("MOYTER_MODEL");
  const provider = openProvider({ ...settings, model }), project = await invocation.projectIfAny();
  const pursue = async (text: string): Promise<Report> => {
    const path = invocation.value(AGENT_FLAGS.report), options = agentOptions(invocation);
    // Emptied first: a path that cannot be written should not cost a run, nor an old report outlive a failed one.
    if (path) makeFolder(dirname(path));
    if (path) replaceFile(path, "");
    const finished = await runObjective(text, provider, options, project);
    if (path) replaceFile(path, `${finished.report}\n`);
    const { exitCode } = finished.verdict;
    return invocation.has(FLAGS.sensedFacts) ? { ...factsNotice(finished.facts), exitCode } : reportOf(finished);
  };
  return objective === undefined ? await converse(invocation, pursue) : await pursue(objective);
}

/** A lone word is more likely a mistyped verb than an objective, and must not set a model to work. */
function objectiveOf(invocation: Invocation): string | undefined {
  const { operands } = invocation, given = [...operands, ...invocation.values(AGENT_FLAGS.objective)];
  if (given.length > 1) misuse(messages.manyObjectives());
  if (/^[\p{Script=Latin}\d_-]+$/u.test(operands[0] ?? "")) {
    const verbs = AGENT_VERBS.flatMap(({ name }) => Object.values(name).flatMap((words) => words.split(" ").slice(1)));
    misuse(messages.oneWord(operands[0], didYouMean(operands[0], verbs)));
  }
  return given[0];
}

/** An objective for each line of standard input. One that fails does not end the others, and the worst exit is kept. */
async function converse(invocation: Invocation, pursue: (objective: string) => Promise<Report>): Promise<Report> {
  const { lang } = invocation, exits: ExitCode[] = [], isTerminal = Deno.stdin.isTerminal();
  const format = invocation.value(FLAGS.format) as "text" | "json" | undefined ??
    (invocation.has(FLAGS.json) ? "json" : "text");
  const ask = (): void => write(Deno.stderr, isTerminal ? [narration.prompt[lang]] : []);
  writeLines(Deno.stderr, isTerminal ? [narration.welcome] : [], lang);
  ask();
  for await (const line of typedLines()) {
    if (line.trim() !== "") {
      const report = await pursue(line.trim()).catch((error): Report => (
        { kind: "failure", exitCode: 2, cause: "archivo_invalido", diagnostics: diagnosticsOf(error) }
      ));
      await show(report, lang, format);
      exits.push(report.exitCode);
    }
    ask();
  }
  if (exits.length === 0) misuse(messages.noObjective());
  return { kind: "notice", exitCode: Math.max(...exits) as ExitCode };
}

async function* typedLines(): AsyncGenerator<string> {
  let rest = "";
  for await (const piece of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + piece).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest !== "") yield rest;
}
