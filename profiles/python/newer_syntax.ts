/** Tells code that is newer than the interpreter from code that is wrong. */
import { messages } from "../messages.ts";
import type { ParseError } from "../profile.ts";

/** By the minor version that brought it: how it looks on the line where an older parser stops. The newest first. */
const NEW_SYNTAX: ReadonlyArray<readonly [minor: number, form: RegExp]> = [
  [15, /^\s*lazy\s+(import|from)\s|[[{]\s*\*{1,2}\w.*\sfor\s/],
  [14, /(?<![\w"'])(t|rt|tr)["']|^\s*except\*?\s+[\w.]+(\s*,\s*([\w.]+\.)?[A-Z]\w*)+\s*:/],
  [13, /^\s*((async\s+)?def|class|type)\s+\w+\s*\[[^\]()]*=/],
  [12, /^\s*((async\s+)?def|class)\s+\w+\s*\[|^\s*type\s+\w+\s*(\[.*|=.*)$/],
  // An f-string that holds its own quote, a backslash or a line break inside its braces.
  [12, /(?<!\w)(?:r?f|fr)(["'])(?:(?!\1).)*\{(?:(?!\1)[^{}])*(?:[[(,{ ]\1|(?<=\{)\1|\\|$)/i],
  [11, /^\s*except\s*\*|\w\[[^\]]*\*\w|\*\w+:\s*\*\w/],
  [10, /^\s*match\s.*:\s*(#.*)?$/],
];

/** Of a line's characters. The forms take long on a long line. */
const MOST_SEARCHED = 500;

/** `minor` is that of the Python 3 that gave the error. */
export function explained(error: ParseError, text: string, minor: number): ParseError {
  const line = text.split(/\r?\n/)[error.line - 1]?.slice(0, MOST_SEARCHED) ?? "";
  const isFormatted = /^f-string.*(backslash|'#')/.test(error.message);
  const needed = NEW_SYNTAX.find(([since, form]) => since > minor && form.test(line))?.[0] ??
    (isFormatted && minor < 12 ? 12 : undefined);
  if (needed === undefined) return error;
  const { es, en } = messages.newerPython(`3.${needed}`, `3.${minor}`);
  return { ...error, message: en, spanish: es };
}
