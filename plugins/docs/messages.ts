import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  tooDeep: (most: number) =>
    problem(
      `hay más de ${most} niveles de citas, listas o énfasis anidados, y así la página no se puede leer`,
      `quotes, lists or emphasis are nested over ${most} levels deep, so the page cannot be read`,
      say(
        "quitá niveles, o poné ese texto en un bloque de código",
        "take some levels out, or put that text in a code block",
      ),
    ),
};
