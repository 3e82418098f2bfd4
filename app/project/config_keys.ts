/** The two names of each key of `oracle.json`. Those of a source are in `app/evidence/settings.ts`. */
import { type Lang, type Message, say } from "../../core/diagnostic.ts";

export const PROJECT_SCHEMA = say("oracle.proyecto/v1", "oracle.project/v1");

/** At any depth. */
export const ENGLISH_KEYS = {
  esquema: "schema",
  sintaxis: "syntax",
  idioma: "language",
  catalogo_base: "base_catalog",
  perfiles: "profiles",
  entradas: "entry_points",
  bibliotecas: "libraries",
  carpetas_de_bibliotecas: "library_folders",
  equivalentes: "equivalents",
  mutacion_de_medidas: "measure_mutation",
  sensores: "sensors",
  fuentes: "sources",
  limites: "limits",
  sombra: "shadows",
  desde: "since",
  porque: "because",
  cota: "cap",
  comprobar: "check",
  comando: "command",
  presupuesto: "budget",
  exigir_firma: "require_signature",
  mutacion_de_codigo: "code_mutation",
  objetivos: "targets",
  operadores: "operators",
  paralelo: "parallel",
  timeout_base: "baseline_timeout",
  limite_memoria_mb: "memory_limit_mb",
  limite_salida_kb: "output_limit_kb",
  codigos_de_fallo: "failure_codes",
} as const;

export type ConfigKey = keyof typeof ENGLISH_KEYS;

export function keyName(key: ConfigKey): Message {
  return say(key, ENGLISH_KEYS[key]);
}

/** For a quick look at a file that may not parse, or not be ours. */
export function mentionsKey(text: string, key: ConfigKey): boolean {
  return text.includes(`"${key}"`) || text.includes(`"${ENGLISH_KEYS[key]}"`);
}

/** Other tools write an `oracle.json` too. */
export function isOurConfig(text: string): boolean {
  return /oracle\.(proyecto|project)\\?\//.test(text);
}

/** A new `oracle.json`, which records its language. */
export function configText(settings: Partial<Record<ConfigKey, unknown>>, lang: Lang): string {
  const entries = Object.entries({ esquema: PROJECT_SCHEMA[lang], idioma: lang, ...settings });
  const named = entries.map(([key, value]) => [keyName(key as ConfigKey)[lang], value]);
  return `${JSON.stringify(Object.fromEntries(named), null, 2)}\n`;
}
