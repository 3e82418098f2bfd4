/** The closed word lists of the language, as they stand in canonical trees. */
export const COMPARATORS = ["==", "!=", "<", "<=", ">", ">="] as const;
export const AGGREGATES = [
  "contar",
  "suma",
  "promedio",
  "min",
  "max",
  "contar_distintos",
  "mediana",
  "percentil",
  "proporcion",
] as const;
/** The heads of `[a, b]` and of `x en lista`. Neither is an identifier, so no function can have that name. */
export const LIST = "[]";
export const MEMBERSHIP = "en-lista";
/** Before a function's name, it means the built-in one even where the project has its own. */
export const BUILT_IN = "oracle.";
export const UNDECLARED = "sin_declarar";
export const BASES = ["medicion", "contrato", "convencion", "tanteo", UNDECLARED] as const;
export const SCOPES = ["universal", "del_origen", UNDECLARED] as const;

export const LABELS = [
  "falso_verde",
  "falso_rojo",
  "deuda_de_diseño",
  "medida_correcta_conclusion_errada",
  "verde_correcto",
] as const;
export const PROVENANCES = ["observada", "construida", "generada"] as const;
export const DETECTIONS = ["mutacion", "persona", "accidente", "herramienta_ajena", "observacion"] as const;
export const EXPECTATIONS = ["sin_evidencia"] as const;
/** Each state of a case that has no measure, and the field that must explain it. */
export const GAP_STATES = {
  abierto: "sin_medida_todavia",
  resuelto: "resuelto",
  limite_humano: "limite_humano",
} as const;

/** The types that turn what a file wrote into a date or a number. Each may name a format. */
export const WRITTEN_TYPES = ["fecha", "instante", "dinero", "numero"] as const;
export const FIELD_TYPES = ["texto", "booleano", "entero", "flotante", ...WRITTEN_TYPES, "lista", "objeto"] as const;
export const NO_UNIT = "sin_unidad";
export const DIMENSIONLESS = "adimensional";

export const MEASURE_ID = /^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)+$/;
export const CASE_ID = /^(?=.*\d)[a-z0-9]+(-[a-z0-9]+)*$/;
export const IDENTIFIER = /^[a-z][a-z0-9_]*$/;

/** The alias under which an `agrupar` leaves its columns. */
export const GROUP_ALIAS = "_";

export const ALGEBRA_VERSION = "1.0";
export const SYNTAX_VERSION = "1.1";

export type Comparator = typeof COMPARATORS[number];
/** A plan holds `proporcion` as the `promedio` that it is. */
export type Aggregate = Exclude<typeof AGGREGATES[number], "proporcion">;

export function isOneOf<T extends string>(words: readonly T[], value: unknown): value is T {
  return (words as readonly unknown[]).includes(value);
}
