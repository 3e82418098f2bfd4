/** The modules that a file asks for, and whether it can do without each. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import { above, calledName, pathOf, under } from "./walk.ts";

export interface Imported {
  readonly line: number;
  readonly specifier: string;
  /** Its absence is handled, or only a type checker reads it. */
  readonly isOptional: boolean;
}

export function importsIn({ nodes, isPython }: SketchedFile): Imported[] {
  const loaders = isPython ? ["import_module", "__import__"] : nodes
    .filter(({ kind, parts }) => kind === "assign" && calledName(parts[1]) === "createRequire")
    .map(({ parts }) => parts[0].text);
  return nodes.flatMap((node) => {
    const isLoaded = node.kind === "call" && node.parts[1]?.kind === "string" &&
      (loaders.includes(calledName(node)) || pathOf(node.parts[0]) === "createRequire()");
    if (node.kind !== "import" && !isLoaded) return [];
    const isOptional = [node, ...above(node)].some((each) => isGuarded(each, isPython));
    return [{ line: node.line, specifier: isLoaded ? node.parts[1].text : node.text, isOptional }];
  });
}

function isGuarded(node: Sketch, isPython: boolean): boolean {
  const { parent } = node;
  const catchesAbsence = (types: readonly Sketch[]): boolean =>
    types.length === 0 || types.some((type) => /^(ImportError|ModuleNotFoundError|(Base)?Exception)$/.test(type.text));
  switch (parent?.kind) {
    case "try":
      return parent.parts.slice(3).some((handler) => catchesAbsence(handler.parts[0].parts)) &&
        node === parent.parts[0];
    case "with":
      return parent.parts.some((each) => calledName(each) === "suppress" && catchesAbsence(each.parts.slice(1)));
    case "if":
      return node === parent.parts[1] &&
        under(parent.parts[0]).some(({ text }) => /^(TYPE_CHECKING|find_spec)$/.test(text));
    default:
      return !isPython && (parent?.kind === "operator" && parent.text === "type" || parent?.text === "catch");
  }
}
