/** Functions that the engine evaluates itself, because they need more than their arguments' values. */
import type { ScalarFunction } from "./function.ts";
import { ABOUT } from "./messages.ts";

function form(name: keyof typeof ABOUT, kind: ScalarFunction["form"], arity: number): ScalarFunction {
  return {
    name,
    about: ABOUT[name],
    form: kind,
    fewestArguments: arity,
    mostArguments: arity,
    call() {
      throw new Error(`"${name}" compiles to a node of its own, and is never called`);
    },
  };
}

export const FORMS: readonly ScalarFunction[] = [
  form("falta", "missing", 1),
  form("si_falta", "or_else", 2),
  form("si", "if", 3),
  form("numero_de_fila", "row", 1),
];
