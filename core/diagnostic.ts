export type Lang = "es" | "en";

/** One piece of wording in every language that we speak. */
export type Message = Readonly<Record<Lang, string>>;

/** A stretch of one line. Both numbers start at 1, and columns count UTF-16 units. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export interface Diagnostic {
  readonly message: Message;
  readonly help?: Message;
  /** Dotted indices of the node at fault in a canonical tree; whoever holds the source turns it into a span. */
  readonly path?: string;
  readonly file?: string;
  readonly span?: Span;
  readonly sourceLine?: string;
  /** Its place in the English form of a built-in measure, for display alone. */
  readonly inEnglish?: Pick<Diagnostic, "file" | "span" | "sourceLine">;
  /** The row of evidence that set off the fault. */
  readonly origin?: RowOrigin;
  /** Set when the fault is a call to a scalar that nobody declared. */
  readonly unknownScalar?: string;
  /** Set when one of the project's own scalars failed. */
  readonly failedScalar?: string;
}

export interface RowOrigin {
  readonly file: string;
  readonly line: number;
}

/** The user's input is at fault, not the program: shown as diagnostics, never as a stack. */
export class Fault extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: Diagnostic | readonly Diagnostic[]) {
    const all = [diagnostics].flat();
    super(all[0].message.es);
    this.diagnostics = all;
  }
}

/** What runs a project's scalars has died. It is no `Fault`, so nothing takes it for an outcome or a killed mutant. */
export class Breakdown extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message.es);
  }
}

export function say(es: string, en: string): Message {
  return { es, en };
}

export function problem(es: string, en: string, help?: Message): Diagnostic {
  return { message: { es, en }, help };
}

/** The diagnostics of a `Fault`. Anything else is a bug of ours, and keeps flying. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Fault) return error.diagnostics;
  throw error;
}

/** Runs `work`; its faults go to `faults`, so that one run can report them all. */
export function collecting<T>(faults: Diagnostic[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    for (const diagnostic of diagnosticsOf(error)) faults.push(diagnostic);
    return undefined;
  }
}

export function failIfAny(faults: readonly Diagnostic[]): void {
  if (faults.length > 0) throw new Fault(faults);
}
