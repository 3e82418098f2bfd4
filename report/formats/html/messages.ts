/** The page is for somebody who has never seen Oracle, so each term is explained where it stands. */
import { type Lang, type Message, say } from "../../../core/diagnostic.ts";
import { joined } from "../../messages.ts";
import type { ScriptWords } from "./data.ts";

function counted(count: number, one: Message, many: Message): Message {
  const inLanguage = (lang: Lang): string => `${count.toLocaleString(lang)} ${(count === 1 ? one : many)[lang]}`;
  return say(inLanguage("es"), inLanguage("en"));
}

const rows = (count: number) => counted(count, say("fila", "row"), say("filas", "rows"));
const lines = (count: number) => counted(count, say("línea", "line"), say("líneas", "lines"));
const findings = (count: number) => counted(count, say("hallazgo", "finding"), say("hallazgos", "findings"));

const COMPARATORS: Readonly<Record<string, Message>> = {
  "<=": say("a lo sumo", "at most"),
  "<": say("menos de", "under"),
  ">=": say("al menos", "at least"),
  ">": say("más de", "over"),
  "==": say("exactamente", "exactly"),
  "!=": say("distinto de", "anything but"),
};

export const STANDINGS = {
  fail: say("Falla", "Failed"),
  error: say("Sin juzgar", "Not judged"),
  warning: say("Aviso", "Warning"),
  advice: say("Consejo", "Advice"),
  accepted: say("Aceptado", "Accepted"),
  pass: say("En regla", "Passed"),
};

export type Standing = keyof typeof STANDINGS;

/** For more than one, where the language has a plural. */
export const PLURALS: Readonly<Record<Standing, Message>> = {
  ...STANDINGS,
  fail: say("Fallas", "Failed"),
  warning: say("Avisos", "Warnings"),
  advice: say("Consejos", "Advice"),
  accepted: say("Aceptados", "Accepted"),
};

export const MEANINGS: Readonly<Record<Standing, Message>> = {
  fail: say("por resolver", "must be fixed"),
  error: say("no se pudo comprobar", "could not be checked"),
  warning: say("tolerado por ahora", "tolerated for now"),
  advice: say("sin efecto en el veredicto", "does not affect the verdict"),
  accepted: say("su autor dice que es a propósito", "its author says it is meant"),
  pass: say("comprobaciones sin objeción", "checks that found nothing"),
};

export const headlines = {
  green: say("Verde: todas las comprobaciones pasaron", "Green: every check passed"),
  greenWithRemarks: say("Verde: nada falla, pero hay algo para leer", "Green: nothing fails, with remarks to read"),
  greenWithNoTests: say("Verde, sin haber corrido ningún test", "Green, with no test run"),
  red: (failed: number, all: number) =>
    say(
      `Rojo: ${failed === 1 ? "falló" : "fallaron"} ${failed} de ${all} ${
        all === 1 ? "comprobación" : "comprobaciones"
      }`,
      `Red: ${failed} of ${all} ${all === 1 ? "check" : "checks"} failed`,
    ),
  redChange: (count: number) =>
    joined(say("Rojo: ", "Red: "), findings(count), say(" contra este cambio", " against this change")),
  redOtherwise: say("Rojo: no hay con qué darlo por bueno", "Red: nothing here shows that it is in order"),
  unjudged: say(
    "No se pudo juzgar: no está aprobado ni rechazado",
    "Could not judge: this is neither a pass nor a fail",
  ),
};

export const LEDES = {
  judge: say(
    "Oracle comprobó unos datos con reglas, que llama medidas. Cada medida calcula un valor y falla si no cumple su límite.",
    "Oracle checked data against rules, which it calls measures. Each measure computes a value, and fails if that breaks its limit.",
  ),
  sensed: say(
    "Lo que observa se comprueba con reglas, llamadas medidas. Cada una calcula un valor y falla si no cumple su límite.",
    "What it observes is checked against rules, called measures. Each computes a value, and fails if that breaks its limit.",
  ),
  change: say(
    "Oracle comparó este cambio con su base, el código del que partió, en busca de tests que pasan sin merecerlo: salteados, borrados, debilitados o esquivados por el código.",
    "Oracle compared this change with its base, the code it started from, looking for a build that passes only because tests were skipped, deleted, weakened or worked around.",
  ),
  test: say(
    "Oracle probó las reglas del proyecto (sus medidas) con ejemplos guardados (sus casos). No juzgó datos actuales.",
    "Oracle tested the project's rules (its measures) on stored examples (its cases). It judged no current data.",
  ),
  findings: say(
    "Oracle revisó las reglas del proyecto, y dio un resultado para cada punto.",
    "Oracle reviewed the project's rules, and gave a result for each item.",
  ),
  failure: say(
    "Oracle se detuvo antes de comprobar nada. Abajo está la causa.",
    "Oracle stopped before it could check anything. The cause is below.",
  ),
};

export const words = {
  rows,
  findings,
  files: (count: number) => counted(count, say("archivo", "file"), say("archivos", "files")),
  measures: (count: number) => counted(count, say("medida", "measure"), say("medidas", "measures")),
  checks: (count: number) => counted(count, say("comprobación", "check"), say("comprobaciones", "checks")),
  contents: (measures: number, cases: number) =>
    say(`medidas: ${measures} · casos: ${cases}`, `measures: ${measures} · cases: ${cases}`),
  andMore: (count: number) => joined(say("y ", "and "), counted(count, say("más", "more"), say("más", "more"))),

  judged: say("Qué se juzgó", "What was judged"),
  command: say("Comando", "Command"),
  project: say("Proyecto", "Project"),
  base: say("Comparado con", "Compared with"),
  changed: say("Cambió", "Changed"),
  ran: say("Se corrió", "Ran"),
  data: say("Datos", "Data"),
  paths: say("Archivos", "Files"),
  holds: say("Contiene", "Holds"),
  worst: say("Por dónde empezar", "Where to start"),
  hints: say("Notas", "Notes"),
  notLookedAt: say("Qué no se miró", "What was not looked at"),
  blindSpots: say(
    "Cada medida dice qué deja sin comprobar. Un verde no dice nada de esto.",
    "Each measure states what it leaves unchecked. A green says nothing about these.",
  ),
  currentData: say(
    "Los datos de hoy: sólo se probaron los casos guardados.",
    "Today's data: only the stored cases were tried.",
  ),
  allBlindSpots: (count: number) =>
    say(`Los puntos ciegos de las medidas (${count})`, `The blind spots of the measures (${count})`),

  search: say("Buscar en medidas, filas y archivos", "Search measures, rows and files"),
  filter: say("Filtrar por estado", "Filter by status"),
  all: say("Todo", "All"),

  attention: say("Qué necesita atención", "What needs attention"),
  byRule: say("Los hallazgos, por regla", "The findings, by rule"),
  witnesses: say(
    "Debajo de cada medida están sus testigos: las filas que contaron para su valor, con el lugar de donde se leyó cada una.",
    "Under each measure are its witnesses: the rows that counted towards its value, each with the place it was read from.",
  ),
  measured: (value: string, comparator: string, limit: string) =>
    say(
      `Midió ${value}; para pasar debe ser ${COMPARATORS[comparator].es} ${limit}.`,
      `It measured ${value}; to pass, that must be ${COMPARATORS[comparator].en} ${limit}.`,
    ),
  noEvidence: say(
    "Faltaron los datos que necesita, y eso no cuenta como aprobado.",
    "The data that it needs was missing, and that does not count as a pass.",
  ),
  forgiven: (age: Message, reason: string) =>
    say(
      `En sombra (${age.es}): el proyecto tolera este rojo por ahora. Motivo: ${reason}`,
      `Shadowed (${age.en}): the project tolerates this red for now. Reason: ${reason}`,
    ),
  doesNotSee: say("Punto ciego: ", "Blind spot: "),
  definedIn: say("Definida en ", "Defined in "),
  passed: say("Qué está en regla", "What passed"),
  printed: say("El detalle de la corrida", "The run in detail"),
  linesLeftOut: (count: number) => joined(say("Faltan acá ", "Left out here: "), lines(count), "."),

  place: say("Dónde", "Where"),
  otherPlace: say("Y", "And"),
  name: say("Qué", "What"),
  result: say("Resultado", "Result"),
  reason: say("Por qué importa", "Why it matters"),
  looksFor: say("Qué buscó", "What it looked for"),
  rule: say("Regla: ", "Rule: "),
  because: say("Por qué importa: ", "Why it matters: "),
  measure: say("Medida", "Measure"),
  blindSpot: say("Qué no comprueba", "What it does not check"),
  firstRows: (shown: number, all: number) =>
    joined(
      say(`Las primeras ${shown} de `, `The first ${shown} of `),
      rows(all),
      say(". Abrí este archivo en un navegador para ver el resto.", ". Open this file in a browser to see the rest."),
    ),
  rowsLeftOut: (count: number) =>
    joined(
      say("No están en esta página: ", "Not in this page: "),
      rows(count),
      say(" más.", " more."),
    ),
  fieldsLeftOut: (count: number) =>
    say(`No están en esta página ${count} campos más.`, `${count} more fields are not in this page.`),
  cellsCut: (length: number) =>
    say(`Los valores de más de ${length} caracteres terminan en …`, `Values over ${length} characters end in …`),

  change: say("El cambio", "The change"),
  changeLegend: say(
    "Las líneas con + se agregaron y las líneas con − se quitaron. Cada hallazgo está debajo de su línea. […] oculta un posible secreto.",
    "Lines with + were added, and lines with − removed. Each finding is under its line. […] hides a possible secret.",
  ),
  codeMutants: say(
    "Un mutante es un error puesto a propósito, para ver si algún test lo nota.",
    "A mutant is a fault put in on purpose, to see whether a test notices.",
  ),
  wholeChange: say("Sobre el cambio en conjunto", "About the change as a whole"),
  toSeeIt: say("para verlo", "to see it"),
  notesLeftOut: (count: number) =>
    joined(findings(count), say(" más acá; están en la lista por regla.", " more here; see the list by rule.")),
  foldedLines: (count: number) => joined(lines(count), say(" más del cambio", " more of the change")),
  unchangedLines: (count: number) => joined(lines(count), say(" sin cambios", " unchanged")),
  changedLeftOut: (all: number, changed: number) =>
    joined(
      lines(all),
      say(` sin mostrar, ${changed} cambiadas`, ` not shown, ${changed} of them changed`),
    ),
  states: {
    added: say("nuevo", "new"),
    deleted: say("borrado", "deleted"),
    modified: say("", ""),
    renamed: say("renombrado", "renamed"),
    unchanged: say("sin cambios", "unchanged"),
  },
  withheld: {
    binary: say("No es texto, así que no se muestra.", "It is not text, so it is not shown."),
    submodule: say("Es un submódulo: no se miró adentro.", "It is a submodule: nothing inside was looked at."),
    secrets: say(
      "Un archivo con este nombre suele guardar secretos, así que no se muestra.",
      "A file with this name often holds secrets, so it is not shown.",
    ),
  },
  sameContent: say("No cambió ninguna línea.", "No line changed."),

  sources: say("El código y sus mutantes", "The code and its mutants"),
  sourcesLegend: say(
    "Un mutante es un pequeño error puesto a propósito en el código. Si ningún test lo nota, queda marcado debajo de su línea.",
    "A mutant is a small fault put into the code on purpose. One that no test notices is marked under its line.",
  ),
  linesHidden: (count: number) => joined(lines(count), say(" sin mostrar", " not shown")),
  noticedOf: (noticed: number, all: number) => say(`${noticed} de ${all} notados`, `${noticed} of ${all} noticed`),
  mutants: say("Mutantes", "Mutants"),
  mutantsLegend: say(
    "Un mutante es una medida con un pequeño error puesto a propósito. Si ningún caso lo nota, sobrevive: falta un caso.",
    "A mutant is a measure with a small fault put in on purpose. If no case notices, it survives: a case is missing.",
  ),
  unnoticed: say(
    "Ningún caso nota un error puesto a propósito en esta medida",
    "No case notices a fault put into this measure on purpose",
  ),
  mutant: say("Mutante", "Mutant"),
  allMutants: say("Todos los mutantes", "Every mutant"),
  noticedCount: say("Casos que lo notan", "Cases that notice"),
  casesTried: say("Casos probados", "Cases tried"),
  noticedBy: say("Cuáles", "Which"),
  survived: say("sobrevivió", "survived"),
  killed: say("notado", "noticed"),
  matrixLegend: say(
    "● el caso lo nota · ○ el mutante sólo da error · un punto: no lo nota",
    "● the case notices it · ○ the mutant only raises an error · a dot: unnoticed",
  ),
  shadows: say("En sombra", "Shadowed"),
  shadowsLegend: say(
    "Una medida en sombra se mide, pero el proyecto tolera su rojo por ahora.",
    "A shadowed measure is measured, but the project tolerates its red for now.",
  ),
  since: say("Desde", "Since"),
  why: say("Motivo", "Reason"),
  footer: (version: string) =>
    say(
      `Escrito por Oracle ${version}. Este archivo está completo y no hace pedidos a la red.`,
      `Written by Oracle ${version}. This file is complete in itself, and makes no network request.`,
    ),
};

/** For the checks of `test` that are no measure's. */
export const LAYER_LEGENDS: Readonly<Partial<Record<string, Message>>> = {
  aceptacion: say(
    "Cada caso es un ejemplo guardado, con el veredicto que su medida debe dar.",
    "Each case is a stored example, with the verdict that its measure must give.",
  ),
  mutacion: words.mutantsLegend,
};

export const SCRIPT_WORDS: Readonly<Record<keyof ScriptWords, Message>> = {
  rows: say("Filas {from}–{to} de {count}", "Rows {from}–{to} of {count}"),
  rowsFound: say(
    "Filas {from}–{to} de {count} que coinciden, entre {all}",
    "Rows {from}–{to} of {count} that match, out of {all}",
  ),
  found: say("Bloques que coinciden: {items}. Filas: {rows}.", "Matching blocks: {items}. Rows: {rows}."),
  nothingFound: say("Nada coincide.", "Nothing matches."),
  first: say("Primera página", "First page"),
  previous: say("Página anterior", "Previous page"),
  next: say("Página siguiente", "Next page"),
  last: say("Última página", "Last page"),
  page: say("Página", "Page"),
};
