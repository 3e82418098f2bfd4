/** Facts and JSON hold Oracle's own commands in English, whoever reads them. This spells one for a person. */
import { type Message, say } from "./diagnostic.ts";

/** The verbs that a finding can name, longest first. */
export const SPANISH_VERBS: Readonly<Record<string, string>> = {
  "check replay old-tests": "comprobar repetir tests-de-antes",
  "check replay old-code": "comprobar repetir codigo-de-antes",
  "check replay now": "comprobar repetir ahora",
  "check replay base": "comprobar repetir base",
  "gate run": "gate correr",
  "guard check": "guard comprobar",
  "guard close": "guard cerrar",
  "guard log": "guard registro",
  "guard reset": "guard reiniciar",
  "guard restore": "guard reponer",
  "guard start": "guard iniciar",
  "guard status": "guard estado",
  "hook install": "gancho instalar",
};

const SPANISH_WORDS: ReadonlyMap<string, string> = new Map([
  ["--agent", "--agente"],
  ["--mutant", "--mutante"],
  ["--repair", "--reparar"],
  ["--reason TEXT", "--motivo TEXTO"],
  ["--type TYPE", "--tipo TIPO"],
  ["--test COMMAND", "--prueba COMANDO"],
]);

/** Quoted text is matched so that it is passed over whole. */
const FLAG_OR_QUOTED = /'[^']*'|"[^"]*"|(?<= )--[a-z-]+( (TEXT|TYPE|COMMAND))?(?= |$)/g;

/** Any other command comes back as it is. */
export function ownCommand(line: string): Message {
  const verb = Object.keys(SPANISH_VERBS).find((each) => `${line} `.startsWith(`oracle ${each} `));
  if (verb === undefined) return say(line, line);
  const rest = line.slice(`oracle ${verb}`.length).replace(FLAG_OR_QUOTED, (word) => SPANISH_WORDS.get(word) ?? word);
  return say(`oracle ${SPANISH_VERBS[verb]}${rest}`, line);
}
