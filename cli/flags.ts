import { type Message, say } from "../core/diagnostic.ts";

export interface Flag {
  /** Its Spanish and English names, without the dashes. Both always work. */
  readonly name: Message;
  /** What its value is called. A flag with none is a switch. */
  readonly value?: Message;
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
export const VERDICT_FLAGS: readonly Flag[] = [FLAGS.json];
