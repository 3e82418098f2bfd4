/** What the use cases return and the renderers read. It holds data, and wording in both languages, never layout. */
import type { Trial } from "../core/corpus/acceptance.ts";
import type { Diagnostic, Message } from "../core/diagnostic.ts";
import type { Verdict } from "../core/engine/evaluate.ts";
import type { Judged, Judgement, Shadow } from "../core/judge.ts";
import type { TestedMutant } from "../core/mutation/run.ts";
import type { ShownChange } from "./change.ts";
import type { JsonObject } from "../core/value.ts";
import type { HEADLINES, LAYER_NAMES } from "./messages.ts";

export type ExitCode = 0 | 1 | 2;

export type Report = JudgeReport | TestReport | FindingsReport | Notice | Failure;

export type Tone = "good" | "bad" | "warning" | "quiet";

/** A line for a person. A plain string is the same in every language. */
export type TextLine = string | Message | { readonly tone: Tone; readonly text: string | Message };

/** The output of a verb that gives no verdict. */
export interface Notice {
  readonly kind: "notice";
  readonly exitCode: ExitCode;
  readonly lines?: readonly TextLine[];
  /** Meant for a file or a pipe, so it goes out after the lines, with only controls and CI commands escaped. */
  readonly data?: string;
  readonly faults?: readonly Diagnostic[];
}

/** The values of `error` in JSON output. */
export type FailureCause = keyof typeof HEADLINES;

export interface Failure {
  readonly kind: "failure";
  readonly exitCode: ExitCode;
  readonly cause: FailureCause;
  readonly diagnostics: readonly Diagnostic[];
}

/** A verdict, whose text is short unless it is asked for in full. */
export interface Listable {
  /** Text lists what passed too, and every blind spot. */
  readonly isVerbose?: boolean;
}

export interface JudgeReport extends Judgement, Listable {
  readonly kind: "judge";
  readonly exitCode: ExitCode;
  /** Unapplied measures were allowed. */
  readonly partial: boolean;
  /** Remarks that change no verdict. */
  readonly hints: readonly Message[];
  /** The command that shows more of the first red. */
  readonly next?: Message;
  /** Set when one of our own sensors gave the evidence. The user has no file to look rows up in, so text lists them. */
  readonly sensed?: Sensed;
  /** The verdicts of the measures that only warn. They are not among `verdicts`. */
  readonly advice?: readonly Judged[];
  /** Worst first. */
  readonly failedStages?: ReadonlyArray<{ readonly measures: readonly string[] }>;
  /** What each measure's comments say of its red, by measure id. */
  readonly notes?: ReadonlyMap<string, ReportedNotes>;
  /** The user's evidence, by relation. */
  readonly read?: ReadonlyArray<
    { readonly relation: string; readonly rows: number; readonly files: readonly string[] }
  >;
}

export interface ReportedNotes {
  readonly red: string;
  readonly severity?: string;
  readonly remedy?: Message;
  readonly tags?: readonly string[];
}

/** What a plugin says beside its measures' verdicts. */
export interface Sensed {
  /** Shown in text, before the verdicts. */
  readonly lines?: readonly TextLine[];
  /** The lines say it all, so the formats that a person reads list no measure after them. */
  readonly isWhole?: boolean;
  /** What the short text has in place of `lines`. */
  readonly brief?: Brief;
  /** More members for the JSON document. */
  readonly json?: Readonly<Record<string, unknown>>;
  /** What a person is shown for a text that is no file, by the name that rows give it. */
  readonly files?: ReadonlyMap<string, Message>;
  /** The fields that text shows of a measure's witnesses, by measure id; else all of them. */
  readonly fields?: Readonly<Record<string, readonly string[]>>;
  /** For the HTML page. */
  readonly sources?: readonly MarkedSource[];
  /** For the HTML page, which then shows it in place of `lines` and of the witnesses. */
  readonly change?: ShownChange;
}

export interface Brief {
  /** Before the measures that do not hold: a heading, or what is wrong in the plugin's own words. */
  readonly leading: readonly TextLine[];
  /** After them: advice, counts and notes. */
  readonly trailing: readonly TextLine[];
  /** Whether `leading` has this fact already, so that no witness repeats it. */
  tells?(fact: JsonObject): boolean;
}

export interface MarkedSource {
  readonly file: string;
  readonly text: string;
  readonly marks: readonly Mark[];
}

/** Both count from 1, and columns in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Mark {
  readonly start: Position;
  /** Just past it. */
  readonly end: Position;
  readonly tone: Tone;
  readonly text: string;
  readonly label: Message;
}

/** A verdict on each of some things that are not measures: requirements, or changes. */
export interface FindingsReport extends Listable {
  readonly kind: "findings";
  readonly schema: string;
  readonly exitCode: ExitCode;
  readonly findings: readonly Finding[];
  /** What to do about the first that fails. */
  readonly next?: Message;
  readonly closing: readonly Message[];
}

export interface Finding extends Diagnostic {
  readonly id: string;
  readonly status: "holds" | "partly" | "notice" | "unknown" | "fails";
  /** It fails, and a shadow keeps that from failing the run. */
  readonly isForgiven?: boolean;
  /** The rows that prove it. */
  readonly details?: readonly string[];
}

export interface WatchedShadow {
  readonly id: string;
  readonly shadow: Shadow;
  readonly exists: boolean;
  readonly verdict?: Verdict;
  /** The case or flag that gave a domain measure its evidence. */
  readonly measuredOn?: string;
}

export interface MetaLayer {
  readonly policies: Judgement;
  readonly shadows: readonly WatchedShadow[];
  readonly watchers: Judgement;
}

export interface DifferentialLayer {
  readonly fixtures: number;
  readonly scenarios: number;
  readonly faults: readonly Diagnostic[];
}

/** The layers of `test`, by the names that JSON output gives them. */
export type Layer = keyof typeof LAYER_NAMES;

export interface Survivor {
  readonly mutant: TestedMutant;
  /** Where the measure's changed line is. */
  readonly file: string;
  readonly line?: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** For a built-in measure, the same in its English source. */
  readonly inEnglish?: Pick<Survivor, "file" | "before" | "after">;
}

export interface MutationLayer {
  readonly mutants: readonly TestedMutant[];
  readonly survivors: readonly Survivor[];
  /** The project's own measures that no usable case backs. */
  readonly unmutated: readonly string[];
  readonly isThorough: boolean;
  /** Only `--todo` made it so, and a command that follows needs that flag too. */
  readonly isThoroughByFlag: boolean;
  /** Survivors that the project declares no case could kill. */
  readonly equivalents: ReadonlyArray<{ readonly id: string; readonly reason: string }>;
  readonly faults: readonly Diagnostic[];
  readonly policies: Judgement;
}

/** With neither a round nor faults, it was skipped. */
export interface CodeMutationLayer {
  readonly round?: JudgeReport;
  /** What kept the round from starting. */
  readonly faults: readonly Diagnostic[];
}

export interface TestReport extends Listable {
  readonly kind: "test";
  readonly exitCode: ExitCode;
  /** The one layer that is reported, when it was run as a verb. */
  readonly only?: Layer;
  /** Nothing was there to test. */
  readonly isEmpty: boolean;
  readonly failed: readonly Layer[];
  readonly counts: Readonly<Record<"measures" | "catalog" | "macros" | "cases" | "relations", number>>;
  /** Where each of the project's measures and cases is written, as `file:line`, by id. */
  readonly places: ReadonlyMap<string, string>;
  readonly scaffolds: readonly Diagnostic[];
  readonly corpusFaults: readonly Diagnostic[];
  readonly withoutCases: readonly string[];
  readonly syntaxFaults: readonly Diagnostic[];
  /** On measures that load. They fail no layer. */
  readonly warnings: readonly Diagnostic[];
  readonly trials: readonly ReportedTrial[];
  readonly meta: MetaLayer;
  readonly differential: DifferentialLayer;
  /** Missing under `--rapido`. */
  readonly mutation?: MutationLayer;
  /** Missing unless `oracle.json` sets it up. It runs under `--todo`. */
  readonly codeMutation?: CodeMutationLayer;
}

export interface ReportedTrial extends Trial {
  readonly file: string;
  /** Why the case could not be judged, with its place. */
  readonly fault?: Diagnostic;
}
