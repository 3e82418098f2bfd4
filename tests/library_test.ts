import assert from "node:assert/strict";
import { join } from "node:path";
import { build, stop } from "esbuild";
import { ErrorDeAlgebra, ErrorDeMotor, flotante, Informe, Motor, SinMedidasAplicables } from "../mod.ts";
import { Folder, isInstalled, REPO, run } from "./support/command.ts";
import { config, rule } from "./support/project.ts";

const text = (...args) => Object.values(rule(...args))[0];

Deno.test("a project's motor reports shadows and unapplied measures as juzgar does", async () => {
  using folder = new Folder({
    ...rule("a.b", "r", "p.v > 0"),
    ...rule("a.c", "s", "true"),
    ...config({ sombra: { "a.b": { cota: 1 } } }),
    "e.json": '{"r": [{"v": 1}]}',
  });
  const motor = await Motor.desdeProyecto(folder.path), informe = motor.evaluar({ r: [{ v: 1 }] });
  assert.ok(informe instanceof Informe);
  assert.deepEqual([motor.proyecto, informe.ok, informe.okCompleto, informe.perdonados[0].id, informe.noAplicadas], [
    folder.path,
    true,
    false,
    "a.b",
    [{ id: "a.c", faltan: ["s"] }],
  ]);
  assert.deepEqual(JSON.parse(informe.aJson()), {
    ...JSON.parse((await folder.oracle("juzgar --con e.json --json --parcial")).stdout),
    no_juzgaron: [],
  });
  assert.match(informe.texto(), /VEREDICTO: verde por sombra/);
  assert.equal(motor.evaluar({ r: [{ v: 1 }, { v: 2 }] }).rojos[0].superaSuCota, true);
});

Deno.test("two motors share no function, state, limit or macro", async () => {
  const project = (step) =>
    new Folder({
      ...rule("a.b", "r", "f(p.v) > 0"),
      "escalares.ts": `let calls = 0; export const f = (x) => x + ${step} * calls++;`,
    });
  using up = project(1), down = project(-1);
  using a = await Motor.desdeProyecto(up.path, { confiarEscalares: true }),
    b = await Motor.desdeProyecto(down.path, { confiarEscalares: true, limites: { filas_por_relacion: 1 } });
  const evidence = { r: [{ v: 0 }] };
  assert.deepEqual([a, a, b, b].map((motor) => motor.evaluar(evidence).ok), [true, false, true, true]);
  assert.throws(() => b.evaluar({ r: [{}, {}] }), /filas_por_relacion/);
  b.cerrar();
  assert.throws(() => b.evaluar(evidence), ErrorDeAlgebra);
  assert.equal(a.evaluar({ r: [{ v: 0 }, { v: 0 }] }).veredictos[0].valor, 2);
  await assert.rejects(Motor.desdeProyecto(up.path), /confiar-escalares/);

  const macro =
    'defmacro m(id):\n    medida $id:\n        de r p\n        resumen contar(1)\n        umbral <= 0 segun contrato\n        alcance "x"';
  assert.equal(Motor.desdeTexto(["m a.b:", macro]).medidas[0].id, "a.b");
  assert.throws(() => Motor.desdeTexto(["m a.b:"]), /no existe la macro/);
});

Deno.test("a whole number is an integer, unless it is marked or written as a float", () => {
  const motor = Motor.desdeTexto([text("a.b", "r", "p.v == 2")]);
  for (const v of [2, 2.0, 2n]) assert.equal(motor.evaluar({ r: [{ v, w: undefined }] }).veredictos[0].valor, 1);
  for (const evidence of [{ r: [{ v: flotante(2) }] }, { r: [{ v: 2 ** 53 }] }, '{"r": [{"v": 2.0}]}']) {
    assert.throws(() => motor.evaluar(evidence), ErrorDeAlgebra);
  }
  const again = Motor.desdeMedidas(Motor.desdeTexto([text("a.b", "r", "p.v == 2.0")]).medidas);
  assert.throws(() => again.evaluar({ r: [{ v: 2 }] }), /flotante/);
});

Deno.test("functions of the host can be scalars", () => {
  const motor = Motor.desdeTexto([text("a.b", "r", 'up(p.v) == "A"')], { escalares: { up: (v) => v.toUpperCase() } });
  assert.equal(motor.evaluar({ r: [{ v: "a" }] }).ok, false);
  assert.throws(() => motor.evaluar({ r: [{ v: 1 }] }), /«up» falló: TypeError/);
});

Deno.test("every fault is an ErrorDeMotor that says where", () => {
  const sound = text("a.b", "r", "true");
  assert.throws(() => Motor.desdeTexto([sound, text("a.c", "r", "p.v = 1"), sound], { idioma: "en" }), (error) => {
    assert.ok(error instanceof ErrorDeMotor);
    assert.deepEqual(error.diagnosticos.map(({ archivo, linea }) => [archivo, linea]), [["textos[1]", 3], [
      undefined,
      undefined,
    ]]);
    return /appears twice/.test(error.message);
  });
  const motor = Motor.desdeTexto([sound]);
  assert.throws(() => motor.evaluar({ s: [] }), SinMedidasAplicables);
  assert.throws(() => motor.evaluar({ r: [{ v: new Date() }] }), /Date/);
});

Deno.test("a host that never closes its motor still exits", async () => {
  using folder = new Folder({
    ...rule("a.b", "r", "f() > 0"),
    "escalares.ts": "export const f = () => 1;",
    "host.js": `import { Motor } from ${JSON.stringify(new URL("../mod.ts", import.meta.url))};
      console.log(String((await Motor.desdeProyecto(".", { confiarEscalares: true })).evaluar({ r: [{}] }).ok));`,
  });
  assert.equal(
    (await run([Deno.execPath(), "run", "-A", "--config", join(REPO, "deno.json"), "host.js"], { cwd: folder.path }))
      .stdout,
    "false\n",
  );
});

const script = (entry) =>
  `import { Motor } from ${JSON.stringify(entry)};
  console.log(Motor.desdeTexto([${
    JSON.stringify(text("a.b", "r", "p.v > 1"))
  }]).evaluar({ r: [{ v: 2.5 }] }).texto());`;

Deno.test("the in-memory entry runs under Deno with no permission", async () => {
  using folder = new Folder({ "use.js": script(new URL("../app/motor/mod.ts", import.meta.url)) });
  assert.match(
    (await run([Deno.execPath(), "run", "--no-prompt", "--no-config", folder.at("use.js")])).stdout,
    /→ p=\{'v': 2.5\}/,
  );
});

Deno.test(
  "the in-memory entry runs, bundled, under Node",
  { ignore: !await isInstalled("node", "--version") },
  async () => {
    using folder = new Folder({ "use.mjs": script("./oracle.mjs") });
    await build({
      entryPoints: [join(REPO, "app/motor/mod.ts")],
      bundle: true,
      format: "esm",
      platform: "neutral",
      outfile: folder.at("oracle.mjs"),
    });
    await stop();
    assert.match((await run(["node", folder.at("use.mjs")])).stdout, /→ p=\{'v': 2.5\}/);
  },
);
