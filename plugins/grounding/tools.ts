/** The defences as tools. Each answers as its library function does, and in `result` as text, as Moyter's do. */
import type { Answer, Context, Tool } from "../../app/plugin/plugin.ts";
import { arrayOf, objectOf, STRING } from "../../app/plugin/schema.ts";
import { schemaOf } from "../../app/plugin/tool.ts";
import { BOOLEAN, type Schema } from "../../app/plugin/values.ts";
import { CATALOG } from "../../catalogs/grounding/embedded.ts";
import { CATALOG as RECORD_CATALOG } from "../../catalogs/record/embedded.ts";
import { check, type CheckName, failingIn } from "./check.ts";
import { TOOL_INPUT, type ToolName } from "./input.ts";
import { markJudgments, withNote } from "./judgments.ts";
import { messages } from "./messages.ts";
import type { RecordCheck } from "./record/input.ts";
import { withNotice } from "./record/notice.ts";

type Caller = Pick<Context, "lang"> & Partial<Pick<Context, "projectBearingOn">>;
type Defence = Tool<Caller, Answer & { result: string; ok?: boolean }>;

const ROWS = arrayOf({ type: "object" });
const MEASURE = objectOf({
  id: STRING,
  ok: BOOLEAN.schema,
  valor: { type: "number" },
  alcance: STRING,
  testigos: ROWS,
});
const CHECKED = objectOf({
  result: STRING,
  ok: BOOLEAN.schema,
  veredicto: { ...STRING, enum: ["verde", "rojo", "sin_evidencia", "error"] },
  resumen: arrayOf(STRING),
  medidas: arrayOf(MEASURE),
  hechos: { type: "object", additionalProperties: ROWS },
  recortado: BOOLEAN.schema,
});
const JUDGMENT = objectOf({ texto: STRING, linea: { type: "integer" } });
const MARKED = objectOf({ result: STRING, informe: STRING, juicios: arrayOf(JUDGMENT) });

function defence(name: ToolName, description: string, outputSchema: Schema, run: Defence["run"]): Defence {
  return { name, description, effect: "reads", inputSchema: schemaOf(TOOL_INPUT[name]), outputSchema, run };
}

function checker(name: CheckName, description: string): Defence {
  return defence(name, description, CHECKED, async (args, caller) => {
    const checked = await check(name, args, { lang: caller.lang }, await caller.projectBearingOn?.(CATALOG));
    const { ok, veredicto, resumen } = checked;
    if (name !== "check_grounding") return { ...checked, result: [veredicto, ...resumen].join("\n") };
    const report = args.report as string;
    return { ...checked, result: ok ? report : withNote(report, messages.doubted[caller.lang], resumen) };
  });
}

function recordChecker(name: RecordCheck, description: string): Defence {
  return defence(name, description, CHECKED, async (args, caller) => {
    const checked = await check(name, args, { lang: caller.lang }, await caller.projectBearingOn?.(RECORD_CATALOG));
    return { ...checked, result: withNotice(name, args.report as string, checked, caller.lang) };
  });
}

export const TOOLS: readonly Defence[] = [
  checker(
    "check_grounding",
    "Lists the figures of a report that the evidence does not back, and the line that backs each of the others.",
  ),
  checker("check_consistency", "Checks sums, partitions and percentages in exact decimals."),
  checker("verify_numeric", "Works out an arithmetic expression and compares it with the claimed result."),
  checker(
    "check_units",
    "Checks the dimensions of units that are added (sums) or multiplied (equations), and the value of a product with " +
      "its prefixes (quantities).",
  ),
  checker(
    "check_scaling",
    "Checks the scaling of a signal such as 4-20 mA. Under the live zero there is a fault, not a measurement.",
  ),
  defence(
    "flag_unverified_judgments",
    "Returns the report with a note on the sentences that are opinion. It does not say whether they are true.",
    MARKED,
    async (args, { lang }) => {
      const marked = await failingIn(lang, () => markJudgments(args, lang));
      return { ...marked, result: marked.informe };
    },
  ),
  recordChecker("check_derivation", "Flags figures that are sums of printed values, but that no program worked out."),
  recordChecker(
    "check_fix_claims",
    "Flags a claim of a fix or of passing tests when the last run in the evidence fails.",
  ),
  recordChecker(
    "check_process_claims",
    "Flags work credited to other agents, or to tools, that the calls do not show.",
  ),
  recordChecker(
    "check_tool_failure_claims",
    "Flags saying that a tool never ran when it was called, or that it failed when it was not.",
  ),
];
