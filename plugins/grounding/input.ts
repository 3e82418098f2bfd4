/** The arguments of the defences, which are those of Moyter's tools: as types, and for the verbs and tools. */
import { argument, flag, type Param, type Params, repeated, required } from "../../app/plugin/params.ts";
import { arrayOf, objectOf, STRING } from "../../app/plugin/schema.ts";
import { BOOLEAN, listOf, PATH, type Schema, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { RECORD_INPUT, type RecordArguments } from "./record/input.ts";

/** Text keeps digits that a float would lose. */
type Numeric = number | bigint | string;
type Entries<Members> = ReadonlyArray<Members & { readonly label?: string }> | null;
type Parts = readonly Numeric[] | Readonly<Record<string, Numeric>>;
type Quantity = { readonly value: Numeric; readonly unit: string };
type Range = { readonly min: Numeric; readonly max: Numeric; readonly unit: string };
type Factor = { readonly unit: string; readonly power?: Numeric };

export interface ToolArguments extends RecordArguments {
  check_grounding: {
    readonly report: string;
    readonly evidence: readonly string[];
    readonly normalize_notation?: boolean;
    readonly ignore_citations?: boolean;
    readonly goal?: string;
  };
  check_consistency: {
    readonly sums?: Entries<{ readonly total: Numeric; readonly parts: Parts }>;
    readonly partitions?: Entries<{ readonly whole: Numeric; readonly groups: Parts }>;
    readonly percentages?: Entries<{ readonly part: Numeric; readonly whole: Numeric; readonly claimed_pct: Numeric }>;
  };
  verify_numeric: { readonly expression: string; readonly claimed_result: Numeric };
  check_units: {
    readonly sums?: Entries<{ readonly terms: readonly string[] }>;
    readonly equations?: Entries<{ readonly result: string; readonly factors: readonly Factor[] }>;
    readonly quantities?: Entries<{ readonly result: Quantity; readonly factors: ReadonlyArray<Factor & Quantity> }>;
  };
  check_scaling: {
    readonly scalings: NonNullable<
      Entries<{
        readonly input: Quantity;
        readonly input_range: Range;
        readonly output_range: Range;
        readonly result?: Quantity | null;
        readonly transfer?: "linear" | "sqrt";
      }>
    >;
  };
  flag_unverified_judgments: { readonly report: string; readonly judgments: readonly string[] };
}

export type ToolName = keyof ToolArguments;

const orNull = (schema: Schema): Schema => ({ ...schema, type: [schema.type, "null"] });
const entries = (needed: Record<string, Schema>): Schema => orNull(arrayOf(objectOf(needed, { label: STRING })));

const NUMBER = { type: ["number", "string"] };
const PARTS = { type: ["array", "object"], items: NUMBER, additionalProperties: NUMBER };
const QUANTITY = objectOf({ value: NUMBER, unit: STRING });
const RANGE = objectOf({ min: NUMBER, max: NUMBER, unit: STRING });
const FACTORS = arrayOf(objectOf({ unit: STRING }, { power: NUMBER }));
const VALUED_FACTORS = arrayOf(objectOf({ value: NUMBER, unit: STRING }, { power: NUMBER }));

const SUMS = entries({ total: NUMBER, parts: PARTS });
const PARTITIONS = entries({ whole: NUMBER, groups: PARTS });
const PERCENTAGES = entries({ part: NUMBER, whole: NUMBER, claimed_pct: NUMBER });
const EQUATIONS = entries({ result: STRING, factors: FACTORS });
const SCALINGS = arrayOf(objectOf(
  { input: QUANTITY, input_range: RANGE, output_range: RANGE },
  { label: STRING, result: orNull(QUANTITY), transfer: { ...STRING, enum: ["linear", "sqrt"] } },
));

/** A verb takes the JSON typed, in a file or on standard input, so it gets the word as it came. */
function jsonFlag(es: string, en: string, schema: Schema, shape: string): Param<string | undefined> {
  return flag(say(`${es} JSON`, `${en} JSON`), { ...TEXT, schema }, say(shape, shape));
}

export const LISTS = {
  check_consistency: {
    sums: jsonFlag("sumas", "sums", SUMS, "[{label, total, parts}]"),
    partitions: jsonFlag("particiones", "partitions", PARTITIONS, "[{label, whole, groups}]"),
    percentages: jsonFlag("porcentajes", "percentages", PERCENTAGES, "[{label, part, whole, claimed_pct}]"),
  },
  check_units: {
    sums: jsonFlag("sumas", "sums", entries({ terms: arrayOf(STRING) }), "[{label, terms}]"),
    equations: jsonFlag("ecuaciones", "equations", EQUATIONS, "[{label, result, factors: [{unit, power}]}]"),
    quantities: jsonFlag(
      "cantidades",
      "quantities",
      entries({ result: QUANTITY, factors: VALUED_FACTORS }),
      "[{label, result: {value, unit}, factors: [{value, unit, power}]}]",
    ),
  },
  check_scaling: {
    scalings: jsonFlag(
      "escalados",
      "scalings",
      SCALINGS,
      "[{label, input: {value, unit}, input_range: {min, max, unit}, output_range, result, transfer}]",
    ),
  },
};

export const REPORT = flag(say("informe ARCHIVO", "report FILE"), PATH, say("el informe", "the report"));
export const EVIDENCE = repeated(flag(
  say("evidencia ARCHIVO...", "evidence FILE..."),
  PATH,
  say(
    "lo que imprimieron los programas, en cualquier formato de texto; - es la entrada estándar",
    "what programs printed, in any text format; - is standard input",
  ),
));
export const GOAL = flag(
  say("objetivo TEXTO", "goal TEXT"),
  TEXT,
  say("el pedido; sus cifras cuentan como evidencia", "the request; its figures count as evidence"),
);
export const JUDGMENTS = flag(
  say("juicios TEXTO...", "judgments TEXT..."),
  { ...TEXT, schema: arrayOf(STRING) },
  say("las frases del informe que son opinión", "the report's sentences that are opinion"),
);
export const EXPRESSION = flag(
  say("expresion TEXTO", "expression TEXT"),
  TEXT,
  say("números, paréntesis y + - * / // % **", "numbers, parentheses and + - * / // % **"),
);
export const CLAIMED = flag(
  say("resultado N", "claimed-result N"),
  { ...TEXT, schema: NUMBER },
  say("el resultado que se afirma", "the result that is claimed"),
);

/** Where a verb names a file, a tool is given the text. */
export const TOOL_INPUT: Readonly<Record<ToolName, Params>> = {
  ...LISTS,
  ...RECORD_INPUT,
  check_grounding: {
    report: required(argument(TEXT)),
    evidence: required(argument(listOf(TEXT), "What programs and tools printed, unedited")),
    normalize_notation: argument(BOOLEAN, "Has no effect: figures are always compared by value"),
    ignore_citations: argument(BOOLEAN, "Whether #7 is a reference and no figure; true unless given"),
    goal: GOAL,
  },
  verify_numeric: { expression: required(EXPRESSION), claimed_result: required(CLAIMED) },
  check_scaling: { scalings: required(LISTS.check_scaling.scalings) },
  flag_unverified_judgments: { report: required(argument(TEXT)), judgments: required(JUDGMENTS) },
};
