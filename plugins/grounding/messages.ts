import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  backedCount: (count: number) =>
    say(
      `✓ ${count} cifra(s) con respaldo; --detalle da la fuente de cada una`,
      `✓ ${count} figure(s) backed; --verbose gives the source of each`,
    ),
  compared: (figures: number, backed: number, report: string, sources: number) =>
    say(
      `${report}: ${figures} cifra(s), ${backed} con respaldo en ${sources} texto(s) de evidencia`,
      `${report}: ${figures} figure(s), ${backed} backed by ${sources} text(s) of evidence`,
    ),
  matches: {
    igual: say("igual a", "same as"),
    redondeo: say("redondea", "rounds"),
    conversion: say("convierte", "converts"),
    aproximacion: say("aproxima", "approximates"),
    calculo: say("se deduce", "works out as"),
    desmentida: say("SIN RESPALDO; la evidencia dice", "NOT BACKED; the evidence says"),
    ajena: say("SIN RESPALDO; es de otra cosa el", "NOT BACKED; something else is"),
    cercana: say("SIN RESPALDO; lo más cercano es", "NOT BACKED; the nearest is"),
    ninguna: say("SIN RESPALDO", "NOT BACKED"),
  },
  ambiguous: say(
    "AMBIGUA: nada muestra si el separador marca decimales o miles; una lectura es",
    "AMBIGUOUS: nothing shows whether the separator marks decimals or thousands; one reading is",
  ),
  ownEvidence: (file: string) =>
    problem(
      `«${file}» es el informe, y se respaldaría a sí mismo`,
      `"${file}" is the report, and would back itself`,
      say("sacalo de la evidencia", "take it out of the evidence"),
    ),
  stdinTwice: () => problem("- se puede leer una sola vez", "- can be read only once"),
  nothingToCheck: (flags: Message) =>
    problem("falta qué comprobar", "what to check is missing", say(`un JSON, o ${flags.es}`, `JSON, or ${flags.en}`)),
  doubted: say("**No pasó el cotejo con la evidencia.**", "**It failed its check against the evidence.**"),
  unverified: say(
    "**Juicios sin verificar.** Ningún código ni dato comprobó estas afirmaciones; contrastalas antes de actuar:",
    "**Unverified judgments.** No code or data checked these statements; confirm them before you act:",
  ),
  atLine: (line: number) => say(`línea ${line}`, `line ${line}`),

  computed: (label: string, computed: string, claimed: string) =>
    say(`${label}: da ${computed}; se afirma ${claimed}`, `${label}: comes to ${computed}; ${claimed} is claimed`),
  reading: (label: string, reading: string, range: string, result: string) =>
    say(`${label}: ${reading} en ${range} son ${result}`, `${label}: ${reading} on ${range} is ${result}`),
  outOfRange: (label: string, reading: string, range: string) =>
    say(
      `${label}: ${reading} está FUERA DE RANGO (${range}): indica una avería, no una medida`,
      `${label}: ${reading} is OUT OF RANGE (${range}): it signals a fault, not a measurement`,
    ),
  dimensions: (label: string, found: string, expected: string) =>
    say(`${label}: ${found} frente a ${expected}`, `${label}: ${found} against ${expected}`),
  unchecked: (label: string, why: Message) =>
    say(`${label}: no se pudo comprobar: ${why.es}`, `${label}: could not be checked: ${why.en}`),

  wrongType: (name: string, expected: Message, given: string) =>
    problem(`«${name}» debe ser ${expected.es}, y es ${given}`, `"${name}" must be ${expected.en}, and is ${given}`),
  lacks: (name: string, expected: Message) =>
    problem(`falta «${name}», ${expected.es}`, `"${name}" is missing: ${expected.en}`),
  types: {
    number: say("un número, con punto decimal", "a number, with a decimal point"),
    filled: say("una lista no vacía", "a list that is not empty"),
    object: say("un objeto", "an object"),
    power: say("un número entre -100 y 100", "a number from -100 to 100"),
    transfer: say("linear o sqrt", "linear or sqrt"),
  },
  unknownKey: (key: string, help?: Message) => problem(`no se conoce «${key}»`, `"${key}" is not known`, help),
  unknownUnit: (unit: string) =>
    problem(
      `no se conoce la unidad «${unit}»`,
      `the unit "${unit}" is not known`,
      say("se escriben como kW, m3/h o J/(kg*K)", "write them as kW, m3/h or J/(kg*K)"),
    ),
  noSpan: () => problem("input_range tiene min igual a max", "input_range has min equal to max"),
  byZero: () => problem("división por cero", "division by zero"),
  notReal: () => problem("el resultado no es un número real", "the result is not a real number"),
  tooLarge: (most: number) =>
    problem(`un valor queda fuera de 1e-${most} a 1e${most}`, `a value is outside 1e-${most} to 1e${most}`),
  exponentTooLarge: (most: number) => problem(`un exponente pasa de ${most}`, `an exponent is over ${most}`),
  tooLong: (most: number) =>
    problem(`la expresión pasa de ${most} caracteres`, `the expression is over ${most} characters long`),
  unexpected: (token: string | undefined, column: number) =>
    problem(
      token === undefined
        ? "la expresión termina antes de tiempo"
        : `no se esperaba «${token}» en la columna ${column}`,
      token === undefined ? "the expression ends too soon" : `unexpected "${token}" at column ${column}`,
      say(
        "admite números con punto decimal, paréntesis y + - * / // % **",
        "it takes numbers with a decimal point, parentheses and + - * / // % **",
      ),
    ),
};
