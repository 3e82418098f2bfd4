/** Markup, built so that a plain string is always text; and a plain page of it, for the manual and the census. */
import type { Lang } from "../../core/diagnostic.ts";
import { harmless } from "../text/terminal.ts";

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2128, #e3e7ec); --paper: light-dark(#fff, #14171c); --soft: light-dark(#59636e, #9aa5b1);
  --line: light-dark(#d8dee4, #333b45) }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem } table { border-collapse: collapse; display: block; overflow-x: auto }
th, td { border-bottom: 1px solid var(--line); padding: .3rem .7rem; text-align: left; vertical-align: top } th { color: var(--soft); font-weight: 500; font-size: .85rem }
.code { font-family: ui-monospace, monospace; font-size: .88rem }`;

/** Text as it must be in XML or HTML, in an element or an attribute. */
export function markup(text: string): string {
  return harmless(text).replace(/[\ufffe\uffff]/g, "\ufffd").replace(
    /[&<>"']/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}

/** Markup that is safe as it is. A plain string, wherever one is taken, is text. */
export class Html {
  constructor(readonly source: string) {}
}

export type Content = string | Html | readonly Content[];

export function sourceOf(content: Content): string {
  return typeof content === "string"
    ? markup(content)
    : content instanceof Html
    ? content.source
    : content.map(sourceOf).join("");
}

/** `opening` is a tag and its attributes, and is always ours: any text in it has been through `markup`. */
export function element(opening: string, ...content: Content[]): Html {
  return new Html(`${inline(opening, content).source}\n`);
}

/** With no line break after it, for where white space shows. */
export function inline(opening: string, ...content: Content[]): Html {
  return new Html(`<${opening}>${sourceOf(content)}</${opening.split(" ")[0]}>`);
}

export function table(headings: readonly string[], rows: ReadonlyArray<readonly Content[]>): Html {
  return element(
    "table",
    element("tr", headings.map((text) => element("th", text))),
    rows.map((cells) => element("tr", cells.map((cell) => element("td", cell)))),
  );
}

export function page(title: string, lang: Lang, ...body: Content[]): string {
  return `<!doctype html>
<html lang="${lang}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${sourceOf([element("title", title), element("style", new Html(STYLE)), element("body", body)])}</html>
`;
}
