import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  unknownTool: (name: string) => say(`herramienta desconocida: ${name}`, `unknown tool: ${name}`),
  unknownSet: (name: string, sets: readonly string[], help?: Message) =>
    problem(
      `«${name}» no es una herramienta ni un juego: ${sets.join(", ")}`,
      `"${name}" is neither a tool nor a set: ${sets.join(", ")}`,
      help,
    ),
  needsCommands: (name: string) =>
    problem(
      `${name} corre comandos del proyecto`,
      `${name} runs the project's commands`,
      say(
        "una persona tiene que iniciar el servidor con --permitir-comandos",
        "a person must start the server with --allow-commands",
      ),
    ),
  badArguments: (detail: string, names: readonly string[]) =>
    problem(
      detail,
      detail,
      say(`los argumentos son: ${names.join(", ") || "ninguno"}`, `the arguments are: ${names.join(", ") || "none"}`),
    ),
  internal: (detail: string) => problem(`defecto de Oracle: ${detail}`, `a bug of Oracle's: ${detail}`),
};
