/**
 * secretlint's recommended rules. We call them ourselves: its core keeps a profiler's mark for each rule and file, and
 * searches them all at each new one.
 */
import { LineFinder } from "../../../app/evidence/documents/lines.ts";
import type { Match } from "./model.ts";
import { isGenerated, isSampleToken, isStandIn } from "./values.ts";

const PREFIX = "@secretlint/secretlint-rule-";
/** Our own patterns take these, and know a stand-in. `gcp` would also open the file, and the last finds nothing. */
const LEFT_OUT = ["basicauth", "database-connection-string", "privatekey", "gcp", "filter-comments"];
/** A token that the rules know has such a stretch. Most changes have none, and so never load them. */
const LONG_STRETCH = /[\w+/=.-]{20,}/g;

interface Finding {
  readonly message: Readonly<Record<string, string>>;
  readonly range: readonly [number, number];
}

/** The part of secretlint's interface that the rules use. */
interface Rule {
  readonly meta: { readonly id: string };
  create(
    context: { createTranslator(): (id: string, data: unknown) => unknown; report(finding: Finding): void },
    options: object,
  ): { file(source: { content: string; filePath: string }): void };
}

export function mayHoldToken(text: string): boolean {
  for (const [stretch] of text.matchAll(LONG_STRETCH)) if (isGenerated(stretch)) return true;
  return false;
}

export async function ruleSetMatches(file: string, text: string): Promise<Match[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  const found: Match[] = [];
  let finder: LineFinder | undefined;
  for (const rule of rules as unknown as readonly Rule[]) {
    const provider = rule.meta.id.replace(PREFIX, "");
    if (LEFT_OUT.includes(provider)) continue;
    const report = ({ message, range: [start, end] }: Finding): void => {
      // Some rules give a range that starts at the name, so the token is taken from what the message would show.
      const value = Object.values(message).find((each) => each.length >= end - start) ?? text.slice(start, end);
      if (!isGenerated(value) || isSampleToken(value) || isStandIn(value)) return;
      finder ??= new LineFinder(text);
      found.push({
        kind: `${provider}-token`,
        value,
        line: finder.lineAt(Math.max(start, text.indexOf(value, start))),
      });
    };
    const context = { createTranslator: () => (_: string, data: unknown) => data ?? {}, report };
    rule.create(context, {}).file({ content: text, filePath: file });
  }
  return found;
}
