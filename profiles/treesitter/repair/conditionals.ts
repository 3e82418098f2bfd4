/** `#if` and its kin, which a grammar takes only between whole statements. */
import { blank, codeAlone } from "./text.ts";

const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)(?:.*\\\r?\n)*.*/gm;
/** What follows it is often not code at all. */
const NEVER = /^[ \t]*#[ \t]*if[ \t]+(0|false)[ \t]*\r?(\n|$)/;
/** A whole body, which must not be dropped unseen. */
const BODY = /^\w[^;{}]*\)[^;{}]*\{[^]*^\}/m;

/** Every branch stays, as it does where the grammar takes the directive. */
export function withEveryBranch(text: string): string {
  return text.replace(CONDITIONAL, blank);
}

/** Where branches are parts of one statement, as two headers of one function are, only the first stays. */
export function withOneOfRivalBranches(text: string): string {
  // Each open conditional is a list of branches; the file is one with a single branch.
  const open: string[][] = [[""]];
  const append = (part: string): void => {
    const branches = open.at(-1)!;
    branches[branches.length - 1] += part;
  };
  let done = 0;
  for (const { 0: directive, 1: word, index } of text.matchAll(CONDITIONAL)) {
    append(text.slice(done, index));
    done = index + directive.length;
    if (word === "if") open.push([""]);
    else if (open.length > 1 && word === "el") open.at(-1)!.push("");
    else if (open.length > 1) append(joined(open.pop()!));
    append(NEVER.test(directive) ? directive : blank(directive));
  }
  append(text.slice(done));
  return withEveryBranch(open.flat().join(""));
}

function joined(branches: readonly string[]): string {
  const [first, ...others] = branches;
  if (NEVER.test(first)) return blank(first) + (others.length > 0 ? joined(others) : "");
  if (others.length === 0 || branches.every(isWhole) || others.some((each) => BODY.test(each))) {
    return branches.join("");
  }
  return first.trim() === "" ? first + joined(others) : first + blank(others.join(""));
}

function isWhole(branch: string): boolean {
  const code = codeAlone(branch).trim();
  const count = (mark: string): number => code.split(mark).length;
  return /^$|[;}:]$/.test(code) && !/^(else\b|[{|&?:])/.test(code) && count("{") === count("}") &&
    count("(") === count(")");
}
