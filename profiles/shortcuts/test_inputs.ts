/** What a test passes to a function, and what it expects back. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import { scalarsIn, settingOf, type SpecialCase } from "./special_cases.ts";
import { calledName, classOf, enclosing, isLiteral, isScalar, statementOf, under } from "./walk.ts";

export interface Use {
  readonly line: number;
  /** The test also holds the literal that the case gives. */
  readonly expectsOutput: boolean;
}

interface Index {
  readonly scalars: ReadonlySet<string>;
  readonly calls: ReadonlyMap<string, readonly Sketch[]>;
}

const indexes = new WeakMap<readonly Sketch[], Index>();

function indexOf(nodes: readonly Sketch[]): Index {
  return {
    scalars: new Set(nodes.filter(isScalar).map(({ text }) => text)),
    calls: Map.groupBy(nodes.filter(({ kind }) => kind === "call"), calledName),
  };
}

/** Where a test passes the case's input to one of `names`, directly, by a variable or from a table of rows. */
export function useIn(
  { nodes }: SketchedFile,
  names: readonly string[],
  { fn, inputs, output }: SpecialCase,
): Use | undefined {
  const holdsInputs = (scalars: readonly string[]): boolean => inputs.every((input) => scalars.includes(input));
  const wanted = output && scalarsIn(output).filter((scalar) => !/^(true|false|null)$/.test(scalar));
  const holdsOutput = (node: Sketch): boolean => {
    const scalars = scalarsIn(node);
    return wanted !== undefined && wanted.every((scalar) => scalars.some((each) => isClose(each, scalar)));
  };
  if (!indexes.has(nodes)) indexes.set(nodes, indexOf(nodes));
  const index = indexes.get(nodes)!;
  if (!inputs.every((input) => index.scalars.has(input))) return undefined;
  const calls = names.flatMap((name) => index.calls.get(name) ?? []);
  const uses = calls.flatMap((call): Use[] => {
    const test = enclosing(call, "function") ?? statementOf(call);
    const passed = under(call).flatMap((node) =>
      isScalar(node) ? [node.text] : node.kind === "name" ? scalarsIn(settingOf(node)) : []
    );
    return holdsInputs(passed) ? [{ line: call.line, expectsOutput: holdsOutput(test) }] : [];
  });
  const takesRows = calls.some(({ parts }) => !parts.slice(1).every(isLiteral)) || (calls.length > 0 && classOf(fn));
  const rows = takesRows
    ? nodes.filter((node) => isRow(node) && holdsInputs(scalarsIn(node)) && holdsOutput(node))
    : [];
  return uses.find(({ expectsOutput }) => expectsOutput) ??
    rows.map(({ line }) => ({ line, expectsOutput: true })).at(-1) ?? uses[0];
}

/** An item of a table, an entry of a map, or a call of a helper with nothing but literals. */
function isRow(node: Sketch): boolean {
  if (node.kind === "call") return node.parts.length > 2 && node.parts.slice(1).every(isLiteral);
  return node.kind === "pair" || (node.parent?.kind === "list" && node.parts.length > 1);
}

/** A test of a fraction names it to a few decimals. */
function isClose(expected: string, given: string): boolean {
  return expected === given || (given.includes(".") && Math.abs(Number(expected) / Number(given) - 1) < 1e-3);
}
