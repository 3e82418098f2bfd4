/** Hides secrets in files that are shown line by line, and in whatever quotes them. */
import { isNamedLikeSecrets } from "../../app/secret_files.ts";
import { isTestFile } from "../../app/test_files.ts";
import { HIDDEN } from "../../core/secrets.ts";
import { redacted, without, withoutStartOf } from "./secrets.ts";
import { matchesIn, type Searched } from "./secrets/find.ts";
import { isToldByContext, type Match } from "./secrets/model.ts";
import { isGenerated, lookOf } from "./secrets/values.ts";

/** A shorter secret is hidden only in its own line, since elsewhere it is likelier to be a word. */
const LEAST_ANYWHERE = 8;

export interface Hider {
  inText(text: string): string;
  /** `places` says which line of which sources it is. */
  inLine(text: string, places: ReadonlyArray<readonly [source: Searched, line: number]>): string;
}

export async function hiderOf(sources: readonly Searched[]): Promise<Hider> {
  const found = new Map<Searched, Map<number, Match[]>>();
  const known = new Set<string>();
  for (const source of sources) {
    const matches = await matchesIn(source);
    found.set(source, Map.groupBy(matches, ({ line }) => line));
    const parts = matches.filter((match) => isTelling(match, source)).flatMap((match) => partsOf(match, source));
    for (const part of parts) known.add(part);
  }
  const telling = [...known].filter((part) => part.length >= LEAST_ANYWHERE);
  const withoutKnown = (text: string): string => without(text, telling.filter((part) => text.includes(part)));
  return {
    // A quotation may be cut in the middle of a secret.
    inText: (text) => telling.reduce(withoutStartOf, redacted(withoutKnown(text))),
    inLine(text, places) {
      const matches = places.flatMap(([source, line]) => found.get(source)!.get(line) ?? []);
      const values = matches.map(({ value }) => value.split("\n")[0]);
      // One that is escaped or encoded cannot be told from the rest of its line.
      if (!values.every((value) => text.includes(value))) {
        return `${/^\s*(?:[\w.-]{1,40}\s*[:=]\s*)?/.exec(text)![0]}${HIDDEN}`;
      }
      return withoutKnown(without(text, values));
    },
  };
}

/** Whether it is hidden in other lines too. A test's made-up password, or a plain word, is text that they need. */
function isTelling(match: Match, { file }: Searched): boolean {
  const { value } = match;
  if (!isToldByContext(match) || value.includes("\n") || isGenerated(value)) return true;
  if (lookOf(value) === "relleno") return false;
  return isNamedLikeSecrets(file) || !(isTestFile(file) || /^[a-z]+$/.test(value));
}

/** A value that YAML folded was written on several lines, broken at spaces. */
function partsOf({ value, line }: Match, { lines }: Searched): string[] {
  const parts = value.split("\n").map((part) => part.trim());
  return lines[line - 1]?.includes(parts[0]) ? parts : [...parts, ...value.split(/\s+/)];
}
