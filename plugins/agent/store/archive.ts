/** Past runs, in SQLite. Each event is written as it happens, so a run that is killed keeps what it had done. */
import { dirname, join } from "node:path";
import { nowUtc } from "../../../app/system/clock.ts";
import { entryAt, shownPath } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { AgentEvent } from "../events.ts";
import { textsIn } from "../loose.ts";
import { messages } from "../messages.ts";
import { Database } from "./database.ts";
import { LESSON_TABLES, LessonStore } from "./lessons.ts";
import { makePrivateFolder } from "./places.ts";
import { abandonedRuns, holdRunning } from "./running.ts";
import { VECTOR_TABLES, VectorStore } from "./vectors.ts";

const FILE = "runs.sqlite";
const VERSION = 2;
const RUNS_KEPT = 2000;
const BY_WORD = "tokenize = 'unicode61 remove_diacritics 2'";

/** Steps have no index by fragment, which would be most of the file. */
const RUN_TABLES = `
  CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, objective TEXT NOT NULL,
    model TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'unfinished', report TEXT NOT NULL DEFAULT '', lesson TEXT NOT NULL DEFAULT '');
  CREATE TABLE events (id INTEGER PRIMARY KEY, run INTEGER NOT NULL, json TEXT NOT NULL);
  CREATE INDEX events_of_run ON events (run);
  CREATE VIRTUAL TABLE by_word USING fts5(objective, report, ${BY_WORD});
  CREATE VIRTUAL TABLE by_fragment USING fts5(objective, report, tokenize = 'trigram remove_diacritics 1');
  CREATE VIRTUAL TABLE by_step USING fts5(text, ${BY_WORD});`;

export interface ArchivedRun {
  readonly id: number;
  readonly started: string;
  readonly objective: string;
  readonly model: string;
  /** That of its `end` event, or `unfinished` while it runs and if it was killed. */
  readonly status: string;
  readonly report: string;
  readonly lesson: string;
  /** What matched a search. */
  readonly excerpt?: string;
}

export type Index = "word" | "fragment" | "step";

/** Words, "phrases" and prefix*, all of which must occur. Nothing else that a user types is syntax. */
function queryOf(text: string): string {
  return Array.from(
    text.matchAll(/"([^"]+)"|([^\s"*]+)(\*?)/g),
    ([, phrase, word, star]) => `"${phrase ?? word}"${star ?? ""}`,
  ).join(" ") || '""';
}

/** An excerpt ends at any word, so it is lengthened to take in a mark that closely follows. */
function withItsMark(excerpt: string, report: string): string {
  const shown = excerpt.replace(/^…|[«»]|…$/g, "");
  const text = report.replace(/[«»]/g, "");
  const start = text.indexOf(shown);
  if (start < 0 || !excerpt.endsWith("…")) return excerpt;
  const untilMarkEnds = /⚠[^\]]*$/.test(shown) ? /^[^\]\n]*\]/ : /^.{0,30}?⚠[^\]\n]*\]/;
  const [missing = ""] = untilMarkEnds.exec(text.slice(start + shown.length)) ?? [];
  return `${excerpt.slice(0, -1)}${missing}…`;
}

export class Archive {
  /** The number of the run that `begin` started. */
  current = 0;
  #running?: Disposable;
  readonly lessons: LessonStore;
  readonly vectors: VectorStore;

  private constructor(private readonly database: Database) {
    this.lessons = new LessonStore(database);
    this.vectors = new VectorStore(database);
  }

  /** For those who only look, which must not make an archive. */
  static async openIfAny(folder: string): Promise<Archive | undefined> {
    return entryAt(join(folder, FILE)) && await Archive.open(folder);
  }

  static async open(folder: string): Promise<Archive> {
    makePrivateFolder(folder);
    using unlessReady = new DisposableStack();
    const archive = unlessReady.use(new Archive(await Database.open(join(folder, FILE))));
    archive.#prepare();
    unlessReady.move();
    return archive;
  }

  /** A migration is one transaction: if it fails, the file stays as it was. */
  #prepare(): void {
    const { database } = this;
    database.exec("PRAGMA busy_timeout = 20000; PRAGMA synchronous = NORMAL");
    database.change(() => {
      const [{ user_version: found }] = database.all<{ user_version: number }>("PRAGMA user_version");
      if (found === VERSION) return;
      if (found !== 0 && found !== 1) {
        throw new Fault({ ...messages.otherVersion(String(found)), file: shownPath(database.path) });
      }
      if (found === 0) database.exec(RUN_TABLES);
      database.exec(`${LESSON_TABLES} ${VECTOR_TABLES} PRAGMA user_version = ${VERSION}`);
      this.lessons.takeFromRuns();
    });
  }

  begin(objective: string, model: string): void {
    this.current = this.database.change(() => {
      const id = this.database.insert(
        "INSERT INTO runs (objective, model, started) VALUES (?, ?, ?)",
        objective,
        model,
        nowUtc(),
      );
      for (const index of ["by_word", "by_fragment"]) {
        this.database.all(`INSERT INTO ${index} (rowid, objective, report) VALUES (?, ?, '')`, id, objective);
        this.database.all(`DELETE FROM ${index} WHERE rowid <= ?`, id - RUNS_KEPT);
      }
      this.database.all("DELETE FROM by_step WHERE rowid IN (SELECT id FROM events WHERE run <= ?)", id - RUNS_KEPT);
      this.database.all("DELETE FROM events WHERE run <= ?", id - RUNS_KEPT);
      this.database.all("DELETE FROM runs WHERE id <= ?", id - RUNS_KEPT);
      this.#running = holdRunning(dirname(this.database.path), id);
      return id;
    });
  }

  add(event: AgentEvent): void {
    const { run } = event;
    this.database.change(() => {
      const id = this.database.insert("INSERT INTO events (run, json) VALUES (?, ?)", run, JSON.stringify(event));
      if (event.type === "end") this.database.all("UPDATE runs SET status = ? WHERE id = ?", event.status, run);
      if (event.type === "report") {
        for (const table of ["runs", "by_word", "by_fragment"]) {
          this.database.all(`UPDATE ${table} SET report = ? WHERE rowid = ?`, event.text, run);
        }
      }
      if (!["plan", "thought", "action", "observation", "critique"].includes(event.type)) return;
      const text = textsIn({ ...event, type: null, run: null, seq: null, number: null, depth: null, at: null }).join(
        " ",
      );
      this.database.all("INSERT INTO by_step (rowid, text) VALUES (?, ?)", id, text);
    });
  }

  /** Records as interrupted each run whose process ended before it did. */
  closeAbandoned(detail: string): void {
    for (const id of abandonedRuns(dirname(this.database.path))) {
      const run = this.run(id);
      if (run?.status !== "unfinished") continue;
      const at = run.events.at(-1)?.at ?? run.started;
      this.add({ type: "end", status: "interrupted", detail, run: id, seq: run.events.length + 1, depth: 0, at });
    }
  }

  keepLesson(lesson: string): void {
    this.database.all("UPDATE runs SET lesson = ? WHERE id = ?", lesson, this.current);
  }

  latest(most: number): ArchivedRun[] {
    return this.database.all("SELECT * FROM runs ORDER BY id DESC LIMIT ?", most);
  }

  search(text: string, index: Index, most: number): ArchivedRun[] {
    const table = `by_${index}`;
    const tokens = index === "fragment" ? 60 : 12;
    const run = index === "step" ? `(SELECT run FROM events WHERE events.id = ${table}.rowid)` : "rowid";
    const found = this.database.all<Required<ArchivedRun>>(
      `WITH hits AS MATERIALIZED (SELECT ${run} AS run, rank, snippet(${table}, -1, '«', '»', '…', ${tokens}) AS excerpt FROM ${table} WHERE ${table} MATCH ?)
       SELECT runs.*, excerpt FROM (SELECT run, min(rank) AS best, excerpt FROM hits GROUP BY run) JOIN runs ON id = run ORDER BY best, id DESC LIMIT ?`,
      queryOf(text),
      most,
    );
    return found.map((run) => ({ ...run, excerpt: withItsMark(run.excerpt, run.report) }));
  }

  run(id: number): (ArchivedRun & { events: AgentEvent[] }) | undefined {
    const [run] = this.database.all<ArchivedRun>("SELECT * FROM runs WHERE id = ?", id);
    const events = this.database.all<{ json: string }>("SELECT json FROM events WHERE run = ? ORDER BY id", id);
    // The events of version 0.1.0 carry neither number.
    return run && { ...run, events: events.map(({ json }, i) => ({ ...JSON.parse(json), run: id, seq: i + 1 })) };
  }

  [Symbol.dispose](): void {
    this.database[Symbol.dispose]();
    this.#running?.[Symbol.dispose]();
  }
}
