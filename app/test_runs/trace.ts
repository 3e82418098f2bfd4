/** A message without the frames of its trace, or the line of source that a caret points into. */
export function withoutTrace(text: string): string {
  return text.replace(/^.*\n[ \t|]*[\^~]+[ \t]*$/gm, "").replace(/^[ \t]+(at .*|\|)$/gm, "")
    .replace(/\n\s*Stack backtrace:[^]*/, "").replace(/\n\s*\n/g, "\n").trim();
}
