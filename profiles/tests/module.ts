/** An outlined file, and what its names stand for. */
import type { CodeSource } from "../profile.ts";
import { oneLine } from "../text.ts";
import { argumentsOf, isDefinition, type Outline, under } from "./outline.ts";

export type Family = "python" | "script" | "go" | "rust";

/** One place where a name gets a value. */
export interface Binding {
  /** An import, a definition, an assignment, a loop, or the name itself for a parameter. */
  readonly by: Outline;
  /** For `const { key: name } = value`. */
  readonly key?: string;
  /** For a plain assignment. */
  readonly value?: Outline;
}

/** Aliases may go round in a circle. */
const MOST_ALIASES = 8;
/** The modules whose default export is known by one name, whatever it is imported as. */
const USUAL_NAMES = new Map([["test", "test"], ["ava", "test"], ["tape", "test"], ["assert", "assert"]]);
const NAMESPACES = /^(vitest|bun:test|@jest\/globals|mocha|globalThis|global|window)\./;

export class Module {
  readonly nodes: readonly Outline[];
  readonly #parents = new Map<Outline, Outline>();
  readonly #scopes = new Map<Outline, Map<string, Binding[]>>();
  readonly #callees = new Map<Outline, string>();
  readonly #lineStarts = [0];

  constructor(readonly source: CodeSource, readonly family: Family, readonly root: Outline) {
    this.nodes = under(root);
    for (const node of this.nodes) for (const part of node.parts) this.#parents.set(part, node);
    for (const { index } of source.text.matchAll(/\n/g)) this.#lineStarts.push(index + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#lineStarts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** Its source, on one line. */
  written({ start, end }: Outline): string {
    return oneLine(this.source.text.slice(start, end));
  }

  parentOf(node: Outline): Outline | undefined {
    return this.#parents.get(node);
  }

  /** Nearest first. */
  ancestorsOf(node: Outline): Outline[] {
    const ancestors: Outline[] = [];
    for (let at = this.parentOf(node); at; at = this.parentOf(at)) ancestors.push(at);
    return ancestors;
  }

  /** The nearest function that holds it. */
  functionOf(node: Outline): Outline | undefined {
    return this.ancestorsOf(node).find(({ kind }) => kind === "function");
  }

  /** The path of what it calls; empty if it is no call. */
  calleeOf(node: Outline): string {
    if (node.kind !== "call") return "";
    if (!this.#callees.has(node)) this.#callees.set(node, this.pathOf(node.parts[0]));
    return this.#callees.get(node)!;
  }

  /** Those of the nearest function that has any, or else of the file. */
  bindingsOf(name: Outline): readonly Binding[] {
    for (let at = this.parentOf(name); at; at = this.parentOf(at)) {
      const found = at.kind === "function" || at === this.root ? this.bindingsIn(at).get(name.text) : undefined;
      if (found) return found;
    }
    return [];
  }

  bindingsIn(scope: Outline): ReadonlyMap<string, readonly Binding[]> {
    if (!this.#scopes.has(scope)) this.#scopes.set(scope, bindingsIn(scope, this.family === "script"));
    return this.#scopes.get(scope)!;
  }

  /** For a name that is given one value and no other, that value. Otherwise the node itself. */
  valueOf(node: Outline): Outline {
    let value = node;
    for (let step = 0; step < MOST_ALIASES && value.kind === "name"; step++) {
      const [only, ...others] = this.bindingsOf(value);
      const next = only?.by.kind === "function" ? only.by : only?.key ? undefined : only?.value;
      if (!next || others.length > 0) break;
      value = next;
    }
    return value;
  }

  /** Its dotted name, with imports and aliases seen through: `pytest.mark.skip`, `test.each().skip`. */
  pathOf(node: Outline): string {
    return this.#pathOf(node, 0).replace(NAMESPACES, "").replace(/^assert\.(strict|default)\b/, "assert");
  }

  #pathOf(node: Outline, depth: number): string {
    const [first] = node.parts;
    switch (node.kind) {
      case "member":
        return `${this.#pathOf(first, depth)}.${node.text}`;
      case "await":
        return this.#pathOf(first, depth);
      case "if":
        return this.#pathOf(node.parts[1], depth);
      case "call": {
        const [module] = argumentsOf(node);
        const isRequire = first.kind === "name" && first.text === "require" && module?.kind === "string";
        return isRequire ? usualName(module.text) ?? module.text : `${this.#pathOf(first, depth)}()`;
      }
      case "name":
        return depth < MOST_ALIASES ? this.#pathOfName(node, depth) : node.text;
      default:
        return "";
    }
  }

  #pathOfName(name: Outline, depth: number): string {
    const bindings = this.bindingsOf(name);
    const imported = bindings.find(({ by }) => by.kind === "import")?.by;
    if (imported) return this.#importedPath(imported);
    const { value, key } = bindings.length === 1 ? bindings[0] : { value: undefined, key: undefined };
    if (!value) return name.text;
    const path = this.#pathOf(value, depth + 1);
    const isRequired = /^require\(|^await import\(/.test(this.source.text.slice(value.start, value.start + 13));
    if (isRequired && !USUAL_NAMES.has(path)) return key ?? name.text;
    return path === "" ? name.text : key ? `${path}.${key}` : path;
  }

  #importedPath({ text: local, parts: [{ text: module }, { text: taken }] }: Outline): string {
    if (this.family === "python") return taken ? `${module}.${taken}` : module;
    if (!taken || taken === "default") return usualName(module) ?? (NAMESPACES.test(`${module}.`) ? module : local);
    return usualName(module) === "assert" && taken !== "assert" ? `assert.${taken}` : taken;
  }
}

function usualName(module: string): string | undefined {
  return USUAL_NAMES.get(module.replace(/^node:|\/strict$/g, ""));
}

function bindingsIn(scope: Outline, needsDeclaring: boolean): Map<string, Binding[]> {
  const bindings = new Map<string, Binding[]>();
  const bind = (name: string, binding: Binding): void => {
    if (!bindings.get(name)?.push(binding)) bindings.set(name, [binding]);
  };
  if (scope.kind === "function") { for (const name of namesIn(scope.parts[1])) bind(name.text, { by: name }); }
  for (const by of under(scope, (node) => !isDefinition(node))) {
    if (by === scope) continue;
    if (by.kind === "import" || (isDefinition(by) && by.text !== "")) bind(by.text, { by });
    if (by.kind !== "assign" && by.kind !== "for") continue;
    if (needsDeclaring && by.kind === "assign" && by.text !== "declare") continue;
    for (const [name, binding] of assignedBy(by)) bind(name, binding);
  }
  addInnerWrites(scope, bindings);
  return bindings;
}

function namesIn(pattern: Outline): Outline[] {
  return under(pattern, ({ kind }) => kind !== "member").filter(({ kind }) => kind === "name");
}

/** The names that an assignment or a loop binds. */
function assignedBy(by: Outline): Array<[string, Binding]> {
  const [target, value] = by.parts;
  const isPlain = by.kind === "assign" && by.text !== "+=";
  const each = (pattern: Outline, binding: Binding): Array<[string, Binding]> =>
    namesIn(pattern).map(({ text }) => [text, binding]);
  if (target.kind === "name") return [[target.text, { by, value: isPlain ? value : undefined }]];
  if (target.kind === "list" || target.kind === "block") return each(target, { by });
  if (target.kind !== "object" || !isPlain) return [];
  return target.parts.flatMap((part) => {
    const isKeyed = part.kind === "keyword" && part.parts[0].kind === "name";
    return each(part, isKeyed ? { by, value, key: part.text } : { by });
  });
}

/** An inner function may write to a name of this scope. */
function addInnerWrites(scope: Outline, bindings: ReadonlyMap<string, Binding[]>): void {
  for (const by of under(scope).filter(({ kind, text }) => kind === "assign" && text !== "declare")) {
    for (const name of by.parts[0].kind === "other" ? [] : namesIn(by.parts[0])) {
      const known = by.parts[0].kind === "member" ? undefined : bindings.get(name.text);
      if (known && !known.some((binding) => binding.by === by)) known.push({ by });
    }
  }
}
