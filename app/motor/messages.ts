import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  notData: (found: string) =>
    problem(
      `un valor de tipo ${found} no es un dato`,
      `a value of type ${found} is not data`,
      say(
        "usá textos, números, booleanos, listas y objetos simples",
        "use text, numbers, booleans, lists and plain objects",
      ),
    ),
  repeatedId: (id: string) => problem(`la medida «${id}» aparece dos veces`, `the measure "${id}" appears twice`),
};
