import assert from "node:assert/strict";
import { canonicalJson } from "../../../core/differential/fixture.ts";
import { readJson } from "../../../core/json/read.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { correr, Motor, SimuladorMalContratado } from "../../../mod.ts";
import { Folder, ORACLE, REPO, run } from "../../support/command.ts";
import { config, PINNED, rule, storedCase } from "../../support/project.ts";

const env = { ORACLE_HOY: "2027-01-04" };
const DECLARED = {
  "relaciones/pedido.relacion": 'relacion pedido:\n    kg: entero kg\n    largo: entero m\n    alcance "x"\n',
};
const OBSERVED = storedCase("1-rojo", "envio.peso", "falso_verde", "pedido: kg\n    -1", {
  provenance: "observada",
  origin: 'comando: "balanza"',
});
const SOUND = { ...PINNED, ...DECLARED, ...OBSERVED, ...config({ catalogo_base: true }) };

async function broken(files, args = "") {
  using folder = new Folder({ ...SOUND, ...files });
  const { meta } = JSON.parse((await folder.oracle(`test --rapido --json ${args}`, { env })).stdout);
  return meta.filter(({ ok, en_sombra }) => !ok && !en_sombra).map(({ id }) => id.slice("meta.".length));
}

Deno.test("this repository passes its own `test --todo`, with few shadows and equivalents", async () => {
  const { code, stdout } = await run([...ORACLE, "test", "--todo", "--json"], { cwd: REPO, env });
  const { fallaron, sombras, mutacion } = JSON.parse(stdout);
  assert.deepEqual([fallaron, code], [[], 0]);
  assert.ok(mutacion.mutantes > 1000 && sombras.length <= 2 && mutacion.equivalentes.length < mutacion.mutantes * 0.02);
});

Deno.test("a sound project breaks no policy, and each fault breaks its own", async () => {
  assert.deepEqual(await broken({}), []);
  assert.deepEqual(await broken(PINNED), ["la_medida_no_se_fija_solo_con_evidencia_fabricada"]);
  assert.deepEqual(await broken(rule("envio.otra", "pedido", "p.kg < p.largo")), [
    "toda_cantidad_comparada_tiene_unidad_derivable",
  ]);
  assert.deepEqual(await broken(rule("envio.otra", "pedido", 'contiene(p.kgs, "a")')), [
    "toda_medida_lee_campos_que_existen",
  ]);
  assert.deepEqual(await broken(rule("meta.propia", "medida", 'p.dominio == "envio"')), ["propia"]);
});

Deno.test("the base catalog reads in English too, and its JSON does not change", async () => {
  using folder = new Folder({ ...SOUND, "e.json": '{"archivo": [{"sintaxis_valida": true}]}' });
  assert.match((await folder.oracle("juzgar --con e.json --parcial --lang en")).stdout, /a_mass_edit: does NOT see/);
  assert.match((await folder.oracle("juzgar --con e.json --parcial --lang en --json")).stdout, /"alcance": "NO ve/);
});

Deno.test("a project's own meaning for a base relation wins, and a reserved name is refused", async () => {
  const declaring = (name) => ({ "relaciones/x.relacion": `relacion ${name}:\n    hora: texto\n    alcance "x"\n` });
  assert.deepEqual(await broken(declaring("evento")), []);
  using folder = new Folder({ ...SOUND, ...declaring("caso") });
  assert.equal((await folder.oracle("test")).code, 2);
});

Deno.test("--hechos is evidence that juzgar takes", async () => {
  using folder = new Folder(SOUND);
  const { stdout } = await folder.oracle("test --hechos"), facts = JSON.parse(stdout);
  assert.deepEqual(facts.paso.slice(0, 2), [{ t: 0, operador: "de", filas_antes: 0, filas_despues: 1 }, {
    t: 1,
    operador: "donde",
    filas_antes: 1,
    filas_despues: 1,
  }]);
  assert.equal(facts.mutante.length, 9);
  assert.equal(
    (await folder.oracle("juzgar --con - --medida meta.toda_medida_esta_fijada", { stdin: stdout })).code,
    0,
  );
  assert.deepEqual(Object.keys(JSON.parse((await folder.oracle("aceptacion --hechos-solo caso,fuente")).stdout)), [
    "caso",
    "fuente",
  ]);
});

Deno.test("each layer is a verb, and nothing to check is not green", async () => {
  using folder = new Folder(PINNED), empty = new Folder(config());
  const codes = (each) =>
    Promise.all(["corpus", "aceptacion", "mutar", "diferencial"].map(async (verb) => (await each.oracle(verb)).code));
  assert.deepEqual([await codes(folder), await codes(empty)], [[0, 0, 0, 1], [1, 1, 1, 1]]);
});

const shadowing = (sombra) => config({ catalogo_base: true, sombra });
const DEBT = { desde: "2026-12-25", porque: "deuda" };

Deno.test("shadows are watched, and their watchers cannot be shadowed", async () => {
  const INVENTED = "meta.la_medida_no_se_fija_solo_con_evidencia_fabricada",
    AGE = "meta.ninguna_sombra_envejece_sin_revisarse";
  assert.deepEqual(await broken({ ...PINNED, ...shadowing({ [INVENTED]: { ...DEBT, cota: 1 } }) }), []);
  assert.deepEqual(await broken(shadowing({ [INVENTED]: DEBT })), ["ninguna_sombra_ya_en_verde"]);
  assert.deepEqual(
    await broken({ ...PINNED, ...shadowing({ [INVENTED]: { ...DEBT, desde: "2026-10-05" }, [AGE]: DEBT }) }),
    [AGE.slice(5)],
  );
});

Deno.test("a domain measure's shadow is measured too: on given evidence, or else on its latest observed case", async () => {
  const files = {
    ...shadowing({ "envio.peso": { ...DEBT, cota: 1 } }),
    "peor.json": '{"pedido": [{"kg": -1}, {"kg": -2}]}',
  };
  assert.deepEqual([await broken(files), await broken(files, "--con peor.json")], [[], [
    "ninguna_sombra_supera_su_cota",
  ]]);
  using folder = new Folder({ ...SOUND, ...files });
  assert.match(
    (await folder.oracle("test", { env })).stdout,
    /envio.peso {2}\(hace 10 días; valor 1 en 1-rojo; cota 1\)\n +porque: deuda/,
  );
  assert.match((await folder.oracle("juzgar --con peor.json", { env })).stdout, /hace 10 días/);
});

Deno.test("--todo finds what plain mutation misses, and an equivalent must stay one", async () => {
  using folder = new Folder({
    ...PINNED,
    ...storedCase("2-verde", "envio.peso", "verde_correcto", "pedido: kg\n    5"),
  });
  const outcome = async (args) =>
    await folder.oracle(args).then(({ code, stdout }) => [code, /sobrevivieron \d+/.exec(stdout)[0]]);
  assert.deepEqual([await outcome("test"), await outcome("test --todo")], [[0, "sobrevivieron 0"], [
    1,
    "sobrevivieron 1",
  ]]);
  folder.write(config({ equivalentes: { "envio.peso·cota@2.2.1.2:0→1": "razón" } }));
  assert.deepEqual([await outcome("test"), await outcome("test --todo")], [[0, "sobrevivieron 0"], [
    0,
    "sobrevivieron 0",
  ]]);
  folder.write(PINNED);
  assert.match((await folder.oracle("test --todo")).stdout, /no es equivalente[^]*falló: mutación/);
  assert.match((await folder.oracle("test --todo --lang en")).stdout, /a case kills envio\.peso·bound@2\.2\.1\.2:0→1,/);
  folder.write(config({ equivalentes: { "envio.peso·nada": "razón" } }));
  assert.match((await folder.oracle("test")).stdout, /mutante que no existe[^]*falló: mutación/);
});

Deno.test("fingerprints follow the published recipe", () => {
  const tree =
    '{"d.m":["medida","d.m",["desde",["de","r","x"],["donde",[">",["campo","x","v"],1.0]]],["resumen","contar",1],["umbral","<=",0,"","sin_declarar"],["alcance","ñ"]]}';
  assert.equal(
    sha256(canonicalJson(readJson(tree))),
    "94c4457c0525102a3bdb60f809fc16e06e2b2d0d8c149d0d38b689773826c63d",
  );
  assert.equal(
    canonicalJson(readJson('{"😀": 1, "\uffee": 1e16, "10": 0, "9": 0}')),
    '{"10":0,"9":0,"\uffee":1e+16,"😀":1}',
  );
});

Deno.test("a fixture backs mutation while it is fresh, and says what made it stale", async () => {
  using folder = new Folder({
    ...rule("envio.peso", "pedido", "p.kg < 0"),
    ...storedCase("1", "envio.peso", "falso_verde", "pedido: kg\n    -9"),
    "a.txt": "a\n",
    "b.txt": "b",
  });
  const domain = {
    nombre: "d",
    defectos: ["negativo"],
    montar: (defect) => defect ? -1 : 0,
    hechos: (kg) => ({ pedido: [{ kg }] }),
    referencia: (kg) => kg >= 0,
  };
  const motor = await Motor.desdeProyecto(folder.path),
    generate = (changes) =>
      motor.generarFixture({ ...domain, ...changes }, { emisor: ["a.txt"], referencia: ["b.txt"] });
  assert.throws(() => generate({ referencia: () => true }), /no coinciden/);
  assert.throws(() => generate({ defectos: [] }), /sin defectos/);
  assert.throws(() => generate({ montar: () => 0 }), /siempre igual/);
  assert.equal(
    JSON.parse(generate()).frescura.huellas.emisor,
    "09f9e46a6490ed2d278c77d2591c04cfcb23cc3bf8db7f2e0c4047562d310272",
  );

  const failed = async () => JSON.parse((await folder.oracle("test --json")).stdout).fallaron;
  assert.deepEqual(await failed(), ["mutacion"]);
  folder.write({ "diferencial/d.json": generate() });
  assert.deepEqual(await failed(), []);
  folder.write({ "diferencial/d.json": generate().replace('"valor": 1', '"valor": 2') });
  assert.match((await folder.oracle("diferencial")).stdout, /en «negativo», envio.peso dio/);
  folder.write({ "b.txt": "c", ...rule("envio.peso", "pedido", "p.kg < -0.5") });
  assert.match((await folder.oracle("diferencial")).stdout, /cambió referencia[^]*cambió catalogo/);
  assert.deepEqual(await failed(), ["diferencial", "mutacion"]);
});

Deno.test("evidence goes red once a file that it came from changes", async () => {
  using folder = new Folder({ ...PINNED, "datos/a.csv": "1", "e.json": '{"pedido": []}' });
  folder.write({ "huella.json": (await folder.oracle("huella datos")).stdout });
  const judged = () => folder.oracle("juzgar --con e.json --con huella.json");
  assert.equal((await judged()).code, 0);
  folder.write({ "datos/b.csv": "" });
  assert.match((await judged()).stdout, /✗ meta.ninguna_evidencia_se_juzga_con_referente_vencido[^]*archivo:datos/);
});

Deno.test("a simulator that breaks its contract is refused", () => {
  const sound = { eventos: [{ t: 0, que: "a" }], pasos: 1, razon: "fin" };
  assert.deepEqual(correr(() => sound, [{}], [1], { razonesDeAgotamiento: ["fin"], conTraza: false }), {
    corrida: [{
      id: "?·s1",
      escenario: "?",
      semilla: 1,
      pasos: 1,
      razon: "fin",
      presupuesto_agotado: true,
      determinista: true,
    }],
  });
  for (
    const wrong of [{ pasos: -1 }, { razon: "" }, { eventos: [{ que: "a" }] }, { eventos: [{ t: 0, que: [1] }] }, {
      resumen: { pasos: 1 },
    }]
  ) {
    assert.throws(() => correr(() => ({ ...sound, ...wrong }), [{}], [1]), SimuladorMalContratado);
  }
  assert.throws(() => correr(() => sound, [{}, {}], [1]), SimuladorMalContratado);
});

Deno.test("a host lends profiles, whose del_origen measures stay behind", async () => {
  const [text] = Object.values(rule("host.a", "r", "true"));
  using folder = new Folder({
    ...config({ perfiles: ["casa"] }),
    "roots/casa/catalogos/a.oracle": text,
    "roots/casa/catalogos/b.oracle": text.replace("host.a", "host.b").replace("universal", "del_origen"),
  });
  assert.deepEqual(
    (await Motor.desdeProyecto(folder.path, { raicesPerfiles: [folder.at("roots")] })).medidas.map(({ id }) => id),
    ["host.a"],
  );
  await assert.rejects(Motor.desdeProyecto(folder.path), /no existe el perfil/);
  await assert.rejects(
    Motor.desdeProyecto(folder.path, { raicesPerfiles: [folder.at("roots"), folder.at("roots")] }),
    /más de un lugar/,
  );
});
