/** A source file as a listing, with what was marked in it under each line. */
import type { Lang } from "../../core/diagnostic.ts";
import type { Mark, MarkedSource, Tone } from "../model.ts";
import { type Content, element, inline } from "./page.ts";

const CLASSES: Readonly<Record<Tone, string>> = { good: "pass", bad: "fail", warning: "warning", quiet: "soft" };

const needsAttention = ({ tone }: Mark): boolean => tone === "bad" || tone === "warning";

/** It starts open only where something needs attention. */
export function listing({ file, text, marks }: MarkedSource, lang: Lang): Content {
  const byLine = Map.groupBy(marks, ({ start }) => start.line);
  const lines = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/).map((line, i) => {
    const here = byLine.get(i + 1) ?? [];
    const open = here.filter(needsAttention);
    const settled = here.filter((mark) => !needsAttention(mark));
    const code = [inline('span class="number"', String(i + 1)), inline("span", highlighted(line, open))];
    const count = inline('span class="count"', `✓ ${settled.length}`);
    return [
      settled.length === 0
        ? element('div class="line"', code)
        : element("details", element('summary class="line"', code, count), settled.map((mark) => note(mark, lang))),
      open.map((mark) => note(mark, lang)),
    ];
  });
  const isOpen = marks.some(needsAttention);
  const good = marks.filter(({ tone }) => tone === "good").length;
  const counted = marks.filter(({ tone }) => tone !== "quiet").length;
  return element(
    isOpen ? "details open" : "details",
    element(`summary class="code ${isOpen ? "fail" : "pass"}"`, `${file}: ${good} / ${counted}`),
    element('div class="code listing"', lines),
  );
}

function note({ tone, label, text }: Mark, lang: Lang): Content {
  return element(`div class="note ${CLASSES[tone]}"`, inline("b", text), " ", inline('span class="soft"', label[lang]));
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
