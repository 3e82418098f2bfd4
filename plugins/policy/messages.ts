import { type Message, problem, say } from "../../core/diagnostic.ts";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const messages = {
  entries: (example: string) =>
    say(
      `una lista de entradas, cada una con sus claves: ${example}`,
      `a list of entries, each with its keys: ${example}`,
    ),
  loosePin: (version: string) =>
    problem(
      `«${version}» no es una versión exacta, y lo que un linter encuentra cambia con la versión`,
      `"${version}" is no exact version, and what a linter finds changes with its version`,
      say("escribí los tres números que imprime --version", "write the three numbers that --version prints"),
    ),
  linterWrites: (arg: string) =>
    problem(
      `con «${arg}» el linter escribiría archivos o no terminaría, y un gate sólo mira`,
      `with "${arg}" the linter would write files or never end, and a gate only looks`,
      say("sacalo de args", "take it out of args"),
    ),
  unparsed: (place: string, detail: Message) =>
    problem(`${place} no se puede leer como código: ${detail.es}`, `${place} does not parse: ${detail.en}`),
  noSuchFunction: (name: string) => problem(`no hay ninguna función «${name}»`, `there is no function "${name}"`),
  whichFunction: (name: string, lines: readonly number[]) =>
    problem(
      `no se sabe cuál «${name}» mirar`,
      `it is not clear which "${name}" to look at`,
      say(`target_line puede ser: ${lines.join(", ")}`, `target_line can be: ${lines.join(", ")}`),
    ),
  rulesApplied: (rules: number, files: number) =>
    say(
      `${counted(rules, "regla")} sobre ${counted(files, "archivo")}`,
      `${counted(rules, "rule")} over ${counted(files, "file")}`,
    ),
  linterRan: (tool: string, version: string, files: number) =>
    say(
      `${tool} ${version} revisó ${counted(files, "archivo")}`,
      `${tool} ${version} checked ${counted(files, "file")}`,
    ),
  linterSkipped: (tool: string) =>
    say(
      `${tool} NO corrió: no está instalado, y su entrada no dice required: true`,
      `${tool} did NOT run: it is not installed, and its entry does not say required: true`,
    ),
  scanned: (files: number, code: number) =>
    say(
      `secretos buscados en ${counted(files, "archivo")}; ${code} con código`,
      `${counted(files, "file")} searched for secrets; ${code} with code`,
    ),
  testPasswords: (count: number, first: string) =>
    say(
      `sin juzgar: ${counted(count, "contraseña")} de aspecto inventado en tests, desde ${first}; --hechos dice dónde`,
      `not judged: ${counted(count, "password")} that tests seem to make up, from ${first} on; --facts says where`,
    ),
  secretsAllowed: (count: number) =>
    say(
      `un comentario deja pasar ${counted(count, "secreto")}; --hechos dice dónde`,
      `a comment lets ${counted(count, "secret")} through; --facts says where`,
    ),
  patternWarns: (place: string, id: string) => say(`aviso: ${place} ${id}`, `warning: ${place} ${id}`),
  audited: (functions: number, groups: number) =>
    say(
      `${counted(functions, "contrato")} de función y ${counted(groups, "grupo")}`,
      `${counted(functions, "function contract")} and ${counted(groups, "group")}`,
    ),
  auditsSkipped: (audits: readonly string[]) =>
    say(`NO se auditó: ${audits.join(", ")}`, `NOT audited: ${audits.join(", ")}`),
  targetMissing: (file: string) => say(`${file} todavía no existe`, `${file} does not exist yet`),
  targetNotInspected: (file: string) =>
    say(
      `NO se auditó ${file}: sólo se leen y mutan Python, TypeScript y JavaScript`,
      `${file} was NOT audited: only Python, TypeScript and JavaScript are read and mutated`,
    ),
  ungrouped: (contract: string, parts: string) =>
    say(
      `${contract} usa ${parts} sin estar en un grupo; sus tests no usan mocks`,
      `${contract} uses ${parts} and is in no group; its tests use no mocks`,
    ),
  notAContract: (file: string) =>
    problem(
      `${file} no es un contrato de la carpeta auditada`,
      `${file} is not a contract of the audited folder`,
      say("nombrá primero la carpeta que lo contiene", "name the folder that holds it first"),
    ),
  noTestCommand: () =>
    problem(
      "sin un test_command legible no hay con qué mutar",
      "there is no readable test_command to mutate under",
      say("oracle gate revisar dice qué le falta al contrato", "oracle gate lint says what the contract lacks"),
    ),
  killed: (contract: string, killed: number, mutants: number) =>
    say(
      `${contract}: sus tests matan ${killed} de ${counted(mutants, "mutante")}`,
      `${contract}: its tests kill ${killed} of ${counted(mutants, "mutant")}`,
    ),
  testsFail: (contract: string) =>
    say(`${contract}: sus tests no pasan ni sin mutar`, `${contract}: its tests do not pass even with no mutation`),
  noMutants: (contract: string) => say(`${contract}: no hay nada que mutar`, `${contract}: there is nothing to mutate`),
  sectionMissing: (name: string) =>
    problem(
      `falta la sección «## ${name}», o está vacía`,
      `the section "## ${name}" is missing or empty`,
      say(
        "una rúbrica tiene system, policies, thresholds y environment",
        "a rubric has system, policies, thresholds and environment",
      ),
    ),
  nobodyTrusted: () =>
    say(
      "no hay claves de confianza: nombralas con --claves o --base",
      "there are no trusted keys: name them with --keys or --base",
    ),
  inputAlone: () =>
    problem(
      "la entrada estándar se escanea sola, sin otras rutas ni --deriva",
      "standard input is scanned alone, with no other path and no --drift",
    ),
  languageOfInput: () =>
    problem(
      "--lenguaje es para la entrada estándar (-); el de un archivo sale de su extensión",
      "--language is for standard input (-); a file's comes from its extension",
    ),
  signOrCheck: () => problem("firmar y verificar son dos pasos aparte", "signing and checking are two separate steps"),
  signed: (path: string) => say(`firmada: ${path}`, `signed: ${path}`),
  digest: (sha256: string) =>
    say(
      `sha256 ${sha256}; acá no se miró ninguna firma: eso lo hace --verificar`,
      `sha256 ${sha256}; no signature was looked at here: --check does that`,
    ),
  requested: (file: string) =>
    say(
      `El pedido quedó en ${file} y no concede nada. Pedile a una persona que lo revise y firme con \`oracle gate atestar\`.`,
      `The request is in ${file}, and grants nothing. Ask a person to review it, and to sign with \`oracle gate attest\`.`,
    ),
};
