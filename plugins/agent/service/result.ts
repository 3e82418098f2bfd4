/** What a channel delivers of a run. It is read from the events, so a live run and an archived one give the same. */
import { basename } from "node:path";
import type { Lang, Message } from "../../../core/diagnostic.ts";
import type { AgentEvent, Ending, ReportFigure } from "../events.ts";
import { oneLine } from "../loose.ts";
import { summaries } from "../messages.ts";

export interface RunResult {
  /** Missing if the run could not start. */
  readonly id?: number;
  readonly objective: string;
  /** `unfinished` only for a run that is still on, or that was killed. */
  readonly status: Ending | "unfinished";
  /** As `oracle agent` would exit. */
  readonly exitCode: 0 | 1 | 2;
  /** The verdict in one line, in the run's language. */
  readonly summary: string;
  /** With its marks, and last a note of the measures that object. Empty if the run got to none. */
  readonly report: string;
  /** The ids of the measures that object, or what went wrong. */
  readonly detail: string;
  /** `why` is empty for a measure that does not object. */
  readonly measures: ReadonlyArray<{ readonly id: string; readonly ok: boolean; readonly why: string }>;
  readonly figures: readonly ReportFigure[];
  readonly artifacts: ReadonlyArray<{ readonly name: string; readonly path: string; readonly sha256: string }>;
}

type End = Pick<RunResult, "status" | "detail">;

const LONGEST_DETAIL = 500;

/** `otherwise` stands for the end of a run whose events have none. */
export function resultOf(
  objective: string,
  events: readonly AgentEvent[],
  lang: Lang,
  otherwise: End = { status: "unfinished", detail: "" },
): RunResult {
  const { status, detail } = events.find((event) => event.type === "end") ?? otherwise;
  const { text = "", measures = [], figures = [] } = events.find((event) => event.type === "report") ?? {};
  const delivered = events.filter((event) => event.type === "artifact");
  return {
    id: events.at(0)?.run,
    objective,
    status,
    exitCode: status === "green" ? 0 : status === "red" ? 1 : 2,
    summary: summaryOf({ status, detail })[lang],
    report: text,
    detail,
    measures: measures.map(({ id, ok, why }) => ({ id, ok, why: why?.[lang] ?? "" })),
    figures,
    artifacts: delivered.map(({ path, sha256 }) => ({ name: basename(path), path, sha256 })),
  };
}

/** A measure in shadow leaves a run green, though it objects and the report has its marks. */
export function isVerified({ status, detail }: { readonly status: string; readonly detail: string }): boolean {
  return status === "green" && detail === "";
}

function summaryOf({ status, detail }: End): Message {
  if (status === "green" && detail !== "") return summaries.shadowed(detail);
  if (status === "green" || status === "unfinished") return summaries[status];
  return summaries[status](oneLine(detail, LONGEST_DETAIL));
}
