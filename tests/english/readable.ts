/** What a person reads of each format. Keys, ids and markup are a program's, and do not change with the language. */

/** The strings of a JSON value that stand under one of `keys`. */
export function stringsUnder(keys, value, key = "") {
  if (typeof value === "string") return keys.includes(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => stringsUnder(keys, item, key));
  return Object.entries(value ?? {}).flatMap(([name, member]) => stringsUnder(keys, member, name));
}

/** For an output of JSON documents, one in all or one a line. */
export function jsonText(...keys) {
  return (text) => {
    const documents = text.startsWith("{\n") ? [text] : text.split("\n").filter(Boolean);
    return documents.flatMap((each) => stringsUnder(keys, JSON.parse(each))).map((each) => `${each}\n`).join("");
  };
}

const SHOWN_ATTRIBUTES = /\b(?:title|alt|placeholder|aria-label|name|classname|message)="([^"]*)"/g;

export function markupText(markup) {
  return markup
    .replace(/<(script|style)\b[^]*?<\/\1>|<!--[^]*?-->/g, "")
    .replace(/<[^>]+>/g, (tag) => `\n${[...tag.matchAll(SHOWN_ATTRIBUTES)].map(([, text]) => text).join(" ")}\n`);
}

export const READABLE = {
  markdown: (text) => text.replace(/<!--[^]*?-->/g, ""),
  github: (text) => text,
  html: markupText,
  junit: markupText,
  sarif: jsonText("text", "markdown", "name"),
};
