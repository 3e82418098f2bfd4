/** What the summaries of the evidence state: of tests, linters, diffs, coverage and benchmarks. */
import { runsIn, type TestRun } from "../../../app/claims/mod.ts";
import type { Figure } from "../figures/figure.ts";
import type { Line } from "../figures/layout.ts";
import { valueOf } from "../figures/numeral.ts";
import { UNITS } from "../figures/words.ts";
import { Axis, type Name, stemsOfName } from "./axis.ts";
import type { Race } from "./benchmarks.ts";
import type { Kind, Label } from "./kind.ts";
import type { Source } from "./source.ts";
import { visible } from "./tables.ts";
import { wordsIn } from "./word.ts";

export interface Statement extends Label {
  readonly source: Source;
  readonly figure: Figure;
  /** The file, package or target that it is of, when it is a part. */
  readonly name?: Name;
  /** A later statement of the same series takes its place. */
  readonly series?: string;
  readonly race?: Race;
  isEarlier?: boolean;
}

const SUMMARY = new RegExp(
  [
    String.raw`\d (?:pass|fail|error|warning|problem|issue|offense|skipped|pending|insertion|deletion|files? changed)`,
    String.raw`\d (?:fixable|tests?\b|examples|total|times faster|pruebas|fall|advertencia)|collected \d`,
    String.raw`\b(?:passed|failed|failures|errors|skipped|warnings|errores|fallos): +\d`,
    String.raw`(?:coverage|cobertura|statements|branches|functions|lines)\b[^%]{0,30}\d%|\d% cover`,
  ].join("|"),
  "i",
);
/** A log with more is no summary, and only its last are read. */
const MOST_SUMMARIES = 1000;
const MOST_RUNS = 1000;
/** The line on which a runner gives its time, when that is not its summary. */
const RUN_TIME = /^\W*(?:ℹ )?(?:Time:|Duration|duration_ms|Finished in)\s+\d/;
const PATH = /(?:[\w.-]+\/)+[\w.-]+|[\w-]+(?:\.[a-z]{1,4})+\b/;
/** By the linter, whose next run replaces this one. */
const LINTERS: ReadonlyArray<readonly [string, RegExp]> = [
  ["eslint", /^\W*\d+ problems? \(/],
  ["mypy", /^Found \d+ errors? in |^Success: no issues found/],
  ["ruff", /^Found \d+ errors?\b|^All checks passed!/],
];
const COVERAGE_HEADING =
  /^(?:Cover(?:age)?(?: ?\(?%\)?)?|% (Stmts|Branch|Funcs|Lines)|(line|branch|funcs|function) %)$/i;
const VITEST_FILE = /^ *[✓❯] (\S+) \((\d+) tests?([^)]*)\)/;
const STATEMENTS_ROW = /^(\S+) +(\d+) +(\d+) [\d .]+%/;
const GO_FUNCTION = /^(?:\S+\.go:\d+:\s+(\w+)|total:\s+\(statements\))\s+[\d.]+%$/;
/** pytest's line of marks for a file. */
const MARKS = /^(\S+\.py) ([.FEsxX]+) *(?:\[ *\d+%\])?$/;

export class Statements {
  readonly all: Statement[] = [];
  /** The files, packages and targets that statements are of. */
  readonly parts = new Axis();
  readonly #runs: { run: TestRun; statements: Statement[] }[] = [];
  readonly #lines = new Map<Source, Map<number, Statement[]>>();

  constructor(sources: readonly Source[]) {
    for (const source of sources) {
      const own = [
        ...this.#summaries(source),
        ...this.#coverage(source),
        ...this.#covered(source),
        ...this.#goFunctions(source),
      ];
      this.#lines.set(source, Map.groupBy(own, ({ figure }) => figure.line.number));
      for (const statement of own.sort((a, b) => a.figure.line.number - b.figure.line.number)) this.all.push(statement);
    }
    this.#markEarlier();
  }

  onLine(source: Source, line: number): readonly Statement[] {
    return this.#lines.get(source)!.get(line) ?? [];
  }

  #summaries(source: Source): Statement[] {
    const runs = runsIn(source.text).slice(-MOST_RUNS).map((run) => ({ run, statements: [] as Statement[] }));
    const lines = source.reader.lines.filter(({ written }) =>
      written.length < 300 && (SUMMARY.test(visible(written)) || RUN_TIME.test(visible(written)))
    );
    const others = cleanLints(source);
    let next = 0;
    for (const line of lines.slice(-MOST_SUMMARIES)) {
      const isTime = RUN_TIME.test(visible(line.written));
      // A run owns what was printed since the one before it, and the time that follows its summary.
      while (next < runs.length && runs[next].run.lastLine < line.number) next++;
      const owner = isTime && next > 0 && line.number <= runs[next - 1].run.lastLine + 4
        ? runs[next - 1]
        : runs.at(next);
      for (const statement of this.#ofLine(source, line, owner?.run, isTime)) {
        const isOwned = owner &&
          (statement.of === "test" || statement.of === "file" && statement.kind !== "changed" ||
            line.number >= owner.run.line);
        (isOwned && statement.kind !== "coverage" ? owner.statements : others).push(statement);
      }
    }
    for (const [i, { run, statements }] of runs.entries()) {
      statements.push(...totalsOf(source, run));
      const from = runs[i - 1]?.run.lastLine ?? 0;
      for (const part of this.#marks(source, from, run)) statements.push(part);
      for (const part of this.#vitestFiles(source, from, run)) statements.push(part);
      this.#runs.push({ run, statements });
    }
    return [...others, ...runs.flatMap(({ statements }) => statements)];
  }

  #ofLine(source: Source, line: Line, run: TestRun | undefined, isTime: boolean): Statement[] {
    const labelled = source.labelled(line);
    const isOfRun = run !== undefined && line.number >= run.line;
    const [time, again] = labelled.map(({ figure }) => figure).filter(({ unit }) => unit?.dimension === "time");
    if (isTime) return isOfRun && time ? [{ source, figure: time, kind: "duration", of: "test" }] : [];
    const text = visible(line.written);
    const race = source.benchmarks.races.get(line.number - 1);
    if (!isOfRun && !race && isProse(text, labelled.length)) return [];
    const series = LINTERS.find(([, pattern]) => pattern.test(text))?.[0];
    const name = this.#partAt(source, line.number, text);
    const isOfTests = isOfRun || run !== undefined && name !== undefined;
    const stated = labelled.flatMap(({ figure, label }): Statement[] => {
      if (!label || label.kind === "duration" || label.kind === "speedup" && !race) return [];
      if (label.kind === "coverage") return [{ ...label, source, figure, name, series: `${label.of} ${name?.text}` }];
      return [{ ...countOf(label, isOfTests), source, figure, name, series, race }];
    });
    if (!isOfRun) return [...stated, ...impliedBy(stated)];
    // Past a minute, pytest gives its time twice: `102.57s (0:01:42)`.
    const times = run.runner === "pytest" ? [time, again] : [time];
    return [
      ...stated,
      ...times.filter(Boolean).map((figure): Statement => ({ source, figure, kind: "duration", of: "test", name })),
    ];
  }

  /** Cargo names a target above its results, and Go names a package that failed below its coverage. */
  #partAt(source: Source, number: number, text: string): Name | undefined {
    const { lines } = source;
    if (/^test result: |^running \d+ tests?$/.test(text)) {
      let index = number - 1;
      while (index > 0 && index > number - 5000 && !/^ +(?:Running|Doc-tests) /.test(lines[index])) index--;
      const [, isUnit, target] = /Running (unittests )?(\S+)/.exec(lines[index]) ?? [];
      if (!target) return this.parts.name("doc");
      const kinds = isUnit ? "unit unitarias unitarios" : "integration integracion";
      return this.parts.name(target, [stemsOfName(target), ...wordsIn(kinds).map(({ stem }) => [stem])]);
    }
    const path = PATH.exec(
      (/^coverage: /.test(text) ? /^(?:FAIL|ok)\s.*/.exec(lines[number] ?? "")?.[0] ?? "" : text).replace(
        /\d+\/\d+/g,
        "",
      ),
    )?.[0];
    return path ? this.parts.name(path) : /benchmark: \d/.test(text) ? this.parts.name("benchmark") : undefined;
  }

  /** Each file's share of a pytest run. A file whose marks go on to another line is left out. */
  *#marks(source: Source, from: number, run: TestRun): Generator<Statement> {
    if (run.runner !== "pytest") return;
    for (let index = from; index < run.line; index++) {
      const [, file, marks] = MARKS.exec(visible(source.lines[index])) ?? [];
      if (!file || /^[.FEsxX]+ +\[/.test(visible(source.lines[index + 1]))) continue;
      const count = (pattern: RegExp): number => marks.match(pattern)?.length ?? 0;
      const counts = {
        passed: count(/\./g),
        failed: count(/F/g),
        errors: count(/E/g),
        skipped: count(/s/g),
        total: marks.length,
      };
      for (const statement of countsOf(source, index + 1, counts)) yield { ...statement, name: this.parts.name(file) };
    }
  }

  /** Vitest gives a file's tests, and those that did not pass. */
  *#vitestFiles(source: Source, from: number, run: TestRun): Generator<Statement> {
    if (run.runner !== "vitest") return;
    for (let index = from; index < run.line; index++) {
      const [, file, tests, rest] = VITEST_FILE.exec(visible(source.lines[index])) ?? [];
      if (!file) continue;
      const total = Number(tests);
      const failed = Number(/(\d+) failed/.exec(rest)?.[1] ?? 0);
      const skipped = Number(/(\d+) skipped/.exec(rest)?.[1] ?? 0);
      const counts = { passed: total - failed - skipped, failed, errors: 0, skipped, total };
      for (const statement of countsOf(source, index + 1, counts)) yield { ...statement, name: this.parts.name(file) };
    }
  }

  #coverage(source: Source): Statement[] {
    if (!source.hasCoverageTable) return [];
    return source.reader.lines.flatMap((line) => {
      const table = source.tables[line.number - 1];
      if (!table?.headings.some(({ text }) => COVERAGE_HEADING.test(text))) return [];
      const hasBranches = table.headings.some(({ text }) => text === "BrPart");
      return source.reader.on(line).flatMap((figure): Statement[] => {
        const { rows: [row] = [], column } = source.cellAt(line, figure.written.start, figure.written.end) ?? {};
        const [heading, before, after] = COVERAGE_HEADING.exec(column?.name.text ?? "") ?? [];
        if (!heading || !row) return [];
        const name = row.name.isTotal ? undefined : this.parts.name(row.name.text);
        // coverage.py's one figure is of statements, and of branches too when it measured them.
        const kinds = before ?? after
          ? [wordsIn(before ?? after)[0].thing]
          : ["statement", "line", ...hasBranches ? ["branch"] : []];
        const percent = { ...figure, unit: UNITS.get("%"), underHeading: undefined };
        return kinds.map((of) => ({
          kind: "coverage",
          of,
          source,
          figure: percent,
          name,
          series: `${heading} ${of} ${row.name.text}`,
        }));
      });
    });
  }

  /** coverage.py prints the statements and those that were missed. */
  #covered(source: Source): Statement[] {
    if (!/\bStmts +Miss\b/.test(source.text)) return [];
    return source.lines.flatMap((line, index) => {
      const [, file, statements, missed] = STATEMENTS_ROW.exec(line) ?? [];
      if (!file) return [];
      const name = file === "TOTAL" ? undefined : this.parts.name(file);
      const covered = worked(source, index + 1, "covered", Number(statements) - Number(missed));
      return [{ ...covered, name, series: `covered ${file}` }];
    });
  }

  /** `go tool cover -func` prints no headings. */
  #goFunctions(source: Source): Statement[] {
    if (!source.text.includes("(statements)")) return [];
    return source.reader.lines.flatMap((line): Statement[] => {
      const row = GO_FUNCTION.exec(line.written);
      const figure = row && source.reader.on(line).at(-1);
      if (!row || !figure) return [];
      const name = row[1] ? this.parts.name(row[1]) : undefined;
      const series = `go ${row[0].split(":")[0]} ${row[1]}`;
      return [{ kind: "coverage", of: "statement", source, figure, name, series }];
    });
  }

  #markEarlier(): void {
    const latest = new Map<string, Statement>();
    for (const statement of this.all.toReversed()) {
      if (statement.series === undefined) continue;
      const last = latest.get(statement.series) ?? latest.set(statement.series, statement).get(statement.series)!;
      statement.isEarlier = last.source !== statement.source ||
        last.figure.line.number !== statement.figure.line.number;
    }
    for (const [i, { run, statements }] of this.#runs.entries()) {
      const isEarlier = this.#runs.slice(i + 1, i + 50).some((later) => repeats(later.run, run));
      for (const statement of statements) statement.isEarlier = isEarlier;
    }
  }
}

/** A run of far fewer tests, or of far more after a green one, is of another suite. */
function repeats(later: TestRun, earlier: TestRun): boolean {
  if (later.runner !== earlier.runner || later.total < 0.75 * earlier.total) return false;
  return earlier.failed + earlier.errors > 0 || later.total <= 1.25 * earlier.total + 3;
}

/** A runner's bare "4 failed" is of tests, and its "12 tests" is their total. */
function countOf({ kind, of }: Label, isOfTests: boolean): Label {
  return { kind: kind === "count" ? "total" : kind, of: of ?? (isOfTests && kind !== "warnings" ? "test" : undefined) };
}

function isProse(text: string, figures: number): boolean {
  const words = text.replace(/\S*[/_]\S*|\p{L}+\.\p{L}+/gu, "").match(/\p{L}+/gu) ?? [];
  return words.length > 3 * figures + 6 || /\b(?:were|was|are|is|hubo|hay|fueron|should|must)\b/.test(text);
}

/** A figure that the line does not print, and that follows from it. */
function worked(source: Source, number: number, kind: Kind, value: number, of?: string): Statement {
  const written = source.lines[number - 1];
  const line = { number, written, text: written, isProse: false, isHeading: false, table: undefined };
  const isRate = kind.endsWith(" rate");
  const numeral = Math.abs(value).toFixed(isRate ? 6 : 0);
  const unit = isRate ? UNITS.get("%") : undefined;
  const extent = { from: 0, to: 0, start: 0, end: 0 };
  const figure: Figure = {
    line,
    unit,
    written: { ...extent, numeral, isNegative: value < 0, power: 0, unit, suffix: "", next: "" },
    readings: [{ digits: numeral.replace(".", ""), exponent: isRate ? -6 : 0 }],
    workedOut: isRate ? `${Number(value.toFixed(2))}%` : String(value),
  };
  return { source, figure, kind, of };
}

type Counts = Pick<TestRun, "passed" | "failed" | "errors" | "skipped" | "total">;

/** People count what broke among the failures, and leave what was skipped out of the total, or do not. */
function countsOf(source: Source, line: number, { passed, failed, errors, skipped, total }: Counts): Statement[] {
  const totals = [
    ...new Set([total, total - skipped, passed + failed + errors, passed + failed, passed + failed + skipped]),
  ];
  const rates = (part: number): number[] => totals.filter((whole) => whole > 0).map((whole) => 100 * part / whole);
  const values: [Kind, number[]][] = [
    ["passed", [passed]],
    ["failed", [failed, failed + errors]],
    ["errors", errors > 0 || failed === 0 ? [errors] : []],
    ["skipped", [skipped]],
    ["total", totals.filter((each) => each !== passed || failed + errors === 0)],
    ["pass rate", rates(passed).filter((rate) => rate < 100 || failed + errors === 0)],
    ["fail rate", [...rates(failed), ...rates(failed + errors)]],
    ["skip rate", total > 0 ? [100 * skipped / total] : []],
  ];
  return values.flatMap(([kind, all]) => [...new Set(all)].map((value) => worked(source, line, kind, value, "test")));
}

function totalsOf(source: Source, run: TestRun): Statement[] {
  if (!run.countsPackages) return countsOf(source, run.lastLine, run);
  return [
    worked(source, run.lastLine, "passed", run.passed, "package"),
    ...run.errors > 0 ? [] : [worked(source, run.lastLine, "failed", run.failed, "test")],
  ];
}

/** A linter's errors and warnings are its problems, and a diff's insertions and deletions are its changed lines. */
function impliedBy(stated: readonly Statement[]): Statement[] {
  const [first] = stated;
  const value = (kind: Kind): number | undefined => {
    const found = stated.find((statement) => statement.kind === kind);
    return found && valueOf(found.figure.readings[0]);
  };
  const implied = (kind: Kind, amount: number, of?: string): Statement => (
    { ...worked(first.source, first.figure.line.number, kind, amount, of), series: first.series, name: first.name }
  );
  if (value("changed") !== undefined) {
    const added = value("added") ?? 0;
    const removed = value("removed") ?? 0;
    const amounts = [["added", added], ["removed", removed], ["removed", -removed], [
      "changed",
      added + removed,
    ]] as const;
    return amounts.map(([kind, amount]) => implied(kind, amount, "line"));
  }
  const errors = value("errors");
  return errors === undefined || value("problems") !== undefined
    ? []
    : [implied("problems", errors + (value("warnings") ?? 0))];
}

/** A linter that finds nothing prints no number. */
function cleanLints(source: Source): Statement[] {
  if (!/All checks passed!|Success: no issues found/.test(source.text)) return [];
  return source.lines.flatMap((line, index) => {
    const series = /^(?:All|Success)/.test(visible(line)) &&
      LINTERS.find(([, pattern]) => pattern.test(visible(line)))?.[0];
    const kinds = series ? ["errors", "warnings", "problems"] as const : [];
    return kinds.map((kind) => ({ ...worked(source, index + 1, kind, 0), series: series || undefined }));
  });
}
