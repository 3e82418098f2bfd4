/** Names for what is drafted, from those of files and columns. */
import { RESERVED_RELATIONS } from "../../../core/reflection/relations.ts";
import { fold } from "../../../core/suggest.ts";

/** `Order Items`, `orderItems` and `order-items` are all `order_items`. */
export function identifierOf(text: string, fallback: string): string {
  const words = fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1_$2")).split(/[^a-z0-9]+/).filter(Boolean);
  return /^[a-z]/.test(words[0] ?? "") ? words.join("_") : [fallback, ...words].join("_");
}

/** Oracle's own relations, and the domain of the measures about them, are not for a project's data. */
export function relationNameOf(text: string): string {
  const name = identifierOf(text, "data");
  return RESERVED_RELATIONS.has(name) || name === "meta" ? `${name}s` : name;
}

const ENDS_IN_ID_BY_CHANCE = /^(\w+paid|(in)?valid|humid|liquid|fluid|solid|hybrid|lipid|rapid|covid|android)$/;

/** The header `productID` gives the column `productid`, which is still two words. */
export function wordsOf(name: string): string[] {
  return identifierOf(name, "x").split("_").flatMap((word) =>
    /^.{3,}id$/.test(word) && !ENDS_IN_ID_BY_CHANCE.test(word) ? [word.slice(0, -2), "id"] : [word]
  );
}

/** Whether two words are one noun, in English or Spanish, in the singular or the plural. */
export function isSameNoun(a: string, b: string): boolean {
  const stem = (word: string): string => word.replace(/(ies|es|s|e|y)$/, "");
  return stem(a) === stem(b) || a === stem(b) || b === stem(a);
}

/** `name`, or else it with the first number that makes it new. It is added to `taken`. */
export function claimed(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return free;
}
