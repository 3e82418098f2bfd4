/** All the ways of finding a secret, on one file. The rule set and the format's reader load only if they may find one. */
import { documentFormatOf, settingOf } from "./formats.ts";
import { isToldByContext, type Match } from "./model.ts";
import { NAME_HINT } from "./names.ts";
import { inPasswordFile } from "./positions.ts";
import { mayHoldToken, ruleSetMatches } from "./rule_set.ts";
import { matchesInLines } from "./text.ts";

export interface Searched {
  /** Its name tells its format. */
  readonly file: string;
  readonly lines: readonly string[];
  readonly isCode: boolean;
}

/** In characters. A larger document is searched by lines alone. */
const LARGEST_DOCUMENT = 8 << 20;

/** By line, and on each the most specific kind first. With `wanted`, only on those lines, but for a private key. */
export async function matchesIn({ file, lines, isCode }: Searched, wanted?: ReadonlySet<number>): Promise<Match[]> {
  const setting = settingOf(file, isCode);
  const text = lines.join("\n");
  const written = [...matchesInLines(lines, setting, wanted), ...inPasswordFile(file, lines)];
  const wantedText = wanted ? lines.filter((_, at) => wanted.has(at + 1)).join("\n") : text;
  const known = mayHoldToken(wantedText) ? await ruleSetMatches(file, text) : [];
  const format = documentFormatOf(file);
  // An escape hides where a token starts, and a name may be far from its value.
  const isWorthParsing = format && text.length <= LARGEST_DOCUMENT && wantedText !== "" &&
    (NAME_HINT.test(text) || (text.includes("\\") && mayHoldToken(wantedText)));
  const read = isWorthParsing
    ? await (await import("./document.ts")).documentSecrets(format, text, setting)
    : undefined;
  // The search by lines also sees what the reader drops: a comment, or the first of two keys of one name.
  const unread = written.filter(({ kind, value }) => kind !== "assignment" || !read?.cleared.has(value));
  return [...unread, ...known, ...read?.matches ?? []]
    .filter(({ kind, line }) => kind === "private-key" || wanted?.has(line) !== false)
    .sort((a, b) => a.line - b.line || Number(isToldByContext(a)) - Number(isToldByContext(b)));
}
