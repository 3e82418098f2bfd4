/** Which names say that their value is a secret. */

/**
 * A `password` may be any word. A `key` may be a word, but not another thing's name. `doubtful` names have other uses,
 * as a lexer's `token` does, so only a value that is no word counts.
 */
export type Telling = "password" | "key" | "doubtful";

/** Every name that tells holds one of these, and most lines hold none. */
export const NAME_HINT = /pass|pwd|secret|token|key|auth|credential|contrase|clave|senha/i;

const KEY_KINDS = "api|access|secret|private|auth|signing|encryption|master|client|account|app|license|subscription|" +
  "admin|service|consumer|session|hmac|jwt|aes|shared|write|deploy|storage";

const ENDINGS: ReadonlyArray<readonly [RegExp, Telling]> = [
  [/(pass ?(word|wd|phrase)|contrase[nñ]a|(require|store|key|root|db|smtp|mail|admin|user) ?(pass|pwd))$/, "password"],
  [/(secret|(api|secret|access) ?key)$/, "key"],
  [new RegExp(`(token|\\b(pass|pwd|clave|senha|auth|credentials?)|\\b(${KEY_KINDS}) ?key)$`), "doubtful"],
  [/(passwords|secrets|tokens|(api|secret|access) ?keys)$/, "doubtful"],
];

/** What may follow the telling word: `SECRET_KEY_BASE`, `password2`, `api_key_prod`. */
const QUALIFIERS = /( (\d+|v|base|b|value|data|string|plain|prod|production|live|dev|staging|test|old|new|wo))+$/;
/** Names of a form's labels, of public halves, of places in a list, and of where a secret is kept. */
const OF_SOMETHING_ELSE =
  /\b(forgot(ten)?|confirm|repeat|retype|show|hide|reset|change|enter|invalid|wrong|incorrect|missing|label|lbl|error|msg|title|hint|prompt|existing|pull|tls|use|has|is)\b/;
const NOT_SECRET =
  /\b(public|publishable|page|next|continuation|cancellation|csrf|xsrf|verification|hashed|encrypted)\b/;

export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

export function tellingOf(name: string): Telling | undefined {
  if (!NAME_HINT.test(name)) return undefined;
  const words = wordsOf(name).join(" ").replace(QUALIFIERS, "");
  const telling = ENDINGS.find(([ending]) => ending.test(words))?.[1];
  if (telling === undefined || NOT_SECRET.test(words)) return undefined;
  return OF_SOMETHING_ELSE.test(words) ? "doubtful" : telling;
}
