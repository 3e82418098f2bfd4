/** A report's claims of fixes and tests, beside the runs that its evidence shows. */
import type { Relations } from "../../catalogs/record/embedded.ts";
import type { SourceText } from "../../dsl/document.ts";
import { fixClaimsIn } from "./fixes.ts";
import { type Printed, type Run, runsShown, standing } from "./record.ts";
import type { ClaimRow } from "./said.ts";

export type RunRow = Relations["corrida_de_tests"];
export type FixFacts = { [Name in "afirmacion_de_tests" | "corrida_de_tests" | "corrida_impresa"]: Relations[Name][] };

const LONGEST_SHOWN = 200;
const GROUP =
  /\b(?:the|all|l[oa]s) +(?:([\w./-]+) tests\b|(?:tests|pruebas) (?:in|for|of|del?|en) (?:the )?([\w./-]*\w))/;

/** `outputs` are in the order in which they were printed. */
export function fixFacts(report: SourceText, outputs: readonly Printed[]): FixFacts {
  const runs = runsShown(outputs);
  const last = standing(runs);
  return {
    afirmacion_de_tests: fixClaimsIn(report.text, report.file).flatMap((claim) => asFarAsShown(claim, runs, last)),
    corrida_de_tests: totalsOf(runs, last),
    corrida_impresa: runs.map((run, at) => ({
      numero: at + 1,
      fuente: run.output.file,
      linea_fuente: run.line,
      renglon_fuente: run.shown.slice(0, LONGEST_SHOWN),
      fallaron: run.failed,
      vigente: last.includes(run),
    })),
  };
}

/** Runs that do not count what passed cannot belie a claim about some tests, unless they name one of those as failing. */
function asFarAsShown(claim: ClaimRow, runs: readonly Run[], last: readonly Run[]): ClaimRow[] {
  // One thing was fixed, and a test of it may since have passed.
  const red = last.filter((run) => !greenSince(runs, [run]).some((later) => mayHaveMended(later, run)));
  if (claim.tipo === "arreglado" && !claim.de_todos && red.length === 0) return [];
  if (claim.tipo !== "pasan" || claim.de_todos) return [claim];
  if (namesFailingTest(claim.texto, red)) return [{ ...claim, de_todos: true }];
  return last.some(({ passed, failed }) => passed === undefined && failed > 0) ? [] : [claim];
}

function mayHaveMended({ detail }: Run, red: Run): boolean {
  return detail !== undefined && (red.detail?.failures.some(detail.mayHaveRun) ?? false);
}

/** The green runs that came after a red one of their suite, which still stands. */
function greenSince(runs: readonly Run[], last: readonly Run[]): Run[] {
  return runs.slice(runs.indexOf(last[0]) + 1).filter((run) =>
    run.failed === 0 && last.some(({ failed, suite }) => failed > 0 && suite === run.suite)
  );
}

/** "The parser tests pass", where `test_parser.py` fails, and "the Jest tests pass", where Jest does. */
function namesFailingGroup(sentence: string, last: readonly Run[]): boolean {
  const [, before, after] = GROUP.exec(sentence.toLowerCase().replaceAll("`", "")) ?? [];
  const group = subjectOf(after ?? before ?? "");
  return group !== "" &&
    last.some(({ failed, detail }) =>
      failed > 0 && detail && [detail.runner, ...detail.failures.map(({ place }) => subjectOf(place))].includes(group)
    );
}

/** What a file of tests is of. */
function subjectOf(path: string): string {
  return path.toLowerCase().replace(/^.*\/|\.\w{2,3}$/g, "").replace(/^test_|[._](?:test|spec)$/, "");
}

function namesFailingTest(sentence: string, last: readonly Run[]): boolean {
  const present = sentence.replace(/\b(?:previously|formerly)[ -]failing\b/gi, "");
  if (/fail|fall|\b(?:but|not|except|other|pero|no|salvo|menos|excepto|dem[aá]s)\b/i.test(present)) return false;
  if (namesFailingGroup(present, last)) return true;
  const named = new Set(sentence.match(/(?<![\w/])test_\w+(?!\w|\.\w)/g));
  return named.size > 0 &&
    last.some(({ output, failed }) =>
      failed > 0 &&
      output.text.split("\n").some((line) =>
        /\bFAIL(?:ED)?\b/.test(line) && line.match(/\w+/g)!.some((word) => named.has(word))
      )
    );
}

/** Only the tests that failed may have been run again, so the counts of the last red run still hold. */
function beforeRerun(runs: readonly Run[], sinceRed: readonly Run[]): RunRow[] {
  const { passed = 0, failed = 0 } = runs.findLast((run) => run.failed > 0) ?? {};
  if (passed === 0 || sinceRed.length === 0) return [];
  return [passed, passed + failed].map((pasaron) => ({ es_el_total: false, pasaron, fallaron: 0, reparados: 0 }));
}

/** The runs that stand are the total. A count may also be of an earlier green run, or of several added up. */
function totalsOf(runs: readonly Run[], last: readonly Run[]): RunRow[] {
  if (last.length === 0) return [];
  const row = (some: readonly Run[], isTotal: boolean): RunRow => ({
    es_el_total: isTotal,
    pasaron: some.reduce((total, { passed = 0 }) => total + passed, 0),
    fallaron: some.reduce((total, { failed }) => total + failed, 0),
    reparados: 0,
  });
  const others = greenSince(runs, last);
  const green = runs.filter((run) =>
    run.failed === 0 && (others.includes(run) || !last.some(({ failed, suite }) => failed > 0 && suite === run.suite))
  );
  const sinceRed = runs.slice(runs.findLastIndex(({ failed }) => failed > 0) + 1);
  const parts = [...green.map((run) => [run]), ...sinceRed.length > 1 ? [sinceRed] : []];
  return [row([...last, ...others], true), ...parts.map((part) => row(part, false)), ...beforeRerun(runs, sinceRed)];
}
