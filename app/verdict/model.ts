import type { Message } from "../../core/diagnostic.ts";
import type { Judged } from "../../core/judge.ts";
import type { JudgeReport, Sensed } from "../../report/model.ts";

/** A whole number is an integer to the engine, and an undefined field is absent. */
export type Row = Readonly<Record<string, string | number | bigint | boolean | undefined>>;

/** Rows by relation. A measure applies when all that it reads is here, even if empty. */
export type Facts = Readonly<Record<string, readonly Row[]>>;

/** A folder of `catalogs/`, as its generated `embedded.ts` has it. */
export interface BuiltInCatalog {
  /** The text of each measure, by its path from `catalogs/`. */
  readonly measures: Readonly<Record<string, string>>;
  /** The declared type of each field, by relation. That of an optional field ends in `?`. */
  readonly relations: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** In the order in which they decide. */
  readonly stages: readonly string[];
  /** The stage of measures that name none, as a project's own. Without one, they come last. */
  readonly defaultStage?: string;
}

/** What the comments of a measure say of it, such as `# red: warns`. */
export interface Notes {
  /**
   * What a red means: a failure, advice, or that something could not be judged. `invalid` is for the terms on which
   * the rest is judged, which a lack of evidence voids too.
   */
  readonly red: "fails" | "warns" | "unjudged" | "invalid";
  readonly severity?: string;
  readonly stage?: string;
  /** Its name in the tool that this one replaces. */
  readonly rule?: string;
  /** The fields that explain a witness. */
  readonly show?: readonly string[];
  /** A command to run next. `{field}` stands for that field of a witness. */
  readonly next?: string;
  /** What to do about a red, in words. Only text shows it. */
  readonly remedy?: Message;
  /** Names by which code can ask for a kind of measure. */
  readonly tags: readonly string[];
  /** It says who may change the rules, so no project shadows or replaces it. */
  readonly isFixed: boolean;
}

/** What a sensor saw, before any measure has judged it. */
export interface Observation {
  readonly kind: "observation";
  readonly catalog: BuiltInCatalog;
  readonly facts: Facts;
  /** What is a plain failure here: the severities of measures that only warn, and the tags of `unjudged` ones. */
  readonly failing?: readonly string[];
  /** The tags, severities or ids of measures that nobody asked for, and whose verdict would mislead. */
  readonly without?: readonly string[];
  /** The tags of built-in measures that have nothing to read here. A project's replacement still applies. */
  readonly idle?: readonly string[];
  /** The terms themselves are what is judged, so invalid ones are a plain failure. */
  readonly isOfTerms?: boolean;
  /** The work stopped here, so any objection, a project's own too, means that the rest could not be judged. */
  readonly isCutShort?: boolean;
  /** The relations that say whether the work could be done. A red on these alone is "could not judge". */
  readonly ofTheHarness?: readonly string[];
  /** Remarks that change no verdict. */
  readonly hints?: readonly Message[];
  /** What to say beside the verdict, which it cannot change. */
  tell?(decision: Decision): Sensed;
}

export interface FailedStage {
  /** Missing for measures that have none. */
  readonly stage?: string;
  readonly exitCode: 1 | 2;
  readonly measures: readonly string[];
}

export interface Decision extends JudgeReport {
  /** The verdicts of the measures that only warn. They are not among `verdicts`. */
  readonly advice: readonly Judged[];
  /** The first gives the exit code. */
  readonly failedStages: readonly FailedStage[];
  /** The hints on a project's measures that did not apply. */
  readonly setAside: readonly Message[];
  /** By measure id. */
  readonly notes: ReadonlyMap<string, Notes>;
}
