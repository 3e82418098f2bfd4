/** One HTML file that needs nothing else. Its policy forbids scripts, should any markup ever slip through. */
import type { Lang } from "../../core/diagnostic.ts";
import { markup } from "./ci.ts";

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2128, #e3e7ec); --paper: light-dark(#fff, #14171c); --soft: light-dark(#59636e, #9aa5b1);
  --line: light-dark(#d8dee4, #333b45); --pass: light-dark(#14702f, #5ccb7a); --fail: light-dark(#c2232d, #ff8078); --warning: light-dark(#8a5a00, #e3b341) }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem } h3 { font: 600 .95rem ui-monospace, monospace; margin: 1.2rem 0 .3rem; overflow-wrap: anywhere }
table { border-collapse: collapse; display: block; overflow-x: auto } p { color: var(--soft); margin: .3rem 0 }
th, td { border-bottom: 1px solid var(--line); padding: .3rem .7rem; text-align: left; vertical-align: top } th { color: var(--soft); font-weight: 500; font-size: .85rem }
.said { white-space: pre-wrap; min-height: 1lh } .code { font-family: ui-monospace, monospace; font-size: .88rem } .pass { color: var(--pass) } .fail, .error { color: var(--fail) } .warning { color: var(--warning) }
summary { cursor: pointer; margin: .4rem 0 } .soft, .number { color: var(--soft) } .listing { border: 1px solid var(--line); padding: .4rem 0 }
.line { display: flex; gap: 1rem; margin: 0 } .line > span { white-space: pre-wrap; overflow-wrap: anywhere } .number { flex: 0 0 3rem; text-align: right; user-select: none }
.count { flex: none; margin: 0 .5rem 0 auto; color: var(--pass) } .note { margin: .15rem .5rem .15rem 4rem; padding-left: .6rem; border-left: 3px solid; overflow-wrap: anywhere }
mark { color: inherit; background: color-mix(in srgb, var(--fail) 22%, transparent) }`;

/** Markup that is safe as it is. A plain string, wherever one is taken, is text. */
class Html {
  constructor(readonly source: string) {}
}

export type Content = string | Html | readonly Content[];

function sourceOf(content: Content): string {
  return typeof content === "string"
    ? markup(content)
    : content instanceof Html
    ? content.source
    : content.map(sourceOf).join("");
}

/** `opening` is a tag and its attributes, and is always ours. */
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
