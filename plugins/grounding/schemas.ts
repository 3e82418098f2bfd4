/** The arguments of the six defences, as types and as JSON Schema. They are those of Moyter's tools. */

/** Text keeps digits that a float would lose. */
export type Numeric = number | bigint | string;
type Entries<Members> = ReadonlyArray<Members & { readonly label?: string }> | null;
type Parts = readonly Numeric[] | Readonly<Record<string, Numeric>>;
type Quantity = { readonly value: Numeric; readonly unit: string };
type Range = { readonly min: Numeric; readonly max: Numeric; readonly unit: string };
type Factor = { readonly unit: string; readonly power?: Numeric };

export interface ToolArguments {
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
export type Schema = Readonly<Record<string, unknown>>;

const TEXT = { type: "string" }, NUMBER = { anyOf: [{ type: "number" }, TEXT] };
const list = (items: Schema): Schema => ({ type: "array", items });
const orNull = (schema: Schema): Schema => ({ anyOf: [schema, { type: "null" }] });
const about = (description: string, schema: Schema): Schema => ({ ...schema, description });

function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

const tool: typeof object = (required, optional) => ({ ...object(required, optional), additionalProperties: false });
const entries = (required: Record<string, Schema>): Schema => orNull(list(object(required, { label: TEXT })));

const PARTS = { anyOf: [list(NUMBER), { type: "object", additionalProperties: NUMBER }] };
const QUANTITY = object({ value: NUMBER, unit: TEXT }), RANGE = object({ min: NUMBER, max: NUMBER, unit: TEXT });

export const SCHEMAS: Readonly<Record<ToolName, Schema>> = {
  check_grounding: tool({ report: TEXT, evidence: about("What programs and tools printed, unedited", list(TEXT)) }, {
    normalize_notation: about("Has no effect: figures are always compared by value", { type: "boolean" }),
    ignore_citations: about("Whether #7 is a reference and no figure; true unless given", { type: "boolean" }),
    goal: about("The user's request, whose figures count as evidence", TEXT),
  }),
  check_consistency: tool({}, {
    sums: entries({ total: NUMBER, parts: PARTS }),
    partitions: entries({ whole: NUMBER, groups: PARTS }),
    percentages: entries({ part: NUMBER, whole: NUMBER, claimed_pct: NUMBER }),
  }),
  verify_numeric: tool({ expression: about("Numbers, parentheses and + - * / // % **", TEXT), claimed_result: NUMBER }),
  check_units: tool({}, {
    sums: about("Units that are added or compared", entries({ terms: list(TEXT) })),
    equations: about(
      "A product of units",
      entries({ result: TEXT, factors: list(object({ unit: TEXT }, { power: NUMBER })) }),
    ),
    quantities: about(
      "A product of values with units",
      entries({ result: QUANTITY, factors: list(object({ value: NUMBER, unit: TEXT }, { power: NUMBER })) }),
    ),
  }),
  check_scaling: tool({
    scalings: list(object({ input: QUANTITY, input_range: RANGE, output_range: RANGE }, {
      label: TEXT,
      result: orNull(QUANTITY),
      transfer: { enum: ["linear", "sqrt"] },
    })),
  }),
  flag_unverified_judgments: tool({ report: TEXT, judgments: about("The sentences that are opinion", list(TEXT)) }),
};
