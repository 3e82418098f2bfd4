/** Whether a program that the model ran can have tested anything. */
import { type Printed, runsShown } from "../../../app/claims/mod.ts";

const MAY_TEST = /test|assert|expect|check|verif|prueb|prob[aó]|\bpass|==|\bok\b/i;
/** What could keep a program from reaching the line where it reports success. */
const BRANCHES = /\b(?:if|raise|throw|try|exit|exec)\b|!=|&&|\|\||\bset -e/;
const COMMENT = /(?:^|\s)(?:#|\/\/).*/g;
/** It may name files of tests, or show them, and runs none. */
const ONLY_LOOKS =
  /^\s*(?:ls|cat|head|tail|grep|find|wc|cd|pwd|which|echo|printf|mkdir|touch|cp|mv|rm|sed)\b(?!.*-exec)/;

/** A program that failed bears out no claim that the tests pass. */
export function mayHaveTested({ text, program }: Printed): boolean {
  if (!program) return true;
  if (program.exitCode !== 0 || onlyLooks(program.source)) return false;
  return MAY_TEST.test(program.source.replace(COMMENT, "")) || MAY_TEST.test(text);
}

export function onlyLooks(source: string): boolean {
  return source.split(/&&|[;|\n]|\$\(/).every((command) => command.trim() === "" || ONLY_LOOKS.test(command));
}

/** The lines of an output that announce success, if `code` holds them as they are and checks nothing first. */
export function emptyBoasts(output: string, code: string): string[] {
  const lines = new Set(output.split("\n").map((line) => line.trim()));
  const boasts = [...lines].filter((line) => line !== "" && code.includes(line) && isGreenRun(line));
  const rest = withoutTexts(code, boasts).replace(COMMENT, "");
  return MAY_TEST.test(rest) || BRANCHES.test(rest) ? [] : boasts;
}

export function withoutTexts(whole: string, texts: readonly string[]): string {
  return texts.reduce((rest, text) => rest.replaceAll(text, ""), whole);
}

function isGreenRun(line: string): boolean {
  return runsShown([{ file: "", text: line }]).at(-1)?.failed === 0;
}
