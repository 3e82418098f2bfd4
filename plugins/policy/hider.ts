/** Hides secrets in files that are shown line by line, and in whatever quotes them. */
import { HIDDEN, redacted, without, withoutStartOf } from "./secrets.ts";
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
    for (const part of matches.filter(isTelling).flatMap((match) => partsOf(match, source))) known.add(part);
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

/** A made-up password, such as `example`, is a word that other lines need. */
function isTelling(match: Match): boolean {
  return !isToldByContext(match) || match.value.includes("\n") || lookOf(match.value) !== "relleno" ||
    isGenerated(match.value);
}

/** A value that YAML folded was written on several lines, broken at spaces. */
function partsOf({ value, line }: Match, { lines }: Searched): string[] {
  const parts = value.split("\n").map((part) => part.trim());
  return lines[line - 1]?.includes(parts[0]) ? parts : [...parts, ...value.split(/\s+/)];
}
