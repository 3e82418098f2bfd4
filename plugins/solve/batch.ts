/** `gate solve`: each contract in its turn, and what they cost together. */
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { sandboxProblem } from "../../app/sandbox/mod.ts";
import { decide, VERDICT_WORDS } from "../../app/verdict/decide.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Facts } from "../../app/verdict/model.ts";
import { CATALOG } from "../../catalogs/solve/embedded.ts";
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import type { Judged } from "../../core/judge.ts";
import { joined, worded } from "../../report/messages.ts";
import type { ExitCode, JudgeReport } from "../../report/model.ts";
import { type Contract, contractInside, mergedFacts, readContract } from "../gate/mod.ts";
import { costReport } from "./cost.ts";
import { LARGE, SMALL } from "./input.ts";
import { messages, words } from "./messages.ts";
import type { Solved, Task, Tier } from "./model.ts";
import { nextTiers, tiersOf } from "./models.ts";
import { runFacts } from "./report.ts";
import { solveContract } from "./solve.ts";

type Settings = Task["settings"];

export async function solve(settings: Settings, context: Context): Promise<Outcome> {
  const paths = new Set([settings.path, ...settings.more].map((path) => contractInside(path, context)));
  const contracts = [...paths].map(readContract);
  const tiers = tiersOf(context);
  const group = contracts.find(({ kind }) => kind === "group");
  if (group) throw new Fault(messages.group(group.file));
  const problem = settings.isUnsandboxed ? undefined : await sandboxProblem();
  if (problem) throw new Fault({ ...problem, help: messages.orUnsandboxed(problem.help) });

  const all = contracts.length === 1
    ? [await solveContract(contracts[0], tiers, settings, context)]
    : await solveEach(contracts, tiers, settings, context);
  return settings.facts ? factsNotice(mergedFacts(all.map(({ facts }) => facts))) : reportOn(all, context);
}

async function solveEach(
  contracts: readonly Contract[],
  tiers: readonly Tier[],
  settings: Settings,
  context: Context,
): Promise<Solved[]> {
  const attempt = (contract: Contract, models: Tier[], posts: boolean): Promise<Solved> =>
    solveContract(contract, models, { ...settings, posts }, context).catch((error) =>
      hindered(contract, error, context)
    );
  const all: Solved[] = [];
  for (const contract of contracts) all.push(await attempt(contract, nextTiers(tiers, context), settings.posts));

  // What a later task wrote may have broken an earlier one. With no models, the code is only gated as it stands.
  const lastWriter = all.findLastIndex(({ history }) => history?.winner && history.winner.id !== "0");
  for (const [at, { contract, report, history }] of all.slice(0, Math.max(0, lastWriter)).entries()) {
    const again = report.exitCode === 0 ? await attempt(contract, [], false) : undefined;
    if (!again || again.report.exitCode === 0) continue;
    const verdict = VERDICT_WORDS[again.report.exitCode];
    const broken = words.brokenLater(contract.file);
    const lines = [...report.sensed!.lines!, { tone: "bad", text: joined(`${verdict} `, broken) } as const];
    const json = { ...report.sensed!.json, verdict, problems: [broken[context.lang]] };
    all[at] = { ...again, history, report: { ...again.report, sensed: { ...again.report.sensed, lines, json } } };
  }
  return all;
}

/** One contract that cannot be worked on does not keep the others from their turn. */
function hindered(contract: Contract, error: unknown, context: Context): Solved {
  context.signal.throwIfAborted();
  const faults = diagnosticsOf(error);
  const facts: Facts = runFacts(faults[0], { contract });
  const problems = faults.map(({ message }) => message[context.lang]);
  const sensed = {
    lines: [{ tone: "bad", text: joined(`INVALID ${contract.file}: `, worded(faults[0])) } as const],
    json: { verdict: "INVALID", contract: contract.file, written: false, attempts: 0, escalations: 0, problems },
  };
  return { contract, facts, report: decide({ kind: "observation", catalog: CATALOG, facts, tell: () => sensed }) };
}

function reportOn(all: readonly Solved[], context: Context): JudgeReport {
  const reports = all.map(({ report }) => report);
  const spendings = all.map(({ contract, report, history }) => ({
    task: contract.file,
    verdict: VERDICT_WORDS[report.exitCode],
    history,
  }));
  const cost = costReport(spendings, [context.given(SMALL).price, context.given(LARGE).price]);
  const exitCode = Math.max(...reports.map((each) => each.exitCode)) as ExitCode;
  const told = reports.map(({ sensed }) => sensed?.json);
  const json = all.length === 1 ? told[0] : { verdict: VERDICT_WORDS[exitCode], contracts: told };
  const between = all.length === 1 ? [] : [""];
  return {
    ...reports[0],
    exitCode,
    verdicts: standing(reports.flatMap(({ verdicts }) => verdicts)),
    errors: reports.flatMap(({ errors }) => errors),
    hints: reports.flatMap(({ hints }) => hints),
    sensed: {
      lines: [...reports.flatMap(({ sensed }) => [...sensed?.lines ?? [], ...between]), ...cost.lines],
      json: { ...json, ...cost.json },
      fields: Object.assign({}, ...reports.map(({ sensed }) => sensed?.fields)),
    },
  };
}

/** Each time that a measure was not green; or once, if it always was. */
function standing(verdicts: readonly Judged[]): Judged[] {
  return [...Map.groupBy(verdicts, ({ measure }) => measure.id).values()].flatMap((same) => {
    const others = same.filter(({ kind }) => kind !== "green");
    return others.length > 0 ? others : same[0];
  });
}
