import type { Kind, Sketch } from "./sketch.ts";

/** `root` and all under it, each before its parts. `enters` says which of those under it to open. */
export function under(root: Sketch, enters: (node: Sketch) => boolean = () => true): Sketch[] {
  const nodes: Sketch[] = [];
  const pending = [root];
  while (pending.length > 0) {
    const node = pending.pop()!;
    nodes.push(node);
    if (node !== root && !enters(node)) continue;
    for (let i = node.parts.length - 1; i >= 0; i--) pending.push(node.parts[i]);
  }
  return nodes;
}

/** Without what is inside the functions that it defines. */
export function ownNodes(root: Sketch): Sketch[] {
  return under(root, ({ kind }) => kind !== "function");
}

/** Innermost first. */
export function above(node: Sketch): Sketch[] {
  const nodes: Sketch[] = [];
  for (let each = node.parent; each; each = each.parent) nodes.push(each);
  return nodes;
}

export function enclosing(node: Sketch, kind: Kind): Sketch | undefined {
  return above(node).find((each) => each.kind === kind);
}

export function statementOf(node: Sketch): Sketch {
  return [node, ...above(node)].find(({ parent }) => parent?.kind === "block") ?? node;
}

/** `a.b().c`; it starts with a dot when no name is at its root. */
export function pathOf({ kind, text, parts }: Sketch): string {
  if (kind === "name") return text;
  if (kind === "member") return `${pathOf(parts[0])}.${text}`;
  if (kind === "index") return `${pathOf(parts[0])}[]`;
  return kind === "call" ? `${pathOf(parts[0])}()` : "";
}

/** The last name of what `node` calls; empty if it is no call. */
export function calledName(node: Sketch): string {
  return node.kind === "call" && /^(name|member)$/.test(node.parts[0].kind) ? node.parts[0].text : "";
}

export function isScalar({ kind }: Sketch): boolean {
  return kind === "string" || kind === "number" || kind === "word";
}

export function isWord(node: Sketch | undefined, word: string): boolean {
  return node?.kind === "word" && node.text === word;
}

/** A scalar, or a collection of nothing else. */
export function isLiteral(node: Sketch): boolean {
  return isScalar(node) || (["list", "map", "pair"].includes(node.kind) && node.parts.every(isLiteral));
}

export function isAbsent({ kind, parts }: Sketch): boolean {
  return kind === "block" && parts.length === 0;
}

/** A short rendering of a value, the same however it was laid out. */
export function shown(node: Sketch): string {
  const parts = (): string[] => node.parts.map(shown);
  if (node.kind === "string") return JSON.stringify(node.text);
  if (node.kind === "list") return `[${parts().join(", ")}]`;
  if (node.kind === "map") return `{${parts().join(", ")}}`;
  if (node.kind === "pair") return parts().join(": ");
  if (node.kind === "call") return `${pathOf(node.parts[0])}(${parts().slice(1).join(", ")})`;
  return isScalar(node) ? node.text : isAbsent(node) ? "null" : pathOf(node) || "…";
}

export function bodyOf(fn: Sketch): Sketch {
  return fn.parts[2];
}

/** Without the object that a method is called on. */
export function parametersOf(fn: Sketch): string[] {
  return fn.parts[0].parts.map(({ text }) => text).filter((name) => name !== "self" && name !== "cls");
}

/** The class of which `fn` is a method. */
export function classOf(fn: Sketch): Sketch | undefined {
  const owner = statementOf(fn).parent?.parent;
  return owner?.kind === "class" ? owner : undefined;
}

/** `Class.method`, or `outer.inner`. */
export function qualifiedName(node: Sketch): string {
  return [node, ...above(node)].filter(({ kind, text }) => (kind === "function" || kind === "class") && text !== "")
    .map(({ text }) => text).reverse().join(".");
}

const LOGGING =
  /(^|\.)(_*(console|log|logger|logging|warnings|traceback)|getLogger\(\))\.\w+$|^(print|debug|log|warn)$|std(err|out)\.write$/i;

export function isLogging(node: Sketch): boolean {
  return node.kind === "call" && LOGGING.test(pathOf(node.parts[0]));
}
