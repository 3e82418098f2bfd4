/** Source files as listings, with what was marked in them under each line. */
import type { Mark, MarkedSource, Tone } from "../../model.ts";
import { type Content, element, inline } from "../page.ts";
import { type Standing, words } from "./messages.ts";
import { type Audience, code, item, sign } from "./parts.ts";

/** Past this many lines in all, only those around a mark that needs attention are shown. */
const MOST_LINES = 10_000;
const CONTEXT = 3;
const FILES_OPEN = 10;
const STANDINGS: Readonly<Record<Tone, Standing>> = { good: "pass", bad: "fail", warning: "warning", quiet: "advice" };

const needsAttention = ({ tone }: Mark): boolean => tone === "bad" || tone === "warning";

function linesOf({ text }: MarkedSource): string[] {
  return text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
}

export function listings(sources: readonly MarkedSource[], audience: Audience): Content[] {
  const isWhole = sources.reduce((sum, source) => sum + linesOf(source).length, 0) <= MOST_LINES;
  const wrong = sources.filter(({ marks }) => marks.some(needsAttention));
  return [...new Set([...wrong, ...sources])].map((source, i) =>
    listing(source, isWhole, i < Math.min(wrong.length, FILES_OPEN), audience)
  );
}

function listing(source: MarkedSource, isWhole: boolean, isOpen: boolean, audience: Audience): Content {
  const { file, marks } = source;
  const good = marks.filter(({ tone }) => tone === "good").length;
  const counted = marks.filter(({ tone }) => tone !== "quiet").length;
  const standings = marks.filter(needsAttention).map(({ tone }) => STANDINGS[tone]).sort();
  const heading = element(
    'summary class="file-name"',
    sign(standings[0] ?? "pass"),
    code(audience.paths.file(file)),
    inline('span class="count"', words.noticedOf(good, counted)[audience.lang]),
  );
  return element(
    `details ${item(standings.length > 0 ? standings : ["pass"], "file listing")}${isOpen ? " open" : ""}`,
    heading,
    [...shownLines(source, isWhole, audience)],
  );
}

function* shownLines(source: MarkedSource, isWhole: boolean, audience: Audience): Iterable<Content> {
  const byLine = Map.groupBy(source.marks, ({ start }) => start.line);
  const near = new Set(
    source.marks.filter(needsAttention).flatMap(({ start }) =>
      Array.from({ length: 2 * CONTEXT + 1 }, (_, i) => start.line - CONTEXT + i)
    ),
  );
  const gap = (count: number): Content =>
    count > 0 ? element('p class="gap"', words.linesHidden(count)[audience.lang]) : [];
  const lines = linesOf(source);
  let last = 0;
  for (let number = 1; number <= lines.length; number++) {
    if (!isWhole && !near.has(number)) continue;
    yield [gap(number - last - 1), line(number, lines[number - 1], byLine.get(number) ?? [], audience)];
    last = number;
  }
  yield gap(lines.length - last);
}

function line(number: number, text: string, marks: readonly Mark[], audience: Audience): Content {
  const open = marks.filter(needsAttention);
  const settled = marks.filter((mark) => !needsAttention(mark));
  // A folder's stand-in moves the columns, so such a line has nothing highlighted.
  const shown = audience.paths.inData(text);
  const cells = [inline("i", String(number)), " ", inline("code", highlighted(shown, shown === text ? open : []))];
  const notes = (all: readonly Mark[]): Content => all.map((mark) => note(mark, audience));
  if (settled.length === 0) return [element('div class="line"', cells), notes(open)];
  const count = inline('span class="plus"', `✓ ${settled.length}`);
  return [element("details", element('summary class="line"', cells, count), notes(settled)), notes(open)];
}

function note({ tone, label, text }: Mark, { lang, paths }: Audience): Content {
  const standing = STANDINGS[tone];
  const said = [code(paths.inData(text)), " ", inline('span class="soft"', paths.inWording(label[lang]))];
  return element(`div class="note brief ${standing}"`, sign(standing), " ", said);
}

/** Marks may overlap, so the line is cut wherever one starts or ends. */
function highlighted(line: string, marks: readonly Mark[]): Content {
  const ranges = marks.map((
    { start, end },
  ) => [start.column - 1, end.line > start.line ? line.length : end.column - 1]);
  const cuts = [...new Set([0, ...ranges.flat(), line.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((until, i) => {
    const piece = line.slice(cuts[i], until).replaceAll("\t", "    ");
    return ranges.some(([from, to]) => from < until && until <= to) ? inline("mark", piece) : piece;
  });
}
