/** Valid C# and Kotlin that their grammars do not know, said in a way that they do. No line moves. */
import { type Spellings, withEachRivalBranch, withEveryBranch } from "./conditionals.ts";
import { blank, inPlaceOf } from "./text.ts";

const COLLECTION = /\[(?<=(?:[=(,:]|\s\?|\?\?|=>|\breturn)\s*\[)([^[\]]{0,2000})\](?=\s*[;,):}])/g;

/** A collection expression, and `params` on what is no array. */
export function* olderCSharp(text: string): Iterable<Spellings> {
  const older = text.replace(COLLECTION, "new[]{$1}")
    .replace(/(?<=[(,]\s*|\]\s*)params(?= \w)/g, blank);
  yield [older];
  yield [withEveryBranch(older)];
  yield withEachRivalBranch(older);
}

/** A member on the line of its class's last brace. */
export function withKotlinSemicolons(text: string): string {
  return text.replace(/(?<=[^\s{;,]) (?= *\})/g, ";");
}

/** A primary constructor on a line under its class's name. */
const LOWER_CONSTRUCTOR = /\n(?<=\bclass \w+(?:<.*>)?[ \t]*\r?\n)(?:\s|\/\/.*\n|@\w+\b|[a-z]+ )*?constructor\(/g;

export function* olderKotlin(text: string): Iterable<Spellings> {
  const joined = text.replace(LOWER_CONSTRUCTOR, (found) => inPlaceOf(found, "("));
  yield [joined];
  yield [withKotlinSemicolons(joined)];
}

const SWIFT_DIRECTIVE = /^[ \t]*#(?:if|elseif|else|endif)\b.*/gm;

/** Conditions of compilation and availability, macros such as `#Preview`, and the marks of concurrency. */
export function* olderSwift(text: string): Iterable<Spellings> {
  const older = (each: string): string =>
    each.replace(SWIFT_DIRECTIVE, blank)
      .replace(/#(?:un)?available\([^()]*\)/g, (found) => inPlaceOf(found, "true"))
      .replace(/(?<![\w"#\\])#(?!(?:selector|keyPath)\b)(?=[A-Za-z])/g, "_")
      .replace(/(?<=(?::|->|\(|inout) ?)sending (?=[\w(@[])|\bnonisolated\(\w+\)|(?<=\bthrows)\([\w. ]+\)/g, blank)
      .replaceAll("(())", "( 0)");
  yield [older(text)];
  yield withEachRivalBranch(text).map(older);
}
