import { type Diagnostic, type Message, say } from "../core/diagnostic.ts";
import type { Remedy } from "../core/mutation/tree.ts";
import { measureName, mutatorName } from "../core/names.ts";

/** Text put together from wording and from parts that never change with the language. */
export function joined(...parts: ReadonlyArray<string | Message>): Message {
  const inLanguage = (lang: keyof Message): string =>
    parts.map((part) => typeof part === "string" ? part : part[lang]).join("");
  return say(inLanguage("es"), inLanguage("en"));
}

export function listed(parts: ReadonlyArray<string | Message>, separator = ", "): Message {
  return joined(...parts.flatMap((part, i) => i === 0 ? [part] : [separator, part]));
}

/** A diagnostic as one sentence, with its remedy. */
export function worded({ message, help }: Diagnostic): Message {
  return help ? joined(message, "; ", help) : message;
}

export const HEADLINES = {
  uso_invalido: say("USO INVÁLIDO", "BAD USAGE"),
  sin_proyecto: say("PROYECTO INVÁLIDO", "INVALID PROJECT"),
  proyecto_invalido: say("PROYECTO INVÁLIDO", "INVALID PROJECT"),
  catalogo_invalido: say("CATÁLOGO INVÁLIDO", "INVALID CATALOG"),
  escalares_no_ejecutadas: say("ESCALARES EXTERNAS NO EJECUTADAS", "PROJECT SCALARS NOT RUN"),
  escalares_invalidas: say("ESCALARES INVÁLIDAS", "INVALID PROJECT SCALARS"),
  evidencia_invalida: say("EVIDENCIA INVÁLIDA", "INVALID EVIDENCE"),
  medida_desconocida: say("MEDIDA DESCONOCIDA", "UNKNOWN MEASURE"),
  medida_no_aplicable: say("MEDIDA NO APLICABLE", "MEASURE DOES NOT APPLY"),
  sin_medidas_aplicables: say("SIN MEDIDAS APLICABLES", "NO MEASURE APPLIES"),
  motor_fallido: say("EL MOTOR NO PUDO JUZGAR", "THE ENGINE COULD NOT JUDGE"),
  error_al_evaluar: say("ERROR AL EVALUAR", "EVALUATION ERROR"),
  archivo_invalido: say("ERROR", "ERROR"),
  error_interno: say("ERROR INTERNO", "INTERNAL ERROR"),
};

export const LAYER_NAMES = {
  andamio: say("casos de andamio", "scaffold cases"),
  corpus: say("corpus", "corpus"),
  medidas_sin_casos: say("medidas sin casos", "measures without cases"),
  sintaxis: say("sintaxis", "syntax"),
  aceptacion: say("aceptación", "acceptance"),
  diferencial: say("diferencial", "differential"),
  mutacion: say("mutación", "mutation"),
  mutacion_de_codigo: say("mutación de código", "code mutation"),
};

export const REMEDIES: Readonly<Record<Remedy, Message>> = {
  "red-at-threshold": say(
    "un caso rojo cuyo valor pase el umbral por lo mínimo",
    "a red case whose value is only just past the threshold",
  ),
  "green-at-threshold": say(
    "un caso verde cuyo valor esté justo en el umbral",
    "a green case whose value is right at the threshold",
  ),
  "red": say("un caso rojo, con al menos una fila que ofenda", "a red case, with at least one offending row"),
  "green-with-rows": say(
    "un caso con filas que el filtro descarta, como uno verde",
    "a case with rows that the filter drops, such as a green one",
  ),
  "no-evidence": say(
    "un caso con la relación requerida vacía y `espera: sin_evidencia`",
    "a case where the required relation is empty, with `expects: no_evidence`",
  ),
  "row-at-bound": say(
    "un caso con una fila en el borde: entre el límite original y el cambiado",
    "a case with a row on the edge: between the original bound and the changed one",
  ),
  "each-branch": say(
    "un caso con una fila en la que sólo esa condición decida",
    "a case with a row where that condition alone decides",
  ),
  "several-rows": say(
    "un caso con varias filas distintas que lleguen al resumen o al mismo grupo",
    "a case with several different rows that reach the summary or one group",
  ),
  "matched-row": say(
    "un caso con una fila que sí tenga pareja en la relación de `sin`",
    "a case with a row that does have a match in the relation of `without`",
  ),
  "distinct-values": say(
    "un caso con una fila en la que los dos nombres den resultados distintos",
    "a case with a row where the two names give different results",
  ),
};

export const verdictWords = {
  help: say("ayuda", "help"),
  seenAt: say("la fila está en", "the row is at"),
  andMore: (count: number) => say(`… y ${count} más`, `… and ${count} more`),
  quotedId: (id: string) => say(`«${id}»`, `"${measureName(id).en}"`),
  empty: (what: Message) => say(`«${what.es}» vacía`, `"${what.en}" is empty`),
  noEvidence(what: string | Message): Message {
    const { es, en } = joined(what);
    return say(`SIN EVIDENCIA («${es}» vacía; no se midió)`, `NO EVIDENCE ("${en}" is empty; not measured)`);
  },
  inShadow: say("[EN SOMBRA]", "[SHADOWED]"),
  pastCota: (cota: bigint) =>
    say(`SUPERA SU COTA ${cota}: la sombra no la perdona`, `PAST ITS CAP OF ${cota}: the shadow does not forgive it`),
  shadowAge: say("en sombra: ", "shadowed: "),
  age: (days: number | undefined) =>
    days === undefined ? say("sin fecha", "no date") : say(`hace ${days} días`, `${days} days ago`),
  since: (date: string) => say(`desde ${date}`, `since ${date}`),
  because: (reason: string) => say(`porque: ${reason}`, `because: ${reason}`),
  at: (places: string) => say(`en ${places}`, `at ${places}`),
  unapplied: (count: number) =>
    say(
      `NO SE APLICARON (${count}) — su relación no vino en la evidencia:`,
      `NOT APPLIED (${count}) — their relation is not in the evidence:`,
    ),
  lacks: (relations: string | Message) => joined(say("falta ", "missing "), relations),
  verdict: say("VEREDICTO: ", "VERDICT: "),
  green: (all: number, forgiven: number) =>
    forgiven === 0 ? say(`verde en ${all} medidas`, `green on ${all} measure(s)`) : forgiven < all
      ? say(
        `verde en ${all} medidas (${forgiven} en sombra perdonadas)`,
        `green on ${all} measure(s) (${forgiven} forgiven by a shadow)`,
      )
      : say(
        `verde por sombra en ${all} medidas (${forgiven} en sombra en rojo)`,
        `green by shadow on ${all} measure(s) (${forgiven} shadowed and red)`,
      ),
  notLookedAt: say(". SIN MIRAR:", ". NOT LOOKED AT:"),
  red: (count: number, all: number) => say(`${count} de ${all} medidas en rojo`, `${count} of ${all} measure(s) red`),
  unmeasured: (count: number, all: number) =>
    say(`${count} de ${all} sin evidencia (no se midieron)`, `${count} of ${all} with no evidence (not measured)`),
  unjudged: (count: number) => say(`${count} no se pudieron juzgar`, `${count} could not be judged`),
  ownUnapplied: (count: number) =>
    say(
      `${count} medidas propias sin aplicar (usá --parcial para una corrida deliberadamente parcial)`,
      `${count} of the project's measures not applied (use --partial for a run that is partial on purpose)`,
    ),
};

export const testWords = {
  scaffolds: (count: number) =>
    say(`ANDAMIO ✗ — ${count} archivo(s) sin terminar:`, `SCAFFOLD ✗ — ${count} unfinished file(s):`),
  corpusOk: (cases: number) =>
    say(
      `CORPUS OK · ${cases} casos · esquema, evidencia L0 y trazabilidad en regla`,
      `CORPUS OK · ${cases} cases · schema, flat evidence and traceability in order`,
    ),
  corpusFailed: (count: number) => say(`CORPUS: ${count} problema(s)`, `CORPUS: ${count} problem(s)`),
  withoutCases: (count: number) =>
    say(
      `MEDIDAS SIN CASOS ✗ — ${count} medida(s) propias sin ejercitar:`,
      `MEASURES WITHOUT CASES ✗ — ${count} of the project's measures never exercised:`,
    ),
  writeCases: say(
    "escribí un caso rojo y uno verde que ejerzan esta medida",
    "write a red case and a green one for this measure",
  ),
  syntaxOk: (measures: number, macros: number, cases: number, relations: number) =>
    say(
      `SINTAXIS OK · ${measures} medidas · ${macros} macros · ${cases} casos · ${relations} relaciones`,
      `SYNTAX OK · ${measures} measures · ${macros} macros · ${cases} cases · ${relations} relations`,
    ),
  syntaxFailed: (count: number) =>
    say(`SINTAXIS ✗ — ${count} archivo(s) no se pudieron imprimir`, `SYNTAX ✗ — ${count} file(s) could not be printed`),
  noCases: say(
    "ACEPTACIÓN ✗ — sin casos en el corpus: un catálogo con medidas no puede verificarse sin casos",
    "ACCEPTANCE ✗ — the corpus has no cases: a catalog with measures cannot be verified without them",
  ),
  sizes: (measures: number, cases: number) =>
    say(
      `catálogo: ${measures} medidas · corpus: ${cases} casos`,
      `catalog: ${measures} measures · corpus: ${cases} cases`,
    ),
  marks: {
    "red": say("ROJO ", "RED  "),
    "green": say("verde", "green"),
    "no-evidence": say("SIN EVIDENCIA", "NO EVIDENCE  "),
    "error": say("NO JUZGÓ", "NOT JUDGED"),
    "failed": say("FALLA", "FAILS"),
  },
  got: {
    "red": say("ROJO", "RED"),
    "green": say("verde", "green"),
    "no-evidence": say("SIN EVIDENCIA", "NO EVIDENCE"),
  },
  owed: {
    "red": say("ROJO medido", "a measured RED"),
    "green": say("VERDE", "GREEN"),
    "no-evidence": say("SIN EVIDENCIA", "NO EVIDENCE"),
  },
  value: (value: string) => say(`valor ${value}`, `value ${value}`),
  mismatch: (got: Message, owed: Message) =>
    say(`salió ${got.es}, se esperaba ${owed.es}`, `it gave ${got.en}, expected ${owed.en}`),
  expectedWith: (owed: Message, id: string) =>
    say(`se esperaba ${owed.es} con ${id}`, `expected ${owed.en} from ${measureName(id).en}`),
  declareNoEvidence: say(
    "salió SIN EVIDENCIA; si eso es lo que el caso prueba, agregale `espera: sin_evidencia`",
    "it gave NO EVIDENCE; if that is what the case proves, add `expects: no_evidence`",
  ),
  tally: (red: number, green: number, empty: number, gaps: number) =>
    say(
      `defectos que se pusieron rojos: ${red} · verdes correctos: ${green} · sin evidencia esperada: ${empty} · huecos declarados: ${gaps}`,
      `defects that went red: ${red} · correct greens: ${green} · no evidence, as expected: ${empty} · declared gaps: ${gaps}`,
    ),
  gaps: {
    abierto: say("hueco", "gap"),
    resuelto: say("resuelto", "resolved"),
    limite_humano: say("limite_humano", "human_limit"),
  },
  metaLevel: say(
    "nivel meta — el marco medido con sus propias medidas:",
    "checks on how the rules and cases are written:",
  ),
  shadows: (count: number) =>
    say(
      `EN SOMBRA — ${count} medida(s) que se miden y no hacen fallar:`,
      `SHADOWED — ${count} measure(s) that are measured and do not fail the run:`,
    ),
  notMeasured: say("sin medir", "not measured"),
  cota: (cota: bigint) => say(`cota ${cota}`, `cap ${cota}`),
  policyFails: say("el proyecto no cumple esta política", "the project breaks this policy"),
  fixturesOk: (fixtures: number, scenarios: number) =>
    say(
      `DIFERENCIAL ✓ — ${fixtures} fixture(s) al día · ${scenarios} escenarios de acuerdo con su referencia`,
      `DIFFERENTIAL ✓ — ${fixtures} fresh fixture(s) · ${scenarios} scenarios agree with their reference`,
    ),
  fixturesFailed: (count: number) =>
    say(`DIFERENCIAL ✗ — ${count} problema(s)`, `DIFFERENTIAL ✗ — ${count} problem(s)`),
  nothingInLayer: (layer: Message) =>
    say(
      `SIN MEDICIÓN (${layer.es}: no hay nada que comprobar, y eso no es verde)`,
      `NOTHING MEASURED (${layer.en}: there is nothing to check, and that is not green)`,
    ),
  thorough: say(
    "  y los de --todo: cada literal, cada rama, y las condiciones de `sin` y `requiere`",
    "  and those of --all: every literal, every branch, and the conditions of `without` and `requires`",
  ),
  equivalents: (count: number, all: number) =>
    say(`declarados equivalentes: ${count} de ${all}`, `declared equivalent: ${count} of ${all}`),
  policies: say("juzgado por las medidas del catálogo:", "as the catalog's measures judge it:"),
  accepted: (red: number, green: number, empty: number, gaps: number) =>
    say(
      `ACEPTACIÓN ✓ — ${red} defectos en rojo, ${empty} sin evidencia esperada, ${green} verdes correctos, ${gaps} huecos declarados sin tapar`,
      `ACCEPTANCE ✓ — ${red} defects red, ${empty} with no evidence as expected, ${green} correct greens, ${gaps} declared gaps still open`,
    ),
  notAccepted: (count: number) => say(`ACEPTACIÓN ✗ — ${count} problema(s)`, `ACCEPTANCE ✗ — ${count} problem(s)`),
  noFixtures: say(
    "DIFERENCIAL: salteado (el proyecto no tiene fixtures en diferencial/ todavía)",
    "DIFFERENTIAL: skipped (the project has no fixtures yet)",
  ),
  codeMutation: say("MUTACIÓN DE CÓDIGO", "CODE MUTATION"),
  codeMutationSkipped: say(
    "MUTACIÓN DE CÓDIGO: salteada (corre con --todo)",
    "CODE MUTATION: skipped (it runs with --all)",
  ),
  mutationSkipped: say("MUTACIÓN: salteada por --rapido", "MUTATION: skipped by --quick"),
  mutants: (all: number, dead: number, alive: number) =>
    say(
      `mutantes de medida (medida × mutador): ${all} · murieron ${dead} · sobrevivieron ${alive}`,
      `measure mutants (measure × mutator): ${all} · killed ${dead} · survived ${alive}`,
    ),
  mutators: (named: number) =>
    say(
      `  con ${named} mutadores con nombre, más los estructurales`,
      `  from ${named} named mutators, and the structural ones`,
    ),
  killedBy: (behaviour: number, rejected: number) =>
    say(
      `  de los muertos: ${behaviour} por conducta (invirtió el veredicto, cambió testigos o cambió el valor) · ${rejected} rechazados por el álgebra sin evaluar`,
      `  of those killed: ${behaviour} by behaviour (another verdict, other witnesses or another value) · ${rejected} refused by the algebra`,
    ),
  onlyGenerated: (count: number) =>
    say(
      `  ${count} caen sólo ante casos generados, que fijan lo que una medida hace y no prueban que esté bien`,
      `  ${count} fall only to generated cases, which pin what a measure does and do not show it to be right`,
    ),
  realBacking: (observed: number, dead: number) =>
    say(
      `  respaldo real: ${observed} de ${dead} muertos caen ante un caso observado`,
      `  real backing: ${observed} of ${dead} killed fall to an observed case`,
    ),
  detections: (count: number) =>
    say(`detecciones evaluadas (mutante × caso): ${count}`, `detections evaluated (mutant × case): ${count}`),
  unmutated: say(
    "medidas que no se mutaron, porque ningún caso suyo da lo que debe:",
    "measures not mutated, since no case of theirs gives what it should:",
  ),
  noPolicies: say(
    "sin políticas meta activas — se informa sólo el resultado operativo",
    "no check on the mutants is turned on, so only their count is reported",
  ),
  survivors: say("sobrevivientes — ningún caso nota estos cambios:", "survivors — no case notices these changes:"),
  survivor: (name: string, id: string) =>
    say(
      `mutar «${name}» en ${id} pasa inadvertido`,
      `the mutation "${mutatorName(name).en}" of ${measureName(id).en} goes unnoticed`,
    ),
  killedWith: say("lo mataría ", "it would be killed by "),
  scope: say(
    "ALCANCE: verificación de medidas contra casos guardados del corpus.",
    "SCOPE: measures checked against the cases stored in the corpus.",
  ),
  product: say(
    "PRODUCTO: sin nueva medición; la aceptación no reejecuta los comandos de origen ni el producto. El resultado no certifica su estado actual.",
    "PRODUCT: not measured anew; acceptance runs neither the product nor the commands behind the cases. The result says nothing of its present state.",
  ),
  omissions: say("OMISIONES: ", "OMITTED: "),
  quickOmission: say("mutación de medidas (--rapido)", "measure mutation (--quick)"),
  green: say("VERDE (todas las verificaciones aplicables en regla)", "GREEN (every applicable check in order)"),
  greenSkipping: (what: Message) => say(`VERDE (se salteó: ${what.es})`, `GREEN (skipped: ${what.en})`),
  red: (layers: Message) => say(`ROJO (falló: ${layers.es})`, `RED (failed: ${layers.en})`),
  nothingMeasured: say(
    "SIN MEDICIÓN (el proyecto no tiene medidas ni casos: no es verde)",
    "NOTHING MEASURED (the project has no measures and no cases: that is not green)",
  ),
  firstStep: say("Para empezar: oracle nueva <dominio.nombre>", "To begin: oracle new <domain.name>"),
};
