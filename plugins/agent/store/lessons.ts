/** What critics advised. Each lesson has a strength, which halves with time and grows with runs that go green. */
import { dayNumber } from "../../../core/dates.ts";
import { oneLine } from "../loose.ts";
import type { Database } from "./database.ts";

const HALF_LIFE_DAYS = 90;
/** Below it a lesson is not recalled: 389 days after one green run. */
const FAINTEST = 0.05;
/** However often it served, a lesson must be able to fade. */
const STRONGEST = 8;
const LESSONS_KEPT = 2000;
const LONGEST_LESSON = 300;
const LONGEST_OBJECTIVE = 2000;

/** `strength` is as of the day `touched`. `run` is the latest that gave the lesson, and `status` how that run ended. */
export const LESSON_TABLES = `
  CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, objective TEXT NOT NULL,
    run INTEGER NOT NULL, status TEXT NOT NULL, strength REAL NOT NULL, touched TEXT NOT NULL, UNIQUE (text, objective));`;

export interface Lesson {
  readonly id: number;
  readonly text: string;
  readonly objective: string;
  readonly run: number;
  readonly status: string;
  readonly strength: number;
}

type Stored = Lesson & { readonly touched: string };

/** How a run ended, and what its critic advised, which may be nothing. */
export interface Outcome {
  readonly id: number;
  readonly objective: string;
  readonly status: string;
  readonly lesson: string;
}

/** As the planner and the `recall` event get it. */
export function shownLesson({ status, text }: Pick<Lesson, "status" | "text">): string {
  return `[${status}] ${text}`;
}

/** Every `day` is YYYY-MM-DD. */
export class LessonStore {
  constructor(private readonly database: Database) {}

  /** Those that have not faded, with their strength on that day. */
  living(day: string): Lesson[] {
    return this.#all(day).filter(({ strength }) => strength >= FAINTEST);
  }

  /** Keeps the run's lesson. If the run went green, the lessons that it was `given` gain. */
  settle(outcome: Outcome, given: readonly number[], day: string): void {
    this.database.change(() => {
      this.#record(outcome, given, day);
      const [{ count }] = this.database.all<{ count: number }>("SELECT count(*) AS count FROM lessons");
      const weakestFirst = count > LESSONS_KEPT ? this.#all(day).sort((a, b) => a.strength - b.strength) : [];
      for (const { id } of weakestFirst.slice(0, -LESSONS_KEPT)) {
        this.database.all("DELETE FROM lessons WHERE id = ?", id);
      }
    });
  }

  /** Version 1 kept a lesson in its run's row, and what a run recalled in its events. That history is played again. */
  takeFromRuns(): void {
    const runs = this.database.all<Outcome & { started: string; recall: string | null }>(
      `SELECT id, objective, status, lesson, started,
         (SELECT json FROM events WHERE run = runs.id AND json LIKE '{"type":"recall"%' AND json_valid(json)) AS recall
       FROM runs ORDER BY id`,
    );
    const idsByShown = new Map<string, number>();
    for (const { recall, started, ...outcome } of runs) {
      const recalled: string[] = JSON.parse(recall ?? "{}").lessons ?? [];
      const id = this.#record(outcome, recalled.flatMap((shown) => idsByShown.get(shown) ?? []), started.slice(0, 10));
      if (id !== undefined) idsByShown.set(shownLesson({ status: outcome.status, text: textOf(outcome) }), id);
    }
  }

  /** Returns the id of the run's own lesson. A run adds to a lesson once, though it was given it and says it again. */
  #record(outcome: Outcome, given: readonly number[], day: string): number | undefined {
    const isGreen = outcome.status === "green";
    const own = outcome.lesson.trim() === "" ? undefined : this.database.insert(
      `INSERT INTO lessons (text, objective, run, status, strength, touched) VALUES (?, ?, ?, ?, 0, ?)
       ON CONFLICT DO UPDATE SET run = excluded.run, status = excluded.status`,
      textOf(outcome),
      outcome.objective.slice(0, LONGEST_OBJECTIVE).toWellFormed(),
      outcome.id,
      outcome.status,
      day,
    );
    for (const id of new Set([...isGreen ? given : [], ...own === undefined ? [] : [own]])) {
      const [stored] = this.database.all<Stored>("SELECT * FROM lessons WHERE id = ?", id);
      if (!stored) continue;
      const faded = strengthOn(day, stored);
      // A run that did not go green keeps its lesson alive, and no more: failing again earns nothing.
      const strength = isGreen ? Math.min(faded + 1, STRONGEST) : Math.max(faded, 0.5);
      this.database.all("UPDATE lessons SET strength = ?, touched = max(touched, ?) WHERE id = ?", strength, day, id);
    }
    return own;
  }

  #all(day: string): Lesson[] {
    return this.database.all<Stored>("SELECT * FROM lessons ORDER BY id")
      .map((stored) => ({ ...stored, strength: strengthOn(day, stored) }));
  }
}

function textOf({ lesson }: Outcome): string {
  return oneLine(lesson, LONGEST_LESSON).toWellFormed();
}

function strengthOn(day: string, { strength, touched }: Stored): number {
  const age = Math.max(0, dayNumber(day)! - (dayNumber(touched) ?? Infinity));
  return strength * 0.5 ** (age / HALF_LIFE_DAYS);
}
