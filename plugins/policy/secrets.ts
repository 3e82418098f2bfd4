/** Finds credentials, and hides them. Only a kind, a look and a line leave this file, never the text that matched. */
import { isTestFile } from "../../app/test_files.ts";
import { HIDDEN } from "../../core/secrets.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { matchesIn, type Searched } from "./secrets/find.ts";
import { documentFormatOf } from "./secrets/formats.ts";
import { isToldByContext, type Match } from "./secrets/model.ts";
import { matchesInLines } from "./secrets/text.ts";
import { KEY_HEADER } from "./secrets/tokens.ts";
import { isGenerated, type Look, lookOf } from "./secrets/values.ts";

export interface Secret {
  readonly kind: string;
  readonly line: number;
  /** Its line carries a comment that allows it, or it is a test's password. */
  readonly isAllowed: boolean;
}

export interface NewSecret extends Secret {
  readonly look: Look;
}

const ALLOWED = /oracle:(allow|permitir)|pragma: allowlist secret|gitleaks:allow|secretlint-disable-line/;

function secretOf({ kind, line }: Match, { lines }: Searched): Secret {
  return { kind, line, isAllowed: ALLOWED.test(lines[line - 1]) };
}

/** The kind of a password that a test seems to have made up. It is listed, and let through. */
export const TEST_PASSWORD = "test-password";

/** At most one for each line. */
export async function secretsIn(source: Searched): Promise<Secret[]> {
  // A `.env` beside the tests holds what they log in to a real service with.
  const isOfTests = isTestFile(source.file) && documentFormatOf(source.file) !== "env";
  const isMadeUp = (match: Match): boolean => isOfTests && isToldByContext(match) && lookOf(match.value) !== "azar";
  return [...Map.groupBy(await matchesIn(source), ({ line }) => line)].map(([line, matches]) => {
    const first = matches.find((match) => !isMadeUp(match));
    return first ? secretOf(first, source) : { kind: TEST_PASSWORD, line, isAllowed: true };
  });
}

/** Those on the `added` lines whose value is in none of the `earlier` texts. At most one for each line. */
export async function newSecretsIn(
  source: Searched,
  added: ReadonlySet<number>,
  earlier: readonly string[],
): Promise<NewSecret[]> {
  const isNew = (part: string): boolean => part !== "" && !earlier.some((text) => text.includes(part));
  const matches = (await matchesIn(source, added)).filter(({ value }) => value.split("\n").some(isNew));
  return [...Map.groupBy(matches, ({ line }) => line).values()].map((onLine) => {
    const found = onLine.map((match): NewSecret => ({
      ...secretOf(match, source),
      look: match.kind === "private-key" ? "azar" : lookOf(match.value),
    }));
    return found.find(({ look }) => look !== "relleno") ?? found[0];
  });
}

/** Shorter than this, the start of a secret is no more than a provider's prefix or a common word. */
const LEAST_TELLING = 6;
/** The shape of the rule set's tokens, for a caller that cannot wait for it to load. */
const PREFIXED = /(?<![\w-])[A-Za-z]{2,6}[_.](?=[\w.-]{0,200}[A-Z])(?=[\w.-]{0,200}\d)[\w.+-]{24,}/g;

/** `text` without the secrets that it shows by itself. */
export function redacted(text: string): string {
  const own = [...matchesInLines(text.split("\n"), "code")].flatMap(({ value }) => value.split("\n"));
  const prefixed = text.match(PREFIXED)?.filter(isGenerated) ?? [];
  const keys = text.includes(KEY_HEADER)
    ? text.slice(text.indexOf(KEY_HEADER)).match(/[A-Za-z0-9+/=]{12,}/g) ?? []
    : [];
  return without(text, [...own, ...prefixed, ...keys]);
}

/** As `redacted`, and it also hides the secrets of `sources` where a text has them bare, or ends in the middle of one. */
export async function redactorOf(sources: readonly Searched[]): Promise<(text: string) => string> {
  const matches = await Promise.all(sources.map((source) => matchesIn(source)));
  const known = matches.flat().flatMap(({ value }) => value.split("\n"));
  return (text) => known.reduce(withoutStartOf, redacted(without(text, known)));
}

/** A source's text without any secret that a scan of it would find, for keeping it or sending it to a model. */
export async function redactedSource({ file, text }: { file: string; text: string }): Promise<string> {
  const source = { file, lines: text.split(/\r\n?|\n/), isCode: languageOfFile(file) !== undefined };
  return (await redactorOf([source]))(text);
}

export function without(text: string, values: readonly string[]): string {
  // One secret may hold another, and hiding the shorter first would leave the rest in sight.
  const longestFirst = values.filter(Boolean).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
}

export function withoutStartOf(text: string, value: string): string {
  const whole = text.replace(/…$/, "");
  for (let length = Math.min(value.length, whole.length); length >= LEAST_TELLING; length--) {
    if (whole.endsWith(value.slice(0, length))) return `${whole.slice(0, -length)}${HIDDEN}`;
  }
  return text;
}
