/** Finds e-mail addresses, and IBAN, card, US social security and phone numbers. */

export interface PersonalDatum {
  readonly kind: "email" | "iban" | "card" | "ssn" | "phone";
  /** Enough to recognise it by, and too little to use. */
  readonly sample: string;
}

interface Shape {
  readonly kind: PersonalDatum["kind"];
  readonly pattern: RegExp;
  /** Given a match, or its start up to a space: whether that is the real thing. */
  readonly isReal?: (text: string) => boolean | Promise<boolean>;
}

const START = String.raw`(?<![\p{L}\p{N}_]|\d[.,-])`, END = String.raw`(?![\p{L}\p{N}_]|[.,-]\d)`;
const MONEY = String.raw`(?:[$€£%]|eur|usd|pesos|d[oó]l)`;
const PHONE_WORD = String.raw`(?<!\p{L})(?:tel|tfno|tel[eé]fono|(?:tele)?phone|m[oó]vil|mobile|cel|cell|celular|` +
  String.raw`whatsapp|fax|call(?: (?:us|me|him|her|them))?(?: (?:at|on))?|ll[aá]m\p{L}{1,6} al)` +
  String.raw`(?:[\s.:#]{1,3}(?:number|n[uú]mero|is|es|el)){0,3}[\s.:#]{1,3}`;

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
const SHAPES: readonly Shape[] = [
  { kind: "email", pattern: shape(String.raw`[\p{L}\p{N}_.+-]{1,64}@(?:[\p{L}\p{N}_-]{1,63}\.){1,8}\p{L}+`) },
  { kind: "iban", pattern: shape(String.raw`\b[a-z]{2}\d\d(?:[ -]?[a-z\d]){11,30}\b`), isReal: passesMod97 },
  { kind: "card", pattern: shape(String.raw`${START}[2-6](?:\d{12,18}|${CARD_GROUPS})${END}`), isReal: passesLuhn },
  { kind: "ssn", pattern: /\b\d{3}-\d\d-\d{4}\b/g },
  { kind: "phone", pattern: shape(String.raw`${START}\+\d(?:[ ().-]{0,2}\d){6,16}`), isReal: isPossiblePhone },
  { kind: "phone", pattern: shape(String.raw`${START}(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}${END}`) },
  {
    kind: "phone",
    pattern: shape(String.raw`${START}(?<!\d )(?:\(\d{2,4}\) ?|0\d{1,3}[ -])\d{3,4}[ -]\d{4}${END}(?! \d{3})`),
  },
  { kind: "phone", pattern: shape(String.raw`${START}(?<![$€£] ?|\d )(?:${SPANISH})${END}(?! \d{3}| ?${MONEY})`) },
  {
    kind: "phone",
    pattern: shape(
      String.raw`(?=[(\d])(?<=${PHONE_WORD})(?!\d{4}-\d\d-\d\d)\(?\d(?:[ ().-]{0,2}\d){6,14}(?! ?${MONEY}|\d)`,
    ),
  },
];

/** `rest` is the text with each datum blanked, so that no other sensor repeats it. */
export async function personalData(text: string): Promise<{ found: PersonalDatum[]; rest: string }> {
  const found: PersonalDatum[] = [];
  let rest = text.replace(/[\u00a0\u2007\u2009\u202f]/g, " ").replace(/[\u2010-\u2012]/g, "-");
  for (const { kind, pattern, isReal } of SHAPES) {
    const reals = new Map<number, string>();
    for (const { 0: match, index } of rest.includes("@") || kind !== "email" ? rest.matchAll(pattern) : []) {
      const real = isReal ? await realStart(match, isReal) : match;
      if (real === undefined) continue;
      reals.set(index, real);
      found.push({ kind, sample: kind === "email" ? `${[...real][0]}…@…` : `…${digitsOf(real).slice(-2)}` });
    }
    if (reals.size > 0) rest = blanked(rest, reals);
  }
  return { found, rest };
}

/** A match may have run on into the words after it. */
async function realStart(match: string, isReal: NonNullable<Shape["isReal"]>): Promise<string | undefined> {
  for (const words = match.split(" "); words.length > 0; words.pop()) {
    if (await isReal(words.join(" "))) return words.join(" ");
  }
}

function blanked(text: string, parts: ReadonlyMap<number, string>): string {
  let done = "";
  for (const [index, { length }] of parts) done += text.slice(done.length, index) + " ".repeat(length);
  return done + text.slice(done.length);
}
