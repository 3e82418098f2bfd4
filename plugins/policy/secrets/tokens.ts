/** Credentials that their form alone gives away. These are the forms that secretlint's rules lack, or take more narrowly. */
import type { Match } from "./model.ts";
import { isSampleToken } from "./values.ts";

/** The most specific come first. Every repetition is bounded or cannot overlap the next, so none backtracks far. */
const TOKENS: Readonly<Record<string, RegExp>> = {
  "aws-access-key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  "github-token": /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g,
  "gitlab-token": /\bglpat-[\w-]{20,}/g,
  "slack-token": /\bxox[abeprs]-(?=[\w-]{0,40}\d)[\w-]{10,}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{16,}/g,
  "stripe-key": /\b(?:[sr]k_live_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{32,})/g,
  "google-api-key": /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})/g,
  "package-token": /\b(?:npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,}|hf_[A-Za-z]{34}\b)/g,
  "model-api-key": /(?<![\w-])sk-(?=[\w-]{0,60}[A-Za-z0-9]{20})[\w-]{20,}/g,
  "jwt": /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/g,
};

/** No line without one of these holds a token, and most lines have none. */
const HINT = /A[KS]IA|gh[pousr]_|github_pat|glpat|xox|hooks\.sl|k_live|whsec|AIza|GOCSPX|npm_|pypi-|hf_|sk-|eyJ/;

export function* tokensIn(text: string, line: number): Iterable<Match> {
  if (!HINT.test(text)) return;
  for (const [kind, pattern] of Object.entries(TOKENS)) {
    for (const [value] of text.matchAll(pattern)) if (!isSampleToken(value)) yield { kind, value, line };
  }
}

export const KEY_HEADER = "PRIVATE KEY";
const HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/;
/** A key's first line of Base64, which may follow headers, and quotes or escapes in a string. */
const FIRST_OF_BODY = /^[^]{0,200}?(?<![A-Za-z0-9+/])[A-Za-z0-9+/=]{40}/;
const MOST_KEY_LINES = 100;

/**
 * A key whose header is on the line `at`, from 0. Its value is its lines of Base64, and is empty for one that was cut
 * short. Code that names the header has no key, nor has a manual that leaves the body out.
 */
export function* privateKeyAt(lines: readonly string[], at: number): Iterable<Match> {
  const header = lines[at].includes(KEY_HEADER) ? HEADER.exec(lines[at]) : null;
  if (!header) return;
  const rest = [lines[at].slice(header.index + header[0].length), ...lines.slice(at + 1, at + MOST_KEY_LINES)];
  const [block, ...after] = rest.join("\n").replace(/(\\r)?\\n/g, "\n").split("-----END");
  const body = FIRST_OF_BODY.test(block) ? block.match(/[A-Za-z0-9+/=]{40,}/g)! : [];
  const isCutShort = /^\s+MII/.test(block) || (after.length === 0 && lines[at].trim() === header[0] && !block.trim());
  if (body.length > 0 || isCutShort) yield { kind: "private-key", value: body.join("\n"), line: at + 1 };
}
