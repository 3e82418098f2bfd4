import { flag, repeated, toggle } from "../../app/plugin/params.ts";
import { JOBS, OBSERVING } from "../../app/plugin/shared_params.ts";
import { decimal, integer, listOf, oneOf, PATH, TEXT, type ValueType } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

/** Two numbers from 1, the first no greater than the second. */
function pair(form: RegExp): ValueType<readonly [number, number]> {
  return {
    schema: TEXT.schema,
    fromWord(word) {
      const [, first, last = first] = form.exec(word) ?? [];
      return 1 <= Number(first) && Number(first) <= Number(last) ? [Number(first), Number(last)] : undefined;
    },
  };
}

/** Keyed as `Limits` is. */
export const LIMITS = {
  seconds: flag(
    say("timeout SEGUNDOS", "timeout SECONDS"),
    decimal(0.001),
    say(
      "el tiempo de cada mutante (el código con una rotura); si no, según sus tests, o 60",
      "the time for each mutant (the code with one break); else from its tests' own time, or 60",
    ),
  ),
  baselineSeconds: flag(
    say("timeout-base SEGUNDOS", "baseline-timeout SECONDS"),
    decimal(0.001),
    say("el tiempo de las corridas sobre el código sin romper", "the time for the runs on the unbroken code"),
  ),
  memoryMiB: flag(
    say("limite-memoria-mb N", "memory-limit-mb N"),
    integer(0),
    say(
      "memoria residente de cada proceso; 1024, y 0 la desactiva",
      "resident memory of each process; 1024, and 0 turns it off",
    ),
  ),
  outputKiB: flag(
    say("limite-salida-kb N", "output-limit-kb N"),
    integer(1),
    say("salida que se conserva de cada ejecución; 1024", "output kept of each run; 1024"),
  ),
  failureCodes: flag(
    say("codigos-de-fallo N,N", "failure-codes N,N"),
    listOf(integer(1)),
    say(
      "los códigos de salida de un test que falla; 1, y 101 con Rust",
      "the exit codes of a failing test; 1, and 101 with Rust",
    ),
  ),
};

export const ELEMENTS = flag(
  say("elementos ARCHIVO", "elements FILE"),
  PATH,
  say(
    "escribe además un informe JSON de mutation-testing-elements",
    "also writes a JSON report for mutation-testing-elements",
  ),
);

export const MUTATE_CODE = {
  targets: repeated(
    flag(
      say("objetivo RUTA", "target PATH"),
      PATH,
      say("archivo, carpeta o glob que se muta", "file, folder or glob to mutate"),
    ),
  ),
  command: flag(
    say("comando COMANDO", "command COMMAND"),
    TEXT,
    say(
      "corre los tests: sale con 0 si pasan y con 1 si fallan",
      "runs the tests: exits 0 if they pass, 1 if they fail",
    ),
  ),
  root: flag(
    say("raiz CARPETA", "root FOLDER"),
    PATH,
    say(
      "la carpeta que se copia para correr los tests; si no, el proyecto o la actual",
      "the folder that is copied to run the tests in; else the project, or the current one",
    ),
  ),
  operators: flag(
    say("operadores basicos|todos|mensajes", "operators default|all|messages"),
    oneOf({ default: ["basicos"], all: ["todos"], messages: ["mensajes"] }),
    say(
      "qué romper: `all` agrega textos, argumentos y condiciones; `messages`, también lo que dicen logs y errores",
      "what to break: `all` adds texts, arguments and conditions; `messages`, also what logs and errors say",
    ),
  ),
  ...LIMITS,
  parallel: flag(say("paralelo N", "parallel N"), integer(1), say("lo mismo que -j", "the same as -j")),
  lines: repeated(
    flag(
      say("lineas A-B", "lines A-B"),
      pair(/^(\d+)(?:-(\d+))?$/),
      say("sólo estas líneas; ronda parcial", "only these lines; a partial round"),
    ),
  ),
  sites: repeated(
    flag(
      say("sitio ID", "site ID"),
      TEXT,
      say(
        "sólo este lugar del código, por su id en el informe; una ronda parcial",
        "only this place in the code, by its id in the report; a partial round",
      ),
    ),
  ),
  since: flag(
    say("desde REF", "since REF"),
    TEXT,
    say("sólo las líneas cambiadas desde REF; ronda parcial", "only the lines changed since REF; a partial round"),
  ),
  low: toggle(say("bajo", "low"), say("como --desde HEAD", "like --since HEAD")),
  medium: toggle(say("medio", "medium"), say("como --desde el último tag", "like --since the last tag")),
  high: toggle(
    say("alto", "high"),
    say("los objetivos cambiados desde el último tag, enteros", "the targets changed since the last tag, whole"),
  ),
  veryHigh: toggle(say("muy-alto", "very-high"), say("todos los objetivos, enteros", "every target, whole")),
  shard: flag(
    say("fragmento I/N", "shard I/N"),
    pair(/^(\d+)\/(\d{1,5})$/),
    say(
      "una de N partes, desde 1; ronda parcial hasta unirlas",
      "one of N parts, from 1; partial until they are merged",
    ),
  ),
  isWhole: toggle(
    say("parcial", "partial"),
    say(
      "deja que una ronda parcial dé verde, como si fuera entera",
      "lets a partial round be green, as if it were whole",
    ),
  ),
  skipsCoverage: toggle(
    say("sin-cobertura", "no-coverage"),
    say("corre también los mutantes que ningún test alcanza", "also runs the mutants that no test reaches"),
  ),
  isFresh: toggle(
    say("proceso-nuevo", "fresh"),
    say(
      "inicia el comando de nuevo para cada mutante, sin reusar un proceso",
      "starts the command anew for each mutant, and reuses no process",
    ),
  ),
  manifest: flag(
    say("manifiesto ARCHIVO", "manifest FILE"),
    PATH,
    say("guarda el avance tras cada mutante", "saves progress after each mutant"),
  ),
  resumes: toggle(
    say("reanudar", "resume"),
    say("sigue el manifiesto, y se niega si algo cambió", "goes on from the manifest, and refuses if anything changed"),
  ),
  cache: flag(
    say("cache ARCHIVO", "cache FILE"),
    PATH,
    say(
      "un manifiesto del que se toman los resultados que no dependen de lo que cambió",
      "a manifest whose results are kept unless what they depend on changed",
    ),
  ),
  repoints: toggle(
    say("reapuntar-equivalentes", "repoint-equivalents"),
    say(
      "lleva los ids de equivalentes.json adonde están hoy sus líneas",
      "moves the ids of equivalents.json to where their lines are now",
    ),
  ),
  elements: ELEMENTS,
  jobs: JOBS,
  ...OBSERVING,
};
