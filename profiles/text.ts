export const ANONYMOUS = "<anonymous>";

export function lineCount(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = -1; (at = text.indexOf("\n", at + 1)) >= 0;) count++;
  return count;
}

/** A header that was spread over lines, as it would be written on one. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("( ", "(").replace(/,? \)/g, ")").trim();
}
