/** One text of the evidence, which tells on demand where a value stands and what its neighbours call it. */
import type { SourceText } from "../../../dsl/document.ts";
import { type Figure, FigureReader } from "../figures/figure.ts";
import type { Line } from "../figures/layout.ts";
import { Axis } from "./axis.ts";
import { Benchmarks } from "./benchmarks.ts";
import type { Cell, CellFinder } from "./cell.ts";
import { type Label, labelOf } from "./label.ts";
import { phrasesOf } from "./phrase.ts";
import { type Table, tablesIn } from "./tables.ts";

export interface Labelled {
  readonly figure: Figure;
  readonly label: Label | undefined;
}

const KEY = String.raw`(?<![\p{L}\d_])\p{L}[\p{L}\d_.-]{0,40}(?: \p{L}{1,20}){0,2}`;
/** `rows=48250`, `"mean": 1.5` and `Total sales: $40`, and a line that is a name and a number. */
const KEYED = new RegExp(
  String
    .raw`(${KEY})["']? ?[:=] {0,30}(?=[-$€£]?\d)|^ {0,8}(\S{1,80}(?: \p{L}{1,20}){0,2})(?: +\|)?[ \t]+(?=[-$€£]?\d[\d.,]*%?(?: [+-]*)?$)`,
  "gmu",
);
/** `wc -l`, `uniq -c` and `ruff --statistics` put the number first. */
const COUNT_FIRST = /^ *\d+(?:\t(\S+)| (\S+\.\p{L}+)$)/gmu;
/** The keys of a long log repeat, so its two ends show them. */
const SAMPLE = 50_000;
const LONGEST_LINE = 2000;

export class Source {
  readonly file: string;
  readonly text: string;
  readonly reader: FigureReader;
  #lines: string[] | undefined;
  #tables: (Table | undefined)[] | undefined;
  #benchmarks: Benchmarks | undefined;
  #keys: Axis | undefined;
  readonly #finders = new Map<number, CellFinder>();
  readonly #labelled = new Map<number, readonly Labelled[]>();

  constructor({ file, text }: SourceText) {
    this.file = file;
    this.text = text;
    this.reader = new FigureReader(text, file, false);
  }

  get lines(): readonly string[] {
    return this.#lines ??= this.text.split(/\r\n|[\n\r]/);
  }

  get tables(): readonly (Table | undefined)[] {
    return this.#tables ??= tablesIn(this.lines);
  }

  get benchmarks(): Benchmarks {
    return this.#benchmarks ??= new Benchmarks(this.text, () => this.lines);
  }

  labelled(line: Line): readonly Labelled[] {
    let found = this.#labelled.get(line.number);
    if (!found) {
      found = phrasesOf(this.reader.on(line)).map((phrase) => ({ figure: phrase.figure, label: labelOf(phrase) }));
      this.#labelled.set(line.number, found);
    }
    return found;
  }

  labelAt(line: Line, start: number): Label | undefined {
    if (line.written.length > LONGEST_LINE) return undefined;
    return this.labelled(line).find(({ figure }) => figure.written.start === start)?.label;
  }

  cellAt(line: Line, start: number, end: number): Cell | undefined {
    const index = line.number - 1;
    let finder = this.#finders.get(index) ?? this.benchmarks.finder(index);
    if (!finder && /\S {2,}\S|[|│┃┆\t,;]/.test(line.written.slice(0, LONGEST_LINE))) {
      finder = this.tables[index]?.finder(index);
      if (finder) this.#finders.set(index, finder);
    }
    return finder ? finder(start, end) : this.#keyAt(line.written, start);
  }

  #keyAt(line: string, start: number): Cell | undefined {
    const from = Math.max(0, start - 100);
    const near = line.slice(from, start + 100);
    const keyed = [...near.matchAll(KEYED)].find(({ 0: whole, index }) => from + index + whole.length === start);
    const [, key, listed] = keyed ?? (line.slice(0, start).trim() === "" && [...near.matchAll(COUNT_FIRST)][0] || []);
    if ((key ?? listed) === undefined) return undefined;
    const axis = this.#keys ??= keysIn(this.text);
    return { rows: [], isKey: true, column: { axis, name: axis.name(key ?? listed) } };
  }
}

function keysIn(text: string): Axis {
  const sample = text.length <= 2 * SAMPLE ? text : `${text.slice(0, SAMPLE)}\n${text.slice(-SAMPLE)}`;
  const axis = new Axis();
  for (const pattern of [KEYED, COUNT_FIRST]) {
    for (const [, key, listed] of sample.matchAll(pattern)) axis.name(key ?? listed);
  }
  return axis;
}
