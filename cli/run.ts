import { readConfig } from "../app/project/config.ts";
import { namedProject, projectAround } from "../app/project/locate.ts";
import { Refusal } from "../app/refusal.ts";
import { environmentVariable } from "../app/system/environment.ts";
import { Breakdown, Fault, type Lang } from "../core/diagnostic.ts";
import { didYouMean } from "../core/suggest.ts";
import type { ExitCode, Failure, FailureCause, Report } from "../report/model.ts";
import { misuse, parseArguments } from "./arguments.ts";
import { type Flag, FLAGS } from "./flags.ts";
import { generalHelp, verbHelp } from "./help.ts";
import { Invocation, type Toolchain } from "./invocation.ts";
import { messages } from "./messages.ts";
import { OUTPUT_FORMATS, type OutputFormat, show } from "./output.ts";
import type { Verb } from "./verb.ts";

const HELP = ["help", "ayuda", "-h", "--help", "--ayuda"];

/** Whatever the verb, these say whether anything could be judged, so their exit code is fixed. */
const FIXED_EXITS: Partial<Record<FailureCause, ExitCode>> = {
  sin_medidas_aplicables: 1,
  escalares_no_ejecutadas: 2,
  escalares_invalidas: 2,
  error_interno: 2,
};

export async function runCommand(toolchain: Toolchain, words: readonly string[]): Promise<ExitCode> {
  const lang = await languageOf(words), format = formatOf(words);
  let verb: Verb | undefined;
  /** Shows what `work` gives, or why it gave nothing. */
  const showing = async (work: () => Report | Promise<Report>): Promise<ExitCode> => {
    let report: Report;
    try {
      report = await work();
    } catch (error) {
      report = failureOf(error, verb);
    }
    return show(report, lang, format).then(
      () => report.exitCode,
      (error) => show(failureOf(error, verb), lang, "text").then(() => 2),
    );
  };
  return await showing(async () => {
    const found = findVerb(toolchain.verbs, words);
    if (!found) return generalHelp(groupOf(toolchain.verbs, words));
    verb = found.verb;
    if (HELP.includes(words[0]) || found.rest.some((word) => word[0] === "-" && HELP.includes(word))) {
      return verbHelp(verb);
    }
    const invocation = new Invocation(toolchain, parseArguments(verb, found.rest), lang);
    invocation.choice(FLAGS.lang, { es: [], en: [] });
    invocation.choice(FLAGS.format, OUTPUT_FORMATS);
    const { run } = await verb.load();
    const runOnce = async (): Promise<Report> => {
      try {
        return await run(invocation);
      } finally {
        invocation.close();
      }
    };
    return invocation.has(FLAGS.watch)
      ? (await import("./watch.ts")).watch(invocation, () => showing(runOnce))
      : runOnce();
  });
}

/** The verbs that start with the word given, as those of `gate` do; else all of them. */
function groupOf(verbs: readonly Verb[], words: readonly string[]): readonly Verb[] {
  const word = words.find((each) => !HELP.includes(each));
  const group = verbs.filter(({ name }) => [name.es, name.en].some((each) => each.startsWith(`${word} `)));
  return group.length > 0 ? group : verbs;
}

function formatOf(words: readonly string[]): OutputFormat {
  const asked = earlyValue(words, FLAGS.format) ?? (words.includes("--json") ? "json" : "");
  return Object.entries(OUTPUT_FORMATS).find(([name, others]) => [name, ...others].includes(asked))
    ?.[0] as OutputFormat ?? "text";
}

function failureOf(error: unknown, verb: Verb | undefined): Failure {
  if (error instanceof Breakdown) {
    return { kind: "failure", exitCode: 2, cause: "error_al_evaluar", diagnostics: [error.diagnostic] };
  }
  if (error instanceof Error && error.name === "NotCapable") {
    return {
      kind: "failure",
      exitCode: 2,
      cause: "archivo_invalido",
      diagnostics: [messages.notGranted(error.message)],
    };
  }
  if (!(error instanceof Fault)) {
    if (environmentVariable("ORACLE_DEBUG")) console.error(error);
    return { kind: "failure", exitCode: 2, cause: "error_interno", diagnostics: [messages.internal(String(error))] };
  }
  const cause = error instanceof Refusal ? error.reason : "archivo_invalido";
  const exitCode = FIXED_EXITS[cause] ?? verb?.exits?.[cause] ?? verb?.failureExit ?? 1;
  return { kind: "failure", exitCode, cause, diagnostics: error.diagnostics };
}

/** A flag's value before the arguments are parsed, since even a complaint about them needs a language. */
function earlyValue(words: readonly string[], flag: Flag): string | undefined {
  const index = words.findIndex((word) => isFlag(word, flag));
  return index < 0 ? undefined : words[index].includes("=") ? words[index].replace(/^[^=]*=/, "") : words[index + 1];
}

function isFlag(word: string, flag: Flag): boolean {
  return Object.values(flag.name).some((name) => word.split("=")[0] === `--${name}`);
}

async function languageOf(words: readonly string[]): Promise<Lang> {
  const asked = earlyValue(words, FLAGS.lang) ?? environmentVariable("ORACLE_LANG");
  if (asked !== undefined) return /^en/i.test(asked) ? "en" : "es";
  try {
    return (await readConfig(namedProject(earlyValue(words, FLAGS.project)) ?? projectAround("."))).lang ?? "es";
  } catch {
    return "es"; // The verb will load the project again, and say what is wrong with it.
  }
}

/** The verb that the words name, and the words left over; nothing when they ask for the general help. */
function findVerb(verbs: readonly Verb[], given: readonly string[]): { verb: Verb; rest: string[] } | undefined {
  const words = [...given], leading: string[] = [];
  if (HELP.includes(words[0])) words.shift();
  for (let flag; (flag = [FLAGS.lang, FLAGS.project, FLAGS.trust].find((each) => isFlag(words[0] ?? "", each)));) {
    leading.push(...words.splice(0, "value" in flag && !words[0].includes("=") ? 2 : 1));
  }
  if (words[0] === "proyecto" || words[0] === "project") words.shift();
  if (words.length === 0 || HELP.includes(words[0])) return undefined;
  const spellings = new Map(
    verbs.flatMap((verb) => [verb.name.es, verb.name.en, ...verb.aliases ?? []].map((name) => [name, verb])),
  );
  for (const length of [3, 2, 1]) {
    const verb = spellings.get(words.slice(0, length).join(" ").replace(/^--/, ""));
    if (verb) return { verb, rest: [...words.slice(length), ...leading] };
  }
  // Two short forms: `oracle FILE` reviews a measure, and `oracle caso GROUP/NNN-name` starts a case.
  if (/\.(oracle|json)$/.test(words[0])) return findVerb(verbs, ["revisar", ...words, ...leading]);
  if (["caso", "case"].includes(words[0]) && words[1]?.includes("/")) {
    return findVerb(verbs, ["caso", "nuevo", ...words.slice(1), ...leading]);
  }
  const startsAVerb = (length: number): boolean =>
    [...spellings.keys()].some((name) => name.startsWith(`${words.slice(0, length).join(" ")} `));
  const groupWords = Math.min([2, 1].find(startsAVerb) ?? 0, words.length);
  if (groupWords > 0 && (words.length === groupWords || HELP.includes(words[groupWords]))) return undefined;
  const typed = words.slice(0, groupWords + 1).join(" ");
  misuse(messages.unknownVerb(typed, didYouMean(typed, spellings.keys()) ?? messages.seeHelp("")));
}
