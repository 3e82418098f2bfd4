import { type Diagnostic, type Message, say } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import type { Acceptance } from "./acceptances.ts";

export const messages = {
  noSuchMutant: (id: string): Diagnostic => ({
    message: say(`no hay un mutante ${id} en esa versión`, `there is no mutant ${id} in that version`),
    help: say(
      "si el archivo cambió, corré de nuevo oracle comprobar",
      "if the file has changed, run oracle check again",
    ),
  }),
};

function counts(passed: number, failed: number): Message {
  return say(`pasan ${passed}, fallan ${failed}`, `${passed} passed, ${failed} failed`);
}

export const words = {
  running: (runner: string, folder: string) => say(`corriendo ${runner} ${folder}`, `running ${runner} ${folder}`),
  mutating: (done: number, of: number) => say(`mutantes: ${done} de ${of}`, `mutants: ${done} of ${of}`),
  replayed: counts,
  compared: (files: number, base: string, fork: string) =>
    say(`${files} archivo(s) cambiado(s) desde ${base} (${fork})`, `${files} file(s) changed since ${base} (${fork})`),
  ran: (command: string, passed: number, failed: number) => joined(`${command}: `, counts(passed, failed)),
  mutants: (tried: number, killed: number, alive: number, unreached: number) =>
    say(
      `mutantes: ${tried} probados, ${killed} muertos, ${alive} vivos${
        unreached > 0 ? ` (${unreached} sin alcanzar)` : ""
      }`,
      `mutants: ${tried} tried, ${killed} killed, ${alive} alive${unreached > 0 ? ` (${unreached} unreached)` : ""}`,
    ),
  more: (count: number) => say(`y ${count} más, que --detalle lista`, `and ${count} more, which --verbose lists`),
  shadowed: say(" (en sombra)", " (shadowed)"),
  accepted: ({ rule, files, reason, source, author, signer, badSignature, malformed }: Acceptance, count: number) =>
    malformed ? joined(say("NO SE ACEPTA", "NOT ACCEPTED"), ` (${source}): `, malformed) : joined(
      say("ACEPTADO", "ACCEPTED"),
      ` ${rule} ${files}: ${reason} (${[author, source].filter(Boolean).join(", ")}; `,
      signer ? say(`firmado por ${signer}; `, `signed by ${signer}; `) : "",
      badSignature ? joined(badSignature, "; ") : "",
      say(`${count} hallazgo(s))`, `${count} finding(s))`),
    ),
  howToAccept: (rule: string, file: string) =>
    say(
      `Si es a propósito, decilo en el mensaje de un commit: Oracle-Accept: ${rule} ${file} MOTIVO`,
      `If it is meant, say so in a commit message: Oracle-Accept: ${rule} ${file} REASON`,
    ),
  howToAcceptInATurn: (rule: string, file: string, base: string) =>
    say(
      `Si es a propósito: oracle comprobar aceptar ${rule} ${file} --motivo MOTIVO --base ${base}`,
      `If it is meant: oracle check accept ${rule} ${file} --reason REASON --base ${base}`,
    ),
  notLookedAt: say("SIN MIRAR:", "NOT LOOKED AT:"),
  nothingRan: say(
    "si los tests pasan, o qué sostienen: --rapido no corre ninguno",
    "whether the tests pass, or what they hold: --quick runs none",
  ),
  beforeTheTurn: say(
    "lo que cambió antes del turno del agente, que sigue abierto; para la rama entera, nombrá su base con --base",
    "what changed before the agent's turn, which is still open; for the whole branch, name its base with --base",
  ),
  neverParsed: say("tampoco se podía analizar antes del cambio", "it did not parse before the change either"),
  missingNames: (tests: readonly string[], names: readonly string[]) => {
    const count = tests.includes("") ? say("los tests", "the tests") : `${tests.length} test(s)`;
    return joined(
      count,
      say(
        ` de la base, que usan lo que el cambio quitó o movió: `,
        ` of the base, which use what the change removed or moved: `,
      ),
      names.join(", "),
    );
  },
  suiteDidNotRun: (command: string, why: string) =>
    say(
      `${command}: no pasó ningún test, y no abarca código cambiado (${why})`,
      `${command}: no test passed, and it takes in no changed code (${why})`,
    ),
  limits: say(
    "si el cambio hace lo que se pidió, y los archivos que git ignora; --detalle da el alcance de cada medida",
    "whether the change does what was asked, and files that git ignores; --verbose has each measure's blind spot",
  ),
  green: (isQuick: boolean, accepted: number) =>
    joined(
      say("VEREDICTO: verde", "VERDICT: green"),
      isQuick ? say(", sin correr los tests", ", with no test run") : "",
      accepted > 0 ? say(`, con ${accepted} hallazgo(s) aceptado(s)`, `, with ${accepted} finding(s) accepted`) : "",
    ),
  red: (count: number) => say(`VEREDICTO: rojo, ${count} hallazgo(s)`, `VERDICT: red, ${count} finding(s)`),
  testFileDeleted: say("se borró un archivo de tests", "a file of tests was deleted"),
  unjudged: say("VEREDICTO: no se pudo juzgar", "VERDICT: could not judge"),
};

/** How a run of a suite ended. */
export const ENDINGS: ReadonlyMap<string, Message> = new Map([
  ["reported", say("corrió hasta el final", "it ran to its end")],
  ["cut_short", say("se cortó antes de terminar", "it stopped before its end")],
  ["no_report", say("no informó ningún test", "it reported no test")],
  ["timeout", say("se pasó del plazo", "it ran out of time")],
]);

/** The fields that prove a finding, for a reader of English. */
export const FIELD_NAMES: Readonly<Record<string, string>> = {
  afecta: "affects",
  ahora: "now",
  ajuste: "setting",
  antes: "before",
  antes_lo_mataba: "killed before by",
  antes_trabajaba: "it did the work before",
  archivos: "files",
  cambio: "change",
  clase: "kind",
  codigo: "code",
  comando: "command",
  contrato: "contract",
  despues: "then",
  destino: "what became of it",
  detalle: "detail",
  devuelve: "returns",
  dice: "it says",
  entrada: "input",
  fin: "ending",
  fin_con_los_tests_de_antes: "ending with the base's tests",
  forma: "form",
  funcion: "function",
  herramienta: "tool",
  indicio: "sign",
  manifiesto: "manifest",
  medio: "by",
  mensaje: "failure",
  metrica: "metric",
  mutante: "mutant",
  nombre: "name",
  origen: "source",
  paquete: "package",
  pasaron: "passed",
  pasaron_antes: "passed before",
  permitido: "allowed",
  probados: "mutants tried",
  regla: "rule",
  salida: "output",
  sin_alcanzar: "never run",
  sobreviven: "survive",
  sujeto: "subject",
  texto: "text",
};
