import { OPEN_RELATIONS } from "../english/relations.ts";
import { object } from "../json/write.ts";
import { type Measure, relationsRead } from "../measure/plan.ts";
import type { Json, JsonObject } from "../value.ts";

/** Relations that are only built when somebody reads them. */
export type Sensors = Readonly<Record<string, () => readonly Row[]>>;

/** A `number` here is a count, never a float; a float is given as `{ float }`. */
export type Row = Readonly<Record<string, string | boolean | number | bigint | { readonly float: number }>>;

/** The relations that Oracle emits about itself, with their fields. No project can declare one of these names. */
const FIELDS: Readonly<Record<string, string>> = {
  ambito_de_relacion: "relacion ambito",
  ancestro: "medida ruta ancestro cabeza_ancestro tipo cabeza cabeza_padre texto",
  archivo_de_autoria: "tipo ruta formato",
  campo_declarado: "relacion campo tipo unidad tiene_unidad es_magnitud es_sin_unidad variante",
  campo_diagnostico: "campo es_del_dominio que_se_colo",
  campo_leido: "medida relacion campo origen existe",
  cantidad_comparada: "medida unidad es_derivable",
  caso:
    "id medida procedencia declara_de_donde_salio tiene_medida medida_existe esperado_ok dio_ok es_hueco_abierto explica_el_hueco es_heredado biblioteca",
  dependencia_de_medida: "medida relacion clase con_condicion",
  equivalencia: "propiedad caso origen evaluo error mismo_veredicto mismo_valor mismos_testigos",
  fuente: "medida ruta relacion alias",
  medida:
    "id dominio relacion agregado comparador umbral_op umbral umbral_valor umbral_es_flotante porque segun ambito alcance pasos declara_requiere es_meta_por_el_nombre es_meta_por_lo_que_mide",
  medida_en_uso: "id casos_que_la_evaluan mutantes mutantes_vivos es_heredada debe_tener_mutantes",
  mutador_excluido: "mutador premisa lo_ofrece_un_autor esta_en_el_arnes",
  nodo: "cabeza declarados evaluados",
  opcion_del_vocabulario: "vocabulario opcion palabras_del_sentido en_el_manual",
  paso: "t operador filas_antes filas_despues",
  paso_de_medida: "medida indice ruta operador",
  producto: "izquierda derecha salida",
  referente_comparado: "que huella_leida huella_actual cuando_lectura cuando_actual",
  referente_declarado: "que huella cuando tiene_huella",
  relacion_declarada: "relacion campos alcance tiene_alcance variantes",
  relacion_documentada: "relacion nombrada_en_la_referencia",
  requiere: "medida indice relacion con_condicion",
  requisito_declarado: "requisito texto fuente medidas cobertura sin_medir",
  requisito_medido_por: "requisito medida",
  sombra: "medida declara_desde declara_porque dias dio_ok existe declara_cota cota valor evaluada supera_la_cota",
  termino: "medida ruta padre cabeza_padre tipo cabeza texto longitud",
  verbo_del_cli: "sustantivo verbo nombrado_en_la_ayuda",
};

export const RESERVED_RELATIONS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries(FIELDS).map(([name, fields]) => [name, fields.split(" ")]),
);

/** These are about the engine itself, so a measure that reads one binds no other project. */
export const OWNER_ONLY_RELATIONS: readonly string[] = ["equivalencia", "mutador_excluido", "nodo", "paso", "producto"];

const STAGES = [
  ["medida", "caso", "relacion_declarada", "campo_declarado", "cantidad_comparada", "campo_leido"],
  ["paso", "nodo", "producto"],
  ["mutante", "deteccion", "medida_en_uso"],
];

/** Any measure that reads one of these is judged by `test`. The other reserved relations are for `meta.` measures alone. */
const FOR_ANY_MEASURE = ["sombra", "medida_en_uso"];

/** The form that the facts about a catalog describe. Outside `meta.`, a relation called `meta_case` is the project's. */
export function reflectedForm(measure: Measure): Measure {
  const { id, canonical } = measure;
  if (!canonical) return measure;
  const respelt = relationsRead(canonical).filter((relation) => !relationsRead(measure).includes(relation));
  const isForMeta = (relation: string): boolean =>
    RESERVED_RELATIONS.has(relation) && !FOR_ANY_MEASURE.includes(relation);
  // The project declares a simulation's rows, with their own fields, under the name that it reads.
  const isAsWritten = respelt.some((relation) =>
    OPEN_RELATIONS.includes(relation) || (isForMeta(relation) && !id.startsWith("meta."))
  );
  return isAsWritten ? measure : canonical;
}

/** Whether a stage of `test` evaluates the measure on real facts, so that it needs no case. */
export function isEvaluatedElsewhere(measure: Measure): boolean {
  return STAGES.some((stage) => relationsRead(reflectedForm(measure)).every((relation) => stage.includes(relation)));
}

/** The relations of `sensors` as an evidence document: all of them, or those that `measures` read. */
export function sense(sensors: Sensors, measures?: readonly Measure[]): JsonObject {
  const wanted = measures?.flatMap((
    measure,
  ) => [...relationsRead(measure), ...measure.requirements.map((each) => each.relation)]);
  return new Map(
    Object.keys(sensors).filter((name) => wanted?.includes(name) ?? true).map((
      name,
    ) => [name, sensors[name]().map(factOf)]),
  );
}

function factOf(row: Row): JsonObject {
  const cell = (value: Row[string]): Json =>
    typeof value === "number" ? BigInt(value) : typeof value === "object" ? value.float : value;
  return object(Object.fromEntries(Object.entries(row).map(([field, value]) => [field, cell(value)])));
}
