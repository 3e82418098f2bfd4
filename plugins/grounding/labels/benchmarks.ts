/** The summaries of hyperfine, and of Go's and Deno's benchmarks, read as tables. */
import { Axis, type Name } from "./axis.ts";
import type { CellFinder } from "./cell.ts";
import { visible } from "./tables.ts";
import { wordsIn } from "./word.ts";

const HYPERFINE_HEADING = /^Benchmark #?\d+: (.*)/;
/** What the numbers of a line are, from left to right. */
const HYPERFINE_LINES: ReadonlyArray<readonly [RegExp, readonly string[]]> = [
  [/^ +Time \(mean ± σ\)/, ["mean", "stddev", "user", "system"]],
  [/^ +Range \(min … max\)/, ["min", "max", "runs"]],
];
const GO_BENCHMARK = /^(Benchmark\S+)\s+\d+\s+[\d.]+ ns\/op/;

/** It ends where the first value begins. */
const DENO_BENCHMARK = /^\| (\S[^|]*?) +\| +(?=[\d.]+ [nµm]?s \|[^|]+\| \([^|]*…)/;
const DENO_COLUMNS = ["mean", "ops", "min", "max", "p75", "p99", "p995"];

/** "zstd ran 2.65 times faster than gzip" */
export interface Race {
  readonly axis: Axis;
  readonly winner: Name;
  readonly loser: Name;
}

export class Benchmarks {
  readonly #finders = new Map<number, CellFinder>();
  /** By the index of the line that gives the factor. */
  readonly races = new Map<number, Race>();

  constructor(text: string, lines: () => readonly string[]) {
    if (text.includes("mean") && text.includes("σ")) this.#hyperfine(lines().map(visible), lines());
    if (text.includes(" ns/op")) this.#go(lines());
    if (text.includes("time/iter (avg)")) this.#deno(lines());
  }

  finder(index: number): CellFinder | undefined {
    return this.#finders.get(index);
  }

  #hyperfine(lines: readonly string[], written: readonly string[]): void {
    const axis = commandsIn(lines);
    const columns = new Axis();
    for (const column of HYPERFINE_LINES.flatMap(([, names]) => names)) columns.name(column);
    let command = "";
    let winner = "";
    for (const [index, line] of lines.entries()) {
      command = HYPERFINE_HEADING.exec(line)?.[1] ?? command;
      winner = /^ {2}'?(.*?)'? ran$/.exec(line)?.[1] ?? winner;
      const loser = / times faster than '?(.*?)'?$/.exec(line)?.[1];
      if (loser) this.races.set(index, { axis, winner: axis.name(winner), loser: axis.name(loser) });
      const names = HYPERFINE_LINES.find(([pattern]) => pattern.test(line))?.[1];
      if (!names) continue;
      const rows = [{ axis, name: axis.name(command) }];
      this.#finders.set(index, (start) => {
        const column = names[visible(written[index].slice(0, start)).match(/\d[\d.]*/g)?.length ?? 0];
        return { rows, isTiming: true, column: { axis: columns, name: columns.name(column ?? "") } };
      });
    }
  }

  #deno(lines: readonly string[]): void {
    const axis = new Axis();
    const columns = new Axis();
    const names = DENO_COLUMNS.map((column) =>
      columns.name(column, column === "ops" ? [["ops"], ["iteration"]] : undefined)
    );
    for (const [index, line] of lines.entries()) {
      const [opening, benchmark] = DENO_BENCHMARK.exec(visible(line)) ?? [];
      if (!opening) continue;
      const rows = [{ axis, name: axis.name(benchmark) }];
      this.#finders.set(index, (start) => {
        const name = names.at(visible(line.slice(0, start)).slice(opening.length).match(/\d[\d.,]*/g)?.length ?? 0);
        return { rows, isTiming: true, column: name && { axis: columns, name } };
      });
    }
  }

  #go(lines: readonly string[]): void {
    const axis = new Axis();
    const columns = new Axis();
    const names = { "": "iterations", "ns/op": "time", "B/op": "bytes", "allocs/op": "allocs" };
    const byUnit = new Map(Object.entries(names).map(([unit, name]) => [unit, columns.name(name)]));
    for (const [index, line] of lines.entries()) {
      const benchmark = GO_BENCHMARK.exec(line)?.[1];
      if (!benchmark) continue;
      const rows = [{ axis, name: axis.name(benchmark, [wordsOfBenchmark(benchmark)]) }];
      this.#finders.set(index, (start) => {
        const name = byUnit.get(/^[\d.]+ (\S+\/\w+)/.exec(line.slice(start))?.[1] ?? "");
        return { rows, column: name && { axis: columns, name } };
      });
    }
  }
}

/** Without the prefix, or the number of processors that Go appends. */
function wordsOfBenchmark(name: string): string[] {
  return wordsIn(name.replace(/^Benchmark|-\d+$/g, "")).map(({ stem }) => stem);
}

/** A command is named by any word that no other has. */
function commandsIn(lines: readonly string[]): Axis {
  const commands = [...new Set(lines.flatMap((line) => HYPERFINE_HEADING.exec(line)?.[1] ?? []))].slice(0, 200);
  const stems = commands.map((command) =>
    new Set(wordsIn(command).filter(({ text }) => text.length > 1).map(({ stem }) => stem))
  );
  const axis = new Axis();
  for (const [i, command] of commands.entries()) {
    const own = [...stems[i]].filter((stem) => stems.every((other, j) => j === i || !other.has(stem)));
    axis.name(command, own.length > 0 ? own.map((stem) => [stem]) : [[...stems[i]]]);
  }
  return axis;
}
