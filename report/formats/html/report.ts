/** A report as one HTML file that needs nothing else. It reads whole without its script, which adds search and paging. */
import type { Lang, Message } from "../../../core/diagnostic.ts";
import { measureName } from "../../../core/names.ts";
import { verdictWords } from "../../messages.ts";
import { preamble, type VerdictReport } from "../checks.ts";
import { type Content, element, Html, inline, markup, sourceOf } from "../page.ts";
import { cards } from "./cards.ts";
import { diffBlocks } from "./diff.ts";
import { POLICY, SCRIPT, STYLE } from "./embedded.ts";
import { type Contents, contentsOf } from "./findings.ts";
import { PLURALS, SCRIPT_WORDS, type Standing, words } from "./messages.ts";
import { mutantBlocks } from "./mutants.ts";
import { type Audience, item, jsonScript, section, sign } from "./parts.ts";
import { Paths, type StandIn } from "./paths.ts";
import { listings } from "./source.ts";
import { headlineOf, presentStandings, type Subject, summary } from "./summary.ts";
import { dataTable, listedRows, type TableCell } from "./table.ts";

const MOST_PRINTED = 5000;
/** A longer list starts folded. */
const ROWS_OPEN = 12;

export interface Sender extends Subject {
  readonly version: string;
  /** The folders that the page must not name. */
  readonly folders: readonly StandIn[];
}

export function htmlReport(report: VerdictReport, lang: Lang, sender: Sender): string {
  const change = report.kind === "judge" ? report.sensed?.change : undefined;
  const audience = { lang, paths: new Paths([...change ? [[change.root, "."] as const] : [], ...sender.folders]) };
  const contents = contentsOf(report, audience);
  const scriptWords = Object.fromEntries(Object.entries(SCRIPT_WORDS).map(([key, text]) => [key, text[lang]]));
  const body = element(
    "body",
    element('p class="brand"', "Oracle"),
    summary(contents, sender, audience),
    element("main", toolbar(contents, audience), sections(contents, audience)),
    element('footer class="colophon"', words.footer(sender.version)[lang]),
    jsonScript('id="words"', scriptWords),
    element("script", new Html(SCRIPT)),
  );
  return `<!doctype html>
<html lang="${lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${sourceOf([element("title", `${headlineOf(contents)[lang]} · Oracle`), element("style", new Html(STYLE))])}</head>
${sourceOf(body)}</html>
`;
}

/** The script shows it. */
function toolbar(contents: Contents, { lang }: Audience): Content {
  const buttons = presentStandings(contents).map(([standing]) =>
    inline(`button type="button" value="${standing}" aria-pressed="false"`, sign(standing), PLURALS[standing][lang])
  );
  const search = markup(words.search[lang]);
  return element(
    'div id="toolbar" role="search" hidden',
    new Html(
      `<input type="search" aria-label="${search}" placeholder="${search}" autocomplete="off" spellcheck="false">`,
    ),
    element(
      `div class="filters" role="group" aria-label="${markup(words.filter[lang])}"`,
      inline('button type="button" value="" aria-pressed="true"', words.all[lang]),
      buttons,
    ),
    element('p role="status"'),
  );
}

function sections(contents: Contents, audience: Audience): Content {
  const { report, change, blocks } = contents;
  const { lang } = audience;
  const sensed = report.kind === "test" ? report.codeMutation?.round?.sensed : "sensed" in report ? report.sensed : {};
  const mutants = report.kind === "test" ? report.mutation?.mutants ?? [] : [];
  const hasWitnesses = !change && blocks.some(({ checks: [{ witnesses }] }) => witnesses.length > 0);
  const legend = hasWitnesses ? words.witnesses : undefined;
  const lines = change ? [] : preamble(report, lang);
  const run = section("printed", lang, words.printed, undefined, printed(lines, audience));
  // A verb's own few lines say more than its measures do.
  const isBrief = lines.length <= ROWS_OPEN;
  return [
    section("change", lang, words.change, words.changeLegend, change ? diffBlocks(change, audience) : []),
    isBrief ? run : [],
    section("attention", lang, change ? words.byRule : words.attention, legend, cards(contents, audience)),
    section("sources", lang, words.sources, words.sourcesLegend, listings(sensed?.sources ?? [], audience)),
    isBrief ? [] : run,
    section("mutants", lang, words.mutants, words.mutantsLegend, mutantBlocks(mutants, audience)),
    section("shadows", lang, words.shadows, words.shadowsLegend, shadows(report, audience)),
    section("passed", lang, words.passed, undefined, passed(contents, audience)),
    section("unseen", lang, words.notLookedAt, words.blindSpots, blindSpots(contents, audience)),
  ];
}

function printed(lines: readonly string[], { lang, paths }: Audience): Content[] {
  if (lines.length === 0) return [];
  const shown = lines.slice(0, MOST_PRINTED).map((line) =>
    element('div class="line"', inline("code", paths.inWording(line)))
  );
  const left = lines.length - shown.length;
  return [element(
    `div ${item([], "file")}`,
    element('div class="printed" tabindex="0"', shown),
    left > 0 ? element('p class="gap limit"', words.linesLeftOut(left)[lang]) : [],
  )];
}

function shadows(report: VerdictReport, audience: Audience): Content[] {
  const { lang } = audience;
  const all = report.kind === "test"
    ? report.meta.shadows
    : report.kind === "judge"
    ? report.verdicts.flatMap(({ measure: { id }, shadow }) => shadow ? [{ id, shadow }] : [])
    : [];
  const rows = all.map(({ id, shadow }): TableCell[] => [
    [words.measure[lang], measureName(id)[lang]],
    [words.since[lang], verdictWords.age(shadow.days)[lang]],
    [words.why[lang], shadow.porque],
  ]);
  return foldedTable(words.measures(rows.length), ["warning"], rows, [words.why[lang]], audience);
}

function passed({ passed, change }: Contents, audience: Audience): Content[] {
  const { lang } = audience;
  const about = (change ? words.looksFor : words.reason)[lang];
  const rows = passed.map(({ name, summary, reason }): TableCell[] => [
    [words.name[lang], name],
    [words.result[lang], summary],
    ...reason ? [[about, reason] as const] : [],
  ]);
  return foldedTable(words.checks(rows.length), ["pass"], rows, [about], audience);
}

function blindSpots({ checks }: Contents, audience: Audience): Content[] {
  const { lang } = audience;
  const byName = new Map(checks.flatMap(({ name, blindSpot }) => blindSpot ? [[name, blindSpot]] : []));
  const rows = [...byName].map((
    [name, text],
  ): TableCell[] => [[words.measure[lang], name], [words.blindSpot[lang], text]]);
  return foldedTable(words.allBlindSpots(rows.length), [], rows, [words.blindSpot[lang]], audience);
}

function foldedTable(
  title: Message,
  standings: readonly Standing[],
  rows: readonly TableCell[][],
  prose: readonly string[],
  audience: Audience,
): Content[] {
  if (rows.length === 0) return [];
  const label = title[audience.lang];
  return [element(
    `details ${item(standings, "file")}${rows.length <= ROWS_OPEN ? " open" : ""}`,
    element('summary class="file-name"', standings.map(sign), label),
    dataTable(listedRows(rows), audience, { label, prose }),
  )];
}
