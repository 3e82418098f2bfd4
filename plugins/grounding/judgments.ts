/** `flag_unverified_judgments`: sets a report's opinions apart from what was measured. It judges none of them. */
import type { Lang } from "../../core/diagnostic.ts";
import { fold } from "../../core/suggest.ts";
import { argumentsOf, textOf, textsOf } from "./arguments.ts";
import { messages } from "./messages.ts";

export interface MarkedReport {
  /** The report as it came, and after it a note that quotes the judgments, if there are any. */
  readonly informe: string;
  /** `linea` is where the report says it, or 0 if it does not in those words. */
  readonly juicios: ReadonlyArray<{ readonly texto: string; readonly linea: number }>;
}

const wordsOf = (text: string): string => fold(text).replace(/[^\p{L}\d]+/gu, " ").trim();

export function markJudgments(given: unknown, lang: Lang = "es"): MarkedReport {
  const args = argumentsOf(given, ["report", "judgments"]);
  const report = textOf(args.report, "report");
  const texts = new Set(textsOf(args.judgments, "judgments").map((text) => text.replace(/\s+/g, " ").trim()));
  texts.delete("");
  const lineOf = finderIn(report);
  const juicios = [...texts].map((texto) => ({ texto, linea: lineOf(texto) }));
  if (juicios.length === 0) return { informe: report, juicios };
  const items = juicios.map(({ texto, linea }) => linea > 0 ? `${texto} (${messages.atLine(linea)[lang]})` : texto);
  return { informe: withNote(report, messages.unverified[lang], items), juicios };
}

/** The report, and after it a quoted list whose items stay text in Markdown. */
export function withNote(report: string, heading: string, items: readonly string[]): string {
  const bullets = items.map((item) => `> - ${item.trim().replace(/[\\`*_[\]<>]/g, "\\$&")}\n`);
  const gap = report.endsWith("\n") ? "\n" : "\n\n";
  return `${report}${gap}> ${heading}\n>\n${bullets.join("")}`;
}

/** Finds a sentence whatever its accents, capitals, emphasis and line breaks. */
function finderIn(report: string): (text: string) => number {
  let words = " ";
  const starts = report.split(/\r\n|[\n\r]/).map(wordsOf).map((line) => {
    const start = words.length - 1;
    words += line && `${line} `;
    return start;
  });
  return (text) => {
    const at = words.indexOf(` ${wordsOf(text)} `);
    return starts.findLastIndex((start) => start <= at) + 1;
  };
}
