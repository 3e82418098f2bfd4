/** `ground`, and the six defences as verbs. */
import { readText } from "../../app/system/input.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import { say } from "../../core/diagnostic.ts";
import {
  judgeObservation,
  markJudgments,
  type Observation,
  observe,
  observeFigures,
} from "../../plugins/grounding/mod.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { type Flag, FLAGS } from "../flags.ts";
import { flagUsage } from "../help.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";
import { GROUNDING_FLAGS as OWN, LIST_FLAGS } from "../tables/grounding.ts";
import { readArguments, readReportAndEvidence } from "./defence_input.ts";

async function judged(invocation: Invocation, observation: Observation): Promise<Report> {
  if (invocation.has(FLAGS.sensedFacts)) return factsNotice(observation.facts);
  return judgeObservation(observation, await invocation.projectIfAny());
}

function lacking(flag: Flag): never {
  misuse(messages.missing(flagUsage(flag), flag.about));
}

function noMore([extra]: readonly string[], flag: Flag): void {
  if (extra !== undefined) misuse(messages.extraOperand(extra, flagUsage(flag)));
}

/** The report, and the values of `flag` with the operands that came after them. */
function reportAnd(invocation: Invocation, flag: Flag): [string, string[]] {
  const [report, ...others] = [...invocation.values(OWN.report), ...invocation.operands];
  const values = [...invocation.values(flag), ...others];
  return [report ?? lacking(OWN.report), values.length > 0 ? values : lacking(flag)];
}

/** One operand and no flag of the tool's own: it holds all the arguments. */
function isJsonOnly(invocation: Invocation, flags: readonly Flag[]): boolean {
  return invocation.operands.length === 1 && !flags.some((flag) => invocation.has(flag));
}

export async function ground(invocation: Invocation): Promise<Report> {
  const [report, ...evidence] = await readReportAndEvidence(...reportAnd(invocation, OWN.evidence));
  const goal = invocation.values(OWN.goal).map((text) => ({ file: "goal", text }));
  return judged(invocation, observeFigures(report, [...evidence, ...goal]));
}

export async function checkGrounding(invocation: Invocation): Promise<Report> {
  if (!isJsonOnly(invocation, [OWN.report, OWN.evidence, OWN.goal])) return ground(invocation);
  return judged(invocation, await observe("check_grounding", await readArguments(invocation.operands[0])));
}

export async function verifyNumeric(invocation: Invocation): Promise<Report> {
  const operands = [...invocation.operands];
  const taken = (flag: Flag): string => invocation.value(flag) ?? operands.shift() ?? lacking(flag);
  // Arithmetic alone is no file's name.
  const args = isJsonOnly(invocation, [OWN.expression, OWN.claimed]) && !/^[-+*/%^()\d.\s]{2,}$/.test(operands[0])
    ? await readArguments(operands.shift()!)
    : { expression: taken(OWN.expression), claimed_result: taken(OWN.claimed) };
  noMore(operands, OWN.claimed);
  return judged(invocation, await observe("verify_numeric", args));
}

export function listChecker(tool: keyof typeof LIST_FLAGS): (invocation: Invocation) => Promise<Report> {
  return async (invocation) => {
    const flags: readonly Flag[] = LIST_FLAGS[tool], given = flags.filter((flag) => invocation.has(flag));
    if (isJsonOnly(invocation, flags)) {
      return judged(invocation, await observe(tool, await readArguments(invocation.operands[0])));
    }
    if (given.length === 0) {
      const names = (lang: "es" | "en"): string => flags.map(({ name }) => `--${name[lang]}`).join(", ");
      misuse(
        messages.missing(
          say("qué comprobar", "what to check"),
          say(`un JSON, o ${names("es")}`, `JSON, or ${names("en")}`),
        ),
      );
    }
    noMore(invocation.operands, given[0]);
    const args: Record<string, unknown[]> = {};
    for (const flag of given) {
      args[flag.name.en] = (await Promise.all(invocation.values(flag).map(readArguments))).flat();
    }
    return judged(invocation, await observe(tool, args));
  };
}

export async function flagJudgments(invocation: Invocation): Promise<Report> {
  const marked = markJudgments(await judgmentArguments(invocation), invocation.lang);
  const data = invocation.has(FLAGS.json) ? jsonText(marked) : marked.informe;
  return { kind: "notice", exitCode: 0, data };
}

async function judgmentArguments(invocation: Invocation): Promise<unknown> {
  if (isJsonOnly(invocation, [OWN.report, OWN.judgments])) return readArguments(invocation.operands[0]);
  const [report, judgments] = reportAnd(invocation, OWN.judgments);
  return { report: (await readText(report)).text, judgments };
}
