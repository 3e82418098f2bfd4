/** Small fixed inputs. What was captured depends on them: add to them, and change none. */
import { createHash } from "node:crypto";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const MEASURE = `medida envio.peso:
    de pedido p
    donde p.kg < 0
    resumen contar(1)
    umbral <= 0 segun contrato porque "nada pesa menos que nada"
    ambito universal
    alcance "NO ve la balanza"
`;

function storedCase(id, label, kg) {
  return `caso ${id}:
    fecha: "2026-01-01"
    origen:
        repo: "prueba"
    procedencia: construida
    titulo: "un pedido de ${kg} kg"
    etiqueta: ${label}
    sintoma:
        El año empezó con un pedido.
    como_se_detecto: mutacion
    medida: envio.peso
    evidencia:
        pedido: id, kg
            "a", ${kg}
    leccion:
        Cero es un peso.
`;
}

export const PROJECT = {
  "oracle.json": '{"esquema": "oracle.proyecto/v1"}\n',
  "catalogos/envio.peso.oracle": MEASURE,
  "corpus/001-rojo.caso": storedCase("001-rojo", "falso_verde", -1),
  "corpus/002-verde.caso": storedCase("002-verde", "verde_correcto", 0),
  "requisitos/envio.pesa.requisito": `requisito envio.pesa:
    texto "Todo pedido pesa."
    medido_por envio.peso
    sin_medir "el embalaje"
`,
  "red.json": '{"pedido": [{"id": "malo", "kg": -1}]}\n',
  "green.json": '{"pedido": [{"id": "bueno", "kg": 1}]}\n',
};

export const TANGLED = "export function old(a) { if (a) if (a) if (a) if (a) if (a) go(); }\n";
export const DOUBLE = "export function double(n: number): number {\n  return n * 2;\n}\n";
export const WRONG_DOUBLE = DOUBLE.replace("* 2", "* 3");
/** Right, and over the contract's budget. */
export const BRANCHING_DOUBLE = DOUBLE.replace("n * 2", "n > 0 ? n * 2 : n + n");
export const CHECK_COMMAND = "deno test --no-config --no-check double.check.ts";

const CHECK = `import { double } from "./double.ts";

function assertEquals(actual: number, expected: number) {
  if (actual !== expected) throw new Error(\`\${actual} is not \${expected}\`);
}

Deno.test("double", () => {
  assertEquals(double(0), 0);
  assertEquals(double(3), 6);
});
`;

export const CONTRACT = {
  "double.ts": DOUBLE,
  "double.check.ts": CHECK,
  "task.md": `---
task: double
intent: Double a number
language: typescript
target: double.ts
signature: "function double(n: number): number"
budget: { cyclomatic_max: 1, nesting_max: 1, params_max: 1, lines_max: 8 }
tests: double.check.ts
test_command: ${CHECK_COMMAND}
require_test_approval: true
deps_allowed: []
forbids: [rounding]
tests_sha256: "${sha256(CHECK)}"
---

## Intent

Twice the number.

## Interface

A number in, a number out.

## Invariants

- The sign stays.

## Examples

- \`double(0)\` → \`0\`
- \`double(3)\` → \`6\`

## Do / Don't

Don't round.

## Tests

\`double.check.ts\` has the examples.

## Constraints

STOP if a test seems wrong.
`,
};

export const POLICIES = {
  "rules.yaml": '- { check: none_eq, files: "loose.js" }\n',
  "linters.yaml": `- { tool: deno, version: "${Deno.version.deno}", files: "loose.js", required: true }\n`,
  "loose.js": "export function loose(text) {\n  var found = eval(text);\n  return found == null;\n}\n",
};

const said = (text) => ({ text, citations: [0], trajectory: [] });
const CASES = jsonLines([
  ["refund", "30 days", "pass", "You have 30 days."],
  ["delay", "5 days", "fail", "It is somewhere."],
].map(([id, fact, verdict, text]) => ({
  id,
  input: { query: `How long is a ${id}?`, context: [`A ${id} takes ${fact}.`] },
  expect: { must_contain_any: [fact] },
  golden_judgment: { verdict, output: said(text) },
})));

export const EVAL = {
  "cases.jsonl": CASES,
  "good.jsonl": jsonLines([{ id: "refund", output: said("30 days.") }, { id: "delay", output: said("5 days.") }]),
  "bad.jsonl": jsonLines([{ id: "refund", output: said("90 days.") }, { id: "delay", output: said("5 days.") }]),
  "eval.md": `---
eval: support
intent: Answer from the sources.
agent_outputs: good.jsonl
dataset: cases.jsonl
require_cases_approval: true
budget: { pass_rate_min: 1.0, forbidden_violations_max: 0 }
judge: { model: judge }
cases_sha256: "${sha256(CASES)}"
---
`,
  "judge.json": JSON.stringify({
    schema: "oracle.guion/v1",
    replies: [
      { when: "somewhere", json: { verdict: "fail", score: 2, reason: "It dodges." } },
      { json: { verdict: "pass", score: 5, reason: "It answers." }, repeat: true },
    ],
  }),
};

const called = (name, given) => ({ tool_calls: [{ name, arguments: given }] });

/** The agent learns a skill, prints a product, and reports it. */
export const AGENT = {
  "replies.json": JSON.stringify([
    { json: { subtasks: ["Multiply"] } },
    called("propose_skill", {
      name: "twice",
      description: "Doubles a number",
      language: "typescript",
      code: "export const run = ({ n }) => n * 2;",
      tests: [{ args: { n: 2 }, expected: 4 }],
    }),
    called("execute_typescript", { code: "console.log(17 * 23)" }),
    "Finished.",
    { json: { verdict: "done", reason: "It printed.", lesson: "Print the product." } },
    { json: { report: "The product is 391." }, repeat: true },
  ]),
};
export const AGENT_RUN = ["agent", "Multiply 17 by 23", "--script", "replies.json", "--learn-skills", "--quiet"];

const range = (min, max, unit) => ({ min, max, unit });

/** The arguments of each defence. The five that judge come out red. */
export const DEFENCES = {
  check_grounding: { report: "We read 48250 rows, and 250 failed.", evidence: ["rows=48250 failed=205"] },
  check_consistency: {
    sums: [{ total: 4, parts: [1, 2] }],
    partitions: [{ whole: 3, groups: [1, 2] }],
    percentages: [{ part: 1, whole: 4, claimed_pct: 25 }],
  },
  verify_numeric: { expression: "17*23", claimed_result: 392 },
  check_units: { sums: [{ terms: ["m", "s"] }] },
  check_scaling: {
    scalings: [{
      input: { value: 12, unit: "mA" },
      input_range: range(4, 20, "mA"),
      output_range: range(0, 10, "bar"),
      result: { value: 6, unit: "bar" },
    }],
  },
  flag_unverified_judgments: { report: "It went well.", judgments: ["It went well."] },
};
