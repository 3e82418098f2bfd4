/** What the MCP server offers and answers, as the SDK's client sees it. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CONTRACT, DEFENCES, DOUBLE, EVAL, MEASURE, POLICIES, PROJECT, TANGLED, WRONG_DOUBLE } from "./inputs.ts";
import { Workplace } from "./releases.ts";
import { shapeOf } from "./shape.ts";

const SETS = ["measures", "code", "gate", "evals", "grounding", "guard"];

const medida = { id: "envio.peso" };
const weighing = (kg) => ({ pedido: [{ id: "a", kg }] });
/** Not in Python, which would need an interpreter. */
const SLOPPY = {
  source: "function f(a) {\n  try {\n    console.assert(a == null);\n  } catch {\n    console.log(a);\n  }\n}\n",
  language: "typescript",
  fn_name: "f",
};
const INSPECTIONS = ["check_purity", "check_mutable_defaults", "check_bare_except", "check_asserts", "check_none_cmp"];
const MODEL = JSON.stringify([
  { when: "double", text: `\`\`\`ts\n${DOUBLE}\`\`\`` },
  ...JSON.parse(EVAL["judge.json"]).replies,
]);

/** A tool, what tells this call from its others, the arguments, and any files to write first. */
const CALLS = [
  ["oracle_effective_catalog", "all", {}],
  ["oracle_effective_catalog", "by id", { ids: [medida.id] }],
  ["oracle_evaluate", "red", { medida, evidencia: weighing(-1) }],
  ["oracle_evaluate", "from text", { medida: { texto: MEASURE, formato: "oracle" }, evidencia: weighing(1) }],
  ["oracle_challenge", "pinned", { medida, casos: [{ id: "x", espera: "rojo", evidencia: weighing(-2) }] }],
  ["oracle_challenge", "survivors", {
    medida,
    usar_evidencia_del_proyecto: false,
    casos: [{ id: "x", espera: "rojo", evidencia: weighing(-9) }, { id: "y", espera: "verde", evidencia: weighing(9) }],
  }],
  ["oracle_judge", "red", { evidencia: weighing(-1) }],
  ["oracle_judge", "green", { evidencia: weighing(1) }],
  ["oracle_requirements", "all", {}],
  ["measure_complexity", "red", { code: TANGLED, language: "javascript" }],
  ["measure_complexity", "green", { code: DOUBLE, filename: "double.ts" }],
  ["complexity_rubric", "default", {}],
  ["scan_guardrails", "red", { code: POLICIES["loose.js"], language: "javascript" }],
  ["scan_dependencies", "red", { code: 'import "lodash";\n', language: "typescript", deps_allowed: [] }],
  ["check_signature", "red", { ...SLOPPY, expected_signature: "function f(b)" }],
  ...INSPECTIONS.map((tool) => [tool, "sample", SLOPPY]),
  ["lint_task_contract", "green", { contract_text: CONTRACT["task.md"], test_code: CONTRACT["double.check.ts"] }],
  ["lint_task_contract", "red", { contract_text: "---\ntask: x\n---\n" }],
  ["run_integration_gate", "green", { task_path: "task.md" }],
  ["run_rules_gate", "red", {}],
  ["run_linter_gate", "red", {}],
  ["audit_composition", "green", {}],
  ["audit_orphan_targets", "red", {}, { "orphan.ts": DOUBLE }],
  ["audit_annotations", "green", {}],
  ["mutation_audit", "green", { task_path: "task.md" }],
  ["request_human_attestation", "written", { code: TANGLED, reason: "It is old." }],
  ["run_integration_gate", "red", { task_path: "task.md" }, { "double.ts": WRONG_DOUBLE }],
  ["run_ephemeral_agent", "solved", { task_path: "task.md" }],
  ["run_eval_gate", "green", { eval_path: "eval.md" }],
  ["run_eval_gate", "red", { eval_path: "eval.md" }, { "good.jsonl": EVAL["bad.jsonl"] }],
  ["eval_rubric", "default", {}],
  ["judge_audit", "green", { eval_path: "eval.md" }],
  ...Object.entries(DEFENCES).map(([tool, given]) => [tool, "sample", given]),
  ["guard_status", "no task", {}],
  ["oracle_judge", "unknown argument", { evidencia: {}, zzz: 1 }],
  ["oracle_judge", "missing argument", {}],
  ["oracle_judge", "null in a row", { evidencia: { pedido: [{ kg: null }] } }],
  ["oracle_evaluate", "a row that is no object", { medida, evidencia: { pedido: [1] } }],
  ["oracle_judge", "nothing applies", { evidencia: { otra: [{ a: 1 }] } }],
  ["oracle_evaluate", "unknown measure", { medida: { id: "no.existe" }, evidencia: {} }],
  ["oracle_evaluate", "broken measure", { medida: { texto: "medida", formato: "oracle" }, evidencia: {} }],
  ["oracle_evaluate", "missing field", { medida, evidencia: { pedido: [{}] } }],
  ["check_purity", "missing function", { ...SLOPPY, fn_name: "g" }],
  ["run_rules_gate", "outside the root", { root: "../config" }],
  ["oracle_requirements", "broken project", {}, { "oracle.json": "{" }],
];

async function connect(place, flags) {
  const client = new Client({ name: "test", version: "1" });
  const [command, ...args] = [...place.build.command, "mcp", "--project", place.tree, ...flags];
  const env = { ...Deno.env.toObject(), ...place.env };
  await client.connect(new StdioClientTransport({ command, args, env, cwd: place.tree, stderr: "ignore" }));
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

/** A path, each type and listed value that it takes, and the same for all that is under it. */
function accepted(schema, path) {
  const values = schema.enum ?? ("const" in schema ? [schema.const] : []);
  const types = [schema.type ?? values.map((value) => typeof value)].flat();
  return [
    ...types.map((type) => `${path}: ${type}`),
    ...values.map((value) => `${path} = ${value}`),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((option) => accepted(option, path)),
    ...schema.items ? accepted(schema.items, `${path}[]`) : [],
    ...Object.entries(schema.properties ?? {}).flatMap(([name, member]) => accepted(member, `${path}.${name}`)),
  ];
}

function required(schema, path) {
  return [
    ...(schema.required ?? []).map((name) => `${path}.${name}`),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((option) => required(option, path)),
    ...schema.items ? required(schema.items, `${path}[]`) : [],
    ...Object.entries(schema.properties ?? {}).flatMap(([name, member]) => required(member, `${path}.${name}`)),
  ];
}

function toolStatements({ inputSchema, annotations = {} }) {
  const hints = Object.entries(annotations).filter(([name]) => name.endsWith("Hint"));
  return [...new Set(accepted(inputSchema, "arguments")), ...hints.map(([name, value]) => `${name} = ${value}`)];
}

async function answerStatements(client, name, given) {
  const { isError, content: [{ text }], structuredContent } = await client.callTool({ name, arguments: given });
  if (isError) return [`error ${/^[A-Z_]+/.exec(text)}`];
  const isAlsoText = JSON.stringify(JSON.parse(text)) === JSON.stringify(structuredContent);
  return [...shapeOf(structuredContent), ...isAlsoText ? ["the same answer as text"] : []];
}

export async function mcpOf(build) {
  using place = new Workplace(build, { ...PROJECT, ...CONTRACT, ...POLICIES, ...EVAL, "model.json": MODEL });
  const namesOf = async (client) => (await client.listTools()).tools.map(({ name }) => name);
  const sets = {};
  const answers = {};
  for (const set of SETS) {
    await using client = await connect(place, ["--tools", set, "--allow-commands"]);
    sets[set] = await namesOf(client);
  }
  await using plain = await connect(place, []);
  sets["with no flag"] = await namesOf(plain);
  answers["run_integration_gate, not allowed"] = await answerStatements(plain, "run_integration_gate", {
    task_path: "task.md",
  });

  await using client = await connect(place, ["--allow-commands", "--script", "model.json", "--no-sandbox"]);
  const { tools } = await client.listTools();
  for (const [name, situation, given, files = {}] of CALLS) {
    place.put(files);
    answers[`${name}, ${situation}`] = await answerStatements(client, name, given);
  }
  return {
    sets,
    tools: Object.fromEntries(tools.map((tool) => [tool.name, toolStatements(tool)])),
    required: Object.fromEntries(tools.map(({ name, inputSchema }) => [name, required(inputSchema, "arguments")])),
    answers,
  };
}
