/** What a project's own measures do to the commands that judge with a built-in catalog. */
import assert from "node:assert/strict";
import { recorded, said } from "./plugins/evals/support.ts";
import { TYPESCRIPT } from "./plugins/gate/contracts.ts";
import { needsShell, Tree } from "./plugins/guard/tree.ts";
import { Folder, run } from "./support/command.ts";
import { commitAll } from "./support/git.ts";

const project = (id, relation, where = "true", note = "") => ({
  "oracle.json": '{"esquema": "oracle.proyecto/v1"}',
  [`catalogs/${id}.oracle`]: `measure ${id}:${note && `\n    # ${note}`}
    from ${relation} x
    where ${where}
    summary count(1)
    threshold <= 0 by convention because "the team's rule"
    blind_spot "does NOT see the rest"
`,
});

Deno.test("a project's replacement of a gate warning is a term of the contract", async () => {
  using folder = new Folder({ ...TYPESCRIPT, ...project("gate.pocos_parametros", "contrato_presupuesto") });
  const { code, stdout } = await folder.oracle("gate run task.md --json");
  assert.deepEqual([code, JSON.parse(stdout).stage], [2, "contract"]);
  assert.equal((await folder.oracle("gate lint task.md")).code, 1);
});

Deno.test("a copy of a warning that keeps its note stays a warning", async () => {
  const copy = project("gate.pocos_parametros", "contrato_presupuesto", "true", "red: warns");
  using folder = new Folder({ ...TYPESCRIPT, ...copy });
  assert.equal((await folder.oracle("gate lint task.md")).code, 0);
});

Deno.test("a replacement applies where the built-in has nothing to read, and its note only hardens it", async () => {
  for (const [note, code] of [["", 1], ["red: warns", 1], ["red: unjudged", 2]]) {
    const files = project("politica.anidamiento_acotado", "politica_lectura", "true", note);
    using folder = new Folder({ "a.txt": "words", ...files });
    assert.equal((await folder.oracle("gate scan a.txt")).code, code, note);
  }
});

Deno.test("a replaced complexity band still fails only when asked", async () => {
  using folder = new Folder({ ...TYPESCRIPT, ...project("complejidad.alta", "metrica_de_funcion") });
  assert.equal((await folder.oracle("gate complexity add.ts")).code, 0);
});

Deno.test("a project's measure that raises leaves an eval invalid, though a check fails too", async () => {
  using folder = recorded([{ output: said("a@example.com") }], {}, project("team.odd", "eval_resultado", "x.caso > 1"));
  const { code, stdout } = await folder.oracle("eval run eval.md --json");
  assert.deepEqual([code, JSON.parse(stdout).verdict], [2, "INVALID"]);
});

Deno.test("a project's red fails an eval whose judge gives no answer", async () => {
  const script = (...replies) => ({ "s.json": JSON.stringify(replies) });
  const cases = ["pass", "fail"].map((verdict) => ({ output: said("Kindly."), golden_judgment: { verdict } }));
  const answers = cases.map(({ golden_judgment }) => ({ json: { ...golden_judgment, score: 3 } }));
  using folder = recorded(cases, {}, { ...project("team.odd", "eval_resultado"), ...script(...answers) });
  assert.equal((await folder.oracle("eval audit eval.md --script s.json")).code, 0);
  folder.write(script("No idea.", "No idea."));
  const { code, stdout } = await folder.oracle("eval judge eval.md --script s.json --json");
  assert.deepEqual([code, JSON.parse(stdout).stage], [1, "tier1-checks"]);
});

Deno.test("the guard says when a project's measure reads a misspelt relation", needsShell, async () => {
  using tree = new Tree(project("team.small", "guardia_tareas"));
  await tree.start("refactor", "true");
  for (const command of ["check", "status", "status --json", "close"]) {
    assert.match((await tree.oracle(`guard ${command}`)).stdout, /team\.small.*guardia_tareas/, command);
  }
});

Deno.test(
  "a commit answers to the project's own complexity measures, for what it makes worse",
  needsShell,
  async () => {
    const wide = (name) => `export function ${name}(a, b) {}\n`;
    const files = project("team.narrow", "metrica_de_funcion", 'x.metric == "parameter_count" and x.value > 1');
    using tree = new Tree({ "a.ts": wide("f"), ...files });
    await commitAll(tree.path);
    for (const [more, expected] of [["// a remark\n", 0], [wide("g"), 1]]) {
      tree.write({ "a.ts": wide("f") + more });
      await run(["git", "add", "a.ts"], { cwd: tree.path });
      const { code, output } = await tree.oracle("hook pre-commit");
      assert.deepEqual([code, output.includes("team.narrow")], [expected, expected === 1], output);
    }
  },
);
