import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";
import { config, PINNED, rule } from "../../support/project.ts";

const ignore = !await isInstalled("git", "--version");
const FILES = {
  ...PINNED,
  ...config({ catalogo_base: true, sensores: ["sensor.ts"], sombra: { "a.b": { cota: 1, porque: "x" } } }),
  "sensor.ts": "",
  "macros/alto.oracle":
    'defmacro alto(id, r):\n    medida $id:\n        de $r x\n        donde x.v > 100\n        resumen contar(1)\n        umbral <= 0 segun contrato\n        alcance "x"\n',
  "catalogos/alto.oracle": "alto a.alto:\n    de r x\n",
  "catalogos/a.oracle": `medida a.b:
    de pedido p
    donde p.kg > 900.5 y (p.zona == "norte" o p.zona == "sur")
    sin permiso q donde q.pedido == p.id y q.vigente == true
    resumen contar(1)
    umbral <= 2 segun contrato porque "uno"
    requiere pedido
    alcance "x"
`,
};

/** The project is in a subfolder of its repository, as it often is. */
async function changed(file, before, after, args = "") {
  using folder = new Folder(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`p/${name}`, text])));
  await commitAll(folder.path);
  if (after === undefined) folder.remove(`p/${file}`);
  else folder.write({ [`p/${file}`]: FILES[file].replace(before, after) });
  return await folder.oracle(`cambios --proyecto p ${args}`);
}

const RULE = "catalogos/a.oracle";

for (
  const [what, edit, code, said] of [
    ["no change", [RULE, "", ""], 0, /^0 errores · 0 avisos\n$/],
    ["a looser threshold", [RULE, "<= 2", "<= 3"], 1, /✗ a.b +umbral aflojado: <= 2 → <= 3, con el mismo porque/],
    [
      "a looser threshold with a new reason",
      [RULE, '<= 2 segun contrato porque "uno"', '<= 3 segun contrato porque "dos"'],
      0,
      /· a.b +umbral aflojado/,
    ],
    ["a tighter threshold", [RULE, "<= 2", "< 2"], 0, /0 errores · 0 avisos/],
    ["a dropped requiere", [RULE, "    requiere pedido\n", ""], 1, /ya no requiere «pedido»/],
    ["a bound moved a little", [RULE, "900.5", "900.6"], 1, /deja pasar[^]*pedido: \{"kg": 900.[56]/],
    ["a dropped branch", [RULE, ' o p.zona == "sur"', ""], 1, /"zona": "sur"/],
    ["an added exemption", [RULE, "p.kg > 900.5", 'p.cliente != "acme" y p.kg > 900.5'], 1, /"cliente": "acme"/],
    ["a wider sin", [RULE, " y q.vigente == true", ""], 1, /permiso: .*"vigente": false/],
    ["a weaker summary", [RULE, "contar(1)", "max(1)"], 1, /deja pasar/],
    ["an edited macro", ["macros/alto.oracle", "> 100", "> 101"], 1, /✗ a.alto[^]*r: \{"v": 101\}/],
    ["a stricter filter", [RULE, "900.5", "800"], 0, /· a.b +cambió lo que mide/],
    ["a deleted measure", ["catalogos/alto.oracle"], 0, /· a.alto +medida borrada/],
    ["a relabelled case", ["corpus/1-rojo.caso", "falso_verde", "verde_correcto"], 0, /cambió su etiqueta/],
    ["a raised cota", ["oracle.json", '"cota":1', '"cota":2'], 1, /subió: 1 → 2/],
    ["a removed cota", ["oracle.json", '"cota":1,', ""], 1, /subió: 1 → ∞/],
    ["a sensor no longer watched", ["oracle.json", '"sensor.ts"', ""], 1, /salió de `sensores`/],
    ["an edited sensor", ["sensor.ts", "", "x"], 0, /· sensor.ts/],
    ["the base catalog turned off", ["oracle.json", "true", "false"], 1, /✗ catalogo_base/],
    ["an unknown ref", [RULE, "", "", "--desde nada"], 1, /«nada» no es una rama ni un commit/],
  ]
) {
  Deno.test(`cambios: ${what} exits ${code}`, { ignore }, async () => {
    const result = await changed(...edit);
    assert.match(result.output, said);
    assert.equal(result.code, code);
  });
}

Deno.test("cambios: no shadow or replacement excuses a loosened rule", { ignore }, async () => {
  using folder = new Folder(PINNED);
  await commitAll(folder.path);
  const id = "cambios.nada_deja_de_atraparse";
  folder.write({
    ...rule("envio.peso", "pedido", "p.kg < -5"),
    ...rule(id, "cambios_regla", 'p.cambio == "nada"'),
    ...config({ sombra: { [id]: { desde: "2026-01-01", porque: "x" } } }),
  });
  const { code, stdout } = await folder.oracle("cambios");
  assert.match(stdout, /✗ envio.peso +ahora deja pasar/);
  assert.equal(code, 1);
});

Deno.test("cambios: a project's measure can fail what is otherwise a notice", { ignore }, async () => {
  using folder = new Folder({ ...PINNED, ...rule("propia.casos_quietos", "cambios_regla", 'p.cambio == "caso"') });
  await commitAll(folder.path);
  folder.remove("corpus/1-rojo.caso");
  const { code, stdout } = await folder.oracle("cambios");
  assert.match(stdout, /✗ 1-rojo +caso borrado\n✗ propia.casos_quietos/);
  assert.equal(code, 1);
});

Deno.test("cambios: an earlier measure that does not load is not judged, and exits 1", { ignore }, async () => {
  using folder = new Folder({ ...PINNED, "catalogos/envio.peso.oracle": "medida" });
  await commitAll(folder.path);
  folder.write(PINNED);
  const { code, stdout } = await folder.oracle("cambios");
  assert.match(stdout, /^\? HEAD:catalogos\/envio.peso.oracle +la versión anterior no carga/);
  assert.equal(code, 1);
});

Deno.test("cambios: takes a first commit, and compares a branch with its fork point", { ignore }, async () => {
  const hardened = FILES[RULE].replace("\n", "\n    # red: invalid\n");
  using folder = new Folder({ ...FILES, [RULE]: hardened });
  await shell(folder, "git init -b main; git add .");
  assert.equal((await folder.oracle("cambios")).code, 0);
  await shell(folder, "git commit -m a; git branch work");
  folder.write({ [RULE]: hardened.replace("<= 2", "<= 1") });
  await shell(folder, "git commit -am tighter; git checkout work");
  folder.write({ [RULE]: FILES[RULE] });
  const { code, stdout } = await folder.oracle("cambios --desde main");
  assert.match(
    stdout,
    /^✗ a.b +su nota «# red:» se ablandó: invalid → fails\n +--> catalogos\/a.oracle\n +siguiente: .*\n+1 errores · 0 avisos/,
  );
  assert.equal(code, 1);
  await shell(folder, "git commit -am plain");
  folder.write({ [RULE]: hardened.replace("invalid", "warns") });
  assert.match((await folder.oracle("cambios")).stdout, /se ablandó: fails → warns/);
});
