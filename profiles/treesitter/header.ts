/** A function's name, parameters and extent. The grammars share most of their field names. */
import type { Node } from "web-tree-sitter";
import type { SensedFunction } from "../profile.ts";
import { ANONYMOUS, oneLine } from "../text.ts";

const BODIES = ["function_body", "block", "arrow_expression_clause"];
/** Nodes that are all body, with any parameters inside. */
const BRACES = ["lambda_literal", "computed_property", "block", "do_block"];
const LISTS = ["function_value_parameters", "lambda_parameters", "lambda_function_type_parameters"];
const NOT_PARAMETERS = /comment$|^attribute_(item|list)$|^parameter_modifiers$|^preproc_|^ERROR$/;
const NAMES =
  /identifier$|^(variable_name|implicit_parameter|operator_name|destructor_name|self|constant|instance_variable)$/;
const BINDERS =
  /^(let_declaration|(variable|init)_declarator|assignment(_expression|_statement)?|(short_var|property)_declaration|var_spec)$/;
/** What may stand between a lambda and the variable that it is bound to. */
const WRAPPERS = ["expression_list", "equals_value_clause", "accessor_list"];

export type Header = Omit<SensedFunction, "cyclomatic" | "nesting_depth">;

function bodyOf(node: Node): Node | undefined {
  return node.childForFieldName("body") ?? node.namedChildren.find(({ type }) => BODIES.includes(type));
}

/** Nothing for a declaration with no body. */
export function headerOf(node: Node, text: string): Header | undefined {
  const mayBeEmpty = BRACES.includes(node.type) || /^(singleton_)?method$|^secondary_constructor$/.test(node.type);
  return mayBeEmpty || bodyOf(node) ? headerNamed(node, nameOf(node, functionDeclarator(node)), text) : undefined;
}

export function headerNamed(node: Node, name: string, text: string): Header {
  const body = bodyOf(node);
  const list = parameterList(functionDeclarator(node) ?? node);
  const parameters = parametersIn(list, node);
  const end = body && !BRACES.includes(node.type)
    ? body.startIndex
    : (list ?? node.childForFieldName("name"))?.endIndex;
  return {
    name,
    line: node.startPosition.row + 1,
    parameters,
    signature: oneLine(text.slice(node.startIndex, end ?? node.startIndex + 1)),
    parameter_count: parameters.length,
    function_length: lastRow(node) - node.startPosition.row + 1,
  };
}

function lastRow({ endPosition: { row, column } }: Node): number {
  return column === 0 ? row - 1 : row;
}

/** In C and C++, the name and parameters sit under the pointers of the return type. */
function functionDeclarator(node: Node): Node | undefined {
  let innermost: Node | undefined;
  for (let at = node.childForFieldName("declarator"); at; at = innerDeclarator(at)) {
    if (/(function|lambda)_declarator$/.test(at.type)) innermost = at;
  }
  return innermost;
}

function innerDeclarator(node: Node): Node | null {
  return node.childForFieldName("declarator") ??
    (/^(reference|parenthesized|variadic)_declarator$/.test(node.type) ? node.lastNamedChild : null);
}

function parameterList(node: Node): Node | undefined {
  const inner = node.type === "lambda_literal" ? node.childForFieldName("type") ?? node : node;
  return node.childForFieldName("parameters") ?? inner.namedChildren.find(({ type }) => LISTS.includes(type));
}

function parametersIn(list: Node | undefined, owner: Node): string[] {
  // Swift, and Kotlin's setters, have no node for the list.
  const bare = /^(setter|(will|did)set_clause)$/.test(owner.type) ? /^(simple_)?identifier$/ : /^parameter$/;
  if (!list) return owner.namedChildren.filter(({ type }) => bare.test(type)).flatMap(namesOf);
  if (NAMES.test(list.type)) return [list.text];
  const items = list.children.filter((item, i, all) =>
    item.isNamed
      // Kotlin's default values, and the type of C#'s `params`, stand in the list by themselves.
      ? !NOT_PARAMETERS.test(item.type) && !["=", "params"].includes(all[i - 1]?.type) &&
        list.fieldNameForChild(i) !== "locals"
      : item.type === "..." || item.type === "_"
  );
  return items.length === 1 && items[0].text === "void" ? [] : items.flatMap(namesOf);
}

/** Go declares several names with one type. An unnamed parameter goes by its text. */
function namesOf(parameter: Node): string[] {
  if (NAMES.test(parameter.type)) return [parameter.text];
  const named = parameter.childrenForFieldName("name").filter(({ type }) =>
    NAMES.test(type) && type !== "type_identifier"
  );
  if (named.length > 0) return named.map(({ text }) => text);
  const inner = parameter.childForFieldName("pattern") ?? innerDeclarator(parameter) ??
    parameter.namedChildren.find(({ type }) => /^(identifier|self|variable_declarator)$/.test(type));
  return inner && !inner.type.startsWith("abstract_") ? namesOf(inner).slice(0, 1) : [oneLine(parameter.text)];
}

function nameOf(node: Node, declarator: Node | undefined): string {
  let named = declarator?.childForFieldName("declarator") ?? node.childForFieldName("name") ??
    node.childForFieldName("operator");
  while (named?.type === "qualified_identifier" || named?.type === "parenthesized_declarator") {
    named = named.lastNamedChild;
  }
  if (named && node.type !== "accessor_declaration") return named.text;
  const keyword = /^(deinit)_declaration$|^secondary_(constructor)$|^([gs]et)ter$/.exec(node.type)?.slice(1).find(
    Boolean,
  );
  return keyword ?? named?.text ?? boundName(node) ?? ANONYMOUS;
}

function boundName(node: Node): string | undefined {
  let holder = node.type.endsWith("block") ? node.parent!.parent : node.parent;
  while (holder && WRAPPERS.includes(holder.type)) holder = holder.parent;
  if (!holder || !BINDERS.test(holder.type)) return undefined;
  const target =
    ["pattern", "name", "left", "declarator"].map((field) => holder.childForFieldName(field)).find(Boolean) ??
      holder.namedChildren.find(({ type }) => type === "variable_declaration")?.firstNamedChild;
  return target?.text.match(/^[$@]?([\p{L}\d_]+)$/u)?.[1];
}
