import type { Lang } from "../../core/diagnostic.ts";
import { escaped, unicodeEscape } from "../../core/display.ts";
import type { TextLine, Tone } from "../model.ts";

const COLOURS: Readonly<Record<Tone, number>> = { good: 32, bad: 31, warning: 33, quiet: 2 };

/** Control characters, and those that reorder text: either would let evidence rewrite what a person sees. */
// deno-lint-ignore no-control-regex -- They are what it looks for.
const UNSAFE = /[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Controls other than a tab and a line's end. */
// deno-lint-ignore no-control-regex -- They are what it looks for.
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g;

/** The first character of what a CI runner obeys in a log: `::name::` starting a line, `##[name]` and `##vso[` anywhere. */
const WORKFLOW_COMMAND = /:(?<=(?<![^\r\n])[^\S\r\n]*:)(?=:[\w-]+(?: [^\r\n]*)?::)|#(?=#\w*\[)/g;

export function harmless(text: string): string {
  return withoutCommands(text.replace(UNSAFE, escaped));
}

/** For output that a program may read, and a log may show. The escape is the same value in JSON and in a measure. */
export function harmlessData(text: string): string {
  return withoutCommands(text.replace(CONTROL, unicodeEscape));
}

function withoutCommands(text: string): string {
  return text.replace(WORKFLOW_COMMAND, unicodeEscape);
}

export function wording(line: TextLine, lang: Lang): string {
  if (typeof line === "string") return line;
  return "tone" in line ? wording(line.text, lang) : line[lang];
}

export function diffLine(line: string): TextLine {
  return { tone: line[0] === "-" ? "bad" : line[0] === "+" ? "good" : "quiet", text: `  ${line}` };
}

/** A line that another program printed. Go and Java indent with tabs, which would otherwise show as escapes. */
export function outputLine(line: string): string {
  return `  | ${line.replaceAll("\t", "    ")}`.trimEnd();
}

/** The one way by which a line reaches a terminal. */
export function renderLine(line: TextLine, lang: Lang, inColour: boolean): string {
  const text = harmless(wording(line, lang));
  return inColour && typeof line !== "string" && "tone" in line ? `\x1b[${COLOURS[line.tone]}m${text}\x1b[0m` : text;
}

/** Pads by characters rather than UTF-16 units. */
export function padded(text: string, width: number, side: "start" | "end" = "end"): string {
  const padding = " ".repeat(Math.max(0, width - [...text].length));
  return side === "end" ? text + padding : padding + text;
}
