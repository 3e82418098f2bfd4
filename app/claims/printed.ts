/** The last run of tests that a log shows, by its runner's own summary. */
import type { Relations } from "../../catalogs/claims/embedded.ts";

export type RunRow = Relations["corrida_de_tests"];
type Counts = readonly [passed: number, failed: number];

const sum = (text: string, pattern: RegExp): number =>
  [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
const worded = ([text]: RegExpExecArray): Counts => [
  sum(text, /(\d+) pass/g),
  sum(text, /(\d+) (?:fail|error)/g),
];

const SUMMARIES: ReadonlyArray<readonly [RegExp, (match: RegExpExecArray) => Counts]> = [
  // pytest
  [/^=* ?\d+ (?:passed|failed|errors?)\b.* in [\d.]+ ?s/gm, worded],
  // Jest and Vitest
  [/^ *Tests:? +\d+ (?:passed|failed|skipped)\b.*/gm, worded],
  // Deno
  [/^(?:ok|FAILED) \| \d+ passed.*/gm, worded],
  // Mocha
  [/^ *\d+ passing\b.*(?:\n *\d+ (?:pending|failing))*/gm, worded],
  // node --test
  [/^[#ℹ] pass (\d+)\n[#ℹ] fail (\d+)/gm, ([, passed, failed]) => [Number(passed), Number(failed)]],
  // unittest
  [/^Ran (\d+) tests? in .*\n\n(?:OK|FAILED)(.*)/gm, ([, ran, rest]) => {
    const failed = sum(rest, /(?<!expected )(?:failures|errors)=(\d+)/g);
    return [Math.max(0, Number(ran) - sum(rest, /=(\d+)/g)), failed];
  }],
];
/** Cargo prints one for each target of a run, and begins a run with `Finished`. */
const CARGO = /^test result: .*/gm;

/** None, or one row. */
export function lastRunIn(log: string): RunRow[] {
  const text = log.replace(/(?!\n)\p{Cc}\[[\d;]*m|\r/gu, "");
  const found = SUMMARIES.flatMap(([pattern, read]) =>
    [...text.matchAll(pattern)].map((match) => ({ at: match.index, counts: read(match) }))
  );
  const start = Math.max(0, text.lastIndexOf(" Finished "));
  const targets = text.slice(start).match(CARGO)?.join("\n");
  if (targets) found.push({ at: start, counts: [sum(targets, /(\d+) passed/g), sum(targets, /(\d+) failed/g)] });
  return found.sort((a, b) => a.at - b.at).slice(-1).map(({ counts: [pasaron, fallaron] }) => (
    { es_el_total: true, pasaron, fallaron, reparados: 0 }
  ));
}
