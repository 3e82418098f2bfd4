import { problem, say } from "../../core/diagnostic.ts";

export const scaffoldWords = {
  mark: say(
    "# ANDAMIO: completá este archivo y borrá esta línea",
    "# SCAFFOLD: fill this file in, and delete this line",
  ),
  relation: say("relacion", "thing"),
  field: say("campo", "field"),
  why: say("por qué este número y no otro", "why this number and no other"),
  blind: say("NO ve ...", "does NOT see ..."),
  red: say("un defecto que la medida debe atrapar", "a fault that the measure must catch"),
  green: say("algo sano que la medida debe dejar pasar", "something sound that the measure must let through"),
  symptom: say("Qué pasó.", "What happened."),
  lesson: say("Qué enseña este caso.", "What this case teaches."),
  next: say("Completalos, y después: oracle test", "Fill them in, and then: oracle test"),
  badCasePath: (path: string) =>
    problem(
      `«${path}» no sirve: va grupo/NNN-descripcion, en minúsculas`,
      `"${path}" will not do: it is group/NNN-description, in lower case`,
    ),
  noScenario: (name: string) =>
    problem(`el spec no tiene el escenario «${name}»`, `the spec has no scenario "${name}"`),
  noRequirement: (id: string) => problem(`no existe el requisito «${id}»`, `there is no requirement "${id}"`),
};

export const caseWords = {
  generatedTitle: (mutant: string) => say(`distingue al mutante ${mutant}`, `tells the mutant ${mutant} apart`),
  generatedSymptom: say("Ningún caso notaba este cambio a la medida.", "No case noticed this change to the measure."),
  generatedLesson: say(
    "La etiqueta es lo que la medida contestaba al generarlo: fija su conducta, no prueba que sea la correcta.",
    "The label is what the measure answered when this was generated: it pins its behaviour, and does not show it to be right.",
  ),
  generated: (cases: number, alive: number) =>
    say(
      `${cases} caso(s) generados · sobreviven ${alive}. Revisá sus etiquetas.`,
      `${cases} case(s) generated · ${alive} survive. Check their labels.`,
    ),
  unkillable: (id: string) =>
    problem(
      `no se encontró evidencia que mate a ${id}`,
      `no evidence was found that kills ${id}`,
      say("escribí el caso, o declaralo en «equivalentes»", 'write the case, or declare it under "equivalentes"'),
    ),
  observedTitle: (source: string) => say(`observado en ${source}`, `observed in ${source}`),
  observedSymptom: (value: string, all: number, kept: number) =>
    say(
      `La medida dio ${value} sobre ${all} filas; se guardan ${kept}.`,
      `The measure gave ${value} on ${all} rows; ${kept} are kept.`,
    ),
  observedLesson: say("Esto ocurrió en una corrida real.", "This happened in a real run."),
  observed: (label: string) =>
    say(
      `Quedó como ${label}. Si la medida se equivocó, repetí con --etiqueta.`,
      `It is labelled ${label}. If the measure was wrong, run again with --label.`,
    ),
  commandFailed: (code: number, said: string) =>
    problem(`el comando salió con ${code}: ${said}`, `the command exited with ${code}: ${said}`),
  stdinAlone: () =>
    problem(
      "la entrada estándar no se puede volver a leer: pasá el comando con --comando",
      "standard input cannot be read again: give the command with --command",
    ),
  unknownCase: (id: string) => problem(`no existe el caso «${id}»`, `there is no case "${id}"`),
  notObserved: say("su origen no dice cómo repetirlo", "its origin does not say how to repeat it"),
  unchanged: say("la misma evidencia, el mismo veredicto", "the same evidence, and the same verdict"),
  stillHolds: say(
    "la evidencia cambió, y el veredicto es el mismo",
    "the evidence changed, and the verdict is the same",
  ),
  differs: (now: string) =>
    say(`hoy la medida da otro veredicto (valor ${now})`, `today the measure gives another verdict (value ${now})`),
};

export const listWords = {
  inherited: say("heredada", "inherited"),
  neverRead: (fields: string) =>
    say(`campos declarados que no lee: ${fields}`, `declared fields that it never reads: ${fields}`),
  colours: (green: number, red: number, error: number) =>
    say(`verde ${green} · rojo ${red} · error ${error}`, `green ${green} · red ${red} · error ${error}`),
  oneColour: say(
    "con la evidencia guardada no sale de los dos colores: no se sabe si distingue algo",
    "it does not come out in both colours on the stored evidence: nobody knows if it tells anything apart",
  ),
  declared: say("declarada", "declared"),
  undeclared: say("sin declarar", "not declared"),
  nothingStored: say("Todavía no hay evidencia guardada.", "There is no stored evidence yet."),
  drafted: say(
    "completá unidades y alcance, y movelo a relaciones/",
    "fill in the units and the blind spot, and move it to relations/",
  ),
  relations: say("RELACIONES:", "RELATIONS:"),
  measures: say("MEDIDAS PROPIAS:", "THE PROJECT'S MEASURES:"),
  vocabulary: say("VOCABULARIO:", "VOCABULARY:"),
  noSuchRow: (relation: string, rows: number) =>
    problem(
      `--fila va de 0 a ${rows - 1}, las filas de «${relation}»`,
      `--row goes from 0 to ${rows - 1}, the rows of "${relation}"`,
    ),
  rowGoesOn: say("sigue", "it goes on"),
  rowDropped: say("queda afuera", "it is dropped"),
};

export const scalarWords = {
  headings: {
    scalars: say("FUNCIONES ESCALARES:", "SCALAR FUNCTIONS:"),
    comparators: say("COMPARADORES: ", "COMPARATORS: "),
    logic: say("LÓGICOS: ", "LOGIC: "),
    aggregates: say("AGREGADOS: ", "AGGREGATES: "),
    operators: say("OPERADORES: ", "OPERATORS: "),
  },
  scalarsNotListed: {
    ts: say(
      "escalares.ts no se ejecutó: para ver sus funciones, repetí con --confiar-escalares",
      "escalares.ts was not run: to see its functions, run again with --trust-scalars",
    ),
    py: say(
      "escalares.py no se ejecuta: pasá cada función a escalares.ts, como export function doble(x: number) { return x * 2; }",
      "escalares.py is never run: port each function to escalares.ts, as in export function double(x: number) { return x * 2; }",
    ),
  },
};

export const sourceWords = {
  alreadyCanonical: (id: string) => say(`«${id}» ya está en forma canónica.`, `"${id}" is in canonical form already.`),
  unknownExtension: (file: string) =>
    problem(
      `«${file}» no es un .oracle, .caso, .relacion ni .requisito`,
      `"${file}" is no .oracle, .caso, .relacion or .requisito`,
      say(
        "un JSON se pasa a la superficie con `oracle convertir`",
        "turn JSON into surface syntax with `oracle convert`",
      ),
    ),
  formatted: say("ya tiene forma única", "in its single form already"),
  needsFormat: say("requiere formato", "needs formatting"),
  written: say("escrito", "written"),
  tooManyChanges: (most: number) =>
    say(
      `  la diferencia pasa de ${most} líneas, y no se muestra`,
      `  the diff is over ${most} lines, and is not shown`,
    ),
  nothingToFormat: (path: string) =>
    say(`${path}: no hay archivos que formatear`, `${path}: there are no files to format`),
  notJson: (file: string) =>
    problem(
      `«${file}» no es JSON`,
      `"${file}" is not JSON`,
      say("`oracle expandir` hace el camino inverso", "`oracle expand` goes the other way"),
    ),
  folderNeedsFlag: () =>
    problem(
      "para convertir una carpeta, o para escribir, hace falta --a-superficie",
      "converting a folder, or writing, takes --to-surface",
    ),
  conversion: (converted: number, failed: number, isWritten: boolean) =>
    isWritten
      ? say(
        `Resumen: ${converted} convertidos; ${failed} no convertibles`,
        `Summary: ${converted} converted; ${failed} cannot be`,
      )
      : say(
        `Resumen: ${converted} convertibles; ${failed} no convertibles`,
        `Summary: ${converted} can be converted; ${failed} cannot`,
      ),
};
