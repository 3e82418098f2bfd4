/** Which names say that their value is a secret. */

/**
 * A `password` may be any word. A `key` may be a word, but not another thing's name. `doubtful` names have other uses,
 * as a lexer's `token` does, so only a value that is no word counts.
 */
export type Telling = "password" | "key" | "doubtful";

/** Every name that tells holds one of these, and most lines hold none. */
export const NAME_HINT = /pass|pwd|pw\b|psk|secret|token|key|auth|credential|contrase|clave|senha/i;

const KEY_KINDS = "api|access|secret|private|auth|signing|encryption|master|client|account|app|license|subscription|" +
  "admin|service|consumer|session|hmac|jwt|aes|shared|write|deploy|storage";

const ENDINGS: ReadonlyArray<readonly [RegExp, Telling]> = [
  [
    /(pass ?(word|wd|phrase)|contrase[nñ]a|\b(bd|db) (clave|senha)|(require|store|key|root|db|smtp|mail|admin|user|bind|ssh|become) ?(pass|pwd?))$/,
    "password",
  ],
  [/(secret|(api|secret|access) ?key)$/, "key"],
  [new RegExp(`(token|\\b(pass|pwd?|psk|clave|senha|auth|credentials?)|\\b(${KEY_KINDS}) ?key)$`), "doubtful"],
  [/(passwords|secrets|tokens|(api|secret|access) ?keys)$/, "doubtful"],
];

/** What may follow the telling word: `SECRET_KEY_BASE`, `password2`, `api_key_prod`. */
const QUALIFIERS = /( (\d+|v|base|b|value|data|string|plain|prod|production|live|dev|staging|test|old|new|wo))+$/;
/** Spanish and Portuguese put the telling word first: `CLAVE_BD`. */
const SPANISH_ORDER = /^(contrase[nñ]a|clave|senha) (?:de |del |do )?(bd|db|api|admin|root|correo|smtp|mysql|banco)$/;
/** Names of a form's labels, of public halves, of places in a list, and of where a secret is kept. */
const OF_SOMETHING_ELSE =
  /\b(forgot(ten)?|confirm|repeat|retype|show|hide|reset|change|enter|invalid|wrong|incorrect|missing|label|lbl|error|msg|title|hint|prompt|existing|pull|tls|use|has|is)\b/;
const NOT_SECRET =
  /\b(public|publishable|page|next|continuation|cancellation|csrf|xsrf|verification|hashed|encrypted)\b/;

/** Keys that order, index or find something, and those that are meant to be seen. */
const PLAIN_KEY =
  /\b(cache|primary|foreign|sort|partition|row|idempotency|lock|gpg|pgp|apt|repo|pub|host|site|project|registry|reg|kms)\b/;

/** `MAILGUN_KEY`: a variable named for a service. Only a long, generated value is taken for its key. */
export function isServiceKey(name: string): boolean {
  if (!/^[A-Z][A-Z\d_]*_KEY$/.test(name)) return false;
  const words = wordsOf(name).join(" ");
  return !PLAIN_KEY.test(words) && !NOT_SECRET.test(words);
}

export function isPlural(name: string): boolean {
  return /(passwords|secrets|tokens|keys)$/i.test(name);
}

/** It may be a password's, even where it has other uses. */
export function mayNamePassword(name: string): boolean {
  return tellingOf(name) === "password" || /^(pass|pwd?|psk|clave|senha)$/.test(wordsOf(name).at(-1) ?? "");
}

export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

export function tellingOf(name: string): Telling | undefined {
  if (!NAME_HINT.test(name)) return undefined;
  const words = wordsOf(name).join(" ").replace(QUALIFIERS, "").replace(SPANISH_ORDER, "$2 $1");
  const telling = ENDINGS.find(([ending]) => ending.test(words))?.[1];
  if (telling === undefined || NOT_SECRET.test(words)) return undefined;
  return OF_SOMETHING_ELSE.test(words) ? "doubtful" : telling;
}
