/** Each route by which an implementer might soften the gate. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { openProject } from "../../../app/project/project.ts";
import { generateKey, loadSigner } from "../../../app/system/signing.ts";
import { approveTests } from "../../../plugins/gate/approval.ts";
import { frozenUnder, runGate } from "../../../plugins/gate/mod.ts";
import { attest, signContracts } from "../../../plugins/gate/sign.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { budget, NO_PROJECT, passing, typed, TYPESCRIPT } from "./contracts.ts";

const hasPython = await isInstalled("python3", "--version");
const TERMS = { require_test_approval: true, budget: budget(1) };
const BRANCHY = { "add.ts": "export function add(a, b) {\n  return a ? a + b : b;\n}\n" };
const shadowing = (...ids) => ({
  "oracle.json": JSON.stringify({
    esquema: "oracle.proyecto/v1",
    sombra: Object.fromEntries(ids.map((id) => [id, { desde: "2026-01-01", porque: "later" }])),
  }),
});
const measure = (id, source, where) => ({
  [`catalogs/${id}.oracle`]:
    `none ${id}:\n    from ${source}\n    where ${where}\n    threshold <= 0 by contract because "x"\n    scope universal\n    blind_spot "x"\n`,
});

/** A project whose contract its owner has approved and signed, with the keys beside it. */
class Signed extends Folder {
  keys = new Folder();

  static async make(files = {}) {
    const tree = new Signed({ ...TYPESCRIPT, ...shadowing(), "task.md": typed(TERMS), ...files });
    for (const name of ["owner", "implementer"]) await generateKey(tree.keys.at(name), name, tree.path);
    await tree.sign("owner");
    return tree;
  }

  async sign(name) {
    await approveTests({ paths: [this.at("task.md")] });
    const context = { lang: "es", projectIfAny: () => openProject(this.path, {}) };
    assert.equal((await signContracts({ paths: [this.at("task.md")], key: this.keys.at(name) }, context)).exitCode, 0);
  }

  edit(name, from, to) {
    this.write({ [name]: this.read(name).replace(from, to) });
  }

  async gate(options = {}) {
    const project = await openProject(this.path, {}), keysFile = this.keys.at("owner.pub");
    const { verdict, failed_stages } = await runGate(this.at("task.md"), {
      runTests: passing,
      keysFile,
      project,
      ...options,
    });
    return [verdict, ...failed_stages.flatMap(({ measures }) => measures)].join(" ").replaceAll("gate.", "");
  }

  [Symbol.dispose]() {
    super[Symbol.dispose]();
    this.keys[Symbol.dispose]();
  }
}

const raise = (tree) => tree.edit("task.md", "cyclomatic_max: 1", "cyclomatic_max: 9");
const OVER = "dentro_del_presupuesto";
const ROUTES = [
  ["does nothing about it", `FAIL ${OVER}`, () => {}],
  [
    "edits the tests",
    `INVALID pruebas_aprobadas terminos_firmados ${OVER}`,
    (tree) => tree.edit("add_test.ts", "3", "4"),
  ],
  ["edits the tests and recomputes the hash", `INVALID terminos_firmados ${OVER}`, (tree) => {
    tree.edit("add_test.ts", "3", "4");
    return approveTests({ paths: [tree.at("task.md")] });
  }],
  ["raises the budget", "INVALID terminos_firmados", raise],
  [
    "changes the command",
    `INVALID terminos_firmados ${OVER}`,
    (tree) => tree.edit("task.md", "--no-check", "--filter x"),
  ],
  ["raises the budget in the signature too", "INVALID contrato_firmado", (tree) => {
    raise(tree);
    tree.edit("task.md.sig", 'cyclomatic_max": "1', 'cyclomatic_max": "9');
  }],
  ["signs with a key of their own, and lists it in the tree", "INVALID contrato_firmado", (tree) => {
    raise(tree);
    tree.write({ ".oracle/trusted_keys": tree.keys.read("implementer.pub") });
    return tree.sign("implementer");
  }],
  ["removes the signature", "INVALID contrato_firmado", (tree) => (raise(tree), tree.remove("task.md.sig"))],
  ["empties the signature", "INVALID contrato_firmado", (tree) => (raise(tree), tree.write({ "task.md.sig": "" }))],
  ["brings a looser contract that was signed for another place", "INVALID terminos_firmados", async (tree) => {
    tree.write({ "other.md": typed() });
    await signContracts({ paths: [tree.at("other.md")], key: tree.keys.at("owner") }, NO_PROJECT);
    tree.write({ "task.md": tree.read("other.md"), "task.md.sig": tree.read("other.md.sig") });
  }],
  ["shadows the measure", `INVALID ajustes_aprobados ${OVER}`, (tree) => tree.write(shadowing(`gate.${OVER}`))],
  [
    "shadows its watcher too",
    `INVALID ajustes_aprobados ${OVER}`,
    (tree) => tree.write(shadowing(`gate.${OVER}`, "gate.ajustes_aprobados")),
  ],
  [
    "replaces the measure",
    `INVALID ajustes_aprobados ${OVER}`,
    (tree) => tree.write(measure(`gate.${OVER}`, "contrato_metrica m", "m.valor > 99")),
  ],
  ["replaces it and its watcher with ones that never apply", `INVALID ajustes_aprobados ${OVER}`, (tree) => {
    for (const id of [OVER, "ajustes_aprobados"]) tree.write(measure(`gate.${id}`, "nothing n", "n.a == 1"));
  }],
  ["adds a measure that reads the gate's facts", `INVALID ajustes_aprobados ${OVER}`, (tree) => {
    tree.write(measure("own.small", "contrato_metrica m", "m.valor > 99"));
  }],
  ["signs their own exception", `FAIL ${OVER}`, (tree) => excuse(tree, "implementer")],
];

function excuse(tree, name, changes = {}) {
  const exception = { stage: "gate2-complexity", reason: "tax law", expires: "2999-01-01", ...changes };
  return attest({ ...exception, path: tree.at("task.md"), key: tree.keys.at(name) });
}

for (const [route, outcome, soften] of ROUTES) {
  Deno.test(`an implementer over budget fails who ${route}`, async () => {
    using tree = await Signed.make();
    assert.equal(await tree.gate(), "PASS");
    tree.write(BRANCHY);
    await soften(tree);
    assert.equal(await tree.gate(), outcome);
  });
}

Deno.test("the owner can sign a shadow or a measure, and then it cannot be dropped", async () => {
  using shadowed = await Signed.make({ ...BRANCHY, ...shadowing(`gate.${OVER}`) });
  assert.equal(await shadowed.gate(), "PASS");
  using stricter = await Signed.make(measure("shop.short", "contrato_metrica m", "m.valor > 2"));
  assert.equal(await stricter.gate(), "FAIL shop.short");
  stricter.remove("catalogs");
  assert.equal(await stricter.gate(), "INVALID ajustes_aprobados");
});

Deno.test("a signature needs keys from outside, and holds in a copy with other line ends", async () => {
  using tree = await Signed.make(), copy = new Folder();
  assert.equal(await tree.gate({ trusted: new Map() }), "INVALID contrato_firmado");
  tree.write({ keys: tree.keys.read("owner.pub") });
  await assert.rejects(tree.gate({ keysFile: tree.at("keys") }), /en el árbol/);
  cpSync(tree.path, copy.path, { recursive: true });
  copy.remove("oracle.json");
  for (const name of ["task.md", "add_test.ts"]) copy.write({ [name]: copy.read(name).replaceAll("\n", "\r\n") });
  const options = { root: copy.path, keysFile: tree.keys.at("owner.pub"), runTests: passing };
  assert.equal((await runGate(copy.at("task.md"), options)).verdict, "PASS");
});

Deno.test("an exception covers one stage of one version of the code, until it expires", async () => {
  using tree = await Signed.make(BRANCHY);
  await excuse(tree, "owner", { stage: "gate-purity" });
  assert.equal(await tree.gate(), `FAIL ${OVER}`);
  await excuse(tree, "owner");
  assert.equal(await tree.gate(), "PASS");
  const [, { purpose, statement }] = JSON.parse(tree.read("task.md.attest"));
  tree.edit("add.ts", ": b", ": b ? b : 0");
  assert.equal(await tree.gate(), `FAIL ${OVER}`);
  const expired = await (await loadSigner(tree.keys.at("owner"))).sign(purpose, {
    ...statement,
    expires: "2020-01-01",
  });
  tree.write({ ...BRANCHY, "task.md.attest": JSON.stringify([expired]) });
  assert.equal(await tree.gate(), `FAIL ${OVER}`);
  for (const bad of [{ stage: "gate1-tests" }, { reason: " " }, { expires: "2020-01-01" }, { expires: "2999-02-30" }]) {
    await assert.rejects(excuse(tree, "owner", bad), /excepci/);
  }
});

Deno.test("hooks can list what is frozen, and see it move", async () => {
  using tree = await Signed.make({
    "task.md": typed({ frozen_files: "[data.json]" }),
    "data.json": "1",
    "loose.md": typed(),
  });
  const [frozen, ...rest] = await frozenUnder(tree.path);
  const files = ["task.md", "add_test.ts", "data.json", "task.md.sig", "task.md.attest"].map((name) => tree.at(name));
  assert.deepEqual([frozen.files, frozen.report.exitCode, rest], [files, 0, []]);
  tree.write({ "data.json": "2" });
  assert.equal((await frozenUnder(tree.path))[0].report.exitCode, 1);
});

Deno.test("a conftest.py that appears above Python tests breaks the signature", { ignore: !hasPython }, async () => {
  using tree = await Signed.make({ "task.md": typed({ tests: "t/test_add.py" }), "t/test_add.py": "assert add" });
  tree.write({ "conftest.py": "" });
  assert.equal(await tree.gate(), "INVALID terminos_firmados");
});

Deno.test("the verbs approve, sign and excuse, and keep keys out of the project", async () => {
  using tree = new Folder({ ...TYPESCRIPT, ...BRANCHY, ...shadowing(), "task.md": typed(TERMS) }), home = new Folder();
  const env = {
    XDG_CONFIG_HOME: home.path,
    ORACLE_SIGNING_KEY: "",
    ORACLE_TRUSTED_KEYS: home.at("oracle/signing_key.pub"),
  };
  const steps = [
    ["keygen --key key", 2],
    ["keygen --name owner", 0],
    ["sign task.md", 1],
    ["approve task.md --check", 1],
    ["approve task.md", 0],
    ["sign task.md", 0],
    ["attest task.md --reason law --expires 2999-01-01", 0],
    ["run task.md --lang en", 0, /signed by owner\n {2}exception to gate2-complexity until 2999-01-01, by owner: law/],
  ];
  for (const [words, exit, shown = /./] of steps) {
    const { code, output } = await tree.oracle(`gate ${words}`, { env });
    assert.equal(code, exit, `${words}\n${output}`);
    assert.match(output, shown);
  }
  assert.equal(tree.read("task.md").replace(/^tests_sha256: "\w{64}"\n/m, ""), typed(TERMS));
});
