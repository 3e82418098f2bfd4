import type { Span } from "./diagnostic.ts";
import type { Json, JsonObject } from "./value.ts";

type Parent = readonly Json[] | JsonObject;

/** Where each node of a tree was written. Leaves have no identity, so a node is known by its parent and its key. */
export class SourceMap {
  readonly #spans = new Map<Parent, Map<number | string, Span>>();

  set(parent: Parent, key: number | string, span: Span | undefined): void {
    if (span === undefined) return;
    const known = this.#spans.get(parent);
    if (known) known.set(key, span);
    else this.#spans.set(parent, new Map([[key, span]]));
  }

  get(parent: Parent, key: number | string): Span | undefined {
    return this.#spans.get(parent)?.get(key);
  }

  /** The span of the deepest node along a dotted path that has one. */
  find(root: Json, path: string): Span | undefined {
    let found: Span | undefined;
    let node: Json | undefined = root;
    for (const part of path === "" ? [] : path.split(".")) {
      if (typeof node !== "object" || node === null) break;
      // A node that a macro's template supplied was written nowhere, but one of its siblings was, on the same line.
      found = this.get(node, Array.isArray(node) ? Number(part) : part) ??
        (node === root ? undefined : found ?? this.#spans.get(node)?.values().next().value);
      node = Array.isArray(node) ? node[Number(part)] : node.get(part);
    }
    return found ?? (Array.isArray(node) ? this.get(node, 0) : undefined);
  }
}
