import type { Node } from "@babel/types";
import type { Named } from "../inspected.ts";
import { isGlobalType } from "./inspection_globals.ts";
import { lineOf, namesDeclared } from "./inspection_nodes.ts";

/** A dotted type is left alone, since `NodeJS.Timeout` and `JSX.Element` come from ambient namespaces. */
export function undefinedTypes(nodes: readonly Node[]): Named[] {
  const declared = new Set(nodes.flatMap(namesDeclared));
  return nodes.flatMap((node) => {
    if (node.type !== "TSTypeReference" || node.typeName.type !== "Identifier") return [];
    const { name } = node.typeName;
    return declared.has(name) || isGlobalType(name) ? [] : [{ name, line: lineOf(node) }];
  });
}
