import { type Message, problem, say } from "../diagnostic.ts";
import { functionInEnglish } from "../scalars/names.ts";

const NEED_BOOLEANS: Readonly<Record<string, string>> = { donde: "where", si: "if", y: "and", o: "or", no: "not" };

export const messages = {
  absentOperand: (operator: string) =>
    problem(`«${operator}» sobre un valor ausente`, `"${operator}" on an absent value`),
  absentField: (alias: string, field: string, fact: string, help?: Message) =>
    problem(
      `«${alias}.${field}» está ausente: la fila ${fact} no trae ese campo`,
      `"${alias}.${field}" is absent: the row ${fact} has no such field`,
      help,
    ),
  askFirst: (field: string) =>
    say(
      `si puede faltar, preguntá antes (tiene(${field}) y …) o dale un valor: si_falta(${field}, …); falta(${field}) encuentra las celdas vacías`,
      `if it may be missing, ask first (has(${field}) and …) or give it a value: or_else(${field}, …); missing(${field}) finds the blank cells`,
    ),
  askMissing: () => say("preguntá con falta(…), o con no falta(…)", "ask with missing(…), or with not missing(…)"),
  inBackticks: (alias: string, key: string) =>
    say(
      `una clave con guiones va entre acentos graves: ${alias}.\`${key}\``,
      `a key with hyphens goes in backticks: ${alias}.\`${key}\``,
    ),
  valuelessKey: (field: string) =>
    problem(
      `«${field}» es una clave sin valor`,
      `"${field}" is a key with no value`,
      say(
        `tiene(…) la ve; preguntá con falta(${field}), o dale un valor: si_falta(${field}, …)`,
        `has(…) sees it; ask with missing(${field}), or give it a value: or_else(${field}, …)`,
      ),
    ),
  readWithDots: (alias: string, path: string) =>
    say(
      `un campo anidado se lee con puntos (${alias}.${path}), o con --aplanar`,
      `a nested field is read with dots (${alias}.${path}), or with --flatten`,
    ),
  absentColumn: (name: string, help?: Message) =>
    problem(`la columna «${name}» está ausente`, `the column "${name}" is absent`, help),
  fieldNeedsAlias: (alias: string, name: string) =>
    say(
      `un campo se escribe con su alias (${alias}.${name}) y un texto, entre comillas ("${name}")`,
      `a field is written with its alias (${alias}.${name}) and a text in quotes ("${name}")`,
    ),
  unknownAlias: (alias: string, help?: Message) =>
    problem(`aquí no existe el alias «${alias}»`, `there is no alias "${alias}" here`, help),
  aliasesGone: () =>
    say(
      "después de `agrupar` sólo quedan sus claves y agregados",
      "after `group` only its keys and aggregates remain",
    ),
  repeatedAlias: (alias: string) =>
    problem(`el alias «${alias}» nombra a dos relaciones`, `the alias "${alias}" names two relations`),
  missingRelation: (relation: string, help?: Message) =>
    problem(`la evidencia no trae la relación «${relation}»`, `the evidence has no relation "${relation}"`, help),
  nonFinite: (operator: string, value: string) =>
    problem(
      `«${operator}» sobre un flotante no finito (${value})`,
      `"${operator}" on a float that is not finite (${value})`,
    ),
  nested: (operator: string, value: string, help: Message) =>
    problem(
      `«${operator}» sobre un valor no escalar: ${value}`,
      `"${operator}" on a value that is no scalar: ${value}`,
      help,
    ),
  mixedFamilies: (operator: string, a: string, b: string) =>
    problem(
      `«${operator}» recibió tipos incompatibles: ${a} y ${b}`,
      `"${operator}" got incompatible types: ${a} and ${b}`,
    ),
  floatEquality: (operator: string, a: string, b: string) =>
    problem(
      `«${operator}» sobre un flotante (${a}, ${b}): los flotantes no se comparan por igualdad`,
      `"${operator}" on a float (${a}, ${b}): floats are not compared for equality`,
      say("usá una tolerancia: cerca(a, b) <= 0.001", "use a tolerance: distance(a, b) <= 0.001"),
    ),
  notBoolean: (operator: string, value: string) =>
    problem(
      `«${operator}» necesita un booleano y recibió ${value}`,
      `"${NEED_BOOLEANS[operator]}" needs a boolean and got ${value}`,
      say("escribí una comparación", "write a comparison"),
    ),
  notNumbers: (aggregate: string, value: string) =>
    problem(
      `«${aggregate}» necesita números y recibió ${value}`,
      `"${functionInEnglish(aggregate)}" needs numbers and got ${value}`,
    ),
  notSummable: (aggregate: string, value: string) =>
    problem(
      `«${aggregate}» necesita números o booleanos y recibió ${value}`,
      `"${functionInEnglish(aggregate)}" needs numbers or booleans and got ${value}`,
    ),
};
