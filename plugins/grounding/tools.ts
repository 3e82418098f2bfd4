/** The six defences by name. Each loads its code, and its libraries, on first use. */
import { Fault, type Message, say } from "../../core/diagnostic.ts";
import type { MarkedReport } from "./judgments.ts";
import { type DefenceResult, type Observation, resultOf, type ResultOptions } from "./outcome.ts";
import { type Schema, SCHEMAS, type ToolName } from "./schemas.ts";

export type CheckName = Exclude<ToolName, "flag_unverified_judgments">;

const SENSORS: Readonly<Record<CheckName, () => Promise<{ observe(args: unknown): Observation }>>> = {
  check_grounding: () => import("./ground.ts"),
  check_consistency: () => import("./claims/consistency.ts"),
  verify_numeric: () => import("./claims/numeric.ts"),
  check_units: () => import("./claims/units.ts"),
  check_scaling: () => import("./claims/scaling.ts"),
};

/** Arguments of the wrong shape are a `Fault`. A single claim of the wrong shape is a row. */
export async function observe(name: CheckName, args: unknown): Promise<Observation> {
  return (await SENSORS[name]()).observe(args);
}

export async function check(name: CheckName, args: unknown, options?: ResultOptions): Promise<DefenceResult> {
  return resultOf(await observe(name, args).catch(rethrower(options)), options);
}

export async function mark(args: unknown, options?: ResultOptions): Promise<MarkedReport> {
  return await import("./judgments.ts").then(({ markJudgments }) => markJudgments(args, options?.lang)).catch(
    rethrower(options),
  );
}

/** A caller that only reads `message` gets it in its language, with the remedy. */
function rethrower({ lang = "es" }: ResultOptions = {}): (error: unknown) => never {
  return (error) => {
    if (error instanceof Fault) {
      const [{ message, help }] = error.diagnostics;
      error.message = help ? `${message[lang]}; ${help[lang]}` : message[lang];
    }
    throw error;
  };
}

export interface Tool {
  readonly name: ToolName;
  readonly description: Message;
  readonly inputSchema: Schema;
  call(args: unknown, options?: ResultOptions): Promise<DefenceResult | MarkedReport>;
}

const DESCRIPTIONS: Readonly<Record<ToolName, Message>> = {
  check_grounding: say(
    "Lista las cifras de un informe que la evidencia no respalda, y el renglón que respalda a cada una de las demás.",
    "Lists the figures of a report that the evidence does not back, and the line that backs each of the others.",
  ),
  check_consistency: say(
    "Comprueba sumas, particiones y porcentajes con decimales exactos.",
    "Checks sums, partitions and percentages in exact decimals.",
  ),
  verify_numeric: say(
    "Calcula una expresión aritmética y la compara con el resultado afirmado.",
    "Works out an arithmetic expression and compares it with the claimed result.",
  ),
  check_units: say(
    "Comprueba las dimensiones de sumas y productos, y el valor de un producto con sus prefijos.",
    "Checks the dimensions of sums and products, and the value of a product with its prefixes.",
  ),
  check_scaling: say(
    "Comprueba el escalado de una señal como 4-20 mA. Bajo el cero vivo hay una avería, no una medida.",
    "Checks the scaling of a signal such as 4-20 mA. Under the live zero there is a fault, not a measurement.",
  ),
  flag_unverified_judgments: say(
    "Devuelve el informe con una nota que señala las frases que son opinión. No dice si son ciertas.",
    "Returns the report with a note on the sentences that are opinion. It does not say whether they are true.",
  ),
};

export const TOOLS: readonly Tool[] = (Object.keys(DESCRIPTIONS) as ToolName[]).map((name) => ({
  name,
  description: DESCRIPTIONS[name],
  inputSchema: SCHEMAS[name],
  call: (args, options) => name === "flag_unverified_judgments" ? mark(args, options) : check(name, args, options),
}));
