/**
 * A pattern of `matches` in an engine's own syntax. Engines disagree on `.`, `\s`, `\w`, `\p{…}` and letter case, so each
 * class is written out as the code points that it stands for here.
 */
import { Fault } from "../diagnostic.ts";
import { ANCHOR, CLASS, portable, QUANTIFIER } from "../scalars/pattern.ts";
import type { Dialect } from "./dialect.ts";
import { messages } from "./messages.ts";

/** `(?<it>` opens the one group that is captured. No user's pattern has it, since ours have no named groups. */
const GROUPING = /\(\?:|\(\?<it>|[()|]/y;

/** What JavaScript's `trim` takes off. */
export const WHITE_SPACE =
  " \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

/** All code points but NUL and the surrogates. */
const SPANS = [[1, 0xd7ff], [0xe000, 0x10ffff]] as const;
let spanTexts: string[] | undefined;

/** `pattern` must be one that `compilePattern` takes. */
export function matching(dialect: Dialect, text: string, pattern: string): string {
  return dialect.matches(text, enginePattern(dialect, pattern));
}

export function captured(dialect: Dialect, text: string, pattern: string): string {
  return dialect.captured(text, enginePattern(dialect, pattern));
}

export function trimmed(dialect: Dialect, text: string): string {
  return `trim(BOTH ${dialect.quoteText(WHITE_SPACE)} FROM ${text})`;
}

function enginePattern(dialect: Dialect, pattern: string): string {
  const ignoresCase = pattern.startsWith("(?i)");
  let at = ignoresCase ? "(?i)".length : 0;
  const take = (token: RegExp): string | undefined => {
    token.lastIndex = at;
    const found = token.exec(pattern)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const next = (): string => {
    const anchor = take(ANCHOR);
    if (anchor) return engineAnchor(dialect, anchor);
    // Whether there is a match does not depend on greed.
    const plain = take(GROUPING)?.replace(/^\($/, "(?:").replace("?<it>", "") ??
      take(QUANTIFIER)?.replace(/(?<=.)\?$/, "");
    return plain ?? engineClass(dialect, take(CLASS)!, ignoresCase);
  };
  let written = "";
  while (at < pattern.length) written += next();
  return written;
}

function engineAnchor(dialect: Dialect, anchor: string): string {
  const { endOfText, hasLookAround } = dialect.patterns;
  if (anchor === "^" || anchor === "$") return anchor === "^" ? anchor : endOfText;
  const word = "[0-9A-Za-z_]";
  if (!hasLookAround) {
    // RE2 also finds `\B` between the bytes of one character.
    if (anchor === "\\B") throw new Fault(messages.unsupported(dialect.title, "\\B"));
    return anchor;
  }
  const [afterWord, afterOther] = anchor === "\\b" ? ["!", "="] : ["=", "!"];
  return `(?:(?<=${word})(?${afterWord}${word})|(?<!${word})(?${afterOther}${word}))`;
}

const rangesByClass = new Map<string, [number, number][]>();

function engineClass(dialect: Dialect, source: string, ignoresCase: boolean): string {
  const character = (codePoint: number): string => {
    const text = String.fromCodePoint(codePoint);
    if (/[\w ,\p{L}\p{N}]|(?![!-~])[\p{P}\p{S}]/u.test(text)) return text;
    return /[!-~]/.test(text) ? `\\${text}` : dialect.patterns.character(codePoint);
  };
  if (source === "\\d") return "[0-9]";
  if (/^[-:/@]$/.test(source)) return source;
  if (!ignoresCase && source !== "." && [...source].length === 1) return character(source.codePointAt(0)!);
  const runs = new RegExp(`${portable(source)}+`, ignoresCase ? "giu" : "gu");
  const key = String(runs);
  if (!rangesByClass.has(key)) rangesByClass.set(key, rangesOf(runs));
  const ranges = rangesByClass.get(key)!.map(([first, last]) => {
    const from = character(first === 1 && runs.test("\0") ? 0 : first);
    runs.lastIndex = 0;
    return first === last ? from : `${from}-${character(last)}`;
  });
  return ranges.length > 0 ? `[${ranges.join("")}]` : `[^${character(0)}-${character(0x10ffff)}]`;
}

function rangesOf(runs: RegExp): [number, number][] {
  spanTexts ??= SPANS.map(([first, last]) => {
    const pieces: string[] = [];
    for (let start = first; start <= last; start += 4096) {
      const codePoints = new Array<number>(Math.min(4096, last - start + 1));
      for (let i = 0; i < codePoints.length; i++) codePoints[i] = start + i;
      pieces.push(String.fromCodePoint(...codePoints));
    }
    return pieces.join("");
  });
  return spanTexts.flatMap((text) =>
    [...text.matchAll(runs)].map(([run]): [number, number] => [
      run.codePointAt(0)!,
      [...run.slice(-2)].at(-1)!.codePointAt(0)!,
    ])
  );
}
