import { type Diagnostic, type Message, say } from "../../core/diagnostic.ts";
import { joined, verdictWords } from "../messages.ts";
import type { TextLine } from "../model.ts";
import { harmless } from "./terminal.ts";

const CONTEXT = 80;

type Place = Pick<Diagnostic, "file" | "span" | "sourceLine">;

function placeText({ file, span }: Place): string {
  return [file, span?.line, span?.column].filter((part) => part !== undefined).join(":");
}

/** `lead` opens the first line; the place, the source with its caret and the help follow on lines of their own. */
export function* diagnosticLines(
  diagnostic: Diagnostic,
  lead: string | Message = "",
  margin = "  ",
): Iterable<TextLine> {
  const { message, help, origin, inEnglish } = diagnostic;
  yield { tone: "bad", text: joined(lead, message) };
  yield* placeLines(diagnostic, inEnglish ?? diagnostic, margin);
  if (origin) yield joined(margin, verdictWords.seenAt, ` ${origin.file}:${origin.line}`);
  if (help) yield joined(margin, verdictWords.help, ": ", help);
}

function* placeLines(es: Place, en: Place, margin: string): Iterable<TextLine> {
  if (es.file !== undefined) yield say(`${margin}--> ${placeText(es)}`, `${margin}--> ${placeText(en)}`);
  const inSpanish = excerpt(es, margin);
  if (!inSpanish) return;
  const inEnglish = excerpt(en, margin) ?? inSpanish;
  yield say(inSpanish.source, inEnglish.source);
  yield { tone: "bad", text: say(inSpanish.caret, inEnglish.caret) };
}

function excerpt({ span, sourceLine }: Place, margin: string): { source: string; caret: string } | undefined {
  if (!span || sourceLine === undefined) return undefined;
  const { line, column, length } = span;
  const start = column - 1, end = start + Math.min(length, CONTEXT);
  const shown = (from: number, to: number): string => harmless(sourceLine.slice(from, to).replaceAll("\t", " "));
  const before = start > CONTEXT ? `…${shown(start - CONTEXT, start)}` : shown(0, start);
  const after = shown(end, end + CONTEXT) + (sourceLine.length > end + CONTEXT ? "…" : "");
  const marked = shown(start, end);
  const caret = " ".repeat([...before].length) + "^".repeat(Math.max(1, [...marked].length));
  return {
    source: `${margin}${line} | ${before}${marked}${after}`,
    caret: `${margin}${" ".repeat(String(line).length)} | ${caret}`,
  };
}
