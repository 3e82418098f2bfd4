import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  missing: (what: Message, help?: Message) => problem(`falta ${what.es}`, `${what.en} is missing`, help),
  extraOperand: (operand: string, usage: Message) =>
    problem(`sobra «${operand}»`, `"${operand}" is one argument too many`, usage),
  badValue: (flag: string, value: string, allowed: string) =>
    problem(`${flag} no admite «${value}»: va ${allowed}`, `${flag} does not take "${value}": it takes ${allowed}`),
  exclusive: (a: string, b: string) => problem(`${a} y ${b} no van juntas`, `${a} and ${b} do not go together`),
  outside: (path: string) =>
    problem(
      `«${path}» queda fuera del proyecto`,
      `"${path}" is outside the project`,
      say("la raíz se fija al iniciar el servidor", "the root is fixed when the server starts"),
    ),
  tagline: say(
    "comprueba que un cambio de código, la tarea de un agente o unos datos cumplan sus reglas",
    "checks a change to code, an agent's task or a data file against small rules",
  ),
};
