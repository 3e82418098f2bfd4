import { type Message, say } from "../core/diagnostic.ts";

export interface Flag {
  /** Its Spanish and English names, without the dashes. Both always work. */
  readonly name: Message;
  /** What its value is called. A flag with none is a switch. */
  readonly value?: Message;
  /** One letter, as in `-j`. */
  readonly short?: string;
  readonly repeats?: boolean;
  readonly about: Message;
}

const FILE = say("ARCHIVO", "FILE");

export const FLAGS = {
  lang: {
    name: say("idioma", "lang"),
    value: say("es|en", "es|en"),
    about: say("idioma de la salida", "language of the output"),
  },
  project: {
    name: say("proyecto", "project"),
    value: say("CARPETA", "FOLDER"),
    about: say(
      "el proyecto; si no, $ORACLE_PROYECTO o el más cercano hacia arriba",
      "the project; else $ORACLE_PROYECTO, or the nearest one upwards",
    ),
  },
  trust: {
    name: say("confiar-escalares", "trust-scalars"),
    about: say("deja ejecutar escalares.ts, aislado", "lets escalares.ts run, in a sandbox"),
  },
  limit: {
    name: say("limite", "limit"),
    value: say("NOMBRE=N", "NAME=N"),
    repeats: true,
    about: say("cambia un límite de tamaño", "changes a size limit"),
  },
  json: {
    name: say("json", "json"),
    about: say("un documento JSON, también si falla", "one JSON document, on failure too"),
  },
  with: {
    name: say("con", "with"),
    value: say(`[RELACION=]${FILE.es}`, `[RELATION=]${FILE.en}`),
    repeats: true,
    about: say(
      "evidencia: JSON, JSON Lines, CSV, TSV o YAML, con o sin gzip; - es la entrada estándar",
      "evidence: JSON, JSON Lines, CSV, TSV or YAML, gzipped or not; - is standard input",
    ),
  },
  nullAbsent: {
    name: say("null-ausente", "null-absent"),
    about: say("lee null como un campo ausente", "reads null as an absent field"),
  },
  flatten: {
    name: say("aplanar", "flatten"),
    about: say(
      "objetos anidados a campos, listas anidadas a relaciones",
      "nested objects to fields, nested lists to relations",
    ),
  },
  decimal: {
    name: say("decimal", "decimal"),
    value: say("coma|punto", "comma|point"),
    about: say(
      "la marca decimal de las tablas, si sus celdas no la muestran",
      "the decimal mark of tables, where their cells do not show it",
    ),
  },
  measure: {
    name: say("medida", "measure"),
    value: say("ID", "ID"),
    repeats: true,
    about: say("juzga sólo con esta medida", "judges with this measure alone"),
  },
  partial: {
    name: say("parcial", "partial"),
    about: say("admite medidas propias sin aplicar", "allows measures of the project to go unapplied"),
  },
  quick: { name: say("rapido", "quick"), about: say("saltea la mutación", "skips mutation") },
  all: {
    name: say("todo", "all"),
    about: say(
      "muta también cada cota, cada rama, y las condiciones de sin y requiere",
      "also mutates every bound, every branch, and the conditions of without and requires",
    ),
  },
  facts: {
    name: say("hechos", "facts"),
    about: say(
      "imprime los hechos que juzgan las medidas meta, como evidencia",
      "prints the facts that meta measures judge, as evidence",
    ),
  },
  sensedFacts: {
    name: say("hechos", "facts"),
    about: say(
      "imprime los hechos como evidencia, en vez del veredicto",
      "prints the facts as evidence, instead of the verdict",
    ),
  },
  jobs: {
    name: say("trabajos", "jobs"),
    short: "j",
    value: say("N", "N"),
    about: say("cuántos a la vez; si no, uno por núcleo", "how many at once; else one for each core"),
  },
  onlyFacts: {
    name: say("hechos-solo", "only-facts"),
    value: say("A,B", "A,B"),
    about: say("como --hechos, con estas relaciones solas", "like --facts, with these relations alone"),
  },
  since: {
    name: say("desde", "since"),
    value: say("REF", "REF"),
    about: say("el commit con el que comparar; HEAD si no se dice", "the commit to compare with; HEAD unless given"),
  },
  domain: {
    name: say("dominio", "domain"),
    value: say("NOMBRE", "NAME"),
    about: say(
      "el primer tramo de los ids; si no, la carpeta del spec",
      "the first part of the ids; else the spec's folder",
    ),
  },
  format: {
    name: say("formato", "format"),
    value: say("texto|json|sarif|junit|github|markdown|html", "text|json|sarif|junit|github|markdown|html"),
    about: say("cómo sale el veredicto", "how the verdict comes out"),
  },
  watch: {
    name: say("vigilar", "watch"),
    about: say("repite cada vez que cambia un archivo", "runs again whenever a file changes"),
  },
  row: {
    name: say("fila", "row"),
    value: say("N", "N"),
    about: say(
      "sigue a esta fila de la primera relación; la primera es 0",
      "follows this row of the first relation; the first is 0",
    ),
  },
  command: {
    name: say("comando", "command"),
    value: say("COMANDO", "COMMAND"),
    about: say(
      "lo corre en el proyecto; su salida es la evidencia -",
      "runs it in the project; its output is the evidence -",
    ),
  },
  label: {
    name: say("etiqueta", "label"),
    value: say("ETIQUETA", "LABEL"),
    about: say(
      "lo que la medida debería dar; si no, lo que da hoy",
      "what the measure should give; else what it gives today",
    ),
  },
  scenario: {
    name: say("escenario", "scenario"),
    value: say("TEXTO", "TEXT"),
    about: say(
      "un DADO/CUANDO/ENTONCES, para los comentarios y los síntomas",
      "a GIVEN/WHEN/THEN, for the comments and the symptoms",
    ),
  },
  scenarioFrom: {
    name: say("escenario-de", "scenario-from"),
    value: say("SPEC", "SPEC"),
    about: say(
      "lo toma de un spec de OpenSpec; su nombre va a continuación",
      "takes it from an OpenSpec file; its name comes next",
    ),
  },
  requirement: {
    name: say("requisito", "requirement"),
    value: say("ID", "ID"),
    about: say("agrega la medida a su medido_por", "adds the measure to its measured_by"),
  },
  compact: { name: say("compacto", "compact"), about: say("sin las explicaciones", "without the explanations") },
  output: {
    name: say("salida", "output"),
    value: FILE,
    about: say("lo guarda también en un archivo nuevo", "also saves it to a new file"),
  },
  expected: {
    name: say("esperado", "expected"),
    value: say("TEXTO", "TEXT"),
    about: say("qué esperabas", "what you expected"),
  },
  happened: {
    name: say("ocurrido", "happened"),
    value: say("TEXTO", "TEXT"),
    about: say("qué ocurrió", "what happened"),
  },
  detected: {
    name: say("como-se-detecto", "detected-by"),
    value: say("TEXTO", "TEXT"),
    about: say("cómo se detectó", "how it was detected"),
  },
  includeMeasure: {
    name: say("incluir-medida", "include-measure"),
    value: say("ID|TEXTO", "ID|TEXT"),
    about: say("incluye una medida", "includes a measure"),
  },
  includeEvidence: {
    name: say("incluir-evidencia", "include-evidence"),
    value: FILE,
    about: say("incluye ese archivo", "includes that file"),
  },
  projects: {
    name: say("proyecto", "project"),
    value: say("CARPETA", "FOLDER"),
    repeats: true,
    about: say("un proyecto que censar", "a project to count"),
  },
  htmlFile: {
    name: say("html", "html"),
    value: FILE,
    about: say("escribe también una página nueva", "also writes a new page"),
  },
  html: { name: say("html", "html"), about: say("como una página", "as one page") },
  man: { name: say("man", "man"), about: say("como una página de man", "as a man page") },
  installMan: {
    name: say("instalar-man", "install-man"),
    value: say("CARPETA", "FOLDER"),
    about: say(
      "escribe oracle(1) y un oracle-<tema>(7) por tema",
      "writes oracle(1), and an oracle-<topic>(7) for each topic",
    ),
  },
  stdio: {
    name: say("stdio", "stdio"),
    about: say("el único transporte; los editores lo pasan igual", "the only transport; editors pass it anyway"),
  },
  write: {
    name: say("escribir", "write"),
    about: say("aplica los cambios, en vez de mostrarlos", "applies the changes, instead of showing them"),
  },
  toSurface: {
    name: say("a-superficie", "to-surface"),
    about: say("convierte todos los JSON de una carpeta", "converts every JSON source in a folder"),
  },
} as const satisfies Record<string, Flag>;

export const PROJECT_FLAGS: readonly Flag[] = [FLAGS.project, FLAGS.trust, FLAGS.limit];
export const EVIDENCE_FLAGS: readonly Flag[] = [FLAGS.with, FLAGS.nullAbsent, FLAGS.flatten, FLAGS.decimal];
export const FACT_FLAGS: readonly Flag[] = [FLAGS.facts, FLAGS.onlyFacts];
export const VERDICT_FLAGS: readonly Flag[] = [FLAGS.format, FLAGS.json];
