/** `#if` and its kin, which a grammar takes only between whole statements. */
import { blank, codeAlone } from "./text.ts";

const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)(?:.*\\\r?\n)*.*/gm;
/** What follows it is often not code at all. */
const NEVER = /^[ \t]*#[ \t]*if[ \t]+(0|false)[ \t]*\r?(\n|$)/;
/** Each is parsed. A file that would take more keeps every branch, and so its gaps. */
const MOST_SPELLINGS = 32;

/** Every branch stays, as it does where the grammar takes the directive. */
export function withEveryBranch(text: string): string {
  return text.replace(CONDITIONAL, blank);
}

/** Texts that together hold all the code of a file, or of a part of it. Each has every line in its place. */
export type Spellings = readonly string[];

/**
 * Where branches are parts of one statement, as two headers of one function are, each spelling keeps one of them. There
 * are as many spellings as it takes to keep each branch once.
 */
export function withEachRivalBranch(text: string): Spellings {
  // Each open conditional is a list of branches; the file is one with a single branch.
  const open: Spellings[][] = [[[""]]];
  const append = (part: Spellings): void => {
    const branches = open.at(-1)!;
    branches.push(inSequence(branches.pop()!, part));
  };
  let done = 0;
  for (const { 0: directive, 1: word, index } of text.matchAll(CONDITIONAL)) {
    append([text.slice(done, index)]);
    done = index + directive.length;
    if (word === "if") open.push([[""]]);
    else if (open.length > 1 && word === "el") open.at(-1)!.push([""]);
    else if (open.length > 1) append(joined(open.pop()!));
    append([NEVER.test(directive) ? directive : blank(directive)]);
  }
  append([text.slice(done)]);
  const spellings = open.flat().reduce(inSequence);
  return (spellings.length > MOST_SPELLINGS ? [text] : spellings).map(withEveryBranch);
}

/** The part with fewer spellings repeats its first. */
function inSequence(head: Spellings, tail: Spellings): Spellings {
  const length = Math.max(head.length, tail.length);
  return Array.from({ length }, (_, i) => (head[i] ?? head[0]) + (tail[i] ?? tail[0]));
}

function joined(written: readonly Spellings[]): Spellings {
  const branches = written.map((branch) => NEVER.test(branch[0]) ? [blank(branch[0])] : branch);
  const rivals = branches.filter(([code]) => code.trim() !== "");
  if (rivals.length < 2 || rivals.every(([code]) => isWhole(code))) return branches.reduce(inSequence);
  const blanks = branches.map(([code]): Spellings => [blank(code)]);
  return rivals.flatMap((kept) => blanks.with(branches.indexOf(kept), kept).reduce(inSequence));
}

function isWhole(branch: string): boolean {
  const code = codeAlone(branch).trim();
  const count = (mark: string): number => code.split(mark).length;
  return /^$|[;}:]$/.test(code) && !/^(else\b|[{|&?:])/.test(code) && count("{") === count("}") &&
    count("(") === count(")");
}
