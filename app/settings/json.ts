import { collecting, diagnosticsOf, Fault, type Span } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { SourceMap } from "../../core/source_map.ts";
import type { Json } from "../../core/value.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import type { Written } from "./check.ts";

/** Objects are `Map`s, and integers `bigint`s. `text` is the source's, with whatever is not JSON blanked out. */
export function jsonIn(source: SourceText, text: string = source.text): Required<Written<Json>> {
  try {
    return { data: readJson(text), locate: jsonLocator(source, text) };
  } catch (error) {
    throw new Fault(diagnosticsOf(error).map((diagnostic) => inSource(source, diagnostic)));
  }
}

/** It looks for the places only when there is a fault to put in one. */
export function jsonLocator(source: SourceText, text: string = source.text): Required<Written>["locate"] {
  const spans = new SourceMap();
  let tree: Json | undefined;
  return (path, diagnostic) => {
    tree ??= collecting([], () => readJson(text, { spans }));
    let node = tree;
    let span: Span | undefined;
    for (const step of path) {
      if (typeof node !== "object" || node === null) break;
      span = spans.get(node, step) ?? span;
      node = Array.isArray(node) ? node[Number(step)] : node.get(String(step));
    }
    return inSource(source, { ...diagnostic, span });
  };
}

/** Plain values; nothing, if the text is no JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Comments and trailing commas become spaces, so that every place stays where it was. */
export async function withoutComments(json: string): Promise<string> {
  const { stripComments } = await import("jsonc-parser");
  return stripComments(json, " ").replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, (_, string) => string ?? " ");
}
