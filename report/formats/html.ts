import { witnessCount } from "../../core/engine/frame.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { changesBehaviour, survives, type TestedMutant } from "../../core/mutation/run.ts";
import { pageWords as words, verdictWords } from "../messages.ts";
import { type Check, firstWitnesses, MARKS, preamble, type VerdictReport } from "./checks.ts";
import { type Content, element, page, table } from "./page.ts";
import { listing } from "./source.ts";

const WITNESSES_SHOWN = 100;
const code = (text: string): Content => element('span class="code"', text);

export function html(report: VerdictReport, checks: readonly Check[], lang: Lang): string {
  const title = `Oracle: ${words.outcomes[report.exitCode][lang]}`;
  const section = (heading: keyof Omit<typeof words, "outcomes">, content: readonly Content[]): Content =>
    content.length === 0 ? [] : [element("h2", words[heading][lang]), content];
  const tableOf = (headings: readonly string[], rows: readonly Content[][]): Content[] =>
    rows.length === 0 ? [] : [table(headings, rows)];
  const verdicts = (all: readonly Check[]): Content[] =>
    tableOf(
      ["", words.check[lang], words.result[lang]],
      all.map(({ id, status, summary }) => [element(`b class="${status}"`, MARKS[status]), code(id), summary]),
    );
  const passing = checks.filter(({ status }) => status === "pass"), folds = passing.length > 12;
  const shadows = report.kind === "test"
    ? report.meta.shadows
    : report.kind === "judge"
    ? report.verdicts.flatMap(({ measure: { id }, shadow }) => shadow ? [{ id, shadow }] : [])
    : [];
  const mutants = report.kind === "test" ? report.mutation?.mutants ?? [] : [];
  const sensed = report.kind === "test" ? report.codeMutation?.round?.sensed : "sensed" in report ? report.sensed : {};
  const shadowRows = shadows.map(({ id, shadow }) => [code(id), verdictWords.age(shadow.days)[lang], shadow.porque]);
  const blindSpots = checks.flatMap(({ id, blindSpot }) => blindSpot ? [[code(id), blindSpot]] : []);
  const matrices = [...Map.groupBy(mutants, ({ measure }) => measure.id)].map(matrix);
  return page(
    title,
    lang,
    element(`h1 class="${report.exitCode === 0 ? "pass" : "fail"}"`, title),
    preamble(report, lang).map((line) => element('div class="code said"', line)),
    verdicts([...checks.filter(({ status }) => status !== "pass"), ...folds ? [] : passing]),
    folds ? element("details", element('summary class="pass"', `✓ ${passing.length}`), verdicts(passing)) : [],
    section("sources", (sensed?.sources ?? []).map((source) => listing(source, lang))),
    section("witnesses", checks.flatMap((check) => check.witnesses.length > 0 ? witnessTable(check, lang) : [])),
    section("shadows", tableOf([words.check[lang], "", ""], shadowRows)),
    section("mutants", matrices.length === 0 ? [] : [element("p", words.legend[lang]), matrices]),
    section("notLookedAt", tableOf([words.check[lang], ""], blindSpots)),
  );
}

function witnessTable(check: Check, lang: Lang): Content {
  const witnesses = firstWitnesses(check, WITNESSES_SHOWN), left = witnessCount(check.witnesses) - witnesses.length;
  const rows = witnesses.map(({ facts, place }) =>
    new Map([
      ...[...facts].flatMap(([alias, fact]) =>
        [...fact].map(([field, value]) => [alias === "_" ? field : `${alias}.${field}`, displayed(value)] as const)
      ),
      ...place ? [[words.place[lang], `${place.file}:${place.line}`] as const] : [],
    ])
  );
  const headings = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return [
    element("h3", check.id),
    element("p", check.reason ?? ""),
    table(headings, rows.map((row) => headings.map((name) => row.get(name) ?? ""))),
    left > 0 ? element("p", `+${left}`) : [],
  ];
}

/** Mutants down, cases across. It starts open only where something survives. */
function matrix([id, mutants]: [string, TestedMutant[]]): Content {
  const alive = mutants.filter(survives).length;
  const rows = mutants.map((mutant) => [
    element(`span class="code${survives(mutant) ? " fail" : ""}"`, mutant.name),
    ...mutant.detections.map((each) =>
      changesBehaviour(each)
        ? element('span class="pass"', "●")
        : each.rejected
        ? element('span class="warning"', "○")
        : "·"
    ),
  ]);
  const heading = element(
    `summary class="code ${alive > 0 ? "fail" : "pass"}"`,
    `${id}: ${mutants.length - alive} / ${mutants.length}`,
  );
  return element(
    alive > 0 ? "details open" : "details",
    heading,
    table(["", ...mutants[0].detections.map((each) => each.case.id)], rows),
  );
}
