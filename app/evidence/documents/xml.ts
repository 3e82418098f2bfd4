/** XML. Attributes and child elements are members alike; an element with neither is its text. */
import { parseXml, type XmlElement, XmlError } from "@rgrove/parse-xml";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { failOn, LineFinder, LineMap, Repeats } from "./lines.ts";
import { messages } from "./messages.ts";

export const XML_READER: Reader = { parse: parseDocument, isUntyped: true };

/** Each node's `start` is its offset. An entity that a DTD defines is never expanded: it is refused. */
export function rootOf(text: string): XmlElement {
  // Scripts leave blank lines before the declaration, where XML allows none.
  const tidy = text.replace(/^\s+<\?xml\s[^>]*>/, (start) => start.replace(/\S/g, " "));
  try {
    return parseXml(tidy, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return failOn(error.line, messages.invalid("XML", error.message.split(" (line ")[0]), error.column);
  }
}

export function elementsOf({ children }: XmlElement, name?: string): XmlElement[] {
  const elements = children.filter((child): child is XmlElement => child.type === "element");
  return name === undefined ? elements : elements.filter((element) => element.name === name);
}

function parseDocument(text: string): Parsed {
  const finder = new LineFinder(text);
  const lines = new LineMap();
  const repeats = new Repeats(lines);
  const valueOf = (element: XmlElement): Json => {
    const children = elementsOf(element);
    const attributes = Object.entries(element.attributes);
    const ownText = element.children.map((child) => "text" in child && child.type !== "element" ? child.text : "").join(
      "",
    ).trim();
    if (children.length === 0 && attributes.length === 0) return ownText;
    const childNames = new Set(children.map(({ name }) => name));
    const members: JsonObject = new Map(
      attributes.map(([name, value]) => [childNames.has(name) ? `@${name}` : name, value]),
    );
    for (const child of children) repeats.add(members, child.name, valueOf(child), finder.lineAt(child.start));
    return ownText === "" ? members : members.set(members.has("value") ? "#text" : "value", ownText);
  };
  const root = rootOf(text);
  const line = finder.lineAt(root.start);
  const document: JsonObject = new Map();
  repeats.add(document, root.name, valueOf(root), line);
  return { documents: [{ value: document, line }], lines, repeats };
}
