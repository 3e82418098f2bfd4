/** `oracle agent schedule`: one objective, again and again. */
import { type InputOf, misuse, nameOf } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { keyHider } from "../../../../app/providers/mod.ts";
import { absolute } from "../../../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../../../core/diagnostic.ts";
import { joined, listed } from "../../../../report/messages.ts";
import type { Notice, TextLine } from "../../../../report/model.ts";
import { narration } from "../../messages.ts";
import { quotedReport } from "../../narrate.ts";
import { readAttachments } from "../../options.ts";
import { resultOf, type RunResult } from "../../service/result.ts";
import { RunService } from "../../service/service.ts";
import { faultText } from "../../tools/perform.ts";
import { SCHEDULE } from "../input.ts";
import { pause } from "../waiting.ts";
import { webhookOf } from "../webhook/webhook.ts";
import { messages, words } from "./messages.ts";
import { ScheduleLog, TALLY_SCHEMA, tallyLines } from "./record.ts";
import { install, installedTimers, remove, stateOf } from "./timers.ts";
import { intervalText } from "./units.ts";

type Input = InputOf<typeof SCHEDULE>;

/** Moyter's, so that a schedule that moves over goes on in the same file. */
const USUAL_LOG = "moyter_schedule.log";
const USUAL_SECONDS = 3600;
const JOBS = ["once", "status", "install", "list", "remove"] as const;

export async function schedule(input: Input, context: Context): Promise<Notice> {
  const jobs = JOBS.filter((job) => input[job] !== undefined && input[job] !== false);
  if (jobs.length > 1) misuse(messages.oneJob(listed(jobs.map((job) => joined("--", nameOf(SCHEDULE[job]))))));
  const log = new ScheduleLog(absolute(input.logFile ?? USUAL_LOG));
  if (input.status) return statusOf(log, input.json);
  if (input.list) return await timerListing(input.json);
  if (input.json) misuse(messages.jsonAlone());
  if (input.remove !== undefined) return { kind: "notice", exitCode: 0, lines: await remove(input.remove) };

  const objective = objectiveOf(input);
  const webhook = webhookOf(input, context);
  const seconds = input.every ?? USUAL_SECONDS;
  const { lang, signal, progress } = context;

  /** It is opened for each run, so that a timer whose flags stop working says so in its log. */
  async function attempt(): Promise<RunResult> {
    try {
      await using service = await RunService.open(input, context);
      return await service.run({ objective, attachments: readAttachments(input.attach) });
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return resultOf(keyHider()(objective), [], lang, { status: "error", detail: faultText(error)[lang] });
    }
  }

  async function runOnce(): Promise<Notice> {
    const result = await log.record(keyHider()(objective), lang, signal, attempt);
    const faults = await webhook?.(result).catch(diagnosticsOf) ?? [];
    return { kind: "notice", exitCode: faults.length > 0 ? 2 : result.exitCode, lines: resultLines(result), faults };
  }

  if (input.once) return await runOnce();
  // What no run could work with is refused now, and not once an hour.
  await (await RunService.open(input, context))[Symbol.asyncDispose]();
  if (input.install !== undefined) {
    const lines = await install({ name: input.install, objective, seconds, log: log.path }, input, context);
    return { kind: "notice", exitCode: 0, lines };
  }
  progress.say(words.started(intervalText(seconds), log.path));
  while (!signal.aborted) {
    await progress.show?.(
      await runOnce().catch((error): Notice => ({ kind: "notice", exitCode: 2, faults: diagnosticsOf(error) })),
    );
    await pause(seconds, signal);
  }
  return { kind: "notice", exitCode: 0 };
}

/** `agent schedule list` must not set a model to work every hour. */
function objectiveOf({ objective = "" }: Input): string {
  if (objective.trim() === "") misuse(messages.noObjective());
  const isVerb = JOBS.some((job) => Object.values(nameOf(SCHEDULE[job])).includes(objective));
  return isVerb ? misuse(messages.verbAsObjective(objective)) : objective;
}

function resultLines({ report, artifacts, summary, exitCode }: RunResult): TextLine[] {
  return [
    ...report ? quotedReport(report) : [],
    ...artifacts.map(({ path }) => narration.artifact(path)),
    { tone: exitCode === 0 ? "good" : "bad", text: summary },
  ];
}

function listing(isJson: boolean, json: object, lines: readonly TextLine[]): Notice {
  const data = `${JSON.stringify({ schema: TALLY_SCHEMA, ...json }, null, 2)}\n`;
  return { kind: "notice", exitCode: 0, ...isJson ? { data } : { lines } };
}

function statusOf(log: ScheduleLog, isJson: boolean): Notice {
  const tally = log.tally();
  return listing(isJson, tally ?? { runs: 0 }, tally ? tallyLines(tally) : [words.neverRan(log.path)]);
}

async function timerListing(isJson: boolean): Promise<Notice> {
  const timers = await Promise.all(
    installedTimers().map(async (timer) => ({
      ...timer,
      state: await stateOf(timer),
      status: new ScheduleLog(timer.log).tally() ?? null,
    })),
  );
  const lines = timers.flatMap(({ name, objective, seconds, log, state, status }) => [
    "",
    words.timer(name, intervalText(seconds), state),
    words.log(log),
    ...status ? tallyLines(status) : [words.objective(objective), words.neverRan(log)],
  ]);
  return listing(isJson, { timers }, timers.length > 0 ? lines.slice(1) : [words.noTimers]);
}
