/** All that a run tells of itself. The terminal, the archive and a caller's listener read the same stream. */

export type Preset = "coder" | "analyst" | "researcher" | "solver";

/** `refused` is our own refusal, of a call that is malformed, repeated or not allowed; `vetoed` is a hook's. */
export type Outcome = "ok" | "failed" | "refused" | "vetoed";

export type Standing = "active" | "waiting" | "failed" | "untested" | "changed";

/** How a run ended: with a verdict, with none, or because it was stopped. */
export type Ending = "green" | "red" | "error" | "interrupted";

/** What one measure said of a run. */
export interface MeasureOutcome {
  readonly id: string;
  readonly ok: boolean;
  /** Why it matters, if it objects. */
  readonly why?: { readonly es: string; readonly en: string };
}

/** A figure of the marked report. Lines and columns start at 1, and count UTF-16 units. */
export interface ReportFigure {
  readonly text: string;
  readonly line: number;
  readonly column: number;
  readonly length: number;
  /** `given` repeats the objective; `echoed` was printed only after the model had typed it. */
  readonly standing: "backed" | "given" | "echoed" | "unbacked";
  /** The line that shows it; for an unbacked figure, a near miss. `action` is an observation's `number`. */
  readonly source?: { readonly tool: string; readonly action: number; readonly line: number; readonly text: string };
}

export type Happening =
  | {
    readonly type: "start";
    readonly objective: string;
    readonly preset: Preset;
    readonly tools: readonly string[];
    /** The names of the attached files. */
    readonly attachments?: readonly string[];
  }
  | {
    readonly type: "recall";
    readonly lessons: readonly string[];
    /** The model that found them by meaning. With none, they were found by shared words. */
    readonly embeddingModel?: string;
  }
  | { readonly type: "plan"; readonly subtasks: readonly string[] }
  | { readonly type: "subtask"; readonly number: number; readonly text: string }
  | { readonly type: "thought"; readonly text: string }
  | { readonly type: "action"; readonly tool: string; readonly arguments: Readonly<Record<string, unknown>> }
  | {
    readonly type: "observation";
    readonly tool: string;
    readonly outcome: Outcome;
    readonly text: string;
    /** Which of the run's actions it answers. A repeated call is no action. */
    readonly number?: number;
  }
  | { readonly type: "compaction"; readonly turns: number }
  | { readonly type: "critique"; readonly verdict: "done" | "continue" | "failed" | "unread"; readonly reason: string }
  | { readonly type: "rewrite"; readonly objections: readonly string[] }
  | { readonly type: "artifact"; readonly path: string; readonly sha256: string }
  | { readonly type: "learnt"; readonly name: string; readonly standing: Standing }
  | { readonly type: "warning"; readonly text: string }
  | {
    readonly type: "report";
    readonly text: string;
    /** Runs archived by version 0.1.0 have neither. */
    readonly measures?: readonly MeasureOutcome[];
    readonly figures?: readonly ReportFigure[];
  }
  | { readonly type: "end"; readonly status: Ending; readonly detail: string };

/** New types may be added, so a listener should pass over those it does not know. */
export type AgentEvent = Happening & {
  /** The run's number in the archive; with no archive, its place among this process's runs. */
  readonly run: number;
  /** 1 for a run's first event, and then one more each time. */
  readonly seq: number;
  /** 1 inside a sub-agent. */
  readonly depth: number;
  readonly at: string;
};
