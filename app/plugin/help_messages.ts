import { type Message, say } from "../../core/diagnostic.ts";
import type { GroupId } from "./plugin.ts";

export const words = {
  introduction: say(
    "Oracle comprueba que un trabajo esté hecho de verdad: un cambio de código, la tarea de un agente o unos datos. " +
      "Corre reglas chicas, y muestra qué las rompe.",
    "Oracle checks that work is really done: a change to code, an agent's task, or a data file. " +
      "It runs small rules, and shows what breaks them.",
  ),
  tryFirst: say(
    "Para empezar, en un repositorio git con cambios:",
    "Try this first, in a git repository with changes:",
  ),
  theRest: say("más:", "more:"),
  more: say("Más", "More"),
  verb: say("VERBO", "VERB"),
  ofAVerb: say("qué hace un verbo, con ejemplos y opciones", "what a verb does, with examples and options"),
  ofTools: say("editores, autocompletado, el manual, la versión", "editors, completion, the manual, the version"),
  ofAll: say("todos los verbos", "every verb"),
  otherLanguage: say("--lang en", "--lang es"),
  ofOtherLanguage: say("con cualquier verbo: in English", "with any verb: answers in Spanish"),
  exitCodes: say(
    "Un veredicto sale con 0 si es verde, 1 si es rojo, y 2 si no se pudo juzgar.",
    "A verdict exits 0 for green, 1 for red, and 2 if it could not judge.",
  ),
  usage: say("Uso:", "Usage:"),
  example: say("Ejemplo:", "Example:"),
  examples: say("Ejemplos:", "Examples:"),
  operands: say("Argumentos:", "Arguments:"),
  options: say("Opciones:", "Options:"),
  sharedOptions: say("Opciones comunes:", "Shared options:"),
  subVerbs: say("Verbos que empiezan igual:", "Verbs that start the same:"),
  page: (path: string) =>
    say(`Documentación: ${path}, en el repositorio de Oracle`, `Docs: ${path}, in Oracle's repository`),
  related: say("Verbos relacionados:", "Related verbs:"),
  eachVerb: say("Los ejemplos y las opciones de cada uno:", "The examples and options of each:"),
};

export const INTRODUCTIONS: Readonly<Record<GroupId, Message>> = {
  check: say(
    "Andan en un repositorio tal como está, sin preparar nada ni escribir reglas.",
    "These work on a repository as it is, with no setup and no rules to write.",
  ),
  guard: say(
    "Hacen que un agente de código, como Claude Code o Codex, pruebe lo que dice que hizo.",
    "These make a coding agent, such as Claude Code or Codex, prove what it says it did.",
  ),
  data: say(
    "Un proyecto es una carpeta de reglas. Los datos que juzgan se llaman evidencia, y cada tabla, relación.",
    "A project is a folder of rules. The data that they judge is called evidence, and each table a relation.",
  ),
  rules: say(
    "Una regla se llama medida. Un caso la prueba: unas filas, y el veredicto que debe darles.",
    "A rule is called a measure. A case tests it: some rows, and the verdict that it must give them.",
  ),
  agent: say(
    "El agente propio de Oracle. Necesita un modelo, local con Ollama o de un proveedor.",
    "Oracle's own agent. It needs a model, a local one through Ollama or a provider's.",
  ),
  tools: say(
    "Para tu editor y tu shell, y para reportar errores.",
    "For your editor and shell, and for reporting bugs.",
  ),
};
