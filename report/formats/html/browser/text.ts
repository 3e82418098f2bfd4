/// <reference lib="dom" />
/** Matching and wording, for the page's script. */
import type { ScriptWords } from "../data.ts";

/** Without case or accents, so that `medicion` finds `Medición`. */
export function folded(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~]*$/.test(lower) ? lower : lower.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/** Each word, or each phrase in quotes. */
export function termsOf(query: string): string[] {
  return [...folded(query).matchAll(/"([^"]+)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
}

/** The text, with the first of the terms that it holds marked. */
export function marked(text: string, terms: readonly string[]): Array<string | Node> {
  const searched = folded(text);
  const term = terms.find((each) => searched.includes(each));
  if (term === undefined || searched.length !== text.length) return [text];
  const start = searched.indexOf(term);
  const mark = document.createElement("mark");
  mark.textContent = text.slice(start, start + term.length);
  return [text.slice(0, start), mark, text.slice(start + term.length)];
}

export function worded(key: keyof ScriptWords, numbers: Readonly<Record<string, number>> = {}): string {
  const words: ScriptWords = JSON.parse(document.getElementById("words")!.textContent!);
  return words[key].replace(/\{(\w+)\}/g, (_, name) => numbers[name].toLocaleString(document.documentElement.lang));
}
