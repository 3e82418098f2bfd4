/** One small syntax tree for Python, JavaScript, Go and Rust, so that each question about a test is answered once. */
import type { SensedFile } from "../profile.ts";

/** Beside each kind, its `text` and its `parts`. */
export type Kind =
  | "name" // the name
  | "string" // its value
  | "literal" // a number, `true`, `false` or `null`
  | "member" // the property; [object]
  | "call" // [callee, ...arguments]
  | "keyword" // the key of an argument or a property; [value]
  | "list" // `tuple` or nothing; the items
  | "object" // its keywords
  | "not" // [operand]
  | "operator" // as JavaScript spells it; the operands
  | "function" // its name; [decorators, parameters, body]
  | "class" // its name; [decorators, bases, body]. Rust's modules too
  | "block" // the statements
  | "if" // [condition, then, else], as a statement or as an expression
  | "for" // [target, collection, body]
  | "while" // [condition, body]
  | "try" // [body, else, finally, ...catches]
  | "catch" // the name that it binds; [types, body]
  | "with" // [managers, body]
  | "assign" // `declare`, `=` or `+=`; [target, value]
  | "import" // the name that it binds; [the module as a string, what is taken as a string]
  | "assert" // [condition]
  | "await" // [operand]
  | "return" // [value], if it has one
  | "throw" // [value], if it has one
  | "jump" // `break` or `continue`
  | "other"; // the parser's name for it; what it holds

export interface Outline {
  readonly kind: Kind;
  readonly text: string;
  /** Offsets in the source. A decorated definition starts at its first decorator. */
  readonly start: number;
  readonly end: number;
  readonly parts: readonly Outline[];
}

export type Outlined =
  | { readonly root: Outline; readonly error?: undefined }
  | { readonly root?: undefined; readonly error: NonNullable<SensedFile["error"]> };

/** `root` and all under it, in source order. It does not look into what `enters` turns down. */
export function under(root: Outline, enters: (node: Outline) => boolean = () => true): Outline[] {
  const found: Outline[] = [];
  const pending = [root];
  for (let node; (node = pending.pop());) {
    found.push(node);
    if (node !== root && !enters(node)) continue;
    for (let i = node.parts.length - 1; i >= 0; i--) pending.push(node.parts[i]);
  }
  return found;
}

export function isDefinition({ kind }: Outline): boolean {
  return kind === "function" || kind === "class";
}

export function decoratorsOf(definition: Outline): readonly Outline[] {
  return definition.parts[0].parts;
}

export function bodyOf(definition: Outline): Outline {
  return definition.parts[2];
}

/** A call's arguments that have no keyword. */
export function argumentsOf(call: Outline): Outline[] {
  return call.kind === "call" ? call.parts.slice(1).filter(({ kind }) => kind !== "keyword") : [];
}

/** A keyword argument of a call, or a property of an object. */
export function keywordOf(node: Outline, key: string): Outline | undefined {
  return node.parts.findLast(({ kind, text }) => kind === "keyword" && text === key)?.parts[0];
}

/** `a.b().c`, as written; it starts with a dot when no name is at its root. */
export function dotted(node: Outline): string {
  if (node.kind === "member") return `${dotted(node.parts[0])}.${node.text}`;
  if (node.kind === "call") return `${dotted(node.parts[0])}()`;
  return node.kind === "name" ? node.text : "";
}

/** Equal for two pieces of code that differ only in layout, quotes and comments. */
export function shapeOf(node: Outline, isHidden?: (node: Outline) => boolean): string {
  if (isHidden?.(node)) return "_";
  const head = node.kind === "string" ? JSON.stringify(node.text) : `${node.kind}:${node.text}`;
  return node.parts.length === 0 ? head : `${head}(${node.parts.map((part) => shapeOf(part, isHidden)).join()})`;
}
