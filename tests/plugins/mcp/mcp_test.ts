import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Folder, isInstalled, ORACLE, REPO } from "../../support/command.ts";
import { config, rule, storedCase } from "../../support/project.ts";

const needsPython = { ignore: !await isInstalled("python3", "--version") };
const PROJECT = {
  ...config(),
  ...rule("envio.peso", "pedido", "p.kg < 0"),
  ...storedCase("1-rojo", "envio.peso", "falso_verde", "pedido: kg\n    -1"),
  "requisitos/envio.r.requisito": 'requisito envio.r:\n    texto "pesa"\n    medido_por envio.peso\n',
};

async function connect(folder, ...flags) {
  const client = new Client({ name: "test", version: "1" }), errors = [];
  client.onerror = (error) => errors.push(error);
  const args = [...ORACLE.slice(1), "mcp", "--proyecto", folder.path, ...flags];
  await client.connect(
    new StdioClientTransport({ command: ORACLE[0], args, env: { ...Deno.env.toObject(), ORACLE_LANG: "es" } }),
  );
  return {
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    /** The structured answer, or the text of an error. */
    async call(name, given = {}) {
      const { isError, content: [{ text }], structuredContent } = await client.callTool({ name, arguments: given });
      if (!isError) assert.deepEqual(JSON.parse(text), structuredContent);
      return isError ? text : structuredContent;
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      assert.deepEqual(errors, []);
    },
  };
}

Deno.test("the measure tools answer as the original's do, on the project as it is now", async () => {
  using folder = new Folder(PROJECT);
  await using mcp = await connect(folder, "--herramientas", "measures");
  const medida = { id: "envio.peso" }, rows = (...weights) => ({ pedido: weights.map((kg) => ({ kg })) });
  assert.equal((await mcp.names()).length, 5);
  assert.deepEqual((await mcp.call("oracle_effective_catalog")).medidas, [{
    id: "envio.peso",
    origen: "proyecto",
    fijacion: "evidencia",
  }]);
  const red = await mcp.call("oracle_evaluate", { medida, evidencia: rows(-1, -2, -3, -4, -5, -6, 7) });
  assert.deepEqual([red.esquema, red.estado, red.valor, red.testigos[0], red.testigos_omitidos], [
    "oracle.mcp/evaluacion/v2",
    "rojo",
    6,
    { p: { kg: -1 } },
    1,
  ]);
  const texto = folder.read("catalogos/envio.peso.oracle").replace("< 0", "< -9");
  assert.equal(
    (await mcp.call("oracle_evaluate", { medida: { texto, formato: "oracle" }, evidencia: rows(-1) })).estado,
    "verde",
  );
  const conclusion = async (espera, ...kg) =>
    (await mcp.call("oracle_challenge", { medida, casos: [{ id: "x", espera, evidencia: rows(...kg) }] })).conclusion;
  assert.deepEqual(
    [
      await conclusion("rojo", -1),
      await conclusion("verde", -1),
      await conclusion("verde"),
      await conclusion("verde", 0),
    ],
    ["faltan_polaridades", "original_no_reproduce", "sobrevivientes", "todos_detectados_por_conducta"],
  );
  assert.equal((await mcp.call("oracle_judge", { evidencia: rows(1) })).ok, true);
  folder.write(rule("envio.cajas", "caja", "p.kg < 0"));
  const partly = await mcp.call("oracle_judge", { evidencia: rows(1) });
  assert.deepEqual([partly.ok, partly.no_aplicadas], [false, [{ id: "envio.cajas", faltan: ["caja"] }]]);
  assert.deepEqual((await mcp.call("oracle_requirements")).medidas_sin_requisito, ["envio.cajas"]);
  assert.match(await mcp.call("oracle_evaluate", { medida, evidencia: { pedido: [{}] } }), /^EVALUACION_FALLIDA/);
  assert.match(
    await mcp.call("oracle_evaluate", { medida: { id: "envio.pso" }, evidencia: {} }),
    /^MEDIDA_DESCONOCIDA[^]*envio\.peso/,
  );
  assert.match(
    await mcp.call("oracle_judge", { evidencia: {}, confiar: true }),
    /^ARGUMENTOS_INVALIDOS[^]*evidencia, ids/,
  );
  await assert.rejects(mcp.call("check_purity"), /desconocida/);
});

Deno.test("standard output holds JSON-RPC alone, numbers keep their digits, and a bad line is answered", async () => {
  using folder = new Folder({
    ...config(),
    ...rule("envio.peso", "pedido", "ruido(p.kg) < 0"),
    "escalares.ts": 'export function ruido(x) { console.log("noise"); return x; }',
  });
  const call = '{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"oracle_judge","arguments":' +
    '{"evidencia":{"pedido":[{"kg":-2.0,"id":9007199254740993}]}}}}';
  const { code, stdout } = await folder.oracle("mcp --confiar-escalares", { stdin: `not json\r\n{"id":3}\n${call}` });
  assert.equal(code, 0);
  assert.deepEqual(stdout.trim().split("\n").map(JSON.parse).map(({ id, error }) => [id, error?.code]), [
    [null, -32700],
    [3, -32600],
    [7, undefined],
  ]);
  assert.match(stdout, /"structuredContent".*\{"kg":-2\.0,"id":9007199254740993\}/);
  assert.match((await folder.oracle("mcp", { stdin: call })).stdout, /ESCALARES_NO_EJECUTADAS/);
  assert.match((await folder.oracle("mcp --herramientas gaet")).stderr, /gaet[^]*gate/);
});

Deno.test("ccdd-gate's tools on source text", needsPython, async () => {
  using folder = new Folder();
  await using mcp = await connect(folder);
  const source = "import os, foo\ndef f(a, b=[]):\n    try: print(a)\n    except: pass\n    assert a == None\n",
    answers = {};
  for (const name of ["purity", "mutable_defaults", "bare_except", "asserts", "none_cmp"]) {
    Object.assign(answers, await mcp.call(`check_${name}`, { source, fn_name: "f" }));
  }
  assert.deepEqual(answers, {
    impurities: ["print"],
    mutable_defaults: ["b"],
    bare_except_lines: [4],
    assert_lines: [5],
    none_eq_lines: [5],
  });
  assert.match(await mcp.call("check_purity", { source, fn_name: "g" }), /^ENTRADA_INVALIDA/);
  assert.deepEqual(await mcp.call("scan_dependencies", { code: source }), { unauthorized: ["foo"] });
  const mismatch = async (expected_signature) =>
    (await mcp.call("check_signature", { source, fn_name: "f", expected_signature })).mismatch;
  assert.deepEqual([await mismatch("def f(a, b)"), await mismatch("def f(a)") !== ""], ["", true]);
  const key = ["AKIA", "QWERTYUIOPASDFG7"].join(""),
    scanned = await mcp.call("scan_guardrails", { code: `KEY = "${key}"` });
  assert.deepEqual([scanned.ok, JSON.stringify(scanned).includes(key)], [false, false]);
  assert.equal((await mcp.call("lint_task_contract", { contract_text: "x" })).ok, false);
  assert.match((await mcp.call("complexity_rubric")).system, /\w/);
  const { hash } = await mcp.call("request_human_attestation", { code: source, reason: "tax tables" });
  assert.match(folder.read(`.oracle/requests/${hash}.json`), /tax tables/);
});

Deno.test("a long answer is cut to size, says by how much, and keeps its verdict", async () => {
  using folder = new Folder();
  await using mcp = await connect(folder, "--herramientas", "measure_complexity");
  const code = "function f(a) { if (a) if (a) if (a) if (a) if (a) g(); }\n".repeat(1000);
  const answer = await mcp.call("measure_complexity", { code, language: "javascript" });
  assert.ok(JSON.stringify(answer).length <= 40_000);
  assert.deepEqual([answer.ok, answer.findings[0].severity, answer.findings.length + answer.omitidos.findings], [
    false,
    "CRÍTICA",
    2000,
  ]);
});

Deno.test("paths stay inside the root, and commands need the flag", needsPython, async () => {
  using outer = new Folder({ "secret/rules.yaml": "[]", "project/rules.yaml": "- { check: assert, files: '*.py' }" });
  const folder = { path: outer.at("project") };
  cpSync(join(REPO, "examples/contracts/python"), folder.path, { recursive: true });
  outer.write({ "project/bad/task.md": "---\ntask: x\ntarget: ../../secret/a.py\ntest_command: x\n---\n" });
  Deno.symlinkSync(outer.at("secret"), outer.at("project/link"));
  await using closed = await connect(folder);
  assert.ok(!(await closed.names()).includes("run_integration_gate"));
  assert.match(await closed.call("run_integration_gate", { task_path: "task.md" }), /--permitir-comandos/);
  for (
    const rules_path of ["../secret/rules.yaml", outer.at("secret/rules.yaml"), "link/rules.yaml", "link/new/x.yaml"]
  ) {
    assert.match(await closed.call("run_rules_gate", { rules_path }), /^RUTA_FUERA/);
  }
  assert.match(await closed.call("audit_annotations"), /^RUTA_FUERA/);
  assert.deepEqual((await closed.call("run_rules_gate")).violations, []);
  await using open = await connect(folder, "--permitir-comandos");
  assert.match(await open.call("run_integration_gate", { task_path: "bad/task.md" }), /^RUTA_FUERA/);
  outer.remove("project/bad");
  const { ok, verdict, stage } = await open.call("run_integration_gate", { task_path: "task.md" });
  assert.deepEqual([ok, verdict, stage], [false, "FAIL", "gate1-tests"]);
  assert.equal((await open.call("audit_annotations")).ok, true);
  assert.equal((await open.call("mutation_audit", { task_path: "task.md" })).ok, false);
});

Deno.test("the guard's status follows the task", async () => {
  using folder = new Folder({ "a.txt": "" });
  using state = new Folder();
  const env = { ORACLE_STATE_DIR: state.path };
  await folder.oracle(["guard", "start", "tidy the cart", "--type", "refactor", "--test", "exit 0"], { env });
  const stdin = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"guard_status"}}';
  assert.match((await folder.oracle("mcp", { env, stdin })).stdout, /structuredContent.*tidy the cart.*unknown/);
});

Deno.test("evals and the defences", needsPython, async () => {
  using folder = new Folder();
  cpSync(join(REPO, "examples/support-bot"), folder.path, { recursive: true });
  await using mcp = await connect(folder, "--permitir-comandos", "--herramientas", "evals,grounding");
  assert.equal((await mcp.names()).length, 13);
  assert.equal((await mcp.call("run_eval_gate", { eval_path: "eval.md" })).verdict, "PASS");
  assert.match(await mcp.call("judge_audit", { eval_path: "eval.md", provider: "anthropic" }), /omití el argumento/);
  const grounded = async (report) => (await mcp.call("check_grounding", { report, evidence: ["total 48250"] })).ok;
  assert.deepEqual([await grounded("We sold 48,250."), await grounded("We sold 250.")], [true, false]);
  assert.equal((await mcp.call("verify_numeric", { expression: "17*23", claimed_result: 392 })).ok, false);
});
