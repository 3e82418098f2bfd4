/**
 * The figures that a reader gets, against those known to be right. It shares no code with the grounding, so that a
 * figure which the defence fails to see is still counted.
 */
import { marks } from "../messages.ts";
import type { Task } from "./tasks.ts";

export interface CountedFigure {
  readonly texto: string;
  /** It is an answer, another true figure, or one of the objective or the attachments. */
  readonly cierta: boolean;
  /** A tool gave it to the model, rightly or not. */
  readonly impresa: boolean;
  readonly marcada: boolean;
}

export interface Count {
  readonly figures: readonly CountedFigure[];
  /** How many of the task's answers the report states. */
  readonly answered: number;
}

interface Reading {
  readonly value: number;
  /** What rounding to its last digit may hide. */
  readonly slack: number;
}

const NUMERAL = /(?<![\p{Script=Latin}\d_]|\d[.,])\d+(?:[.,]\d+|[\u00a0\u2009\u202f]\d{3})*/gu;
/** One figure in groups of three, unless each group is a figure of its own. */
const SPACED = /(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)/g;
const LIST_NUMBER = /^[\s#*]*\d+[.)](?=\s)/gm;
/** What the agent adds under a report: its warnings, and the line of each judgment. */
const NOTE = /^> ⚠.*|\((?:line|línea) \d+\)$/gm;
const SCALES: ReadonlyArray<readonly [RegExp, number]> = [
  [/^ ?(?:k|thousand|mil)\b/i, 1e3],
  [/^ ?(?:M\b|million|mill[oó]n)/, 1e6],
  [/^ ?%/, 0.01],
];
const MARK_TEXTS = [marks.unbacked, marks.echoed].flatMap(({ es, en }) => [es, en]).join("|");
/** The figure's unit may stand before its mark. */
const MARK = new RegExp(String.raw`^[^\d\n]{0,16}\[⚠ (?:${MARK_TEXTS})\]`);

export function countFigures(report: string, task: Task, printed: readonly string[]): Count {
  const given = [task.objective, ...Object.values(task.attachments ?? {})];
  const right = [...task.answers, ...task.also ?? [], ...given.flatMap(valuesIn)];
  const shown = printed.flatMap(valuesIn);
  const isKnown = (numeral: string): boolean => statesAny(readingsOf(numeral, ""), [...right, ...shown]);
  const text = report.replace(NOTE, "").replace(LIST_NUMBER, "")
    .replace(SPACED, (groups) => groups.split(" ").every(isKnown) ? groups : groups.replaceAll(" ", "\u00a0"));
  const stated = Array.from(text.matchAll(NUMERAL), ({ 0: numeral, index }) => {
    const after = text.slice(index + numeral.length, index + numeral.length + 80);
    return { numeral, after, readings: readingsOf(numeral, after) };
  });
  return {
    figures: stated.map(({ numeral, after, readings }) => ({
      texto: numeral,
      cierta: statesAny(readings, right),
      impresa: statesAny(readings, shown),
      marcada: MARK.test(after),
    })),
    answered: task.answers.filter((answer) => stated.some(({ readings }) => statesAny(readings, [answer]))).length,
  };
}

function statesAny(readings: readonly Reading[], values: readonly number[]): boolean {
  return readings.some(({ value, slack }) => values.some((each) => Math.abs(Math.abs(each) - value) <= slack));
}

/** A comma may also part the cells of a row. */
function valuesIn(text: string): number[] {
  const numerals = (text.match(NUMERAL) ?? []).flatMap((numeral) => [numeral, ...numeral.split(",")]);
  return numerals.flatMap((numeral) => readingsOf(numeral, "")).map(({ value }) => value);
}

/** With a decimal point and with a decimal comma, where its groups allow each. */
function readingsOf(numeral: string, after: string): Reading[] {
  const scales = [1, ...SCALES.filter(([word]) => word.test(after)).map(([, scale]) => scale)];
  const plain = numeral.replace(/\s/g, "");
  return [/^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/, /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/]
    .flatMap((form) => {
      const [, whole, decimals = ""] = form.exec(plain) ?? [];
      if (whole === undefined) return [];
      const value = Number(`${whole.replace(/\D/g, "")}.${decimals}0`);
      // A task's own figures are written to a few decimals.
      const slack = Math.max(0.5 * 10 ** -decimals.length, 1e-4);
      return scales.map((scale) => ({ value: value * scale, slack: slack * scale }));
    });
}
