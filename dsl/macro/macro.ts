import { Fault } from "../../core/diagnostic.ts";
import { brief, displayed } from "../../core/display.ts";
import { failAt, malformed, nameOf, nodeOf } from "../../core/measure/shape.ts";
import type { SourceMap } from "../../core/source_map.ts";
import { suggest } from "../../core/suggest.ts";
import { isNode, type Json } from "../../core/value.ts";
import { UNDECLARED } from "../../core/vocabulary.ts";
import type { Placed } from "../line.ts";
import { messages } from "../messages.ts";
import type { ShortForm } from "./standard.ts";

export interface Macro {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly guards: ReadonlyArray<{ readonly condition: Json; readonly message: string }>;
  readonly template: Json;
  /** It ships with Oracle, so its names have an English spelling. */
  readonly isStandard?: boolean;
  /** Only a standard macro can have one. */
  readonly shortForm?: ShortForm;
}

export type Macros = ReadonlyMap<string, Macro>;
export type Arguments = ReadonlyMap<string, Placed>;

const RESERVED = [
  ..."contar suma promedio min max".split(" "),
  ..."defmacro guarda medida desde resumen umbral segun ambito alcance de unir donde agrupar y o no campo hecho col"
    .split(" "),
];

/** Checks a `["defmacro", …]` tree against the macros that exist already. */
export function defineMacro(tree: Json, macros: Macros): Macro {
  const [, name, names, guardNodes, template] = nodeOf(
    tree,
    "",
    "defmacro",
    "nombre, parametros, guardas, plantilla",
    5,
  );
  if (typeof name !== "string" || !/^[a-z][a-z0-9_-]*$/.test(name) || RESERVED.includes(name)) {
    failAt("1", messages.badMacroName(brief(name)));
  }
  if (macros.has(name) && !macros.get(name)!.shortForm) failAt("1", messages.macroExists(name));
  if (!Array.isArray(names) || names.length === 0) malformed(names, "2", '["…", …]');
  if (!Array.isArray(guardNodes)) malformed(guardNodes, "3", '[["guarda", expr, "…"], …]');
  if (!Array.isArray(template)) malformed(template, "4", '["medida", …]');
  const parameters = names.map((parameter, i) => nameOf(parameter, `2.${i}`));
  const guards = guardNodes.map((guard, i) => {
    const [, condition, message] = nodeOf(guard, `3.${i}`, "guarda", 'expr, "…"', 3);
    return { condition, message: nameOf(message, `3.${i}.2`) };
  });
  const holes = [...holesIn(guardNodes, "3"), ...holesIn(template, "4")];
  for (const [hole, path] of holes) {
    if (!parameters.includes(hole)) failAt(path, messages.unknownParameter(hole, suggest(hole, parameters)));
  }
  parameters.forEach((parameter, i) => {
    if (parameters.indexOf(parameter) < i) failAt(`2.${i}`, messages.repeated(parameter));
    if (!holes.some(([hole]) => hole === parameter)) failAt(`2.${i}`, messages.unusedParameter(parameter));
  });
  return { name, parameters, guards, template };
}

export function macroNamed(name: Json, macros: Macros): Macro {
  const macro = typeof name === "string" ? macros.get(name) : undefined;
  if (macro) return macro;
  const written = displayed(name ?? null);
  throw new Fault({ ...messages.unknownMacro(written, suggest(written, ["medida", ...macros.keys()])), path: "0" });
}

/** The parameters that a short call may leave out, the first to go last. */
export function omissible({ parameters }: Macro): string[] {
  if (parameters.at(-1) !== "alcance") return [];
  const before = parameters.slice(0, -1);
  return before.slice(before.findLastIndex((name) => name !== "segun" && name !== "ambito") + 1);
}

export function argumentsOf(macro: Macro, call: Json[], spans?: SourceMap): Arguments {
  const given: Placed[] = call.slice(1).map((value, i) => ({ value, span: spans?.get(call, i + 1) }));
  const short = macro.parameters.length - given.length;
  if (short < 0 || short > omissible(macro).length) {
    failAt("0", messages.macroArity(macro.name, macro.parameters.length, given.length));
  }
  given.splice(-1, 0, ...Array<Placed>(short).fill({ value: UNDECLARED }));
  return new Map(macro.parameters.map((parameter, i) => [parameter, given[i]]));
}

/** With `spans`, each argument keeps the place where the caller wrote it. */
export function substitute(template: Json, args: Arguments, spans?: SourceMap): Json {
  if (!Array.isArray(template)) return template;
  if (isNode(template, "$")) return args.get(template[1] as string)!.value;
  const node = template.map((item) => substitute(item, args, spans));
  template.forEach((item, i) => isNode(item, "$") && spans?.set(node, i, args.get(item[1] as string)!.span));
  return node;
}

function* holesIn(node: Json, path: string): Iterable<[name: string, path: string]> {
  if (isNode(node, "$")) yield [nameOf(nodeOf(node, path, "$", "parametro", 2)[1], path), path];
  else if (Array.isArray(node)) { for (const [i, item] of node.entries()) yield* holesIn(item, `${path}.${i}`); }
}
