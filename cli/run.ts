/** The command line, as an adapter over whatever plugins it is given. */
import { CallContext } from "../app/plugin/context.ts";
import { commandsOf, operandsOf } from "../app/plugin/help.ts";
import { inputOf, misuse, type Param } from "../app/plugin/params.ts";
import { perform } from "../app/plugin/perform.ts";
import type { Call, Command, Toolchain } from "../app/plugin/plugin.ts";
import { FORMAT, LANG, PROJECT, SUMMARY, WATCH } from "../app/plugin/shared_params.ts";
import { bindProcess } from "../app/system/call.ts";
import type { Report } from "../report/model.ts";
import { parseArguments } from "./arguments.ts";
import { failureOf } from "./failure.ts";
import { findCommand, isFlag, leadingWords } from "./find_command.ts";
import { Interrupts } from "./interrupts.ts";
import { chooseLanguage, pluginLanguage, unknownLanguageVariable } from "./language.ts";
import { messages } from "./messages.ts";
import { type OutputFormat, saveSummary, show } from "./output.ts";
import { TerminalProgress } from "./progress.ts";

export async function runCommandLine(toolchain: Toolchain, words: readonly string[]): Promise<number> {
  const project = earlyValue(words, PROJECT);
  const lang = await chooseLanguage(earlyValue(words, LANG), project, () => pluginLanguage(toolchain, words, project));
  const interrupts = new Interrupts();
  const call = terminalCall(new TerminalProgress(lang, formatOf(words)), interrupts);
  bindProcess(call);
  const unknownLanguage = unknownLanguageVariable();
  if (unknownLanguage) call.progress.say({ tone: "warning", text: messages.unknownLanguage(unknownLanguage) });
  let command: Command | undefined;
  let summary: string | undefined;

  /** Shows what `work` gives, or why it gave nothing. Interrupted work has no result to show. */
  async function showing(work: () => Promise<Report>): Promise<number> {
    const report = await work().catch((error) => failureOf(error, command));
    call.progress.status("");
    if (interrupts.exitCode !== undefined) return interrupts.exitCode;
    try {
      const asked = { verb: command?.name, about: command?.about, project, words };
      await show(report, lang, formatOf(words), asked);
      if (summary !== undefined) await saveSummary(report, lang, summary);
      return report.exitCode;
    } catch (error) {
      await show(failureOf(error, command), lang, "text");
      return 2;
    }
  }

  return await showing(async () => {
    const commands = commandsOf(toolchain);
    const request = findCommand(commands, words);
    if (request.kind === "unknown") misuse((await import("./near_miss.ts")).unknownVerb(commands, request.words));
    if (request.kind === "help") {
      return (await import("./help.ts")).showHelp(toolchain, request.topic, lang, earlyValue(words, LANG));
    }
    command = request.command;
    if (operandsOf(command).length === 0 && leadingWords(request.rest).length > 0) {
      (await import("./near_miss.ts")).refuseMistypedSubVerb(commands, words, request.rest[0]);
    }
    const given = parseArguments(command, request.rest, lang);
    summary = inputOf({ SUMMARY }, given).SUMMARY;
    const input = inputOf(command.input, given);
    const newContext = (): CallContext => new CallContext({ toolchain, lang, given }, call);
    const runOnce = (): Promise<Report> => newContext().run((context) => perform(request.command, input, context));
    if (!given.has(WATCH)) return runOnce();
    return (await import("./watch.ts")).watch(given, newContext(), () => showing(runOnce));
  });
}

function terminalCall(progress: TerminalProgress, interrupts: Interrupts): Call {
  return {
    progress,
    get root(): string {
      return Deno.cwd();
    },
    get signal(): AbortSignal {
      return interrupts.signal;
    },
  };
}

/** A flag's value before the arguments are parsed, since even a complaint about them needs a language and a format. */
function earlyValue(words: readonly string[], flag: Param): string | undefined {
  const index = words.findIndex((word) => isFlag(word, flag));
  if (index < 0) return undefined;
  return words[index].includes("=") ? words[index].replace(/^[^=]*=/, "") : words[index + 1];
}

function formatOf(words: readonly string[]): OutputFormat {
  const asked = earlyValue(words, FORMAT) ?? (words.includes("--json") ? "json" : "text");
  return FORMAT.type.fromWord(asked) as OutputFormat ?? "text";
}
