import { type Message, say } from "../../core/diagnostic.ts";
import { type Flag, FLAGS, PROJECT_FLAGS, VERDICT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";

const FILE = say("ARCHIVO", "FILE");

function jsonFlag(name: Message, shape: string): Flag {
  return { name, value: say("JSON", "JSON"), repeats: true, about: say(shape, shape) };
}

export const GROUNDING_FLAGS = {
  evidence: {
    name: say("evidencia", "evidence"),
    value: say("ARCHIVO...", "FILE..."),
    repeats: true,
    about: say(
      "lo que imprimieron los programas, en cualquier formato de texto; - es la entrada estándar",
      "what programs printed, in any text format; - is standard input",
    ),
  },
  report: { name: say("informe", "report"), value: FILE, about: say("el informe", "the report") },
  goal: {
    name: say("objetivo", "goal"),
    value: say("TEXTO", "TEXT"),
    about: say("el pedido; sus cifras cuentan como evidencia", "the request; its figures count as evidence"),
  },
  judgments: {
    name: say("juicios", "judgments"),
    value: say("TEXTO...", "TEXT..."),
    repeats: true,
    about: say("las frases del informe que son opinión", "the report's sentences that are opinion"),
  },
  expression: {
    name: say("expresion", "expression"),
    value: say("TEXTO", "TEXT"),
    about: say("números, paréntesis y + - * / // % **", "numbers, parentheses and + - * / // % **"),
  },
  claimed: {
    name: say("resultado", "claimed-result"),
    value: say("N", "N"),
    about: say("el resultado que se afirma", "the result that is claimed"),
  },
} as const satisfies Record<string, Flag>;

/** Each is the tool's argument of its English name. */
export const LIST_FLAGS = {
  check_consistency: [
    jsonFlag(say("sumas", "sums"), "[{label, total, parts}]"),
    jsonFlag(say("particiones", "partitions"), "[{label, whole, groups}]"),
    jsonFlag(say("porcentajes", "percentages"), "[{label, part, whole, claimed_pct}]"),
  ],
  check_units: [
    jsonFlag(say("sumas", "sums"), "[{label, terms}]"),
    jsonFlag(say("ecuaciones", "equations"), "[{label, result, factors: [{unit, power}]}]"),
    jsonFlag(say("cantidades", "quantities"), "[{label, result: {value, unit}, factors: [{value, unit, power}]}]"),
  ],
  check_scaling: [
    jsonFlag(
      say("escalados", "scalings"),
      "[{label, input: {value, unit}, input_range: {min, max, unit}, output_range, result, transfer}]",
    ),
  ],
} as const satisfies Record<string, readonly Flag[]>;

const JUDGING = [FLAGS.sensedFacts, ...VERDICT_FLAGS, ...PROJECT_FLAGS];
const ARGUMENTS = say("[JSON|ARCHIVO|-]", "[JSON|FILE|-]");

/** A tool's name works as a verb with underscores and with hyphens. */
function named(es: string, en: string): Pick<Verb, "name" | "aliases" | "failureExit"> {
  return { name: say(es, en), aliases: [es, en].map((name) => name.replaceAll("_", "-")), failureExit: 2 };
}

function listVerb(es: string, tool: keyof typeof LIST_FLAGS, about: Message): Verb {
  return {
    ...named(es, tool),
    operands: ARGUMENTS,
    about,
    flags: [...LIST_FLAGS[tool], ...JUDGING],
    load: async () => ({ run: (await import("../verbs/defences.ts")).listChecker(tool) }),
  };
}

export const GROUNDING_VERBS: readonly Verb[] = [
  {
    name: say("respaldar", "ground"),
    operands: say("INFORME [EVIDENCIA...]", "REPORT [EVIDENCE...]"),
    about: say(
      "las cifras de un informe que ninguna evidencia respalda",
      "the figures of a report that no evidence backs",
    ),
    flags: [GROUNDING_FLAGS.evidence, GROUNDING_FLAGS.goal, ...JUDGING],
    failureExit: 2,
    load: async () => ({ run: (await import("../verbs/defences.ts")).ground }),
  },
  {
    ...named("comprobar_respaldo", "check_grounding"),
    operands: say("[JSON|ARCHIVO|-...]", "[JSON|FILE|-...]"),
    about: say(
      "como respaldar, también con los argumentos en JSON",
      "like ground, and also with its arguments as JSON",
    ),
    flags: [GROUNDING_FLAGS.report, GROUNDING_FLAGS.evidence, GROUNDING_FLAGS.goal, ...JUDGING],
    load: async () => ({ run: (await import("../verbs/defences.ts")).checkGrounding }),
  },
  listVerb(
    "comprobar_coherencia",
    "check_consistency",
    say("sumas, particiones y porcentajes", "sums, partitions and percentages"),
  ),
  {
    ...named("verificar_calculo", "verify_numeric"),
    operands: say("[EXPRESION|JSON|ARCHIVO|-] [RESULTADO]", "[EXPRESSION|JSON|FILE|-] [RESULT]"),
    about: say("una expresión aritmética contra su resultado", "an arithmetic expression against its result"),
    flags: [GROUNDING_FLAGS.expression, GROUNDING_FLAGS.claimed, ...JUDGING],
    load: async () => ({ run: (await import("../verbs/defences.ts")).verifyNumeric }),
  },
  listVerb("comprobar_unidades", "check_units", say("dimensiones y prefijos", "dimensions and prefixes")),
  listVerb("comprobar_escalado", "check_scaling", say("escalados como 4-20 mA", "scalings such as 4-20 mA")),
  {
    ...named("marcar_juicios", "flag_unverified_judgments"),
    operands: say("[JSON|ARCHIVO|-...]", "[JSON|FILE|-...]"),
    about: say("el informe, con una nota sobre lo que es opinión", "the report, with a note on what is opinion"),
    flags: [GROUNDING_FLAGS.report, GROUNDING_FLAGS.judgments, FLAGS.json],
    load: async () => ({ run: (await import("../verbs/defences.ts")).flagJudgments }),
  },
];
