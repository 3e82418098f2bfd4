/** A schedule's log, and the tally that is kept beside it. */
import { dirname } from "node:path";
import * as v from "valibot";
import { nowUtc } from "../../../../app/system/clock.ts";
import { appendToFile, makeFolder } from "../../../../app/system/writing.ts";
import { Fault, type Lang } from "../../../../core/diagnostic.ts";
import { joined } from "../../../../report/messages.ts";
import type { TextLine } from "../../../../report/model.ts";
import { oneLine } from "../../loose.ts";
import { narration } from "../../messages.ts";
import { linesOf } from "../../narrate.ts";
import { isVerified, type RunResult } from "../../service/result.ts";
import { StoredFile } from "../stored.ts";
import { pause } from "../waiting.ts";
import { messages, words } from "./messages.ts";

export const TALLY_SCHEMA = "oracle.programacion/v1";

const TALLY = v.object({
  objective: v.string(),
  runs: v.number(),
  errors: v.number(),
  unverified: v.number(),
  last: v.object({
    at: v.string(),
    status: v.picklist(["green", "red", "error", "interrupted", "unfinished", "running"]),
    detail: v.string(),
    seconds: v.optional(v.number()),
    run: v.optional(v.number()),
  }),
  last_verified: v.optional(v.string()),
});

export type Tally = v.InferOutput<typeof TALLY>;

/** Whoever asks for the status holds the lock for less than this. */
const GLANCE_SECONDS = 0.2;

export class ScheduleLog {
  readonly #tally: StoredFile<Tally>;

  /** `path` is absolute. */
  constructor(readonly path: string) {
    this.#tally = new StoredFile(`${path}.status.json`, TALLY_SCHEMA, TALLY);
  }

  /** Nothing if it never ran. */
  tally(): Tally | undefined {
    const tally = this.#tally.read();
    if (tally?.last.status !== "running") return tally;
    using unheld = this.#tally.tryLock();
    return unheld ? settled(this.#tally.read()) : tally;
  }

  /** Does `work` unless another process is doing this log's, and writes down how it went. */
  async record(objective: string, lang: Lang, signal: AbortSignal, work: () => Promise<RunResult>): Promise<RunResult> {
    makeFolder(dirname(this.path));
    // A log that cannot be written should not cost a run.
    this.#append("");
    using lock = this.#tally.tryLock() ?? await pause(GLANCE_SECONDS, signal).then(() => this.#tally.tryLock());
    if (!lock) throw new Fault(messages.overlap(this.path));
    const earlier = settled(this.#tally.read());
    const { runs = 0, errors = 0, unverified = 0 } = earlier ?? {};
    // That another objective's figures held says nothing of this one's.
    const last_verified = earlier?.objective === objective ? earlier.last_verified : undefined;
    const at = nowUtc();
    const began = performance.now();
    const before = { objective, runs: runs + 1, errors, unverified, last_verified };
    this.#tally.write({ ...before, last: { at, status: "running", detail: "" } });
    const result = await work();
    const seconds = Math.round((performance.now() - began) / 100) / 10;
    this.#append(entryOf(result, at, seconds, lang));
    this.#tally.write({
      ...before,
      errors: errors + Number(result.exitCode === 2),
      unverified: unverified + Number(result.exitCode !== 2 && !isVerified(result)),
      last_verified: isVerified(result) ? at : last_verified,
      last: { at, status: result.status, detail: result.detail, seconds, run: result.id },
    });
    return result;
  }

  #append(text: string): void {
    appendToFile(this.path, text);
  }
}

/** For whoever holds the lock: a run that is still written down as on was killed. */
function settled(tally: Tally | undefined): Tally | undefined {
  if (tally?.last.status !== "running") return tally;
  return { ...tally, errors: tally.errors + 1, last: { ...tally.last, status: "unfinished" } };
}

/** The report is behind a margin, so that no line of the model's can pass for an entry of the log. */
function entryOf(
  { objective, summary, report, artifacts }: RunResult,
  at: string,
  seconds: number,
  lang: Lang,
): string {
  const lines = [
    `=== ${at} · ${seconds} s · ${summary}`,
    words.objective(oneLine(objective, 500))[lang],
    ...report ? linesOf(report).map((line) => `│ ${line}`.trimEnd()) : [],
    ...artifacts.map(({ path }) => narration.artifact(path)[lang]),
  ];
  return `${lines.map((line) => line.replace(/\p{Cc}/gu, "�")).join("\n")}\n\n`;
}

export function tallyLines({ objective, runs, errors, unverified, last, last_verified }: Tally): TextLine[] {
  const took = last.seconds === undefined ? "" : `${last.seconds} s · `;
  const status = last.status === "green" && !isVerified(last) ? "red" : last.status;
  const outcome = joined(words.last, `${last.at} · ${took}`, words.outcomes[status](oneLine(last.detail, 300)));
  const lines = [words.objective(oneLine(objective, 500)), words.runs(runs, errors, unverified)];
  if (status === "green") return [...lines, outcome];
  return [
    ...lines,
    last.status === "running" ? outcome : { tone: "warning", text: outcome },
    words.lastHeld(last_verified),
  ];
}
