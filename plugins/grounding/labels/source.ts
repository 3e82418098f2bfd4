/** One text of the evidence, which tells on demand where a value stands and what its neighbours call it. */
import type { SourceText } from "../../../dsl/document.ts";
import { FigureReader } from "../figures/figure.ts";
import type { Line } from "../figures/layout.ts";
import { Benchmarks } from "./benchmarks.ts";
import type { Cell, CellFinder } from "./cell.ts";
import { Keys } from "./keys.ts";
import type { Label } from "./kind.ts";
import { labelledPhrases } from "./label.ts";
import type { Phrase } from "./phrase.ts";
import { type Table, tablesIn } from "./tables.ts";

const LONGEST_LINE = 2000;

export class Source {
  readonly file: string;
  readonly text: string;
  readonly reader: FigureReader;
  #lines: string[] | undefined;
  #tables: (Table | undefined)[] | undefined;
  #benchmarks: Benchmarks | undefined;
  #hasCoverageTable: boolean | undefined;
  #keys: Keys | undefined;
  readonly #finders = new Map<number, CellFinder>();
  readonly #labelled = new Map<number, readonly Phrase[]>();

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

  get hasCoverageTable(): boolean {
    return this.#hasCoverageTable ??= /Cover|% (?:Stmts|Lines)|[Ll]ine %/.test(this.text);
  }

  get benchmarks(): Benchmarks {
    return this.#benchmarks ??= new Benchmarks(this.text, () => this.lines);
  }

  labelled(line: Line): readonly Phrase[] {
    let found = this.#labelled.get(line.number);
    if (!found) {
      found = labelledPhrases(this.reader.on(line));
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
    if (!finder && line.written.length <= LONGEST_LINE && / {2}|[|│┃┆\t]|[,;]\S/.test(line.written)) {
      finder = this.tables[index]?.finder(index);
      if (finder) this.#finders.set(index, finder);
    }
    return finder ? finder(start, end) : (this.#keys ??= new Keys(this.text)).cellAt(line.written, start);
  }
}
