/** The jobs that people come to Oracle for, in the order of the help. Each command names its own. */
import { type Message, say } from "../../core/diagnostic.ts";
import type { GroupId } from "./plugin.ts";

export interface Group {
  readonly id: GroupId;
  /** What follows `oracle help`. */
  readonly name: Message;
  readonly title: Message;
  readonly aliases: readonly string[];
}

export const GROUPS: readonly Group[] = [
  {
    id: "check",
    name: say("comprobar", "check"),
    title: say("Comprobar un cambio", "Check a change"),
    aliases: ["cambio", "change"],
  },
  {
    id: "guard",
    name: say("vigilar", "guard"),
    title: say("Vigilar a un agente", "Guard an agent"),
    aliases: ["guardia"],
  },
  { id: "data", name: say("datos", "data"), title: say("Juzgar datos", "Judge data"), aliases: [] },
  {
    id: "rules",
    name: say("reglas", "rules"),
    title: say("Escribir reglas", "Write rules"),
    aliases: ["escribir", "write"],
  },
  { id: "agent", name: say("agente", "agent"), title: say("Correr el agente", "Run the agent"), aliases: [] },
  {
    id: "tools",
    name: say("herramientas", "tools"),
    title: say("Otras herramientas", "Other tools"),
    aliases: [],
  },
];

export const HELP_VERB = say("ayuda", "help");

/** Asks for every group. */
export const ALL = say("todo", "all");

export function groupSpellings({ name, title, aliases }: Group): string[] {
  return [name.es, name.en, title.es.toLowerCase(), title.en.toLowerCase(), ...aliases];
}
