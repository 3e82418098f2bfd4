/** A catalog as evidence. These are facts about trees; what is wrong with a tree is for measures to say. */
import { writeJson } from "../json/write.ts";
import { allScans, fieldsRead, type Measure, scansOf } from "../measure/plan.ts";
import { EXCLUSIONS, NAMED_MUTATORS } from "../mutation/named.ts";
import { allFields, type Declaration, type DeclaredField } from "../relation/declaration.ts";
import { onOnePath } from "../store/nested.ts";
import type { Json } from "../value.ts";
import { NO_UNIT, UNDECLARED } from "../vocabulary.ts";
import { OWNER_ONLY_RELATIONS, RESERVED_RELATIONS, type Row, type Sensors } from "./relations.ts";
import { comparedUnits } from "./units.ts";

interface Term {
  readonly node: Json;
  readonly path: string;
  readonly parent?: Term;
}

const TYPES: Readonly<Record<string, string>> = {
  string: "texto",
  bigint: "entero",
  number: "flotante",
  boolean: "booleano",
};

export function catalogSensors(measures: readonly Measure[], declarations: ReadonlyMap<string, Declaration>): Sensors {
  const each = (rowsOf: (measure: Measure) => Row[]) => (): Row[] =>
    measures.flatMap((measure) => rowsOf(measure).map((row) => ({ medida: measure.id, ...row })));
  return {
    medida: () => measures.map(measureRow),
    termino: each(({ tree }) => termsOf({ node: tree, path: "" }).map(termRow)),
    ancestro: each(({ tree }) => termsOf({ node: tree, path: "" }).flatMap(ancestorRows)),
    paso_de_medida: each(({ source, steps }) =>
      [source, ...steps].map(({ kind }, indice) => ({ indice, ruta: `2.${indice + 1}`, operador: kind }))
    ),
    fuente: each((measure) =>
      allScans(measure).map(({ path, relation, alias }) => ({ ruta: path, relacion: relation, alias }))
    ),
    requiere: each(({ requirements }) =>
      requirements.map(({ relation, condition }, indice) => ({
        indice,
        relacion: relation,
        con_condicion: !!condition,
      }))
    ),
    dependencia_de_medida: each((measure) => [
      ...[...new Set(allScans(measure).map((scan) => scan.relation))].map((relacion) => ({
        relacion,
        clase: "fuente",
        con_condicion: false,
      })),
      ...measure.requirements.map(({ relation, condition }) => ({
        relacion: relation,
        clase: "requiere",
        con_condicion: !!condition,
      })),
    ]),
    campo_leido: each((measure) =>
      fieldsRead(measure).map(({ relation, field }) => fieldReadRow(relation, field, declarations))
    ),
    cantidad_comparada: each((measure) =>
      comparedUnits(measure, declarations).map((unit) => ({
        unidad: unit ?? UNDECLARED,
        es_derivable: unit !== undefined,
      }))
    ),
    relacion_declarada: () =>
      [...declarations.values()].map(({ name, fields, alcance, variants }) => ({
        relacion: name,
        campos: fields.length,
        alcance,
        tiene_alcance: alcance !== "",
        variantes: variants.length,
      })),
    campo_declarado: () =>
      [...declarations.values()].flatMap(({ name, fields, variants }) =>
        [{ value: "", fields }, ...variants].flatMap((variant) =>
          variant.fields.map((field) => declaredFieldRow(name, field, variant.value))
        )
      ),
    ambito_de_relacion: () =>
      [...RESERVED_RELATIONS.keys()].map((relacion) => ({
        relacion,
        ambito: OWNER_ONLY_RELATIONS.includes(relacion) ? "del_origen" : "universal",
      })),
    mutador_excluido: () =>
      Object.entries(EXCLUSIONS).map(([mutador, premisa]) => ({
        mutador,
        premisa,
        lo_ofrece_un_autor: true,
        esta_en_el_arnes: NAMED_MUTATORS.includes(mutador),
      })),
  };
}

function measureRow(
  { id, source, steps, summary, comparator, limit, porque, segun, ambito, alcance, requirements }: Measure,
): Row {
  const { relation } = scansOf(source)[0], umbral = typeof limit === "number" ? { float: limit } : limit;
  return {
    id,
    dominio: id.split(".")[0],
    relacion: relation,
    agregado: summary.aggregate,
    comparador: comparator,
    umbral_op: comparator,
    umbral,
    umbral_valor: umbral,
    umbral_es_flotante: typeof limit === "number",
    porque,
    segun,
    ambito,
    alcance,
    pasos: steps.length + 1,
    declara_requiere: requirements.length > 0,
    es_meta_por_el_nombre: id.startsWith("meta."),
    es_meta_por_lo_que_mide: RESERVED_RELATIONS.has(relation),
  };
}

function termsOf(term: Term): Term[] {
  const children = Array.isArray(term.node) ? term.node : [];
  return [
    term,
    ...children.flatMap((node, i) =>
      termsOf({ node, path: term.parent ? `${term.path}.${i}` : String(i), parent: term })
    ),
  ];
}

function headOf(term: Term | undefined): string {
  return Array.isArray(term?.node) && typeof term.node[0] === "string" ? term.node[0] : "";
}

function termRow(term: Term): Row {
  const { node, path, parent } = term, isList = Array.isArray(node);
  return {
    ruta: path,
    padre: parent?.path ?? "",
    cabeza_padre: headOf(parent),
    tipo: isList ? "lista" : TYPES[typeof node] ?? "ausente",
    cabeza: headOf(term),
    texto: isList ? "" : typeof node === "string" ? node : writeJson(node),
    longitud: isList ? node.length : 0,
  };
}

function ancestorRows(term: Term): Row[] {
  const { ruta, tipo, cabeza, cabeza_padre, texto } = termRow(term), rows: Row[] = [];
  for (let above = term.parent; above; above = above.parent) {
    rows.unshift({ ruta, ancestro: above.path, cabeza_ancestro: headOf(above), tipo, cabeza, cabeza_padre, texto });
  }
  return rows;
}

function fieldReadRow(relacion: string, campo: string, declarations: ReadonlyMap<string, Declaration>): Row {
  const declaration = declarations.get(relacion),
    fields = declaration ? allFields(declaration).map(({ name }) => name) : RESERVED_RELATIONS.get(relacion);
  return {
    relacion,
    campo,
    origen: declaration ? "declarada" : fields ? "lenguaje" : UNDECLARED,
    existe: fields?.some((name) => onOnePath(name, campo)) ?? false,
  };
}

function declaredFieldRow(relacion: string, { name, type, unit }: DeclaredField, variante: string): Row {
  return {
    relacion,
    campo: name,
    tipo: type,
    unidad: unit,
    tiene_unidad: unit !== "",
    es_magnitud: unit !== NO_UNIT,
    es_sin_unidad: unit === NO_UNIT,
    variante,
  };
}
