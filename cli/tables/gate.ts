import { say } from "../../core/diagnostic.ts";
import type { Flag } from "../flags.ts";

const FILE = say("ARCHIVO", "FILE"), TEXT = say("TEXTO", "TEXT");

export const GATE_FLAGS = {
  base: {
    name: say("base", "base"),
    value: say("REF", "REF"),
    about: say(
      "el commit cuyas claves de confianza y sombras valen",
      "the commit whose trusted keys and shadows count",
    ),
  },
  keys: {
    name: say("claves", "keys"),
    value: FILE,
    about: say(
      "claves de confianza, de fuera del árbol; si no, $ORACLE_TRUSTED_KEYS",
      "trusted keys, from outside the tree; else $ORACLE_TRUSTED_KEYS",
    ),
  },
  key: {
    name: say("clave", "key"),
    value: FILE,
    about: say(
      "la clave privada; si no, $ORACLE_SIGNING_KEY o ~/.config/oracle/signing_key",
      "the private key; else $ORACLE_SIGNING_KEY, or ~/.config/oracle/signing_key",
    ),
  },
  timeout: {
    name: say("plazo", "timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("para cada comando de pruebas; 300 si no se dice", "for each test command; 300 unless given"),
  },
  reason: { name: say("motivo", "reason"), value: TEXT, about: say("por qué; obligatorio", "why; required") },
  expires: {
    name: say("vence", "expires"),
    value: say("AAAA-MM-DD", "YYYY-MM-DD"),
    about: say("su último día; obligatorio", "its last day; required"),
  },
} as const satisfies Record<string, Flag>;
