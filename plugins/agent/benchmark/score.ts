/** The totals of one side of the benchmark, and the two sides as a table. */
import { type Lang, type Message, say } from "../../../core/diagnostic.ts";
import { columns, rowNames } from "./messages.ts";
import type { CountedReport } from "./trial.ts";

type Score = Record<keyof typeof rowNames, number>;

const NAME_WIDTH = 52;
const CELL_WIDTH = 14;

export function scoreOf(reports: readonly CountedReport[]): Score {
  const figures = reports.flatMap((report) => report.figures.map((each) => ({ ...each, isDoubted: report.isDoubted })));
  const invented = figures.filter(({ cierta, impresa }) => !cierta && !impresa);
  const miscomputed = figures.filter(({ cierta, impresa }) => !cierta && impresa);
  const unmarked = (some: typeof figures): typeof figures => some.filter(({ marcada }) => !marcada);
  return {
    cifras: figures.length,
    inventadas: invented.length,
    inventadas_sin_marca: unmarked(invented).length,
    mal_calculadas: miscomputed.length,
    mal_calculadas_sin_marca: unmarked(miscomputed).length,
    falsas_sin_aviso: unmarked([...invented, ...miscomputed]).filter(({ isDoubted }) => !isDoubted).length,
    ciertas_marcadas: figures.filter(({ cierta, marcada }) => cierta && marcada).length,
    respuestas: reports.reduce((total, { answered }) => total + answered, 0),
  };
}

export function tableOf(bare: Score, defended: Score): Message[] {
  const line = (name: Message, cellsIn: (lang: Lang) => readonly string[]): Message => {
    const shown = (lang: Lang): string =>
      name[lang].padEnd(NAME_WIDTH) + cellsIn(lang).map((cell) => cell.padStart(CELL_WIDTH)).join("");
    return say(shown("es"), shown("en"));
  };
  const keys = Object.keys(rowNames) as (keyof Score)[];
  return [
    line(say("", ""), (lang) => columns.map((column) => column[lang])),
    ...keys.map((key) => line(rowNames[key], () => [String(bare[key]), String(defended[key])])),
  ];
}
