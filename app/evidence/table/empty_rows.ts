/** A program writes a row of empty cells for a fact with nothing in it, and a spreadsheet for a blank row. */
import { type Catalog, judge, type Judgement, objections } from "../../../core/judge.ts";
import { type Measure, relationsRead } from "../../../core/measure/plan.ts";
import { fieldUses } from "../../../core/measure/uses.ts";
import { Evidence } from "../../../core/store/evidence.ts";
import { Refusal } from "../../refusal.ts";
import type { Expectation, Intake } from "../intake.ts";
import { messages } from "./messages.ts";
import type { TableOptions } from "./options.ts";

/** One file's rows of empty cells, of which nobody said whether they are facts. */
interface EmptyRows {
  readonly relation: string;
  readonly count: number;
  readonly firstLine: number;
  /** Where they stand, if they were taken for facts. */
  readonly keptLines?: ReadonlySet<number>;
}

type Guess = EmptyRows & { readonly file: string };

const GUESSES = new WeakMap<Evidence, Guess[]>();

/** Unsaid, they are facts for a measure that looks for what is missing, or for an empty text. */
export function keepsEmptyRows({ emptyRows }: TableOptions, expectation: Expectation | undefined): boolean {
  if (emptyRows) return emptyRows === "keep";
  return [...expectation?.uses.values() ?? []].some(({ isAsked, texts }) => isAsked || texts.has(""));
}

export function noteEmptyRows({ evidence, file, notes, options }: Intake, rows: EmptyRows): void {
  if (rows.count === 0 || options.emptyRows || options.closed?.has(rows.relation)) return;
  const note = rows.keptLines ? messages.keptEmptyRows : messages.skippedEmptyRows;
  notes.push(note(file, rows.count, rows.firstLine));
  GUESSES.set(evidence, [...GUESSES.get(evidence) ?? [], { ...rows, file }]);
}

/** Refuses a pass that rests on the guess: blank rows that water a share down, or facts that a count never saw. */
export function refuseGuessedPass(judgement: Judgement, catalog: Catalog, evidence: Evidence): void {
  const guesses = GUESSES.get(evidence);
  if (!guesses) return;
  const guessesOf = (measure: Measure): Guess[] => guesses.filter((guess) => mayTurn(measure, guess));
  const measures = passesOf(judgement).filter((measure) => guessesOf(measure).length > 0);
  if (measures.length === 0) return;
  const otherwise = readOtherwise(evidence, measures.flatMap(relationsOf), new Set(measures.flatMap(guessesOf)));
  const [turned] = objections({ ...judge({ ...catalog, measures }, otherwise), errors: [] });
  if (!turned) return;
  const [{ file, firstLine }] = guessesOf(turned);
  const span = { line: firstLine, column: 1, length: 1 };
  throw new Refusal("evidencia_invalida", { ...messages.emptyRowsDecide(turned.id), file, span });
}

export function passesOf(judgement: Judgement): Measure[] {
  const failed = objections(judgement);
  return judgement.verdicts.map(({ measure }) => measure).filter((measure) => !failed.includes(measure));
}

export function relationsOf(measure: Measure): string[] {
  return [...relationsRead(measure), ...measure.requirements.map(({ relation }) => relation)];
}

/** A measure that reads a field cannot judge a row that was skipped, since the row has none. */
function mayTurn(measure: Measure, { relation, keptLines }: Guess): boolean {
  if (keptLines) return relationsOf(measure).includes(relation);
  return relationsRead(measure).includes(relation) && !fieldUses(measure).some((use) => use.relation === relation);
}

/** A copy of `relations` without the empty rows that were kept, and with those that were skipped. */
function readOtherwise(evidence: Evidence, relations: readonly string[], guesses: ReadonlySet<Guess>): Evidence {
  const other = new Evidence(evidence.limits);
  other.today = evidence.today;
  for (const [name, table] of evidence.relations) {
    if (!relations.includes(name)) continue;
    const copy = other.addRelation(name);
    const own = [...guesses].filter(({ relation }) => relation === name);
    const kept = new Map(own.flatMap(({ file, keptLines }) => keptLines ? [[file, keptLines]] : []));
    for (let row = 0; row < table.length; row++) {
      const origin = kept.size > 0 ? table.origin(row) : undefined;
      if (!origin || !kept.get(origin.file)?.has(origin.line)) copy.addFact(table.fact(row));
    }
    const skipped = own.reduce((sum, { count, keptLines }) => keptLines ? sum : sum + count, 0);
    for (let row = 0; row < skipped; row++) copy.addFact([]);
  }
  return other;
}
