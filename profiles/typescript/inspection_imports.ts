import { builtinModules } from "node:module";
import type { Node } from "@babel/types";
import type { InspectedImport } from "../inspected.ts";
import { calleeOf, keyText } from "./inspection_nodes.ts";
import { lineOf, literalOf } from "./syntax.ts";

export function importsOf(nodes: readonly Node[], text: string): InspectedImport[] {
  return nodes.flatMap((node): InspectedImport[] => {
    const source = sourceOf(node);
    if (!source) return [];
    const specifier = literalOf(source);
    const place = { names: namesOf(node), line: lineOf(node), isTypeOnly: isTypeOnly(node) };
    return specifier === undefined
      ? [{ specifier: text.slice(source.start!, source.end!), package: "", origin: "computed", ...place }]
      : [{ specifier, ...packageOf(specifier), ...place }];
  });
}

/** The node that names a module, if `node` imports one. */
export function sourceOf(node: Node): Node | null | undefined {
  if (node.type === "TSExternalModuleReference") return node.expression;
  if (node.type === "CallExpression" && (node.callee.type === "Import" || calleeOf(node) === "require")) {
    return node.arguments[0];
  }
  return "source" in node ? node.source as Node | null : undefined;
}

function namesOf(node: Node): string[] {
  if (node.type !== "ImportDeclaration") return [];
  return node.specifiers.flatMap((each) => each.type === "ImportSpecifier" ? [keyText(each.imported)] : []);
}

export function isTypeOnly(node: Node): boolean {
  if (node.type === "TSImportType" || ("exportKind" in node && node.exportKind === "type")) return true;
  if ("importKind" in node && node.importKind === "type") return true;
  return node.type === "ImportDeclaration" && node.specifiers.length > 0 && node.specifiers.every(isTypeOnly);
}

export function packageOf(specifier: string): Pick<InspectedImport, "package" | "origin"> {
  // `#x` is a package.json's own alias, and no package can be called `@/x` or `~/x`.
  if (/^(\.\.?(\/|$)|\/|#|[@~]\/|file:)/.test(specifier)) return { package: "", origin: "relative" };
  if (/^(https?|data):/.test(specifier)) return { package: specifier, origin: "third_party" };
  const name = specifier.replace(/^(npm|jsr|node|bun):\/?/, "").match(/^(@[^/]+\/)?[^/@]*/)![0];
  const isStandard = /^(node|bun):/.test(specifier) || builtinModules.includes(specifier);
  return { package: name, origin: isStandard ? "standard" : "third_party" };
}
