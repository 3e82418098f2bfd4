/** The names that values have outside a table: `rows=48250`, `8 errors`, and lists of a name and a number. */
import { matchAt } from "../figures/context.ts";
import { Axis } from "./axis.ts";
import type { Cell } from "./cell.ts";

const KEY = String.raw`(?<![\p{L}\d_])\p{L}[\p{L}\d_.-]{0,40}(?: \p{L}{1,20}){0,2}`;
/** `rows=48250`, `"mean": 1.5` and `Total sales: $40`. */
const ASSIGNED = String.raw`(${KEY})["']? ?[:=] {0,30}(?=[-$€£]?\d)`;
/** A line that is a name and a number, as `value_counts` and `git diff --stat` print. */
const LISTED = String.raw`^ {0,8}(\S{1,80}(?: \p{L}{1,20}){0,2})(?: +\|)?[ \t]+(?=[-$€£]?\d[\d.,]*%?(?: [+-]*)?$)`;
const NAME_FIRST = new RegExp(`${ASSIGNED}|${LISTED}`, "gmu");
const ASSIGNED_BEFORE = new RegExp(`(?<=${ASSIGNED})`, "uy");
const WHOLE_LISTED = new RegExp(LISTED, "u");
/** `wc -l`, `uniq -c` and a linter's statistics. */
const COUNT_FIRST = /^ {0,12}\d+(?:(?:\t| +(?=[A-Z]+\d+ ))(\S+)| (\S+\.\p{L}+|(?<= \d+ )\S+)$)/gmu;
/** `8 errors in 2 files` */
const COUNTED = /(?<![\w.,])\d[\d,]* (?:source )?(\p{L}{3,20}s)\b/gu;
const COUNTED_HERE = new RegExp(COUNTED.source, "uy");
/** `git diff --numstat` */
const NUMSTAT = /^\d+\t\d+\t(\S.*)/gm;
/** The keys of a long log repeat, so its two ends show them. */
const SAMPLE = 20_000;
const NEAR = 100;

export class Keys {
  #keys: Axis | undefined;
  #files: Axis | undefined;

  constructor(readonly text: string) {}

  cellAt(line: string, start: number): Cell | undefined {
    if (/^\d+\t\d+\t/.test(line)) return this.#ofNumstat(line, start);
    const key = keyAt(line, start);
    if (key === undefined) return ofNoun(line, start);
    const axis = this.#keys ??= this.#axisOf(NAME_FIRST, COUNT_FIRST);
    return { rows: [], isKey: true, column: { axis, name: axis.name(key) } };
  }

  #ofNumstat(line: string, start: number): Cell {
    const axis = this.#files ??= this.#axisOf(NUMSTAT);
    const columns = new Axis();
    const [added, removed] = ["added", "removed"].map((name) => columns.name(name));
    return {
      rows: [{ axis, name: axis.name(line.split("\t")[2]) }],
      column: { axis: columns, name: start === 0 ? added : removed },
    };
  }

  #axisOf(...patterns: RegExp[]): Axis {
    const { text } = this;
    const sample = text.length <= 2 * SAMPLE ? text : `${text.slice(0, SAMPLE)}\n${text.slice(-SAMPLE)}`;
    const axis = new Axis();
    for (const pattern of patterns) {
      for (const [, key, listed] of sample.matchAll(pattern)) axis.name(key ?? listed);
    }
    return axis;
  }
}

function keyAt(line: string, start: number): string | undefined {
  const assigned = matchAt(ASSIGNED_BEFORE, line, start);
  if (assigned || line.length > 2 * NEAR) return assigned?.[1];
  const listed = WHOLE_LISTED.exec(line);
  if (listed?.[0].length === start) return listed[1];
  const [, code, file] = start === line.search(/\S/) && line.matchAll(COUNT_FIRST).next().value || [];
  return code ?? file;
}

/** Its rivals are the other nouns that its line counts. */
function ofNoun(line: string, start: number): Cell | undefined {
  if (!matchAt(COUNTED_HERE, line, start)) return undefined;
  const from = Math.max(0, start - NEAR);
  const counted = [...line.slice(from, start + NEAR).matchAll(COUNTED)];
  const own = counted.find(({ index }) => from + index === start);
  if (!own || counted.length < 2) return undefined;
  const axis = new Axis();
  for (const [, noun] of counted) axis.name(noun);
  return { rows: [], isKey: true, column: { axis, name: axis.name(own[1]) } };
}
