import { type Message, problem, say } from "../../core/diagnostic.ts";
import type { Finding } from "../../report/model.ts";

export const messages = {
  initialised: (folder: string) =>
    say(`Proyecto Oracle inicializado en ${folder}:`, `Oracle project set up in ${folder}:`),
  /** The Spanish lines are the original's. */
  nextSteps: (folder: string) => ({
    es: [
      "Próximos pasos:",
      "  1. Creá un caso:     oracle caso <grupo/id>",
      "  2. Creá una medida:  oracle nueva <dominio.nombre>",
      "  3. Verificá todo:    oracle test",
    ],
    en: [
      folder ? `Next steps, after \`cd ${folder}\`:` : "Next steps:",
      "  1. Draft rules from your data:  oracle init --from <data.csv>",
      '  2. In those that you keep, change `by guess` to `by contract because "your reason"`.',
      "  3. Give them their cases:       oracle case pin",
      "  4. Test the rules:              oracle test",
      "  5. Judge the data:              oracle judge",
      "To write a rule by hand instead:  oracle new <domain.name>",
    ],
  }),
  unknownRelation: (name: string, help?: Message) =>
    problem(`esta corrida no produjo la relación «${name}»`, `this run made no relation "${name}"`, help),

  unmeasured: (what: string) => say(`sin medir: ${what}`, `not measured: ${what}`),
  red: (ids: string) => say(`en rojo: ${ids}`, `red: ${ids}`),
  unjudged: (ids: string) => say(`sin juicio con esta evidencia: ${ids}`, `not judged on this evidence: ${ids}`),
  uncited: say("medidas propias que ningún requisito cita: ", "measures of the project that no requirement cites: "),
  coverageTally(all: number, count: (status: Finding["status"]) => number): Message {
    const [whole, partly, none, unknown, failing] = (["holds", "partly", "notice", "unknown", "fails"] as const).map(
      count,
    );
    return say(
      `${all} requisitos: ${whole} ✓ enteros · ${partly} ◐ en parte · ${none} sin medir · ${unknown} ? sin juicio · ${failing} ✗ fallan`,
      `${all} requirements: ${whole} ✓ in full · ${partly} ◐ in part · ${none} not measured · ${unknown} ? not judged · ${failing} ✗ fail`,
    );
  },
  giveAReason: say(
    "deshacé el cambio o, si el límite nuevo es a propósito, decí por qué en su «porque»",
    'undo the change or, if the new limit is meant, say why in its "because"',
  ),
  restoreIt: say(
    "deshacé el cambio o, si es a propósito, pedí que una persona lo revise",
    "undo the change or, if it is meant, ask a person to review it",
  ),
  changesTally: (errors: number, notices: number) =>
    say(`${errors} errores · ${notices} avisos`, `${errors} errors · ${notices} notices`),
  notMeasuredYet: (scenarios: readonly string[]) => {
    const names = scenarios.map((name) => `«${name}»`).join(", ");
    return say(
      `sin medida todavía${names && `; escenarios: ${names}`}`,
      `no measure yet${names && `; scenarios: ${names}`}`,
    );
  },
  leftAlone: say("ya existe; no se toca", "it exists already, and is left as it is"),
  noRequirements: (path: string) =>
    problem(`«${path}» no tiene ningún «### Requirement:»`, `"${path}" has no "### Requirement:"`),
  imported: (count: number, isWritten: boolean) =>
    isWritten
      ? say(`${count} requisitos escritos`, `${count} requirements written`)
      : say(`${count} requisitos nuevos`, `${count} new requirements`),

  repeatedCase: (id: string) => problem(`el caso «${id}» está repetido`, `the case "${id}" is repeated`),
  noEvidenceGiven: () =>
    problem(
      "falta «evidencia», y oracle.json no nombra ninguna fuente",
      '"evidencia" is missing, and oracle.json names no source',
    ),
  nothingApplies: say(
    "ninguna medida del catálogo aplica a esta evidencia",
    "no measure of the catalog applies to this evidence",
  ),
  noStoredCase: say(
    "ningún caso viene del corpus: quien escribe una medida y su evidencia repite el error en las dos",
    "no case comes from the corpus: whoever writes a measure and its evidence makes the same mistake in both",
  ),
  unread: (relation: string, fields: string) =>
    say(`    de \`${relation}\` NO lee: ${fields}`, `    of \`${relation}\` it does NOT read: ${fields}`),
  undeclared: (relation: string) =>
    say(
      `    de \`${relation}\` no se sabe: no está declarada`,
      `    of \`${relation}\` nothing is known: it is not declared`,
    ),
};

export const corpusWords = {
  noCases: say("CORPUS: no hay casos que contar", "CORPUS: there are no cases to count"),
  byLabel: say("por etiqueta:", "by label:"),
  byDetection: say("por cómo se detectó:", "by detection:"),
  byProvenance: say("por procedencia:", "by provenance:"),
  byMeasure: say("por medida:", "by measure:"),
  gaps: {
    abierto: say("huecos abiertos", "open gaps"),
    resuelto: say("huecos resueltos", "resolved gaps"),
    limite_humano: say("límites humanos", "human limits"),
  },
};
