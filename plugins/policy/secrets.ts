/** Finds credentials by their form. Only a kind, a look and a line leave this file, never the text that matched. */

export interface Secret {
  readonly kind: string;
  readonly line: number;
  /** Its line carries a comment that allows it. */
  readonly isAllowed: boolean;
}

/** The most specific come first. Every repetition is bounded or cannot overlap the next, so none backtracks far. */
const TOKENS: Readonly<Record<string, RegExp>> = {
  "private-key": /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g,
  "aws-access-key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  "github-token": /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g,
  "gitlab-token": /\bglpat-[\w-]{20,}/g,
  "slack-token": /\bxox[abeprs]-[\w-]{10,}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{16,}/g,
  "stripe-key": /\b[sr]k_live_[A-Za-z0-9]{16,}/g,
  "google-api-key": /\bAIza[\w-]{35}/g,
  "package-token": /\b(?:npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,}|hf_[A-Za-z]{34}\b)/g,
  "model-api-key": /(?<![\w-])sk-(?=[\w-]{0,60}[A-Za-z0-9]{20})[\w-]{20,}/g,
  "jwt": /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/g,
};

const NAME = String
  .raw`(?:pass(?:word|wd|phrase)|contrase[nñ]a|secret|token|(?:api|access|secret|private|auth)[_-]?key)`;

/** The first group is the value, which counts only if it does not look like a stand-in. */
const VALUES: Readonly<Record<string, RegExp>> = {
  "url-password": /:\/\/[^\s:@/"']{0,64}:([^\s@/"']{3,128})@[\w[]/g,
  "authorization": /\b(?:Bearer|Basic) (?=[\w.~+/-]{0,200}\d)([\w.~+/-]{20,}=*)/g,
  "assignment": new RegExp(
    String
      .raw`${NAME}["'\]]{0,2}(?:: ?&?\w{1,10})?\s{0,20}(?::=|=>|[:=])\s{0,20}[br]?["'\x60]([^\s"'\x60]{6,500})["'\x60]`,
    "gi",
  ),
};

/** In code, a value with no quotes is a variable's name. */
const UNQUOTED = new RegExp(String.raw`^[\w .-]{0,80}${NAME} ?[:=] ?([^\s"'\x60(,;]{8,500})\s*(?:#.*)?$`, "gi");

const STAND_IN =
  /^[$%<{[(*!&]\W?[a-z_{]|[$#]\{|\{\{|^\.{0,2}\/|^https?:|example|ejemplo|changeme|placeholder|dummy|redacted|^your|^(.)\1+$|x{4}|\*{3}|\.{3}|^(pass|string|required)$/i;
/** The name of a variable or of a field, where the secret is kept. */
const VARIABLE_NAME = /^[A-Z]+(_[A-Z0-9]+)+$/;
const FIELD_NAME = new RegExp(`^((x|access|refresh|client|current|new)[_-])?${NAME}$`, "i");
const ALLOWED = /oracle:(allow|permitir)|pragma: allowlist secret|gitleaks:allow/;

function* matchesIn(line: string, isCode: boolean): Iterable<{ kind: string; value: string }> {
  for (const [kind, pattern] of Object.entries(TOKENS)) {
    for (const [value] of line.matchAll(pattern)) yield { kind, value };
  }
  for (const [kind, pattern] of [...Object.entries(VALUES), ...isCode ? [] : [["assignment", UNQUOTED] as const]]) {
    for (const [whole, value] of line.matchAll(pattern)) if (!isStandIn(value, whole)) yield { kind, value };
  }
}

function isStandIn(value: string, whole: string): boolean {
  // A lexer's `token = "identifier"` is no credential, but a password may well be a word.
  const isLexical = /^token/i.test(whole) && /^([A-Za-z][a-z]*([A-Z_.-][a-z]+)*)$|[^\w.+/=:-]/.test(value);
  return isLexical || [STAND_IN, VARIABLE_NAME, FIELD_NAME].some((form) => form.test(value));
}

/** No line without one of these can match, and most lines have none. */
const HINT = new RegExp(
  `${NAME}|PRIVATE KEY|A[KS]IA|gh[pousr]_|github_pat|glpat|xox|hooks\\.sl|k_live|AIza|npm_|pypi-|hf_|sk-|eyJ|://|Bearer|Basic`,
  "i",
);

/** At most one for each line. */
export function secretsIn(lines: readonly string[], isCode: boolean): Secret[] {
  return lines.flatMap((line, at) => {
    const [found] = HINT.test(line) ? matchesIn(line, isCode) : [];
    return found ? [{ kind: found.kind, line: at + 1, isAllowed: ALLOWED.test(line) }] : [];
  });
}

export interface NewSecret extends Secret {
  /** `relleno`: it says that it is made up. `palabras`: a person could have typed it. `azar`: it looks generated. */
  readonly look: "relleno" | "palabras" | "azar";
}

const KEY_HEADER = "PRIVATE KEY";
/** A key's first line of Base64, which may follow headers, and quotes or escapes in a string. */
const KEY_BODY = /-----[^]{0,200}?((?<![A-Za-z0-9+/])[A-Za-z0-9+/=]{40,})/;
const MOST_KEY_LINES = 100;
const FILLER =
  /example|ejemplo|sample|dummy|fake|placeholder|redacted|(?<![a-z])(test|mock|foo|bar|invalid|not[_-]?real)|abcdef|123456|(\w)\2{5}/i;

/** Those on the `added` lines whose value is in none of the `earlier` texts. At most one for each line. */
export function newSecretsIn(
  lines: readonly string[],
  added: ReadonlySet<number>,
  earlier: readonly string[],
  isCode: boolean,
): NewSecret[] {
  const isNew = (value: string): boolean => !earlier.some((text) => text.includes(value));
  return lines.flatMap((text, at): NewSecret[] => {
    // A key that replaces another leaves the header where it was.
    if (!(added.has(at + 1) ? HINT.test(text) : text.includes(KEY_HEADER))) return [];
    const found = [...matchesIn(text, isCode)].flatMap(({ kind, value }) => {
      if (kind === "private-key") return keyBody(lines, at).some(isNew) ? [{ kind, look: "azar" as const }] : [];
      return added.has(at + 1) && isNew(value) ? [{ kind, look: lookOf(value) }] : [];
    });
    const worst = found.find(({ look }) => look !== "relleno") ?? found.at(0);
    return worst ? [{ ...worst, line: at + 1, isAllowed: ALLOWED.test(text) }] : [];
  });
}

/** Nothing, for code that only names the header. */
function keyBody(lines: readonly string[], at: number): string[] {
  const text = lines.slice(at, at + MOST_KEY_LINES).join("\n").replaceAll("\\n", "\n");
  const [block] = text.slice(text.indexOf(KEY_HEADER)).split("-----END");
  return KEY_BODY.test(block) ? block.match(/[A-Za-z0-9+/=]{40,}/g)! : [];
}

function lookOf(value: string): NewSecret["look"] {
  if (FILLER.test(value)) return "relleno";
  // Generated text switches often between digits, capitals and small letters; words and names seldom do.
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const letters = runs.join("").length;
  return runs.length >= 5 && letters / runs.length < 3.5 ? "azar" : "palabras";
}

/** Shorter than this, the start of a secret is no more than a provider's prefix or a common word. */
const LEAST_TELLING = 6;

/** The secrets of `lines` are hidden too, though `text` has them bare, or ends in the middle of one. */
export function redacted(text: string, lines: readonly string[] = []): string {
  const known = lines.flatMap((line) => [...matchesIn(line, false)]).map(({ value }) => value);
  const own = [...matchesIn(text, true)].map(({ value }) => value);
  const keys = text.includes(KEY_HEADER)
    ? text.slice(text.indexOf(KEY_HEADER)).match(/[A-Za-z0-9+/=]{12,}/g) ?? []
    : [];
  const shown = [...known, ...own, ...keys].reduce((rest, value) => rest.replaceAll(value, "[…]"), text);
  return known.reduce(withoutStartOf, shown);
}

function withoutStartOf(text: string, value: string): string {
  const whole = text.replace(/…$/, "");
  for (let length = Math.min(value.length, whole.length); length >= LEAST_TELLING; length--) {
    if (whole.endsWith(value.slice(0, length))) return `${whole.slice(0, -length)}[…]`;
  }
  return text;
}
