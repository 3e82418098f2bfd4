/** One small syntax tree for Python, TypeScript and JavaScript, so that a question about code is written once. */

/** After each kind, what its `text` and its `parts` hold. A part that the source leaves out is an empty `block`. */
export type Kind =
  | "string" // the value
  | "number" // the value, as JavaScript prints it
  | "word" // true, false or null
  | "name" // the name; `this` is `self`
  | "member" // the member's name; [object]
  | "index" // [object, key]
  | "call" // [callee, ...arguments]; a keyword argument is a pair
  | "list" // items
  | "map" // pairs
  | "pair" // [key, value]
  | "template" // pieces
  | "operator" // `==`, `!=`, `in`, `and`, `or`, `not`, `typeof`, `void` or another; operands
  | "assign" // [target, value]
  | "block" // statements, without `pass` and docstrings
  | "if" // [condition, block, block]
  | "choice" // [condition, value, value]
  | "switch" // [subject, ...cases]
  | "case" // [pattern, guard, block]
  | "loop"
  | "return" // [value]
  | "throw"
  | "try" // [block, else, finally, ...handlers]
  | "handler" // the error's name; [list of types, block]
  | "with" // [block, ...managers]
  | "function" // its name, or what it is assigned to; [list of parameters, of decorators, block, doc, list of defaults]
  | "class" // its name; [list of bases, block]
  | "import" // the module; the names taken from it. Under `operator` "type" if it loads nothing
  | "other"; // the parser's name for it

export interface Sketch {
  readonly kind: Kind;
  readonly text: string;
  readonly line: number;
  readonly lastLine: number;
  readonly parts: readonly Sketch[];
  parent?: Sketch;
}

export interface Comment {
  readonly line: number;
  /** Without the marks that open and close it. */
  readonly text: string;
}

export interface SketchedFile {
  readonly isPython: boolean;
  /** Each before its parts, the root first. */
  readonly nodes: readonly Sketch[];
  readonly comments: readonly Comment[];
  readonly error?: { readonly message: string; readonly line: number };
}

export function sketch(kind: Kind, text: string, line: number, lastLine: number, parts: readonly Sketch[]): Sketch {
  const node: Sketch = { kind, text, line, lastLine, parts, parent: undefined };
  for (const part of parts) part.parent = node;
  return node;
}
