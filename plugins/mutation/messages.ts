import { type Message, problem, say } from "../../core/diagnostic.ts";
import type { Cause, Note, Outcome, Tally } from "./model.ts";

export const messages = {
  noTarget: () =>
    problem(
      "falta decir qué mutar y con qué tests",
      "say what to mutate, and with which tests",
      say(
        'pasá --objetivo ARCHIVO y --comando "COMANDO DE TESTS", o ponelos en "mutacion_de_codigo" de oracle.json',
        'give --target FILE and --command "TEST COMMAND", or set them under "code_mutation" in oracle.json',
      ),
    ),
  noSuchTarget: (path: string) =>
    problem(`«${path}» no nombra ningún archivo de código que mutar`, `"${path}" names no source file to mutate`),
  noMutator: (path: string) =>
    problem(
      `«${path}» no se puede mutar: sólo TypeScript, JavaScript, Python, Go, Rust y Java`,
      `"${path}" cannot be mutated: only TypeScript, JavaScript, Python, Go, Rust and Java can`,
    ),
  notCopied: (path: string) =>
    problem(
      `«${path}» no se copia: no se puede leer, o está en una caché o en un paquete instalado`,
      `"${path}" is not copied: it cannot be read, or is in a cache or an installed package`,
    ),
  outsideRoot: (path: string, root: string) =>
    problem(
      `«${path}» está fuera de «${root}», la carpeta que se copia`,
      `"${path}" is outside "${root}", the folder that is copied`,
      say("elegí otra con --raiz", "choose another with --root"),
    ),
  utf16: (path: string) =>
    problem(`«${path}» está en UTF-16`, `"${path}" is in UTF-16`, say("guardalo como UTF-8", "save it as UTF-8")),
  doesNotParse: (detail: string) =>
    problem(
      `no se puede mutar un archivo que no compila: ${detail}`,
      `a file that does not parse cannot be mutated: ${detail}`,
    ),
  noSuchSite: (id: string, help?: Message) => problem(`no existe el sitio «${id}»`, `there is no site "${id}"`, help),
  noTag: (detail: string) =>
    problem(`no hay un tag con el que comparar: ${detail}`, `there is no tag to compare with: ${detail}`),
  locked: (root: string) =>
    problem(
      `ya hay una ronda de mutación en «${root}»`,
      `a mutation round is already running on "${root}"`,
      say("esperá a que termine", "wait for it to end"),
    ),
  equivalentsForm: say('una lista como [{"id": "…", "razon": "…"}]', 'a list such as [{"id": "…", "reason": "…"}]'),
  siteIdForm: say('"ARCHIVO:LÍNEA:COLUMNA:OPERADOR"', '"FILE:LINE:COLUMN:OPERATOR"'),
  twoFilesOfEquivalents: () =>
    problem(
      "equivalentes.json y equivalents.json son el mismo archivo con dos nombres",
      "equivalents.json and equivalentes.json are two names of one file",
      say("juntalos en uno solo", "put their entries in one of them"),
    ),
  repeatedEquivalent: (id: string) => problem(`«${id}» está declarado dos veces`, `"${id}" is declared twice`),
  staleEquivalent: (id: string) =>
    problem(
      `«${id}» ya no es un sitio de mutación, o su línea es otra`,
      `"${id}" is no longer a mutation site, or its line is another`,
      say(
        "si la línea se movió: oracle mutar-codigo --reapuntar-equivalentes",
        "if the line has moved: oracle mutate-code --repoint-equivalents",
      ),
    ),
  lostEquivalent: (id: string) =>
    problem(
      `no se encuentra adónde fue «${id}»`,
      `cannot find where "${id}" has gone`,
      say("corregí o borrá la entrada; no se escribió nada", "correct or delete the entry; nothing was written"),
    ),
  resumeNeedsManifest: () => problem("--reanudar necesita --manifiesto ARCHIVO", "--resume needs --manifest FILE"),
  badManifest: (file: string) =>
    problem(
      `«${file}» no es un manifiesto de mutación, o fue alterado`,
      `"${file}" is not a mutation manifest, or has been altered`,
      say("corré la ronda de nuevo, sin --reanudar", "run the round again, without --resume"),
    ),
  notOurs: (file: string) =>
    problem(
      `«${file}» existe y no es un manifiesto de mutación; no se sobrescribe`,
      `"${file}" exists and is not a mutation manifest; it is not overwritten`,
    ),
  notAReport: (file: string) =>
    problem(
      `«${file}» existe y no es un informe de mutation-testing-elements; no se sobrescribe`,
      `"${file}" exists and is not a mutation-testing-elements report; it is not overwritten`,
    ),
  noSources: () =>
    problem(
      "estos manifiestos son de una versión que no guardaba el código, y --elementos lo necesita",
      "these manifests are of a version that did not keep the source, and --elements needs it",
      say("corré los fragmentos de nuevo", "run the shards again"),
    ),
  otherRound: (file: string, changed: string) =>
    problem(
      `«${file}» es de otra ronda; cambió: ${changed}`,
      `"${file}" is of another round; what changed: ${changed}`,
      say(
        "corré sin --reanudar, o con --cache ARCHIVO, que repite lo que el cambio afecta",
        "run without --resume, or with --cache FILE, which runs again what the change affects",
      ),
    ),
  otherShard: (file: string, first: string, changed: string) =>
    problem(
      `«${file}» y «${first}» son de rondas distintas; difieren en: ${changed}`,
      `"${file}" and "${first}" are of different rounds; they differ in: ${changed}`,
    ),
  unfinishedShard: (file: string) =>
    problem(
      `la ronda de «${file}» no terminó`,
      `the round of "${file}" did not finish`,
      say("seguila con --reanudar", "go on with --resume"),
    ),
  repeatedShard: (file: string, shard: string) =>
    problem(`«${file}» repite el fragmento ${shard}`, `"${file}" repeats shard ${shard}`),
  missingShards: (shards: string) => problem(`faltan fragmentos: ${shards}`, `shards are missing: ${shards}`),
};

const CAUSES: Readonly<Partial<Record<Cause, Message>>> = {
  no_compila: say("no compila", "it does not compile"),
  no_importa: say("falla al importarse, antes de todo test", "it fails on import, before any test"),
  memoria: say("superó --limite-memoria-mb", "it went past --memory-limit-mb"),
  disco: say("falló con menos de 256 MiB de disco libre", "it failed with under 256 MiB of free disk"),
  caida: say(
    "el proceso de los tests se cayó o salió antes de terminar",
    "the tests' process crashed, or exited early",
  ),
  estado_residual: say(
    "al terminar, los tests fallan sin ningún mutante: dejan algo fuera de la copia cuando fallan, o fallan al azar",
    "in the end the tests fail with no mutant: they leave something outside the copy when they fail, or fail at random",
  ),
};

const NOTES: Readonly<Record<Note, Message>> = {
  procesos_nuevos: say(
    "nota: estos tests no admiten un corredor que quede cargado, así que cada mutante tuvo un proceso nuevo, que es más lento",
    "note: these tests do not suit a runner that stays loaded, so each mutant got a new process, which is slower",
  ),
  muertes_repetidas: say(
    "nota: un mutante dejó algo en el corredor cargado, así que cada muerte se repitió en un proceso nuevo",
    "note: a mutant left something in the loaded runner, so each kill was tried again in a new process",
  ),
  en_serie: say(
    "nota: los tests fallan si corren varios a la vez, así que los mutantes corrieron de a uno",
    "note: the tests fail when several run at once, so the mutants ran one at a time",
  ),
  sin_cobertura: say(
    "nota: no se pudo medir la cobertura, así que corrieron todos los mutantes",
    "note: coverage could not be measured, so every mutant was run",
  ),
  sin_sondas: say(
    "nota: el comando no admite sondas (¿incluye un linter?); un mutante que no carga sólo se reconoce por la salida",
    "note: the command does not take probes (is a linter in it?); a mutant that does not load is told by the output alone",
  ),
};

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

export const words = {
  importsOriginal: (path: string) =>
    say(
      `los tests pueden cargar «${path}» del árbol original, y no de la copia`,
      `the tests may load "${path}" from the original tree, and not from the copy`,
    ),
  notes: NOTES,
  starting: say("línea base y controles…", "baseline and controls…"),
  survivor: say("SOBREVIVE ", "SURVIVES "),
  statuses: {
    Killed: say("muerto", "killed"),
    Survived: say("sobrevive", "survives"),
    NoCoverage: say("sin cobertura", "not covered"),
    CompileError: say("no compila", "does not compile"),
    RuntimeError: say("sin juicio", "not judged"),
    Timeout: say("se agotó el tiempo", "timed out"),
    Ignored: say("equivalente", "equivalent"),
  },
  unviable: say("NO COMPILA ", "DOES NOT COMPILE "),
  ranBy: (tests: readonly string[], total: number): Message => {
    const named = tests.map((id) => id.slice(0, 120)).join(", ");
    const more = total - tests.length;
    return say(
      `  pasaron con él: ${named}${more > 0 ? ` y ${more} más` : ""}`,
      `  passed with it: ${named}${more > 0 ? ` and ${more} more` : ""}`,
    );
  },
  unjudged: say("SIN JUICIO ", "NOT JUDGED "),
  redBaseline: say(
    "LÍNEA BASE ROJA: sin mutar nada, los tests no pasan: ",
    "RED BASELINE: with nothing mutated, the tests do not pass: ",
  ),
  baselineHelp: say(
    "El comando corre en una copia de la raíz (--raiz), sin .git ni cachés.",
    "The command runs in a copy of the root (--root), without .git or caches.",
  ),
  notImportable: (name: string, folder: string) =>
    say(
      `«${name}» está en ${folder}/, pero este comando tampoco lo importaría en tu árbol. ` +
        `Hay que instalarlo (pip install -e .) o empezar el comando con PYTHONPATH=${folder}.`,
      `"${name}" is in ${folder}/, but this command would not import it in your tree either. ` +
        `Install it (pip install -e .), or start the command with PYTHONPATH=${folder}.`,
    ),
  otherFailureCode: (code: number) =>
    say(
      `nota: si el comando sale con ${code} cuando falla un test (make sale con 2), hay que dar --codigos-de-fallo ${code}`,
      `note: if the command exits with ${code} when a test fails (make exits with 2), give --failure-codes ${code}`,
    ),
  nothingToMutate: (sites: number) =>
    sites === 0
      ? say("No hay ningún sitio que mutar.", "There is no site to mutate.")
      : say(`No se eligió ninguno de los ${sites} sitios.`, `None of the ${sites} sites was chosen.`),
  ending: ({ estado, causa, codigo_salida }: Outcome): Message =>
    CAUSES[causa] ??
      (estado === "timeout"
        ? say("se agotó el tiempo", "it timed out")
        : codigo_salida < 0
        ? say("lo terminó una señal", "a signal ended it")
        : say(`el comando salió con ${codigo_salida}`, `the command exited with ${codigo_salida}`)),
  killIt: say(
    "escribí un test que falle con ese cambio o, si el código hace lo mismo, anotalo en equivalentes.json",
    "write a test that fails with that change or, if the code does the same, list it in equivalents.json",
  ),
  tally: (count: Tally): Message => {
    const share = count.mutantes > 0 ? ` (${Math.floor(100 * count.muertos / count.mutantes)}%)` : "";
    return say(
      `mutantes: ${count.mutantes} · muertos: ${count.muertos}${share} · sobreviven: ${count.sobrevivientes} · ` +
        `sin cobertura: ${count.sin_cobertura} · no cargan: ${count.no_cargan} · errores del arnés: ${count.errores_arnes} · ` +
        `timeouts: ${count.timeouts} · equivalentes, aparte: ${count.equivalentes}` +
        (count.inviables > 0 ? ` · no compilan, aparte: ${count.inviables}` : ""),
      `mutants: ${count.mutantes} · killed: ${count.muertos}${share} · survive: ${count.sobrevivientes} · ` +
        `not covered: ${count.sin_cobertura} · do not load: ${count.no_cargan} · harness errors: ${count.errores_arnes} · ` +
        `time-outs: ${count.timeouts} · equivalent, apart: ${count.equivalentes}` +
        (count.inviables > 0 ? ` · do not compile, apart: ${count.inviables}` : ""),
    );
  },
  staleBytecode: (path: string) =>
    say(
      `BYTECODE VIEJO: Python cargaría ${path} en vez del mutante; el comando no debe traerlo a la copia`,
      `STALE BYTECODE: Python would load ${path} instead of the mutant; the command must not bring it into the copy`,
    ),
  moreOperators: (count: number) =>
    say(
      `nota: éstos son los operadores básicos; con --operadores todos hay ${count} más`,
      `note: these are the default operators; --operators all makes ${count} more`,
    ),
  reused: (count: number) => say(`tomados del manifiesto: ${count}`, `taken from the manifest: ${count}`),
  partial: (count: number, sites: number) =>
    say(
      `RONDA PARCIAL: ${count} de ${sites} sitios. Con --parcial se juzgan éstos solos.`,
      `PARTIAL ROUND: ${count} of ${sites} sites. With --partial, these alone are judged.`,
    ),
  repointed: (moved: number, all: number) =>
    say(`equivalentes reapuntados: ${moved} de ${all}`, `equivalents re-pointed: ${moved} of ${all}`),
  progress: (done: number, total: number, survivors: number, secondsLeft?: number) =>
    say(
      `mutantes: ${done}/${total} · vivos: ${survivors}${secondsLeft ? ` · faltan ${duration(secondsLeft)}` : ""}`,
      `mutants: ${done}/${total} · alive: ${survivors}${secondsLeft ? ` · ${duration(secondsLeft)} left` : ""}`,
    ),
};
