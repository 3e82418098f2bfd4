/** Blanks out what has digits and is no quantity by its very shape. Every length is kept, so places stay true. */
import { isEastern, withoutEasternWords } from "./eastern.ts";
import { withPlainSigns } from "./signs.ts";
import { COUNTED, MONTHS, SCALES, UNITS } from "./words.ts";

/** Neither a space nor a letter, so what stood on its two sides does not become adjacent. */
export const BLANK = "\x01";

const MONTH = `(?:${[...MONTHS].flatMap((name) => [name, name[0].toUpperCase() + name.slice(1)]).join("|")})`;
const YEAR = "(?:19|20)\\d\\d", DAY = "(?:[012]?\\d|3[01])", CLOCK = "\\d{1,2}:[0-5]\\d";
const START = "(?<![\\w.])", END = "(?![\\p{L}\\d%]|\\.\\d)";

/** Dates, times of day and codes. */
const FROM_A_DIGIT = `${START}(?=\\d)(?:${
  [
    `\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?(?:[T ]${CLOCK}(?::\\d\\d(?:\\.\\d+|,\\d{3}(?= ))?)?(?:Z|[+-]\\d\\d:?\\d\\d)?)?`,
    `${DAY}/${DAY}/(?:${YEAR}|\\d\\d)|${DAY}[-.]${DAY}[-.]${YEAR}|${DAY}[-/]${MONTH}[-/]\\d{2,4}(?::\\d\\d){0,3}`,
    `${YEAR}[-/](?:0\\d|1[012]|[QTW]\\d\\d?)|(?:0\\d|1[012])/${YEAR}|${DAY}/0\\d|0\\d/${DAY}`,
    `(?:${DAY}(?:[-–]| al | y | and | to ))?${DAY}(?:st|nd|rd|th|º)? (?:de |of )?(?!may\\b|mar\\b|ago\\b)${MONTH}(?! {1,2}${DAY}\\b)(?:,? (?:del? )?${YEAR})?`,
    "\\d{1,2}(?::[0-5]\\d)? ?(?:[ap]m|[AP]M|[ap]\\. ?m\\.)",
    "\\d{1,6}(?:-\\d{2,6}){2,6}",
    "\\d+(?:\\.\\d+)?\\.[xX*]",
    "24/7",
  ].join("|")
})${END}`;

/** Repeats are bounded, or can start only once in a word, so that a long line takes linear time. */
const SHAPES = new RegExp(
  [
    "\\b(?:https?://|ftp://|file://|www\\.)[^\\s<>\"'|)\\],]+",
    "\\]\\([^\\s()]{1,500}\\)|&#?\\w{1,8};",
    "\\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\\b",
    "\\b(?:[0-9a-fA-F]{2}:){5}[0-9a-fA-F]{2}\\b",
    `\\b${MONTH}\\.? {1,2}${DAY}(?:st|nd|rd|th)?(?:[-–]${DAY})?(?:,? {1,2}${YEAR}| ${CLOCK}(?::\\d\\d)?(?: ${YEAR})?)${END}`,
    FROM_A_DIGIT,
    "(?<![\\w)])\\+\\d{1,3}(?:[ -]\\(?\\d{1,4}\\)?){3,5}(?![\\d,.]\\d)|\\(\\d{3}\\) \\d{3}-\\d{4}",
    "@@ -[\\d,]+ \\+[\\d,]+ @@|(?<=\\blocalhost|\\d\\.\\d{1,3}\\.\\d{1,3}):\\d+|(?<=\\bthe )(?:19|20)\\d0s\\b",
    // How far pytest has got, which is no share of anything.
    "(?<= )\\[(?:100| \\d\\d|  \\d)%\\]\\s*$",
    // The marks by which assistants cite: 【4:0†source】, [4†L10-L12], [cite: 1, 2].
    "[【〔［]\\d{1,3}(?:[-–:,] ?\\d{1,3}){0,5}[】〕］]|[【[]\\d[\\d:]{0,12}†[^】\\]]{0,120}[】\\]]|<sup>[\\d, –-]{1,20}</sup>",
    "\\[(?:oai)?(?:[Cc]ite|[Cc]itation|[Ss]ources?|[Ff]uentes?|[Rr]efs?|[Dd]oc|web)[:.]? ?\\d[\\d, –-]{0,30}\\]",
    // A place in a file, a footnote, and a number sign.
    "(?<=\\w\\.[a-z]{1,4}`?):\\d+(?:[:–-]\\d+){0,3}(?![.,]\\d)|\\bL\\d+ ?[-–] ?L?\\d+|\\[\\^\\d+\\]|(?:#|§ ?|[Nn]\\.?[º°] ?)\\d+(?:\\.\\d+)*",
  ].join("|"),
  "gu",
);

const DIGIT_SHAPES = new RegExp(FROM_A_DIGIT, "gu");
/** Every other shape has one of these. Most lines have none, and are searched several times faster for that. */
const OTHER_SHAPES =
  /[/[\]&@#§º°+(<【〔［]|www\.|-\w{4}-|(?::\w\w){5}|[a-z`]:\d|\.\d{1,3}:\d|L\d|\d0s|[a-z]\.? {1,2}\d\d?(?:[-–,]| {1,2}\d|[a-z]{2})/;

/** Terminal colours, and the escapes of a line break or tab inside a JSON string. */
// deno-lint-ignore no-control-regex
const SPACING = /(?:\x1b|\\u001b)\[[\d;]{0,30}[A-Za-z]|\\[nrt](?=[-\d])/g;

const LIST_NUMBER =
  /^[\s>]{0,40}(?:[-*+] )?(?:#{1,6} [*_]{0,2}\d{1,2}(?:(?:\.\d{1,2})*[.):]|(?:\.\d{1,2})*(?= \p{Lu}\p{Ll}))|[*_]{0,2}(?:\(?\d{1,3}\)|\d{1,3}(?:\.\d{1,2})*\.-?|\d{1,2}\.\d{1,2}(?= \p{Lu}\p{Ll}{3})))(?=[*_]{0,2}\s+\S)/u;
/** `(1)` and `[2]` in running text enumerate and cite. */
const MARKERS =
  /(?<=^|[:;,.] |\b(?:and|or|y|o) )\(\d\)(?= \p{L})|(?<![=:] ?)\[\d{1,2}(?:[,–-] ?\d{1,2}){0,5}\]|(?<=[\p{L}.\]])\[\d{3}\]/gu;

/** The arguments of `fee(3)` claim nothing. */
const CALL = /`[\w.]{1,60}\([^`()]{1,60}\)`/g;

const SPAN = "\\d+(?:(?: ?[-–—] ?|\\.\\.| (?:to|through|al?|a la|hasta(?: la)?) )\\d+)?";
/** A number that goes on as a share or as a count of something is no line's. */
const NO_AMOUNT = `(?![\\d%]|[.,]\\d+ ?%|\\.\\d| %| (?:${[...COUNTED].join("|")}|ms|s)\\b)`;
/** "lines 10 to 20", "líneas 3, 25 y 46-48", "pp. 4–9". After "lines:", only a list with a range in it. */
const LINE_NUMBERS = new RegExp(
  `(?<=(?<!\\d ?|added |removed |total |de )\\b(?:lines|l[ií]neas|renglones|pages|páginas|pp\\.|ll\\.)[*\`]{0,2}` +
    `(?: \\(?|: (?=(?:\\d+, ?){0,20}\\d+[-–]\\d))[*\`]{0,2})` +
    `${SPAN}${NO_AMOUNT}(?:(?:, ?|,? (?:and|y|or|o) )${SPAN}${NO_AMOUNT}){0,40}|` +
    `(?<=\\b(?:line|l[ií]nea) )\\d+(?: ?[-–—] ?| (?:to|through|a la|hasta la) )\\d+${NO_AMOUNT}`,
  "gi",
);

const blank = (text: string): string => BLANK.repeat(text.length);

/** "## 12 Tests failed" and "3.5 Million sold" are not numbered. */
function opensWithAmount(line: string, number: string): boolean {
  const word = /\d$/.test(number) && /^ (\p{L}+)/u.exec(line.substr(number.length, 20))?.[1].toLowerCase() || "";
  return SCALES.has(word) || UNITS.has(word) || COUNTED.has(word) && !number.includes(".");
}

export function masked(line: string, isProse: boolean): string {
  // Most rows of a table of numbers can hold none of the shapes.
  if (!/[^\d.,;|\p{Cc}]|\.\d+\.|\.\t/u.test(line)) return line;
  const spaced = line.includes("\x1b") || line.includes("\\")
    ? line.replace(SPACING, (text) => " ".repeat(text.length))
    : line;
  const worded = isEastern(spaced) ? withoutEasternWords(spaced, blank) : spaced;
  const number = LIST_NUMBER.exec(worded)?.[0];
  const plain = number && !opensWithAmount(worded, number) ? blank(number) + worded.slice(number.length) : worded;
  const cited = isProse ? withoutReferences(plain) : plain;
  if (OTHER_SHAPES.test(cited)) return withPlainSigns(blanked(cited, SHAPES));
  return withPlainSigns(blanked(cited, DIGIT_SHAPES));
}

/** As `replace` with a function, at a third of its cost. */
function blanked(text: string, shapes: RegExp): string {
  let done = "";
  for (let found; (found = shapes.exec(text));) done += text.slice(done.length, found.index) + blank(found[0]);
  return done + text.slice(done.length);
}

function withoutReferences(prose: string): string {
  const cited = /[([]/.test(prose) ? prose.replace(MARKERS, blank).replace(CALL, blank) : prose;
  return /l[ií]ne|rengl|p[aá]g|[pl]\./i.test(cited) ? cited.replace(LINE_NUMBERS, blank) : cited;
}
