/** What a Markdown page offers and points at, as GitHub renders it. */
import GithubSlugger from "github-slugger";
import { Marked, type Token } from "marked";
import { hasFrontMatter, readFrontMatter } from "../../app/contracts/front_matter.ts";
import { collecting } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { type Block, blocksOf, breaksIn } from "./blocks.ts";
import { type TableRow, tableRowsIn } from "./tables.ts";

export interface Link {
  readonly target: string;
  readonly line: number;
  readonly syntax: "inline" | "reference" | "html";
}

export interface Page {
  readonly links: Link[];
  /** Written as links with a space in the target, which Markdown leaves as text. */
  readonly looseLinks: Link[];
  readonly anchors: string[];
  /** In lower case: front matter keys with a value, headings, and the labels of `Label: value` lines and table rows. */
  readonly fields: Set<string>;
  readonly tableRows: Array<TableRow & { readonly line: number }>;
  /** The cells of each table's header, in lower case. */
  readonly columns: Set<string>;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
const LOOSE_LINK = /\]\(([^()\n]+ [^()\n]+\.md)(#[^()\s]*)?\)/gi;

export function readPage(source: SourceText): Page {
  const matter = hasFrontMatter(source.text) ? collecting([], () => readFrontMatter(source)) : undefined;
  const text = matter?.body ?? source.text.replace(/\r\n?/g, "\n");
  const keys = Object.entries(matter?.data ?? {}).filter(([, value]) => (value ?? "") !== "").map(([key]) => key);
  const page: Page = {
    links: [],
    looseLinks: [],
    anchors: ["", "top"],
    fields: new Set(keys.map(folded)),
    tableRows: [],
    columns: new Set(),
  };
  const marked = new Marked();
  const slugger = new GithubSlugger();
  for (const block of blocksOf({ ...source, text }, matter?.bodyLine)) {
    const lineOfLink = lineFinder(block);
    const lineOfRow = lineFinder(block);
    marked.walkTokens([block.token], (token) => {
      addLinks(page, token, lineOfLink);
      if (token.type === "heading") page.anchors.push(slugger.slug(plainText(token)));
      if (token.type === "table") { for (const cell of token.header) page.columns.add(folded(plainText(cell))); }
      for (const row of tableRowsIn(token)) page.tableRows.push({ ...row, line: lineOfRow(row.text) });
      for (const field of fieldsIn(token)) page.fields.add(folded(field));
    });
  }
  return page;
}

function folded(name: string): string {
  return name.trim().toLowerCase();
}

/** Tokens have no position, so each piece is looked for after the last one. */
function lineFinder({ token: { raw }, line: first }: Block): (piece: string) => number {
  let from = 0;
  let line = first;
  return (piece) => {
    const next = Math.max(from, raw.indexOf(piece, from) + 1);
    line += breaksIn(raw.slice(from, next));
    from = next;
    return line;
  };
}

function addLinks({ links, looseLinks, anchors }: Page, token: Token, lineOf: (piece: string) => number): void {
  if (token.type === "link" || token.type === "image") {
    links.push({
      target: token.href,
      line: lineOf(token.raw),
      syntax: token.raw.endsWith(")") ? "inline" : "reference",
    });
  }
  for (const [raw, name, value] of attributesIn(token)) {
    if (/^(id|name)$/i.test(name)) anchors.push(value);
    else links.push({ target: value, line: lineOf(raw), syntax: "html" });
  }
  if (token.type !== "text" || token.tokens) return;
  for (const [raw, target] of token.raw.matchAll(LOOSE_LINK)) {
    looseLinks.push({ target, line: lineOf(raw), syntax: "inline" });
  }
}

function attributesIn({ type, raw }: Token): RegExpExecArray[] {
  return type === "html"
    ? [...raw.replace(/<!--[^]*?-->/g, "").matchAll(/\s(href|src|id|name)\s*=\s*["']([^"']*)/gi)]
    : [];
}

function fieldsIn(token: Token): string[] {
  if (token.type === "heading") return [plainText(token)];
  if (token.type === "table") {
    return token.rows.filter((row: Token[]) => row[1] && plainText(row[1])).map((row: Token[]) => plainText(row[0]));
  }
  const isProse = token.type === "paragraph" || token.type === "list_item";
  return isProse ? plainText(token).match(/^[^:\n]{1,60}(?=: +\S)/gm) ?? [] : [];
}

function plainText(token: Token): string {
  if (token.type === "html" || token.type === "image") return "";
  if ("tokens" in token && token.tokens) return token.tokens.map(plainText).join("");
  return "text" in token ? String(token.text).replace(/&(\w+);/g, (all, name) => ENTITIES[name] ?? all) : "\n";
}
