import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { rule, storedCase } from "../../support/project.ts";
import { failed } from "../../support/verbs.ts";

const BOARD = {
  ...rule("flota.dentro", "casilla", "p.fila < 0 o p.fila > 9 o p.columna < 0 o p.columna > 9", { requires: true }),
  ...storedCase("1", "flota.dentro", "falso_verde", "casilla: fila, columna\n    10, 4"),
  ...storedCase("2", "flota.dentro", "verde_correcto", "casilla: fila, columna\n    3, 4"),
};

Deno.test("caso generar brings a range check's survivors to zero, with small generated cases", async () => {
  using folder = new Folder(BOARD);
  assert.deepEqual(await failed(folder), ["mutacion"]);
  assert.equal((await folder.oracle("caso generar flota.dentro")).code, 0);
  assert.deepEqual(await failed(folder), []);
  assert.match(
    folder.read("corpus/flota/flota-gen-001-dentro.caso"),
    /procedencia: generada[^]*como_se_detecto: mutacion/,
  );
  assert.match((await folder.oracle("caso generar flota.dentro")).stdout, /^0 caso/);
  await folder.oracle("caso generar flota.dentro --todo");
  assert.deepEqual(await failed(folder, "--todo"), []);
});

Deno.test("caso generar pins a join with no case to start from, and says what it cannot kill", async () => {
  const steps =
    "de pedido p\n    unir deposito d\n    donde p.deposito == d.id y p.kg > d.tope\n    sin permiso q donde q.pedido == p.id";
  using folder = new Folder({
    "catalogos/a.oracle":
      `medida a.b:\n    ${steps}\n    resumen contar(1)\n    umbral <= 3 segun contrato\n    alcance "x"\n`,
    ...rule("a.c", "r", "p.v > 1 o p.v > 1"),
  });
  await folder.oracle("caso generar a.b");
  assert.deepEqual(JSON.parse((await folder.oracle("test --json")).stdout).mutacion.sobrevivientes, []);
  const { code, stderr } = await folder.oracle("caso generar a.c");
  assert.deepEqual([code, stderr.includes("a.c·conservar_una_rama_de_disyuncion")], [1, true]);
});

Deno.test("a new project's share reaches green, and loosening it is neither green nor generated over", async () => {
  const path = "catalogs/t.mostly.oracle";
  const share = (condition, most) => ({
    [path]: `share t.mostly:\n    from t t\n    condition ${condition}\n    threshold <= ${most} by contract\n` +
      '    scope universal\n    blind_spot "x"\n',
  });
  using folder = new Folder({ ...share("t.code in [500, 503]", "0.02"), "t.csv": "code\n200\n" });
  await folder.oracle("init --lang en");
  assert.equal((await folder.oracle("case pin --with t.csv")).code, 0);
  const green = await folder.oracle("test");
  assert.match(green.stdout, /16 of 16 mutants noticed \(12 only by generated cases\)[^]*VERDICT: GREEN/);

  folder.write(share("t.code in [500, 503]", "0.9"));
  assert.deepEqual(await failed(folder), ["aceptacion", "mutacion"]);
  const refused = await folder.oracle("case generate t.mostly");
  assert.deepEqual([refused.code, refused.stdout], [1, ""]);
  assert.match(refused.stderr, /t.mostly contradicts its cases/);

  folder.write(share("t.code in [500, 503, 599]", "0.02"));
  assert.match((await folder.oracle("case generate t.mostly")).stdout, /"code": 599[^]*has changed since/);
});
