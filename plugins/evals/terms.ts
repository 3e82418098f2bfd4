/** Finds a term in a text, however either was typed or typeset. */

const ASCII = /^[\n\r\t -~]*$/;
const ODD_SPACE = /[^\S ]| {2}/;
const APOSTROPHES = /[‘’‚‛ʼʻʹ′‵´＇｀‹›׳]/g;
const QUOTES = /[“”„‟″‶〝-〟「-』״]|«\s?|\s?»/g;
const DASHES = /[\p{Pd}−⁃]/gu;
/** Latin, Greek and Cyrillic accents, Hebrew points, Arabic vowels and stretching, and what is never drawn. */
const UNREAD =
  /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Cf}|\p{Default_Ignorable_Code_Point}/gu;
const DIGIT = /\p{Nd}/u;
const MARKUP = /[*_`~\\<]|--|&|\]\(/;
const LINK = /\[([^[\]]*)\]\([^()\s]*\)/g;
const INLINE_TAG = /<\/?(?:a|b|i|u|s|em|strong|span|code|mark|small)(?: [^<>]*)?>/g;
const ENTITIES: Readonly<Record<string, string>> = {
  "#39": "'",
  "#x27": "'",
  apos: "'",
  rsquo: "'",
  quot: '"',
  nbsp: " ",
  amp: "&",
};

/** Whether a term occurs in the text, as written or as its Markdown would show. */
export function termFinder(text: string): (term: string) => boolean {
  const folded = fold(text);
  const shown = MARKUP.test(folded) ? withoutMarkup(folded) : "";
  return (term) => {
    const sought = fold(term);
    return folded.includes(sought) || shown.includes(sought);
  };
}

/** Without letter case, accents, invisible characters, or the kind of space, quote, dash and digit. */
export function fold(text: string): string {
  if (ASCII.test(text)) return (ODD_SPACE.test(text) ? text.replace(/\s+/g, " ") : text).toLowerCase();
  // Through capitals, ß is ss and the dotless ı is i.
  return text.replace(APOSTROPHES, "'").replace(QUOTES, '"').normalize("NFKD").replace(DASHES, "-").replace(UNREAD, "")
    .normalize("NFC").toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ")
    .replace(/[^\P{Nd}0-9]/gu, asciiDigit).replaceAll("⁄", "/").replace(/\s+/g, " ");
}

function withoutMarkup(folded: string): string {
  return folded.replace(LINK, "$1").replace(INLINE_TAG, "").replace(/ ?<br ?\/?> ?/g, " ")
    .replace(/(?<=\p{L})`(?=\p{L})/gu, "'").replace(/[*`~\\]|(?<![\p{L}\d_])_+|(?<!_)_+(?![\p{L}\d_])/gu, "")
    .replace(/-{2,}/g, "-").replace(/&(#?\w{2,5});/g, (whole, name) => ENTITIES[name] ?? whole);
}

/** Unicode keeps each script's digits in order, in runs of ten. */
export function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0)!;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}
