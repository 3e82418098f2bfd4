/** The mutants of `test`: one table of them all, and for a measure with few cases, a grid of mutants by case. */
import { changesBehaviour, type Detection, kills, survives, type TestedMutant } from "../../../core/mutation/run.ts";
import { measureName, mutatorName } from "../../../core/names.ts";
import { type Content, element, inline, markup } from "../page.ts";
import { words } from "./messages.ts";
import { type Audience, code, item, sign } from "./parts.ts";
import { dataTable, type TableCell } from "./table.ts";

const CASES_NAMED = 3;
/** A wider grid cannot be read, and more of them only slow the page. */
const WIDEST_GRID = 16;
const MOST_GRIDS = 20;

export function mutantBlocks(mutants: readonly TestedMutant[], audience: Audience): Content[] {
  if (mutants.length === 0) return [];
  const survivors = new Set(mutants.filter(survives));
  const survivorsFirst = [...survivors, ...mutants.filter((mutant) => !survivors.has(mutant))];
  const narrow = [...Map.groupBy(survivorsFirst, ({ measure }) => measure.id).values()]
    .filter(([{ detections }]) => detections.length <= WIDEST_GRID);
  const rows = { length: mutants.length, at: (row: number) => mutantRow(survivorsFirst[row], audience) };
  const label = words.allMutants[audience.lang];
  return [
    folded(label, mutants, audience, dataTable(rows, audience, { label })),
    ...narrow.slice(0, MOST_GRIDS).map((ofOneMeasure) => grid(ofOneMeasure, audience)),
  ];
}

function folded(title: Content, mutants: readonly TestedMutant[], { lang }: Audience, content: Content): Content {
  const alive = mutants.filter(survives).length;
  const standing = alive > 0 ? "fail" : "pass";
  const count = inline('span class="count"', words.noticedOf(mutants.length - alive, mutants.length)[lang]);
  return element(
    `details ${item([standing], "file")}`,
    element('summary class="file-name"', sign(standing), title, count),
    content,
  );
}

function mutantRow({ measure, name, detections }: TestedMutant, { lang }: Audience): TableCell[] {
  const noticing = detections.filter(kills);
  const named = noticing.slice(0, CASES_NAMED).map((each) => each.case.id).join(", ");
  return [
    [words.measure[lang], measureName(measure.id)[lang]],
    [words.mutant[lang], mutatorName(name)[lang]],
    [words.result[lang], (noticing.length > 0 ? words.killed : words.survived)[lang]],
    [words.noticedCount[lang], String(noticing.length)],
    [words.casesTried[lang], String(detections.length)],
    [words.noticedBy[lang], noticing.length > CASES_NAMED ? `${named} +${noticing.length - CASES_NAMED}` : named],
  ];
}

/** Mutants down, cases across. */
function grid(mutants: readonly TestedMutant[], audience: Audience): Content {
  const { lang } = audience;
  const name = measureName(mutants[0].measure.id)[lang];
  const headings = [words.mutant[lang], ...mutants[0].detections.map((each) => each.case.id)];
  const rows = mutants.map((mutant) =>
    element(
      survives(mutant) ? 'tr class="survivor"' : "tr",
      inline('td class="data"', mutatorName(mutant.name)[lang]),
      mutant.detections.map(mark),
    )
  );
  const table = element(
    'table class="grid"',
    element("tr", headings.map((text) => inline('th scope="col"', text))),
    rows,
  );
  return folded(code(name), mutants, audience, [
    element(`div class="scroll" tabindex="0" role="group" aria-label="${markup(name)}"`, table),
    element('p class="gap"', words.matrixLegend[lang]),
  ]);
}

function mark(detection: Detection): Content {
  if (changesBehaviour(detection)) return inline('td class="plus"', "●");
  return inline("td", detection.rejected ? "○" : "·");
}
