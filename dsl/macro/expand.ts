import { collecting, type Diagnostic, say } from "../../core/diagnostic.ts";
import { evaluateExpression } from "../../core/engine/expression.ts";
import { ONE_EMPTY_ROW } from "../../core/engine/frame.ts";
import { overLimit } from "../../core/limits.ts";
import { compileExpression, type Language } from "../../core/measure/expression.ts";
import { failAt } from "../../core/measure/shape.ts";
import type { SourceMap } from "../../core/source_map.ts";
import { TextPool } from "../../core/store/text_pool.ts";
import { valueAt } from "../../core/store/vector.ts";
import { isTruthy, type Json } from "../../core/value.ts";
import { messages } from "../messages.ts";
import { argumentsOf, type Macro, macroNamed, type Macros, substitute } from "./macro.ts";
import { shownName } from "./shown.ts";
import { adapted } from "./standard.ts";

/** Nodes that an expansion may reach. Macros that each double an argument would otherwise never finish. */
const LARGEST_EXPANSION = 1_000_000;

/** Expands for as long as the outermost head is a macro. */
export function expand(tree: Json, macros: Macros, language: Language, spans?: SourceMap): Json {
  const { limits } = language;
  let node = tree;
  for (let expansions = 1; Array.isArray(node) && node[0] !== "medida"; expansions++) {
    if (node[0] === "defmacro") failAt("0", messages.macroOutOfPlace());
    const macro = macroNamed(node[0], macros), args = argumentsOf(macro, node, spans);
    if (expansions >= limits.expansiones_maximas) {
      failAt("0", overLimit("expansiones_maximas", limits, "la cadena de macros", "the chain of macros"));
    }
    for (const { condition, message } of macro.guards) {
      if (!isTruthy(guardValue(substitute(condition, args), language))) {
        failAt("0", refusal(macro, message));
      }
    }
    const call = { template: macro.template, args };
    const filling = macro.shortForm ? adapted(macro.name, call, language.scalars) : call;
    node = substitute(filling.template, filling.args, spans);
    if (expansions > 1 && sizeOf(node, new Map()) > LARGEST_EXPANSION) failAt("0", messages.tooDeep());
  }
  return node;
}

/** The standard macros have two guards: that of a share, and that of a pair's aliases. */
function refusal(macro: Macro, text: string): Diagnostic {
  if (macro.shortForm) return messages.notAShare();
  const refused = messages.guardFailed(macro.name, text);
  if (!macro.isStandard) return refused;
  const { en } = messages.guardFailed(shownName(macro, "en"), "the two aliases must differ").message;
  return { message: say(refused.message.es, en) };
}

function guardValue(condition: Json, { scalars, limits }: Language): Json {
  const faults: Diagnostic[] = [], pool = new TextPool();
  const expression = compileExpression(condition, "", { scalars, limits, faults, dateColumns: [] });
  const value = collecting(faults, () => evaluateExpression(expression, ONE_EMPTY_ROW, { pool, limits, textBuilt: 0 }));
  return faults.length > 0 ? failAt("0", faults[0]) : valueAt(value!, 0, pool);
}

function sizeOf(node: Json, known: Map<Json, number>): number {
  if (!Array.isArray(node)) return 1;
  if (!known.has(node)) known.set(node, node.reduce<number>((size, item) => size + sizeOf(item, known), 1));
  return known.get(node)!;
}
