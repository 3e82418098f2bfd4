/** What many commands take. The adapters and the context act on most of these, so a command only lists them. */
import { say } from "../../core/diagnostic.ts";
import { flag, operand, type Param, repeated, required, toggle } from "./params.ts";
import { integer, oneOf, PATH, TEXT } from "./values.ts";

export const FILE = say("ARCHIVO", "FILE");
export const FOLDER = say("CARPETA", "FOLDER");
export const PATHS = required(repeated(operand(say("RUTA", "PATH"), PATH)));

/** Every command takes it, and none lists it. */
export const LANG = flag(
  say("idioma es|en", "lang es|en"),
  oneOf({ es: [], en: [] }),
  say(
    "el idioma de la salida; si no, $ORACLE_LANG, el del proyecto, o el de tu terminal",
    "the language of the output; else $ORACLE_LANG, the project's, or your terminal's",
  ),
);

export const PROJECT = flag(
  say("proyecto CARPETA", "project FOLDER"),
  TEXT,
  say(
    "el proyecto; si no, $ORACLE_PROYECTO o el más cercano hacia arriba",
    "the project; else $ORACLE_PROJECT, or the nearest one upwards",
  ),
);

export const TRUST = toggle(
  say("confiar-escalares", "trust-scalars"),
  say(
    "deja correr, aisladas, las funciones propias del proyecto (escalares.ts o .py)",
    "lets the project's own functions (escalares.ts or .py) run, in a sandbox",
  ),
);

export const ON_A_PROJECT = {
  project: PROJECT,
  trust: TRUST,
  limits: repeated(
    flag(
      say("limite NOMBRE=N", "limit NAME=N"),
      TEXT,
      say(
        "cambia un límite de tamaño, por el nombre que da su error",
        "changes a size limit, by the name that its error gives",
      ),
    ),
  ),
};

export const FORMAT = flag(
  say("formato texto|json|sarif|junit|github|markdown|html", "format text|json|sarif|junit|github|markdown|html"),
  oneOf({ text: ["texto"], json: [], sarif: [], junit: [], github: [], markdown: ["md"], html: [] }),
  say("el formato del informe; texto si no se dice", "the report's format; text unless given"),
);

export const AS_JSON = toggle(
  say("json", "json"),
  say("responde con un documento JSON, también si falla", "answers with one JSON document, on failure too"),
);

export const VERBOSE = toggle(
  say("detalle", "verbose"),
  say("lista también lo que pasó, y cada punto ciego", "also lists what passed, and every blind spot"),
);

export const FORMATS = { format: FORMAT, json: AS_JSON, isVerbose: VERBOSE };

export const SUMMARY = flag(
  say("resumen ARCHIVO", "summary FILE"),
  PATH,
  say("escribe además el informe ahí, en Markdown", "also writes the report there, in Markdown"),
);

export const FACTS = toggle(
  say("hechos", "facts"),
  say(
    "imprime en JSON las filas que se juzgarían, en vez del veredicto",
    "prints the rows that would be judged, as JSON, instead of the verdict",
  ),
);

/** For a command that gives an observation. */
export const OBSERVING = { facts: FACTS, ...FORMATS, ...ON_A_PROJECT };

export const WATCH = toggle(
  say("vigilar", "watch"),
  say("repite cada vez que cambia un archivo", "runs again whenever a file changes"),
);

export const WRITE = toggle(
  say("escribir", "write"),
  say("aplica los cambios, en vez de mostrarlos", "applies the changes, instead of showing them"),
);

export const JOBS: Param<number | undefined> = {
  ...flag(
    say("trabajos N", "jobs N"),
    integer(1),
    say("cuántos procesos a la vez; si no, uno por núcleo", "how many processes at once; else one for each core"),
  ),
  short: "j",
};
