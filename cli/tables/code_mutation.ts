import { say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

const FILE = say("ARCHIVO", "FILE"), SECONDS = say("SEGUNDOS", "SECONDS"), N = say("N", "N");

export const MUTATION_FLAGS = {
  target: {
    name: say("objetivo", "target"),
    value: say("RUTA", "PATH"),
    repeats: true,
    about: say("archivo, carpeta o glob que se muta", "file, folder or glob to mutate"),
  },
  command: {
    name: say("comando", "command"),
    value: say("COMANDO", "COMMAND"),
    about: say(
      "corre los tests: sale con 0 si pasan y con 1 si fallan",
      "runs the tests: exits 0 if they pass, 1 if they fail",
    ),
  },
  root: {
    name: say("raiz", "root"),
    value: say("CARPETA", "FOLDER"),
    about: say(
      "lo que se copia; si no, el proyecto o la carpeta actual",
      "what is copied; else the project, or the current folder",
    ),
  },
  timeout: {
    name: say("timeout", "timeout"),
    value: SECONDS,
    about: say("para cada ejecución; 60 si no se dice", "for each run; 60 unless given"),
  },
  baselineTimeout: {
    name: say("timeout-base", "baseline-timeout"),
    value: SECONDS,
    about: say("para la línea base y los controles", "for the baseline and the controls"),
  },
  memory: {
    name: say("limite-memoria-mb", "memory-limit-mb"),
    value: N,
    about: say(
      "memoria residente de cada proceso; 1024, y 0 la desactiva",
      "resident memory of each process; 1024, and 0 turns it off",
    ),
  },
  output: {
    name: say("limite-salida-kb", "output-limit-kb"),
    value: N,
    about: say("salida que se conserva de cada ejecución; 1024", "output kept of each run; 1024"),
  },
  failureCodes: {
    name: say("codigos-de-fallo", "failure-codes"),
    value: say("N,N", "N,N"),
    about: say("los códigos de salida de un test que falla; 1", "the exit codes of a failing test; 1"),
  },
  parallel: { name: say("paralelo", "parallel"), value: N, about: say("lo mismo que -j", "the same as -j") },
  lines: {
    name: say("lineas", "lines"),
    value: say("A-B", "A-B"),
    repeats: true,
    about: say("sólo estas líneas; ronda parcial", "only these lines; a partial round"),
  },
  site: {
    name: say("sitio", "site"),
    value: say("ID", "ID"),
    repeats: true,
    about: say("sólo este sitio; ronda parcial", "only this site; a partial round"),
  },
  since: {
    name: say("desde", "since"),
    value: say("REF", "REF"),
    about: say(
      "sólo las líneas cambiadas desde REF; ronda parcial",
      "only the lines changed since REF; a partial round",
    ),
  },
  low: { name: say("bajo", "low"), about: say("como --desde HEAD", "like --since HEAD") },
  medium: { name: say("medio", "medium"), about: say("como --desde el último tag", "like --since the last tag") },
  high: {
    name: say("alto", "high"),
    about: say("los objetivos cambiados desde el último tag, enteros", "the targets changed since the last tag, whole"),
  },
  veryHigh: { name: say("muy-alto", "very-high"), about: say("todos los objetivos, enteros", "every target, whole") },
  shard: {
    name: say("fragmento", "shard"),
    value: say("I/N", "I/N"),
    about: say(
      "una de N partes, desde 1; ronda parcial hasta unirlas",
      "one of N parts, from 1; partial until they are merged",
    ),
  },
  partial: {
    name: say("parcial", "partial"),
    about: say("juzga los sitios elegidos como una ronda entera", "judges the chosen sites as a whole round"),
  },
  noCoverage: {
    name: say("sin-cobertura", "no-coverage"),
    about: say("corre también los mutantes que ningún test alcanza", "also runs the mutants that no test reaches"),
  },
  manifest: {
    name: say("manifiesto", "manifest"),
    value: FILE,
    about: say("guarda el avance tras cada mutante", "saves progress after each mutant"),
  },
  resume: {
    name: say("reanudar", "resume"),
    about: say(
      "sigue el manifiesto, y se niega si algo cambió",
      "goes on from the manifest, and refuses if anything changed",
    ),
  },
  cache: {
    name: say("cache", "cache"),
    value: FILE,
    about: say(
      "un manifiesto que se sigue si nada cambió, y si no se rehace",
      "a manifest that is resumed if nothing changed, else redone",
    ),
  },
  repoint: {
    name: say("reapuntar-equivalentes", "repoint-equivalents"),
    about: say(
      "lleva los ids de equivalentes.json adonde están hoy sus líneas",
      "moves the ids of equivalentes.json to where their lines are now",
    ),
  },
} as const satisfies Record<string, Flag>;

export const CODE_MUTATION_VERBS: readonly Verb[] = [
  {
    name: say("mutar-codigo", "mutate-code"),
    about: say(
      "rompe el código a propósito, para ver si los tests lo notan",
      "breaks the code on purpose, to see if the tests notice",
    ),
    flags: [...Object.values(MUTATION_FLAGS), FLAGS.jobs, FLAGS.sensedFacts, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: () => import("../verbs/mutate_code.ts"),
  },
  {
    name: say("mutar-codigo unir", "mutate-code merge"),
    about: say(
      "juzga una ronda por los manifiestos de sus fragmentos",
      "judges a round by the manifests of its shards",
    ),
    operands: say("MANIFIESTO...", "MANIFEST..."),
    flags: [FLAGS.sensedFacts, ...VERDICT_FLAGS, ...PROJECT_FLAGS],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/mutate_code.ts")).merge }),
  },
];
