import { type Message, problem, say } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";

export const messages = {
  group: (file: string) =>
    problem(
      `«${file}» es un grupo, y no tiene un archivo que escribir`,
      `"${file}" is a group, and has no file to write`,
      say(
        "resolvé cada hijo, y después corré `oracle gate correr`",
        "solve each child, and then use `oracle gate run`",
      ),
    ),
  outsideTree: (path: string, root: string) =>
    problem(
      `«${path}» no queda dentro de una copia de «${root}»`,
      `"${path}" does not stay inside a copy of "${root}"`,
      say(
        "usá en el contrato rutas relativas, sin enlaces que salgan del árbol",
        "give the contract relative paths, with no links that leave the tree",
      ),
    ),
  targetIsTerms: (file: string) =>
    problem(
      `el objetivo de «${file}» es el contrato mismo o sus pruebas`,
      `the target of "${file}" is the contract itself, or its tests`,
    ),
  changedMeanwhile: (file: string) =>
    problem(
      `«${file}» cambió durante la corrida, y no se escribió nada`,
      `"${file}" changed during the run, so nothing was written`,
      say("repetí el comando", "run the command again"),
    ),
  orUnsandboxed: (help?: Message) =>
    joined(
      help ? joined(help, "; ") : "",
      say(
        "--sin-aislar corre el código del modelo con tus permisos",
        "--no-sandbox runs the model's code with your permissions",
      ),
    ),
  noStubs: problem(
    "--proveedor stub necesita al menos un --stub ARCHIVO",
    "--provider stub needs at least one --stub FILE",
  ),
  stubsAndModel: problem(
    "--stub va en lugar de un modelo, y no se combina con otro proveedor",
    "--stub stands in for a model, and does not go with another provider",
  ),
  noModel: problem(
    "falta el modelo que implementa",
    "there is no model to write the code",
    say("dalo con --modelo o con CCDD_EXECUTOR_MODEL", "name one with --model, or with CCDD_EXECUTOR_MODEL"),
  ),
  noLargeModel: problem(
    "falta el modelo al que escalar",
    "there is no model to escalate to",
    say("dalo con --modelo-al-escalar", "name one with --escalate-model"),
  ),
  cannotTest: (es: string, en: string) =>
    problem(`las pruebas no se pueden correr: ${es}`, `the tests cannot be run: ${en}`),
  noTests: (file: string) => problem(`«${file}» no nombra sus pruebas`, `"${file}" names no tests`),
  noTarget: (file: string) => problem(`«${file}» no nombra su objetivo`, `"${file}" names no target`),
  notCode: (file: string) =>
    problem(
      `«${file}» no está en un lenguaje que sepamos medir`,
      `"${file}" is in no language that we can measure`,
      say("`oracle gate revisar diseno` lee cualquier texto", "`oracle gate review design` reads any text"),
    ),
  unparsed: (place: string, why: Message) =>
    problem(`no se puede leer «${place}»: ${why.es}`, `"${place}" does not parse: ${why.en}`),
  empty: (file: string) => problem(`«${file}» está vacío`, `"${file}" is empty`),
  noReview: (model: string) =>
    problem(
      `la respuesta de ${model} no es una revisión que se pueda leer`,
      `the reply of ${model} is no review that can be read`,
      say("probá con un modelo más grande", "try a larger model"),
    ),
};

export const words = {
  asking: (round: number, model: string, count: number) =>
    say(`ronda ${round}: ${count} candidato(s) de ${model}`, `round ${round}: ${count} candidate(s) from ${model}`),
  trying: (id: string) => say(`probando el candidato ${id}`, `trying candidate ${id}`),
  asFound: say("como estaba", "as found"),
  complexity: (cyclomatic: number, nesting: number, lines: number) =>
    say(
      `ciclomática ${cyclomatic}, anidamiento ${nesting}, ${lines} línea(s)`,
      `cyclomatic ${cyclomatic}, nesting ${nesting}, ${lines} line(s)`,
    ),
  written: (target: string, id: string) =>
    say(`se escribió el candidato ${id} en ${target}`, `candidate ${id} was written to ${target}`),
  passedAlready: (target: string) =>
    say(`${target} ya pasaba; no se llamó a ningún modelo`, `${target} passed already; no model was called`),
  untouched: (target: string) => say(`${target} quedó como estaba`, `${target} was left as it was`),
  totals: (rounds: number, escalations: number, input: number, output: number) =>
    say(
      `${rounds} intento(s), ${escalations} escalada(s); tokens: ${input} de entrada, ${output} de salida`,
      `${rounds} attempt(s), ${escalations} escalation(s); tokens: ${input} in, ${output} out`,
    ),
  cost: (dollars: number) => say(`costo: USD ${dollars}`, `cost: USD ${dollars}`),
  costIfLarge: (dollars: number) =>
    say(
      `los mismos tokens al precio del modelo grande: USD ${dollars}`,
      `the same tokens at the large model's price: USD ${dollars}`,
    ),
  costUnknown: say(
    "costo: sin calcular; --precio y --precio-al-escalar dan los precios",
    "cost: unknown; --price and --escalate-price give the prices",
  ),
  taskCost: (it: { task: string; verdict: string; attempts: number; ours_usd: number; big_loop_usd: number }) =>
    say(
      `${it.verdict.padEnd(7)} ${it.task}: ${it.attempts} intento(s), USD ${it.ours_usd} contra ${it.big_loop_usd}`,
      `${it.verdict.padEnd(7)} ${it.task}: ${it.attempts} attempt(s), USD ${it.ours_usd} against ${it.big_loop_usd}`,
    ),
  passedOf: (passed: number, all: number) =>
    say(`pasan ${passed} de ${all} contratos`, `${passed} of ${all} contracts pass`),
  saving: (ours: number, loop: number, percent: number) =>
    say(
      `estimado: USD ${ours}, contra USD ${loop} del modelo grande solo; ahorro: ${percent} %`,
      `estimate: USD ${ours}, against USD ${loop} for the large model alone; saving: ${percent}%`,
    ),
  atPrices: (small: readonly number[], large: readonly number[]) =>
    say(
      `  a ${small} y ${large} dólares por millón de tokens, sin contar escribir el contrato y las pruebas`,
      `  at ${small} and ${large} dollars for a million tokens, not counting the writing of contract and tests`,
    ),
  brokenLater: (file: string) =>
    say(
      `${file}: pasaba, y lo rompió lo que se escribió después`,
      `${file}: it passed, and what was written later broke it`,
    ),
  unsandboxed: say("el código corrió sin aislar", "the code ran with no sandbox"),
  noControl: say(
    "en este lenguaje no hay corrida de control: un resumen falsificado no se notaría",
    "there is no control run in this language: a forged summary would go unnoticed",
  ),
  advisory: (model: string) =>
    say(
      `CONSULTIVO: es la opinión de ${model}, sin calibrar, y no decide nada`,
      `ADVISORY: this is the opinion of ${model}, uncalibrated, and it decides nothing`,
    ),
  noRemarks: say(
    "no señaló nada, lo que no prueba que no haya nada",
    "it raised nothing, which does not show that there is nothing",
  ),
  unquoted: say("cita algo que el texto no dice", "it quotes something that the text does not say"),
};
