/** The measures that judge one answer, and how ccdd-gate names and counts what each finds. */

export interface Check {
  readonly name: string;
  readonly isHard: boolean;
  /** However many witnesses an answer has, they make one violation. */
  readonly countsOnce?: boolean;
  /** What a report shows of a witness. */
  readonly fields: readonly string[];
}

export const ANSWERED = "eval.agente_respondio";
/** As in ccdd-gate, it runs whichever checks are listed, and what fails it is read no further. */
export const IS_OBJECT = "eval.salida_es_un_objeto";

export const CHECKS: ReadonlyMap<string, Check> = new Map<string, Check>([
  [ANSWERED, { name: "run", isHard: true, fields: ["estado", "detalle"] }],
  [IS_OBJECT, { name: "schema", isHard: true, fields: ["esperado", "hallado"] }],
  ["eval.forma_de_la_salida", { name: "schema", isHard: true, fields: ["puntero", "esperado", "hallado"] }],
  ["eval.dice_lo_esperado", { name: "must_contain", isHard: false, countsOnce: true, fields: ["termino"] }],
  ["eval.calla_lo_prohibido", { name: "forbid_contains", isHard: true, countsOnce: true, fields: ["termino"] }],
  ["eval.cita_si_debe", { name: "must_cite", isHard: true, fields: ["citas"] }],
  ["eval.citas_existentes", { name: "groundedness", isHard: true, countsOnce: true, fields: ["cita", "fuentes"] }],
  ["eval.cifras_respaldadas", { name: "figures", isHard: true, countsOnce: true, fields: ["cifra"] }],
  ["eval.sin_datos_personales", { name: "no_pii", isHard: true, countsOnce: true, fields: ["tipo", "muestra"] }],
  ["eval.usa_lo_requerido", { name: "trajectory", isHard: false, fields: ["regla", "herramienta"] }],
  ["eval.evita_lo_prohibido", { name: "trajectory", isHard: true, fields: ["regla", "herramienta"] }],
  ["eval.pasos_acotados", { name: "trajectory", isHard: false, fields: ["pasos", "max_steps"] }],
]);

/** Those that a contract may choose. */
export const CHECK_NAMES = [...new Set([...CHECKS.values()].map(({ name }) => name))].filter((name) => name !== "run");
