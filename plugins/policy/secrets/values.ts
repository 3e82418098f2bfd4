/** Tells a secret from what stands in its place: a reference to it, a placeholder, a version or a label. */
import type { Setting } from "./model.ts";
import { isServiceKey, mayNamePassword, type Telling, tellingOf, wordsOf } from "./names.ts";

/** `relleno`: it says that it is made up. `palabras`: a person could have typed it. `azar`: it looks generated. */
export type Look = "relleno" | "palabras" | "azar";

export const SHORTEST = 6;
const LONGEST = 4096;

const REFERENCES = [
  // Templates and substitutions, anywhere in the value.
  /[$#%]\{|\{[{%$]|<%|<\?|\$\(|%\(\w+\)|\{[\w.]*\}|\\\(/,
  /^\$[A-Z_][A-Z\d_]*$|^\$\d$|^\$(env:)?[A-Za-z_]+\d?([.:>-]+\w+)*$|^%[\w.:()-]+%$|^%[sdv]$|^@[\w.-]+@$|^__\w+__$/,
  /^<.*>$|^\[.*\]$|^\{.*\}$|^\(.*\)$|^`.*`$|^[*&:@?][a-z_][a-z_./-]*\d?$|^![A-Za-z]+(\s|$)/,
  // A store's address, a sealed value, and a password's hash.
  /^(vault|env|file|classpath|secrets?|ssm|kms|arn|ref\+\w+|keyring|exec|cmd|urn):|^sha\d+[:-]|^[a-z][\w+.-]*:\/\//i,
  /^ENC[[(]|^\$ANSIBLE_VAULT|^@Microsoft\.KeyVault|^projects\/.*\/secrets\/|^encrypted:|^\$(2[abxy]|argon2\w*|apr1|[156y])\$/,
  /^\$?(pbkdf2|scrypt|bcrypt|argon2)[\w-]*[$:]|^\{(S?SHA\d*|bcrypt|cipher)\}/,
  /^(var|local|data|module|each|self|this|process\.env|os\.environ|secrets|env|config|settings)[./[]/,
  /^(~|\.{1,2}|[A-Z]:)[/\\]|^(\/[a-z_.][\w.-]*)+\/?$|\.(pem|key|crt|txt|json|ya?ml|p12|pfx|jks|env|php|html?|[jt]s|py|png|svg)$/,
  // The name of a variable, and a call.
  /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Za-z_][\w.:]*\(.*\)[;,]?$/,
];

const PLACEHOLDERS = [
  /example|ejemplo|change[_ -]?(me|it|this)|replace[_ -]?(me|with|this)|placeholder|dummy|redacted|[_ -]here$/i,
  /^(your|my|some|the|tu)([\w -]*[_ -])?(pass|secret|token|key|api|contrase)|^(your|insert|enter|todo|fixme|tbd)(?![a-z])/i,
  /^[Yy]our[A-Z]|^(new|old|wrong|bad|test|current)(pass(word)?|secret)$|\\(033|x1b|e)\[/,
  /^(.)\1+$|x{4}|X{4}|\*{3}|^\*\*\w+\*\*$|\.{3}|…|•/,
  // Types, switches, and the defaults that every tutorial shares.
  /^(pass|string|required|optional|boolean|integer|number|object|hidden|false|true|null|none|undefined|enabled|disabled|default|inherit|include|always|never|prompt|bearer|basic|latest|unknown|invalid|nullable|hashed|encrypted)$/i,
  /^(root|admin|guest|user|test|testing|postgres|mysql|mariadb|redis|mongo|wordpress|tomcat|foobar)$/i,
];

/** `${NAME:-value}`, whose value is used when the variable is not set. */
const FALLBACK = /^\$\{[\w.]+:[-=]?([^{}?][^{}]*)\}$/;
const VERSION = /^(workspace:|npm:|[~^<>=! ]*v?\d+(\.[\dx*]+)+([-+.]?[a-z][\w.+-]*|-[\d.]+)?([ ,|]+[~^<>=!].*)?$)/i;
const SAMPLE_TOKEN = /EXAMPLE|[xX]{8}|(\w)\1{15}/;
const FILLER =
  /example|ejemplo|sample|dummy|fake|placeholder|redacted|(?<![a-z])(test|mock|invalid|not[_-]?real)|(?<![a-z\d])(?:foo|bar)|abcdef|123456|(\w)\2{5}/i;
const TELLING_WORD =
  /^(pass(word|wd|phrase)?s?|pwd?|secrets?|tokens?|keys?|apikey|auth|credentials?|contrase[nñ]a|clave|senha|passwort|kennwort|wachtwoord)$/;
/** What people put in a password that they make of the word itself. */
const BOAST = /^(super|very|top|ultra|strong)[_-]?(secret|secure|strong|pass)/i;
const SENTENCE_WORD = /\b(the|a|an|is|to|of|for|your|not|be|must|in|or|and|de|la|el)\b/;

/** Generated text switches often between digits, capitals and small letters; words and names seldom do. */
export function isGenerated(value: string): boolean {
  return meanRun(value) < 3.5 || /^(?=.*[a-f])(?=.*\d)[a-f\d]{32,}$/.test(value);
}

/** Too few runs tell nothing. */
function meanRun(value: string): number {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return runs.length < 5 ? Infinity : runs.join("").length / runs.length;
}

export function lookOf(value: string): Look {
  if (FILLER.test(value)) return "relleno";
  return isGenerated(value) ? "azar" : "palabras";
}

/** A provider's token as its manual prints it. */
export function isSampleToken(token: string): boolean {
  return SAMPLE_TOKEN.test(token);
}

export function isStandIn(value: string): boolean {
  return isNameOfSecret(value) || [...REFERENCES, ...PLACEHOLDERS, VERSION].some((form) => form.test(value));
}

/** `db-password`, `X-Auth-Token`, `auth.reset_password`: a field, a header, a label's id or a store's entry. */
function isNameOfSecret(value: string): boolean {
  return !BOAST.test(value) && /^[\p{L}_.:/#[\]|-]+(?<!\d)([_.-]v?\d{1,2})?$/u.test(value) &&
    wordsOf(value).some((word) => TELLING_WORD.test(word));
}

/** One stretch of it has both letters and digits, or the mixed case of no word. */
function isNoWord(value: string): boolean {
  const stretches = value.match(/[A-Za-z\d]{5,}/g) ?? [];
  const isMixed = (stretch: string): boolean => /\d/.test(stretch) ? /[A-Za-z]/.test(stretch) : meanRun(stretch) < 2.8;
  return stretches.some(isMixed) || (isGenerated(value) && /\d/.test(value) && !/\s/.test(value));
}

/** A value that would be taken for a secret with little help from its name. */
export function isOpaque(value: string): boolean {
  return /^[!-~]{8,}$/.test(value) && isNoWord(value) && (isGenerated(value) || /^[A-Za-z\d]{16,}$/.test(value));
}

/** `Harbor_2024!`: words and a number, with the capital or the mark that a password's rules ask for. */
export function isTyped(value: string): boolean {
  return /^[A-Za-z]{3}[\w!@#$%*+-]{5,29}$/.test(value) && /\d\d/.test(value) && /^[A-Z][a-z]|[!@#*]/.test(value);
}

/** With spaces, only what could not be a sentence or a caption. */
function isPassphrase(name: string, value: string): boolean {
  if (value.split(" ").filter((part) => /\d/.test(part) && /[A-Za-z]/.test(part)).length >= 2) {
    return isGenerated(value) && value.length < 40;
  }
  return /^[a-z]+( [a-z]+){3,7}$/.test(value) && !SENTENCE_WORD.test(value) && /phrase|^[A-Z_]+$/i.test(name) &&
    !wordsOf(value).some((word) => TELLING_WORD.test(word));
}

function isWordSecret(name: string, value: string, telling: Telling): boolean {
  const isShouted = name === name.toUpperCase();
  // A caption starts with a capital, ends in a mark, or is in another script.
  const isCaption = /^\p{Lu}\p{Ll}+[.!]?$|[:?]$|^[^\p{Script=Latin}\d]+$/u.test(value) && /\p{L}/u.test(value);
  if (isCaption) return isShouted && /^\p{Script=Latin}+!?$/u.test(value);
  if (telling === "password" || isTyped(value)) return true;
  // Elsewhere `secret: shop-db` names an object, and `apiKey: "userId"` a field.
  return isShouted || !/^[A-Za-z]+([A-Z][a-z]+|[_.:/-]\w+([.:/-]\w+)*)$/.test(value);
}

/** Whether `value`, given to `name`, is a secret. `atMost` lowers what the name tells, for a looser way of pairing them. */
export function isSecretValue(name: string, value: string, setting: Setting, atMost?: "doubtful"): boolean {
  const fallback = FALLBACK.exec(value)?.[1];
  if (fallback !== undefined) return isSecretValue(name, fallback, setting, "doubtful");
  const named = tellingOf(name);
  if (named === undefined && isServiceKey(name)) return isServiceKeyValue(value);
  if (named === undefined || value.length < SHORTEST || value.length > LONGEST || isStandIn(value)) return false;
  const telling = atMost ?? (setting === "translations" ? "doubtful" : named);
  if (/\s/.test(value)) return telling !== "doubtful" && isPassphrase(name, value);
  if (telling !== "doubtful") return isNoWord(value) || isWordSecret(name, value, telling);
  return isOpaque(value) || (mayNamePassword(name) && isTyped(value)) || isWordAndNumber(name, value, named);
}

function isServiceKeyValue(value: string): boolean {
  return /^[\w+/=-]{20,200}$/.test(value) && /\d/.test(value) && isGenerated(value) && !isStandIn(value);
}

function isWordAndNumber(name: string, value: string, named: Telling): boolean {
  const hasForm = /^[A-Za-z]{4,}[\d!@#$%]+([A-Za-z]{3,}[\d!@#$%]*)?$/.test(value) &&
    /\d/.test(value) && /[\d!@#$%].*[\d!@#$%]/.test(value);
  // A short one, as `float32`, is what a lexer calls a token.
  return hasForm && (named === "password" || /^[A-Z_]+$/.test(name) || value.length >= 10);
}
