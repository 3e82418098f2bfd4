/** A tree-sitter tree as plain objects, since each step across the WebAssembly border is slow. It has no comments. */
import type { TreeCursor } from "web-tree-sitter";

export class Syntax {
  readonly type: string;
  /** What it is to its parent, or "". */
  readonly field: string;
  readonly start: number;
  readonly end: number;
  /** With the tokens, whose type is their text. */
  readonly children: Syntax[] = [];
  readonly named: Syntax[] = [];

  constructor(cursor: TreeCursor, readonly source: string, readonly parent?: Syntax) {
    this.type = cursor.nodeType;
    this.field = cursor.currentFieldName ?? "";
    this.start = cursor.startIndex;
    this.end = Math.min(cursor.endIndex, source.length);
    if (!cursor.gotoFirstChild()) return;
    do {
      if (cursor.nodeType.endsWith("comment")) continue;
      const child = new Syntax(cursor, source, this);
      this.children.push(child);
      if (cursor.nodeIsNamed) this.named.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  child(field: string): Syntax | undefined {
    return this.children.find((child) => child.field === field);
  }

  /** The nearest ancestor of such a type. */
  above(type: RegExp): Syntax | undefined {
    return this.parent && (type.test(this.parent.type) ? this.parent : this.parent.above(type));
  }

  /** Itself and all under it, of such a type. */
  all(type: RegExp, found: Syntax[] = []): Syntax[] {
    if (type.test(this.type)) found.push(this);
    for (const child of this.named) child.all(type, found);
    return found;
  }
}
