/** The gate's flags that other plugins take too. */
import { flag } from "../../app/plugin/params.ts";
import { decimal, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const TIMEOUT = flag(
  say("plazo SEGUNDOS", "timeout SECONDS"),
  decimal(0.1),
  say("el tiempo de cada comando de tests; 300 si no se dice", "the time for each test command; 300 unless given"),
);

/** Keyed as `GateOptions` is. */
export const GATING = {
  base: flag(
    say("base REF", "base REF"),
    TEXT,
    say(
      "toma de ese commit las claves de confianza y las excepciones, para que el cambio no las altere; por ejemplo, --base origin/main",
      "takes the trusted keys and exemptions from that commit, so that the change cannot alter them; for example, --base origin/main",
    ),
  ),
  keysFile: flag(
    say("claves ARCHIVO", "keys FILE"),
    PATH,
    say(
      "claves de confianza, de fuera del árbol; si no, $ORACLE_TRUSTED_KEYS",
      "trusted keys, from outside the tree; else $ORACLE_TRUSTED_KEYS",
    ),
  ),
  seconds: TIMEOUT,
};

export const KEY = flag(
  say("clave ARCHIVO", "key FILE"),
  PATH,
  say(
    "la clave privada; si no, $ORACLE_SIGNING_KEY o ~/.config/oracle/signing_key",
    "the private key; else $ORACLE_SIGNING_KEY, or ~/.config/oracle/signing_key",
  ),
);

export const REASON = flag(say("motivo TEXTO", "reason TEXT"), TEXT, say("por qué; obligatorio", "why; required"));

export const EXPIRES = flag(
  say("vence AAAA-MM-DD", "expires YYYY-MM-DD"),
  TEXT,
  say("el último día de la excepción; obligatorio", "the exception's last day; required"),
);
