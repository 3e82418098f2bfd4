import type { Relations } from "../../catalogs/gate/embedded.ts";
import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  unparsed: (what: string, why: Message) =>
    problem(`no se puede leer «${what}»: ${why.es}`, `"${what}" does not parse: ${why.en}`),
  ambiguous: (name: string, lines: string) =>
    problem(
      `target_line tiene que elegir una definición de «${name}»: líneas ${lines}`,
      `target_line must choose a definition of "${name}": lines ${lines}`,
    ),
  noKey: (key: string) => problem(`el contrato no tiene «${key}»`, `the contract has no "${key}"`),
  badStage: (stage: string, stages: string, help?: Message) =>
    problem(
      `«${stage}» no es una etapa que admita excepciones; lo son: ${stages}`,
      `"${stage}" is not a stage that takes exceptions; these do: ${stages}`,
      help,
    ),
  noReason: () => problem("una excepción dice su motivo, con --motivo", "an exception gives its reason, with --reason"),
  badExpiry: (given: string, today: string) =>
    problem(
      `una excepción vence (--vence AAAA-MM-DD) el ${today} o después, no «${given}»`,
      `an exception expires (--expires YYYY-MM-DD) on ${today} or later, not "${given}"`,
    ),
  badExceptions: (path: string) =>
    problem(`«${path}» no es JSON; arreglalo o borralo`, `"${path}" is not JSON; mend it or delete it`),
  nothingToStart: problem(
    "falta el contrato que crear",
    "there is no contract to create",
    say("nombralo, o usá --desde ARCHIVO:FUNCION", "name it, or use --from FILE:FUNCTION"),
  ),
  onlyWithFrom: problem("--pruebas va con --desde", "--tests goes with --from"),
  noContracts: (root: string) =>
    problem(
      `no hay ningún contrato en «${root}»`,
      `there is no contract in "${root}"`,
      say("`oracle comprobar` juzga un cambio sin contratos", "`oracle check` judges a change with no contracts"),
    ),
};

export const words = {
  noFolder: (path: string) =>
    say(`no existe la carpeta de las pruebas, «${path}»`, `the tests' folder, "${path}", does not exist`),
  openQuote: say("el comando deja abierta una comilla", "the command leaves a quote open"),
  missing: (path: string) => say(`no existe el archivo «${path}»`, `the file "${path}" does not exist`),
  noFunction: (name: string) => say(`no está la función «${name}»`, `function "${name}" not found`),
  mismatch: (found: string, wanted: string) =>
    say(`la firma es ${found}, no ${wanted}`, `the signature is ${found}, not ${wanted}`),
  created: (path: string) =>
    say(
      `creado ${path}; completá cada TODO(gate), escribí las pruebas y corré: oracle gate revisar ${path}`,
      `created ${path}; fill in each TODO(gate), write the tests, and run: oracle gate lint ${path}`,
    ),
  approved: (file: string, tests: string, hash: string) =>
    say(`${file}: ${tests} aprobado, ${hash}`, `${file}: ${tests} approved, ${hash}`),
  alreadyApproved: (file: string, tests: string, hash: string) =>
    say(`${file}: ${tests} ya estaba aprobado, ${hash}`, `${file}: ${tests} was approved already, ${hash}`),
  approvalUnused: say(
    "  el gate no lo comprueba hasta que el contrato diga require_test_approval: true",
    "  the gate does not check it until the contract says require_test_approval: true",
  ),
  keyMade: (path: string) =>
    say(`clave privada en ${path}; la pública es:`, `private key at ${path}; the public one is:`),
  howToTrust: (path: string) =>
    say(
      `para confiar en ella: --claves ${path}, o esa línea en .oracle/trusted_keys de la rama base`,
      `to trust it: --keys ${path}, or that line in the base branch's .oracle/trusted_keys`,
    ),
  signed: (path: string) => say(`firmado en ${path}:`, `signed into ${path}:`),
  attested: (path: string, stage: string, expires: string) =>
    say(`${path}: excepción a ${stage} hasta el ${expires}`, `${path}: exception to ${stage} until ${expires}`),
  byExitCode: say(
    "  según el código de salida, sin el informe de un ejecutor de pruebas",
    "  went by the exit code, with no test runner's report",
  ),
  notRun: say("  no se corrieron las pruebas", "  the tests were not run"),
  unbounded: say(
    "  touch_only no se comprobó: lo hace `gate correr` sobre este contrato, en un repositorio de git con un commit",
    "  touch_only was not checked: `gate run` does that on this contract, in a git repository with a commit",
  ),
  unsigned: say(
    "  sin firma: quien implementa puede cambiar el contrato y sus pruebas",
    "  unsigned: the implementer can change the contract and its tests",
  ),
  signedBy: (signer: string) => say(`  firmado por ${signer}`, `  signed by ${signer}`),
  noTrustedKeys: say(
    "  no hay claves de confianza: nombralas con --claves ARCHIVO, $ORACLE_TRUSTED_KEYS o --base REF",
    "  there are no trusted keys: name them with --keys FILE, $ORACLE_TRUSTED_KEYS or --base REF",
  ),
  exception(row: Relations["contrato_excepcion"]): Message {
    const flaw = flawOf(row);
    return say(
      `  excepción${flaw.es} a ${row.etapa} hasta el ${row.vence}, de ${row.firmante}: ${row.motivo}`,
      `  exception${flaw.en} to ${row.etapa} until ${row.vence}, by ${row.firmante}: ${row.motivo}`,
    );
  },
  warning: (text: string) => say(`aviso ${text}`, `warning ${text}`),
  touched: (count: number, all: number, base: string) =>
    say(
      `contratos que el cambio toca desde ${base}: ${count} de ${all}`,
      `contracts that the change touches since ${base}: ${count} of ${all}`,
    ),
  nothingCovered: (command: string) =>
    say(
      `aviso: ningún contrato cubre este cambio, así que no se comprobó nada de él; lo juzga ${command}`,
      `warning: no contract covers this change, so nothing was checked of it; ${command} judges it`,
    ),
  partlyCovered: (files: string, command: string) =>
    say(
      `aviso: ningún contrato cubre ${files}; el cambio entero lo juzga ${command}`,
      `warning: no contract covers ${files}; ${command} judges the whole change`,
    ),
  noAudits: say(
    "sin auditorías: ningún objetivo es Python, TypeScript o JavaScript",
    "no audits: no target is Python, TypeScript or JavaScript",
  ),
  termsChanged: (file: string, what: string) =>
    say(
      `aviso ${file}: cambió sin firma, así que alguien tiene que revisarlo: ${what}`,
      `warning ${file}: changed with no signature, so somebody must review it: ${what}`,
    ),
};

function flawOf(row: Relations["contrato_excepcion"]): Message {
  if (row.firma !== "confiable") return say(" [no la firma una clave de confianza]", " [no trusted key signs it]");
  if (row.dias_restantes < 0) return say(" [vencida]", " [expired]");
  if (row.huella_firmada === row.huella_actual) return say("", "");
  return say(" [de otro código o contrato]", " [for other code, or another contract]");
}
