/** What did not pass: a card for each measure with its witnesses, and one for each kind of other check. */
import { displayed, outlined } from "../../../core/display.ts";
import { witnessCount } from "../../../core/engine/frame.ts";
import { isForgiven } from "../../../core/judge.ts";
import { severityName } from "../../../core/names.ts";
import type { ChangeFinding } from "../../change.ts";
import { LAYER_NAMES, verdictWords } from "../../messages.ts";
import { type Check, realPlace } from "../checks.ts";
import { type Content, element, inline } from "../page.ts";
import { cellReader, placesOf } from "../witness.ts";
import type { Block, Contents } from "./findings.ts";
import { LAYER_LEGENDS, words } from "./messages.ts";
import { type Audience, badge, code, item } from "./parts.ts";
import { dataTable, listedRows, type Rows, type TableCell } from "./table.ts";

/** For the witnesses of the whole page. A browser takes more, but a mailbox does not. */
const MOST_ROWS = 500_000;
const MOST_CHARACTERS = 40_000_000;
const LONGEST_NESTED = 400;

export function cards(contents: Contents, audience: Audience): Content[] {
  const lengths = contents.blocks.map(({ checks: [{ witnesses }] }) => witnesses.length);
  const share = fairShare(lengths);
  const held = lengths.reduce((sum, length) => sum + Math.min(length, share), 0);
  return contents.blocks.map((block, i) => {
    if (!block.checks[0].verdict) return listCard(block, audience);
    const length = Math.min(lengths[i], share);
    return measureCard(block, contents, audience, length, MOST_CHARACTERS * length / held);
  });
}

/** The most rows that one table may hold, so that a long one leaves the short ones whole. */
function fairShare(lengths: readonly number[]): number {
  let left = MOST_ROWS;
  for (const [i, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - i));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

function measureCard(
  block: Block,
  { report, change }: Contents,
  audience: Audience,
  length: number,
  room: number,
): Content {
  const { anchor, standing, checks: [check] } = block;
  const { lang } = audience;
  const severity = report.kind === "judge" ? report.notes?.get(check.id)?.severity : undefined;
  const findings = change?.findings.filter(({ measure, weight }) => measure === check.id && weight !== "accepted");
  const rows = findings ? findingRows(findings, audience) : witnessRows(check, length, audience);
  const label = check.sensed ? words.rule : words.because;
  const total = rows.total ?? rows.length;
  return element(
    `article id="${anchor}" ${item([standing], `card ${standing}`)}`,
    element(
      "header",
      badge(standing, lang),
      inline('h3 class="searched"', code(check.name)),
      severity ? inline('span class="tag"', severityName(severity)[lang]) : [],
      total > 0 ? inline('span class="count"', (findings ? words.findings : words.rows)(total)[lang]) : [],
    ),
    check.reason
      ? element('p class="reason"', findings ? [] : label[lang], inline('span class="searched"', check.reason))
      : [],
    resultLines(check, Boolean(findings?.length), audience).map((line) => element("p", line)),
    rows.length > 0 ? dataTable(rows, audience, { label: check.name, room }) : [],
    footer(check, audience),
  );
}

/** Where findings are counted beside it, the value adds nothing. */
function resultLines({ verdict, summary }: Check, isCounted: boolean, { lang }: Audience): string[] {
  const { kind, value, measure, shadow } = verdict!;
  if (kind === "no-evidence") return [summary, words.noEvidence[lang]];
  const measured = words.measured(displayed(value), measure.comparator, displayed(measure.limit))[lang];
  if (!shadow) return isCounted ? [] : [measured];
  const shadowed = isForgiven(verdict!)
    ? words.forgiven(verdictWords.age(shadow.days), shadow.porque)
    : verdictWords.pastCota(shadow.cota!);
  return [measured, shadowed[lang]];
}

function footer({ blindSpot, place }: Check, { lang, paths }: Audience): Content {
  const file = realPlace(place)?.file;
  return element(
    "footer",
    blindSpot ? element("p", inline("b", words.doesNotSee[lang]), blindSpot) : [],
    file ? element("p", words.definedIn[lang], code(paths.file(file))) : [],
  );
}

function witnessRows(check: Check, length: number, { lang, paths }: Audience): Rows {
  const headings = [words.place[lang], words.otherPlace[lang]];
  const cellsAt = cellReader(check, lang);
  const at = (row: number): TableCell[] => [
    ...placesOf(check, row).slice(0, headings.length).map((place, i): TableCell => [headings[i], place]),
    ...cellsAt(row).map(([field, value]): TableCell => {
      const text = outlined(value, LONGEST_NESTED);
      return [field, check.sensed ? paths.inWording(text) : text];
    }),
  ];
  return { length, total: witnessCount(check.witnesses), at };
}

function findingRows(findings: readonly ChangeFinding[], { lang, paths }: Audience): Rows {
  return listedRows(findings.map(({ file, line = 0, proof }) => [
    ...file === "" ? [] : [[words.place[lang], { file, line }] as const],
    ...proof.map(([field, value]): TableCell => [field[lang], paths.inWording(value[lang])]),
  ]));
}

function listCard({ anchor, standing, checks }: Block, audience: Audience): Content {
  const { lang } = audience;
  const [{ layer }] = checks;
  const title = layer ? LAYER_NAMES[layer][lang] : "";
  const legend = layer && standing === "fail" ? LAYER_LEGENDS[layer] : undefined;
  const rows = checks.map(({ name, summary, place }): TableCell[] => [
    ...realPlace(place) ? [[words.place[lang], place!] as const] : [],
    [words.name[lang], name],
    [words.result[lang], summary],
  ]);
  return element(
    `article id="${anchor}" ${item([standing], `card ${standing}`)}`,
    element(
      "header",
      badge(standing, lang),
      title ? inline('h3 class="searched sentence"', title) : [],
      inline('span class="count"', words.findings(checks.length)[lang]),
    ),
    legend ? element("p", legend[lang]) : [],
    dataTable(listedRows(rows), audience, { label: title || words.attention[lang], prose: [words.result[lang]] }),
  );
}
