/** What a Markdown page offers and points at, as GitHub renders it. */
import GithubSlugger from "github-slugger";
import { Marked, type Token } from "marked";
import { hasFrontMatter, readFrontMatter } from "../../app/contracts/front_matter.ts";
import { collecting } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";

export interface Page {
  readonly links: ReadonlyArray<{ readonly target: string; readonly line: number }>;
  readonly anchors: readonly string[];
  /** In lower case: front matter keys with a value, headings, and the labels of `Label: value` lines and table rows. */
  readonly fields: readonly string[];
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

export function readPage(source: SourceText): Page {
  const matter = hasFrontMatter(source.text) ? collecting([], () => readFrontMatter(source)) : undefined;
  const body = matter?.body ?? source.text.replace(/\r\n?/g, "\n"),
    marked = new Marked(),
    slugger = new GithubSlugger();
  const links: Page["links"][number][] = [], anchors = ["", "top"];
  const fields = Object.entries(matter?.data ?? {}).filter(([, value]) => (value ?? "") !== "").map(([key]) => key);
  let line = matter?.bodyLine ?? 1;
  for (const block of marked.lexer(body)) {
    let from = 0;
    const addLink = (target: string, raw: string): void => {
      const at = block.raw.indexOf(raw, from);
      from = Math.max(from, at + 1);
      links.push({ target, line: line + breaksIn(block.raw.slice(0, from)) });
    };
    marked.walkTokens([block], (token) => {
      if (token.type === "link" || token.type === "image") addLink(token.href, token.raw);
      if (token.type === "heading") anchors.push(slugger.slug(plainText(token)));
      for (const [raw, name, value] of attributesIn(token)) {
        /^(id|name)$/i.test(name) ? anchors.push(value) : addLink(value, raw);
      }
      fields.push(...fieldsIn(token));
    });
    line += breaksIn(block.raw);
  }
  return { links, anchors, fields: [...new Set(fields.map((field) => field.trim().toLowerCase()))] };
}

function breaksIn(text: string): number {
  return text.split("\n").length - 1;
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
