import type { Lang, Message } from "../core/diagnostic.ts";
import { AGGREGATE_NAMES, FUNCTION_NAMES } from "../core/scalars/names.ts";

/** Every word of the surface: the canonical (Spanish) spelling, and the English one. Trees hold the first alone. */
const KEYWORDS = {
  clause: {
    sintaxis: "syntax",
    defmacro: "defmacro",
    guarda: "guard",
    medida: "measure",
    de: "from",
    unir: "join",
    donde: "where",
    sin: "without",
    agrupar: "group",
    clave: "key",
    agregado: "aggregate",
    resumen: "summary",
    umbral: "threshold",
    segun: "by",
    porque: "because",
    requiere: "requires",
    ambito: "scope",
    alcance: "blind_spot",
    relacion: "relation",
    variantes: "variants",
    por: "by",
    caso: "case",
    fila: "row",
    requisito: "requirement",
    texto: "text",
    fuente: "source",
    medido_por: "measured_by",
    sin_medir: "unmeasured",
  },
  operator: { y: "and", o: "or", no: "not", en: "in" },
  function: FUNCTION_NAMES,
  macro: {
    "ninguno": "none",
    "ninguno-requiere": "none-requires",
    "ninguno-par": "none-pair",
    "ninguno-par-requiere": "none-pair-requires",
    "peor": "worst",
    "peor-requiere": "worst-requires",
    "presente": "present",
    "unico": "unique",
    "permitidos": "allowed",
    "rango": "range",
    "referencia": "references",
    "frescura": "fresh",
    "proporcion": "share",
  },
  parameter: { campo: "field", valores: "values", min: "min", max: "max", condicion: "condition" },
  caseField: {
    fecha: "date",
    origen: "origin",
    procedencia: "provenance",
    titulo: "title",
    etiqueta: "label",
    espera: "expects",
    sintoma: "symptom",
    como_se_detecto: "detected_by",
    medida: "measure",
    estado_sin_medida: "gap",
    resuelto: "resolved",
    limite_humano: "human_limit",
    sin_medida_todavia: "no_measure_yet",
    evidencia: "evidence",
    leccion: "lesson",
  },
  value: {
    ...AGGREGATE_NAMES,
    medicion: "measurement",
    contrato: "contract",
    convencion: "convention",
    tanteo: "guess",
    sin_declarar: "undeclared",
    del_origen: "owner_only",
    falso_verde: "false_green",
    falso_rojo: "false_red",
    deuda_de_diseño: "design_debt",
    medida_correcta_conclusion_errada: "right_measure_wrong_conclusion",
    verde_correcto: "correct_green",
    observada: "observed",
    construida: "constructed",
    generada: "generated",
    mutacion: "mutation",
    persona: "person",
    accidente: "accident",
    herramienta_ajena: "outside_tool",
    observacion: "observation",
    sin_evidencia: "no_evidence",
    abierto: "open",
    resuelto: "resolved",
    limite_humano: "human_limit",
    texto: "text",
    booleano: "boolean",
    entero: "integer",
    flotante: "float",
    fecha: "date",
    instante: "instant",
    dinero: "money",
    numero: "number",
    lista: "list",
    objeto: "object",
  },
  unit: { sin_unidad: "unitless" },
} as const;

export type Clause = keyof typeof KEYWORDS.clause;
export type Parameter = keyof typeof KEYWORDS.parameter;
export type WordKind = keyof typeof KEYWORDS;

export const CASE_FIELDS: readonly string[] = Object.keys(KEYWORDS.caseField);

/** How a canonical word is written. Words that the table lacks are the same in every language. */
export function spell(kind: WordKind, word: string, surface: Lang): string {
  const table: Readonly<Record<string, string>> = KEYWORDS[kind];
  return surface === "en" && Object.hasOwn(table, word) ? table[word] : word;
}

export function isParameter(word: string): word is Parameter {
  return Object.hasOwn(KEYWORDS.parameter, word);
}

/** The first word of a line in a measure or a call. */
export function spellOpening(word: Clause | Parameter, surface: Lang): string {
  return spell(isParameter(word) ? "parameter" : "clause", word, surface);
}

/** Every spelling, in both languages, of the words of one kind. */
export function allSpellings(kind: WordKind): string[] {
  return [...new Set(Object.entries(KEYWORDS[kind]).flat())];
}

export function spelled(kind: WordKind, word: string): Message {
  return { es: word, en: spell(kind, word, "en") };
}

export function canonical(kind: WordKind, written: string, surface: Lang): string {
  if (surface === "es") return written;
  return Object.entries(KEYWORDS[kind]).find(([, english]) => english === written)?.[0] ?? written;
}

/** The language of the first of `words` that belongs to one surface alone. */
export function surfaceOf(words: Iterable<string>, otherwise: Lang = "es"): Lang {
  for (const word of words) {
    const isSpanish = Object.hasOwn(KEYWORDS.clause, word), isEnglish = canonical("clause", word, "en") !== word;
    if (word !== "defmacro" && isSpanish !== isEnglish) return isEnglish ? "en" : "es";
  }
  return otherwise;
}
