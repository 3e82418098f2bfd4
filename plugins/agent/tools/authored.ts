/** Which of a file's figures a program or a page could show without having computed them. */
import { languageOf, literalsOf } from "../report/literals.ts";

const PAGE_PART = /<(script|style)\b[^>]*>([^]*?)(?:<\/\1\s*>|$)|<\/?[a-z][^<>]*>/gi;
/** The attributes that hold what a page shows, and not how it looks. */
const SHOWN_ATTRIBUTE = /\s(?:value|data-[\w-]+|title|alt|placeholder|aria-[\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)/gi;
const PUT_ON_THE_PAGE = /\.(?:textContent|innerText|innerHTML|value|title)\s*=\s*(-?[\d.]+)/g;
const LONG_NUMBER = /\d[\d.,]{2,}/g;

export const isPage = (path: string): boolean => /\.(?:x?html?|svg)$/i.test(path);

/** All of a data file. Of a program or a page, not the small numbers that any is full of. */
export function typedIn(path: string, content: string): string {
  const language = languageOf(path);
  if (language === "typescript") return typedInScript(content);
  if (language) return literalsOf(content, language);
  if (/\.css$/i.test(path)) return literalsOf(content, "typescript");
  if (!isPage(path)) return content;
  // With no tags too, since they can part the digits of a figure that a reader sees whole.
  return `${content.replace(PAGE_PART, typedInMarkup)}\n${content.replace(PAGE_PART, "")}`;
}

function typedInScript(code: string): string {
  return [literalsOf(code, "typescript"), ...Array.from(code.matchAll(PUT_ON_THE_PAGE), ([, value]) => value)].join(
    "\n",
  );
}

function typedInMarkup(markup: string, _element?: string, code?: string): string {
  if (code !== undefined) return `\n${typedInScript(code)}\n`;
  const values = [SHOWN_ATTRIBUTE, PUT_ON_THE_PAGE].flatMap((pattern) =>
    Array.from(markup.matchAll(pattern), ([, value]) => value)
  );
  return ["", ...values, ...markup.match(LONG_NUMBER) ?? [], ""].join("\n");
}
