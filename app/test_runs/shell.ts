/** Reads a shell line just far enough to find the programs in it. */
import { commandWords } from "../contracts/command.ts";

export interface Step {
  readonly words: readonly string[];
  /** As written, with its redirections. */
  readonly text: string;
  /** The operator before it; "" for the first. */
  readonly after: string;
  /** It holds a substitution or a group, so only a shell knows its words. */
  readonly isOpaque: boolean;
}

const QUOTED = String.raw`'[^']*'|"(?:\\.|[^"\\])*"|\\.`;
const WORD = String.raw`(?:${QUOTED}|[^\s;&|<>'"\\])+`;
const TOKEN = new RegExp(
  String.raw`(?<ignored>#.*|\\\n|(?:\d*|&)[<>]+&?\s*${WORD})|(?<operator>&&|\|[|&]?|[;&\n])|${WORD}`,
  "g",
);

/** Redirections and comments are left out of the words. */
export function stepsOf(line: string): Step[] {
  const steps = [{ after: "", tokens: [] as string[], written: [] as string[] }];
  for (const { 0: token, groups } of line.matchAll(TOKEN)) {
    if (groups!.operator) steps.push({ after: token, tokens: [], written: [] });
    else if (!/^(#|\\\n)/.test(token)) {
      steps.at(-1)!.written.push(token);
      if (!groups!.ignored) steps.at(-1)!.tokens.push(token);
    }
  }
  return steps.filter(({ tokens }) => tokens.length > 0).map(({ after, tokens, written }) => ({
    after,
    text: written.join(" "),
    words: commandWords(tokens.join(" ")),
    isOpaque: tokens.some(needsShell),
  }));
}

function needsShell(token: string): boolean {
  const unquoted = token.replace(
    new RegExp(QUOTED, "g"),
    (text) => text[0] === '"' ? text.replace(/[()]|\\./g, "") : "",
  );
  return /\$[\w{(@*]|[`()]/.test(unquoted) || /^"?\$/.test(unquoted);
}
