/** The English names of the functions and the aggregates. Trees hold the Spanish ones. */

/** Functions whose English name a project may already have given to one of its own, which then keeps it. */
export const YIELDING_FUNCTIONS = {
  falta: "missing",
  si_falta: "or_else",
  si: "if",
  numero_de_fila: "row_number",
  numero: "number",
  es_numero: "is_number",
  fecha: "date",
  es_fecha: "is_date",
  hoy: "today",
  horas_entre: "hours_between",
  segundos_entre: "seconds_between",
} as const;

export const FUNCTION_NAMES = {
  hecho: "fact",
  cerca: "distance",
  contiene: "contains",
  tiene: "has",
  dividir: "divide",
  absoluto: "abs",
  largo: "length",
  minusculas: "lower",
  empieza_con: "starts_with",
  termina_con: "ends_with",
  coincide: "matches",
  dias_entre: "days_between",
  ...YIELDING_FUNCTIONS,
} as const;

export const AGGREGATE_NAMES = {
  contar: "count",
  suma: "sum",
  promedio: "average",
  contar_distintos: "count_distinct",
  mediana: "median",
  percentil: "percentile",
  proporcion: "share",
} as const;

/** These have no English name, since they are written as signs. */
export const SIGNS: ReadonlyMap<unknown, string> = new Map([["mas", "+"], ["menos", "-"], ["por", "*"]]);

const SHOWN = new Map<string, string>(Object.entries({ ...FUNCTION_NAMES, ...AGGREGATE_NAMES }));

/** For a message. A project's own function keeps its name. */
export function functionInEnglish(name: string): string {
  return SHOWN.get(name) ?? SIGNS.get(name) ?? name;
}
