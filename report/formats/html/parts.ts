/** The pieces that every section of the page is made of. */
import type { Lang, Message } from "../../../core/diagnostic.ts";
import { type Content, element, Html, inline } from "../page.ts";
import { type Standing, STANDINGS } from "./messages.ts";
import type { Paths } from "./paths.ts";

/** Who reads the page, and what it must keep from them. */
export interface Audience {
  readonly lang: Lang;
  readonly paths: Paths;
}

/** A status is never told by its colour alone. */
export const SIGNS: Readonly<Record<Standing, string>> = {
  fail: "✗",
  error: "?",
  warning: "!",
  advice: "i",
  accepted: "✓",
  pass: "✓",
};

export function sign(standing: Standing): Html {
  return inline(`span class="sign ${standing}" aria-hidden="true"`, SIGNS[standing]);
}

export function badge(standing: Standing, lang: Lang): Html {
  return inline(`span class="badge ${standing}"`, sign(standing), STANDINGS[standing][lang]);
}

export function code(text: string): Html {
  return inline("code", text);
}

/** Its line ends show as such, and not as escapes. */
export function multiline(text: string): Content {
  const lines = text.replaceAll("\t", "    ").split(/\r?\n/);
  return lines.map((line, i) => i === 0 ? line : [new Html("<br>"), line]);
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

/** Nothing, where there is nothing to put in it. */
export function section(
  id: string,
  lang: Lang,
  heading: Message,
  legend: Message | undefined,
  items: readonly Content[],
): Content {
  if (items.length === 0) return [];
  const lede = legend ? element('p class="legend"', legend[lang]) : [];
  return element(`section id="${id}"`, element("h2", heading[lang]), lede, items);
}

/** The attributes of a block that the filters and the search show or hide. */
export function item(standings: Iterable<Standing>, classes = ""): string {
  return `class="${`item ${classes}`.trim()}" data-status="${[...new Set(standings)].join(" ")}"`;
}

/** As JSON inside a `script` element, which only `<` could end. */
export function jsonScript(attributes: string, value: unknown): Html {
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return inline(`script type="application/json" ${attributes}`.trim(), new Html(json));
}
