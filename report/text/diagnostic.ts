import type { Diagnostic, Message, Span } from "../../core/diagnostic.ts";
import { joined, verdictWords } from "../messages.ts";
import type { TextLine } from "../model.ts";
import { harmless } from "./terminal.ts";

const CONTEXT = 80;

function placeText({ file, span }: Diagnostic): string {
  return [file, span?.line, span?.column].filter((part) => part !== undefined).join(":");
}

/** `lead` opens the first line; the place, the source with its caret and the help follow on lines of their own. */
export function* diagnosticLines(
  diagnostic: Diagnostic,
  lead: string | Message = "",
  margin = "  ",
): Iterable<TextLine> {
  const { message, help, file, span, sourceLine, origin } = diagnostic;
  yield { tone: "bad", text: joined(lead, message) };
  if (file !== undefined) yield `${margin}--> ${placeText(diagnostic)}`;
  if (span && sourceLine !== undefined) yield* excerpt(span, sourceLine, margin);
  if (origin) yield joined(margin, verdictWords.seenAt, ` ${origin.file}:${origin.line}`);
  if (help) yield joined(margin, verdictWords.help, ": ", help);
}

function* excerpt({ line, column, length }: Span, sourceLine: string, margin: string): Iterable<TextLine> {
  const start = column - 1, end = start + Math.min(length, CONTEXT);
  const shown = (from: number, to: number): string => harmless(sourceLine.slice(from, to).replaceAll("\t", " "));
  const before = start > CONTEXT ? `…${shown(start - CONTEXT, start)}` : shown(0, start);
  const after = shown(end, end + CONTEXT) + (sourceLine.length > end + CONTEXT ? "…" : "");
  const marked = shown(start, end);
  yield `${margin}${line} | ${before}${marked}${after}`;
  const caret = " ".repeat([...before].length) + "^".repeat(Math.max(1, [...marked].length));
  yield { tone: "bad", text: `${margin}${" ".repeat(String(line).length)} | ${caret}` };
}
