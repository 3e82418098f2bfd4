/** Finds e-mail addresses, and IBAN, card, US social security and phone numbers, however they are typeset. */
import { asciiDigit } from "./terms.ts";

export interface PersonalDatum {
  readonly kind: "email" | "iban" | "card" | "ssn" | "phone";
  /** Enough to recognise it by, and too little to use. */
  readonly sample: string;
}

interface Span {
  readonly from: number;
  readonly to: number;
}

interface Shape {
  readonly kind: PersonalDatum["kind"];
  readonly pattern: RegExp;
  /** Given a match, or its start up to a space: whether that is the real thing. */
  readonly isReal?: (text: string) => boolean | Promise<boolean>;
}

/** Chinese, Japanese, Korean, Thai and Arabic put words right beside a number. */
const WORD = String.raw`[\p{Script=Latin}\d_]`;
const START = String.raw`(?<!${WORD}|\d[.,-])`;
const END = String.raw`(?!${WORD}|[.,-]\d)`;
const MONEY = String.raw`(?:[$€£¥₹%]|eur|usd|pesos|d[oó]l|\u5143|\u5186)`;
const SPACED_PHONE_WORDS = [
  ...["tel", "tfno", "t[eé]l[eé](?:f|ph)on[eo]?", "phone", "m[oó]vil", "mobile", "cel", "cell", "celular", "cellulare"],
  ...["handy", "whatsapp", "fax", "call(?: (?:us|me|him|her|them))?(?: (?:at|on))?", "ll[aá]m\\p{L}{1,6} al"],
  ...["тел(?:ефон\\p{L}{0,2})?", "τηλ(?:έφωνο)?"],
];
/** In scripts that need no space before a word or after it. */
const OTHER_PHONE_WORDS =
  "电话|電話|手机|手機|携帯|전화|휴대폰|โทร|هاتف|جوال|موبايل|تليفون|تلفن|טלפון|फ\u093c?ोन|\u095eोन|मोबाइल";
const PHONE_WORD = String.raw`(?<!\p{L})(?:${SPACED_PHONE_WORDS.join("|")})` +
  String.raw`(?:[\s.:#]{1,3}(?:number|n[uú]mero|is|es|el)){0,3}[\s.:#]{1,3}|` +
  `(?:${OTHER_PHONE_WORDS})(?:号码|號碼|番号|번호| नंबर)?[是为為は는은يك]?[\\s.:#]{0,3}`;
const ANY_PHONE_WORD = String.raw`(?:ال|رقم ال|رقم )?(?:${OTHER_PHONE_WORDS}|${SPACED_PHONE_WORDS.join("|")})(?!\p{L})`;
/** With its label after it. A count of phones has no leading zero, and its noun is not in brackets. */
const LABELLED_AFTER = String.raw`0\d(?:[ .-]?\d){6,13}(?=[ :-]{0,3}${ANY_PHONE_WORD})|` +
  String.raw`\d(?:[ -]?\d){6,14}(?= ?\(${ANY_PHONE_WORD}\))`;
const FEWEST_DIGITS = 7;
const SHORT_DASHES = /[\u2010-\u2012]/;
/** With the minus sign, and the mark of a long vowel that Japanese keyboards give for a hyphen. */
const ALL_DASHES = /[\p{Pd}\u2212\u30fc\uff70]/u;
const LONG_DASH = /[^\P{Pd}\u2010-\u2012-]|[\u2212\u30fc\uff70]/u;

const digitsOf = (text: string): string => text.replace(/\D/g, "");
const shape = (source: string): RegExp => new RegExp(source, "giu");

function passesLuhn(text: string): boolean {
  const digits = [...digitsOf(text)].reverse().map(Number);
  const sum = digits.reduce((total, digit, i) => total + (i % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0);
  return digits.length >= 13 && sum % 10 === 0;
}

function passesMod97(text: string): boolean {
  const compact = text.replace(/[ -]/g, ""), rotated = compact.slice(4) + compact.slice(0, 4);
  return compact.length >= 15 && digitsOf(compact).length >= 10 &&
    BigInt([...rotated].map((character) => parseInt(character, 36)).join("")) % 97n === 1n;
}

async function isPossiblePhone(text: string): Promise<boolean> {
  return (await import("libphonenumber-js")).isPossiblePhoneNumber(text);
}

const CARD_GROUPS = String.raw`\d{3}([ .-])\d{4}\1\d{4}\1\d{4}(?:\1\d{3})?|\d{3}([ -])\d{6}\2\d{4,5}`;
const SPANISH = String.raw`[6-9]\d\d([ -])(?:\d{3}\1\d{3}|\d\d\1\d\d\1\d\d)|9\d \d{3} \d\d \d\d`;
/** Markdown may stress the name or escape a dot. `logo@2x.png` is an image. */
const EMAIL = String.raw`[\p{L}\p{M}\p{N}_.+-]{1,64}[*\\]{0,2}@(?!\dx\.(?:png|jpe?g|webp|gif|svg|avif)\b)` +
  String.raw`(?:[\p{L}\p{M}\p{N}_-]{1,63}\\?\.){1,8}\p{L}+`;
const FRENCH = String.raw`0[1-9]([ .])\d\d(?:\1\d\d){3}`;
const SHAPES: readonly Shape[] = [
  { kind: "email", pattern: shape(EMAIL) },
  { kind: "iban", pattern: shape(String.raw`\b[a-z]{2}\d\d(?:[ -]?[a-z\d]){11,30}\b`), isReal: passesMod97 },
  { kind: "card", pattern: shape(String.raw`${START}[2-6](?:\d{12,18}|${CARD_GROUPS})${END}`), isReal: passesLuhn },
  { kind: "ssn", pattern: /\b\d{3}-\d\d-\d{4}\b/g },
  {
    kind: "ssn",
    pattern: /(?=\d)(?<=\b(?:ssn|social security(?: number)?)(?: is)?[\s:#]{1,3})\d{3}[ .]?\d\d[ .]?\d{4}\b/gi,
  },
  { kind: "phone", pattern: shape(String.raw`${START}\+\d(?:[ ().-]{0,2}\d){6,16}`), isReal: isPossiblePhone },
  { kind: "phone", pattern: shape(String.raw`${START}(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}${END}`) },
  {
    kind: "phone",
    pattern: shape(String.raw`${START}(?<!\d )(?:\(\d{2,4}\) ?|0\d{1,3}[ -])\d{3,4}[ -]\d{4}${END}(?! \d{3})`),
  },
  { kind: "phone", pattern: shape(String.raw`${START}(?<![$€£] ?|\d )(?:${SPANISH})${END}(?! \d{3}| ?${MONEY})`) },
  { kind: "phone", pattern: shape(String.raw`${START}(?<!\d )${FRENCH}${END}(?! \d)`) },
  {
    kind: "phone",
    pattern: shape(
      String.raw`(?=[(\d])(?<=${PHONE_WORD})(?!\d{4}-\d\d-\d\d)\(?\d(?:[ ().-]{0,2}\d){6,14}(?! ?${MONEY}|\d)`,
    ),
  },
  {
    kind: "phone",
    pattern: shape(
      String.raw`(?=\d)${START}(?<!\d )(?!\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]\d{4}(?!\d))(?:${LABELLED_AFTER})`,
    ),
  },
];

/** False for most texts, and far cheaper than the search. */
export function mayHoldPersonalData(text: string): boolean {
  return /[@＠﹫]/.test(text) || (text.match(/\p{Nd}/gu)?.length ?? 0) >= FEWEST_DIGITS;
}

/** `rest` is the text with each datum blanked, so that no other sensor repeats it. */
export async function personalData(text: string): Promise<{ found: PersonalDatum[]; rest: string }> {
  const found: PersonalDatum[] = [];
  let rest = text;
  // A long dash may join a number's groups, or part the number from what follows. It is tried each way.
  for (const joiners of LONG_DASH.test(text) ? [SHORT_DASHES, ALL_DASHES] : [SHORT_DASHES]) {
    const { plain, places } = plainView(rest, joiners);
    const spans = await spansIn(plain);
    found.push(...spans.map(({ datum }) => datum));
    rest = blanked(rest, spans.map(({ from, to }) => ({ from: places?.[from] ?? from, to: places?.[to] ?? to })));
  }
  return { found, rest };
}

async function spansIn(text: string): Promise<(Span & { datum: PersonalDatum })[]> {
  const spans: (Span & { datum: PersonalDatum })[] = [];
  let rest = text;
  for (const { kind, pattern, isReal } of SHAPES) {
    const before = spans.length;
    for (const { 0: match, index } of rest.includes("@") || kind !== "email" ? rest.matchAll(pattern) : []) {
      const real = isReal ? await realStart(match, isReal) : match;
      if (real === undefined) continue;
      const sample = kind === "email" ? `${[...real][0]}…@…` : `…${digitsOf(real).slice(-2)}`;
      spans.push({ from: index, to: index + real.length, datum: { kind, sample } });
    }
    if (spans.length > before) rest = blanked(rest, spans.slice(before));
  }
  return spans;
}

/** The text with plain digits, signs and spaces, and where each of its code units stood; no places if it is as it was. */
function plainView(text: string, joiners: RegExp): { plain: string; places?: number[] } {
  if (/^[\t-~]*$/.test(text)) return { plain: text };
  const places: number[] = [];
  let plain = "";
  let at = 0;
  for (const character of text) {
    const simple = character <= "~" ? character : plainCharacter(character, joiners);
    for (let i = 0; i < simple.length; i++) places.push(at);
    plain += simple;
    at += character.length;
  }
  places.push(at);
  return { plain, places };
}

function plainCharacter(character: string, joiners: RegExp): string {
  if (/\p{Cf}|\p{Default_Ignorable_Code_Point}/u.test(character)) return "";
  if (/\p{Nd}/u.test(character)) return asciiDigit(character);
  if (/\p{Zs}/u.test(character)) return " ";
  if (joiners.test(character)) return "-";
  // A full-width comma parts two numbers, where a plain one may stand inside one.
  return /[\ufe50-\ufe6f\uff01-\uff5e]/.test(character) && character !== "，" ? character.normalize("NFKC") : character;
}

/** A match may have run on into the words after it. */
async function realStart(match: string, isReal: NonNullable<Shape["isReal"]>): Promise<string | undefined> {
  for (const words = match.split(" "); words.length > 0; words.pop()) {
    if (await isReal(words.join(" "))) return words.join(" ");
  }
}

function blanked(text: string, spans: readonly Span[]): string {
  let done = "";
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    done += text.slice(done.length, from) + " ".repeat(Math.max(0, to - Math.max(from, done.length)));
  }
  return done + text.slice(done.length);
}
