import { type Message, problem, say } from "../../core/diagnostic.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { measureName, mutatorName } from "../../core/names.ts";

const COLOURS = {
  "green": say("verde", "green"),
  "red": say("rojo", "red"),
  "no-evidence": say("sin evidencia", "no evidence"),
};

/** What a case of each kind asks of its measure. The labels' own names do not make it plain. */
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
  generatedTitle: (mutant: string) =>
    say(`distingue al mutante ${mutant}`, `tells the mutant ${mutatorName(mutant).en} apart`),
  generatedSymptom: (change: readonly string[]) =>
    say(
      ["Ningún caso fijaba la medida contra este cambio:", ...change].join("\n"),
      ["No case held the measure against this change:", ...change].join("\n"),
    ),
  verdictOn: (kind: Verdict["kind"], rows: string) =>
    say(`    ${COLOURS[kind].es} con ${rows}`, `    ${COLOURS[kind].en} on ${rows}`),
  misnamed: (measure: string, changes: readonly string[]) =>
    problem(
      `${measure} no escribe sus campos como los declara su relación, y no se le escriben casos`,
      `${measure} does not spell its fields as its relation declares them, so it gets no cases`,
      say(`cambiá ${changes.join(", ")}`, `change ${changes.join(", ")}`),
    ),
  contradicted: (measure: string, cases: string) =>
    problem(
      `${measure} contradice sus casos (${cases}), y no se le escriben otros`,
      `${measureName(measure).en} contradicts its cases (${cases}), so it gets no new ones`,
      say(
        "si la regla cambió a propósito, borrá o reetiquetá esos casos; `oracle cambios` lo mostrará a quien revise",
        "if the rule was changed on purpose, delete or relabel those cases; `oracle changes` will show that to a reviewer",
      ),
    ),
  changedSince: (measure: string) =>
    say(
      `${measure} cambió desde que se generaron sus otros casos. Éstos fijan el cambio, sea bueno o no: mirá \`oracle cambios\`.`,
      `${
        measureName(measure).en
      } has changed since its other cases were generated. These pin the change, right or wrong: see \`oracle changes\`.`,
    ),
  fileForMeasure: (file: string, quoted: string) =>
    problem(
      `«${file}» es un archivo, y ahí va el id de una medida`,
      `"${file}" is a file, where a measure's id goes`,
      say(`oracle caso fijar --con ${quoted}`, `oracle case pin --with ${quoted}`),
    ),
  pinned: (rules: number, observed: number, generated: number) =>
    say(
      `${rules} regla(s) · ${observed} caso(s) observados · ${generated} generados. Sus etiquetas son lo que cada regla contesta hoy: revisalas.`,
      `${rules} rule(s) · ${observed} case(s) observed · ${generated} generated. Their labels are what each rule answers today: check them.`,
    ),
  notGreenToday: (kind: Verdict["kind"], value: string) =>
    say(
      `    la evidencia real da ${
        COLOURS[kind].es
      } (valor ${value}). Si la equivocada es la regla, borrá sus casos y corregila.`,
      `    the real evidence gives ${
        COLOURS[kind].en
      } (value ${value}). If it is the rule that is wrong, delete its cases and mend it.`,
    ),
  stillGuesses: (ids: readonly string[]) =>
    problem(
      `${ids.length} regla(s) siguen siendo tanteos, y no reciben casos: ${ids.join(", ")}`,
      `${ids.length} rule(s) are still guesses, and get no cases: ${ids.join(", ")}`,
      say(
        'borrá las que no quieras; en las demás cambiá `segun tanteo` por `segun contrato porque "tu razón"`',
        'delete those that you do not want; in the others, change `by guess` to `by contract because "your reason"`',
      ),
    ),
  noRules: () => problem("el proyecto no tiene reglas propias", "the project has no rules of its own"),
  nothingToObserve: (measure: string) =>
    problem(
      `${measure} no tiene ningún caso observado, y no hay evidencia que observar`,
      `${measure} has no observed case, and there is no evidence to observe`,
      say(
        "pasala con --con, o nombrala en «fuentes» de oracle.json",
        'give it with --with, or name it under "sources" in oracle.json',
      ),
    ),
  cannotObserve: (measure: string) =>
    problem(
      `${measure} no pudo juzgar la evidencia real, y no recibe casos`,
      `${measure} could not judge the real evidence, and gets no cases`,
    ),
  noSuchField: (field: string, help?: Message) =>
    problem(
      `la evidencia de la medida no tiene el campo «${field}»`,
      `the measure's evidence has no field "${field}"`,
      help,
    ),
  holds: (rows: number, fields: string) =>
    say(
      `    guarda ${rows} fila(s) reales${fields && `, con ${fields}`}`,
      `    it holds ${rows} real row(s)${fields && `, with ${fields}`}`,
    ),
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
      `no evidence was found that kills ${mutatorName(id).en}`,
      say("escribí el caso, o declaralo en «equivalentes»", 'write the case, or declare it under "equivalents"'),
    ),
  observedTitle: (source: string) => say(`observado en ${source}`, `observed in ${source}`),
  observedSymptom(value: string, all: number, kept: number, masked: readonly string[], mask: string): Message {
    const fields = masked.join(", ");
    return say(
      `La medida dio ${value} sobre ${all} filas; se guardan ${kept}, sin los campos que no lee.` +
        (fields && `\nDe ${fields} sólo pregunta si está, y "${mask}" reemplaza a su valor.`),
      `The measure gave ${value} on ${all} rows; ${kept} are kept, without the fields that it does not read.` +
        (fields && `\nOf ${fields} it only asks whether it is there, and "${mask}" stands for its value.`),
    );
  },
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
  partlyListed: (file: string) =>
    say(
      `${file} no se ejecutó, así que faltan sus funciones y las medidas que las llaman: repetí con --confiar-escalares`,
      `${file} was not run, so its functions and the measures that call them are missing: run again with --trust-scalars`,
    ),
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
    "revisá tipos, unidades y alcance, y movelo a relaciones/",
    "review its types, units and blind spot, and move it to relations/",
  ),
  undraftable: (name: string) =>
    say(
      `«${name}» no sirve como nombre de relación; dale otro con --con nombre=archivo`,
      `"${name}" is no name for a relation; give it another with --with name=file`,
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
  scalarsNotListed: (file: string) =>
    say(
      `${file} no se ejecutó: para ver sus funciones, repetí con --confiar-escalares`,
      `${file} was not run: to see its functions, run again with --trust-scalars`,
    ),
};

export const sourceWords = {
  alreadyCanonical: (id: string) => say(`«${id}» ya está en forma canónica.`, `"${id}" is in canonical form already.`),
  unknownExtension: (file: string) =>
    problem(
      `«${file}» no es un .oracle, .caso, .relacion ni .requisito`,
      `"${file}" is no .oracle, .case, .relation or .requirement`,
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
