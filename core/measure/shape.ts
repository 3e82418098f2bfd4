/** Checks on the shape of a canonical tree, shared by everything that loads one. */
import { type Diagnostic, Fault } from "../diagnostic.ts";
import { brief, displayed } from "../display.ts";
import { suggest } from "../suggest.ts";
import { isFilled, type Json } from "../value.ts";
import { isOneOf } from "../vocabulary.ts";
import { messages } from "./messages.ts";

export function failAt(path: string, diagnostic: Diagnostic): never {
  throw new Fault({ ...diagnostic, path });
}

export function malformed(node: Json | undefined, path: string, form: string): never {
  failAt(path, messages.malformed(form, brief(node ?? null)));
}

/** `node`, if it is `[head, …]` with a length from `shortest` to `longest`. */
export function nodeOf(
  node: Json,
  path: string,
  head: string,
  form: string,
  shortest: number,
  longest = shortest,
): Json[] {
  if (Array.isArray(node) && node[0] === head && node.length >= shortest && node.length <= longest) return node;
  malformed(node, path, `["${head}", ${form}]`);
}

export function nameOf(node: Json, path: string): string {
  return isFilled(node) ? node : malformed(node, path, '"…"');
}

export function wordOf<T extends string>(node: Json, path: string, vocabulary: string, words: readonly T[]): T {
  if (isOneOf(words, node)) return node;
  failAt(path, messages.unknownWord(vocabulary, displayed(node), suggest(displayed(node), words)));
}
