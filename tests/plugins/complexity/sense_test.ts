import assert from "node:assert/strict";
import { Folder, isInstalled, ORACLE, REPO, run } from "../../support/command.ts";

const needsPython = { ignore: !await isInstalled("python3", "--version") };
const project = (...perfiles) => ({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", perfiles }) });
const edges = ({ importa }) => importa.map(({ a, b }) => `${a} ${b}`).sort();

async function sensed(folder, args = ".") {
  const { code, stdout, output } = await folder.oracle(`sensar ${args}`);
  assert.equal(code, 0, output);
  return JSON.parse(stdout);
}

/** The names of each red measure's witnesses. */
async function reds(folder, facts) {
  const { medidas } = JSON.parse(
    (await folder.oracle("juzgar --con - --json", { stdin: JSON.stringify(facts) })).stdout,
  );
  const names = ({ testigos }) => testigos.flatMap(Object.values).map((row) => row.nombre ?? row.ruta ?? row.function);
  return Object.fromEntries(medidas.filter(({ ok }) => !ok).map((each) => [each.id, names(each)]));
}

Deno.test("TypeScript imports follow import maps, tsconfig paths and packages, and orphans are red", async () => {
  using folder = new Folder({
    ...project("typescript"),
    "deno.jsonc": '{ "imports": { "@/": "./lib/", "far": "npm:far@1" }, // mapped\n}',
    "base.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"~ui/*": ["ui/*"]}}}',
    "tsconfig.json": '{"extends": "./base.json"}',
    "package.json": '{"name": "app", "bin": "dist/cli.js", "imports": {"#own/*": "./own/*.js"}}',
    "src/cli.ts":
      `import "@/a.ts"; import type { B } from "~ui/b"; export * from "./c.js"; import "far"; import "#own/f";
      await import("./d"); new Worker(new URL("w.ts", import.meta.url)); import "inner"; // import "./lost.ts";`,
    "lib/a.ts": "",
    "ui/b.tsx": 'type G = import("./g").G;',
    "ui/g.ts": "",
    "src/c.ts": "",
    "src/d/index.cjs": 'require("../e.mjs");',
    "src/e.mjs": "",
    "src/w.ts": "",
    "own/f.ts": "",
    "packages/inner/package.json": '{"name": "inner", "exports": {".": {"import": "./go.ts"}}}',
    "packages/inner/go.ts": "",
    "src/lost.ts": 'import "./twin.ts";',
    "src/twin.ts": 'import "./lost.ts";',
    "src/only_tested.ts": "",
    "src/a.test.ts": 'import "./only_tested.ts";',
  });
  const facts = await sensed(folder);
  assert.deepEqual(facts.importa_fuera.map(({ especificador }) => especificador), ["far"]);
  assert.deepEqual(await reds(folder, facts), {
    "proceso.modulo_alcanzable": ["src/lost.ts", "src/only_tested.ts", "src/twin.ts"],
    "proceso.modulo_con_consumidor": ["src/only_tested.ts"],
  });
  assert.deepEqual(facts.alcanzable.find(({ hasta }) => hasta === "src/e.mjs"), {
    desde: "src/cli.ts",
    hasta: "src/e.mjs",
    saltos: 2,
  });
  assert.deepEqual(await reds(folder, await sensed(folder, ". --entrada src/lo* --entry ./src/only_tested.ts")), {});
  assert.match((await folder.oracle("sensar . --entrada nope.ts")).stderr, /ningún módulo leído .*nope\.ts/);
});

Deno.test("Python imports follow packages, and the user's code never runs", needsPython, async () => {
  const trap = "open('ran', 'w')\n";
  using folder = new Folder({
    ...project("python", "typescript"),
    "pyproject.toml": '[project.scripts]\ngo = "shop.cli:main"\n',
    "ast.py": `${trap}if __name__ == "__main__": pass`,
    "src/shop/__init__.py": '"""Nothing."""',
    "src/shop/cli.py": `${trap}import json, shop.deep.a\nfrom . import b\n`,
    "src/shop/b.py": "",
    "src/shop/json.py": "",
    "src/shop/deep/__init__.py": "",
    "src/shop/deep/a.py": "def f():\n    from ..c import thing\n",
    "src/shop/c.py": "",
    "tests/test_shop.py": "from shop import json",
  });
  const facts = await sensed(folder);
  assert.deepEqual(edges(facts).filter((edge) => edge.startsWith("shop")), [
    "shop.cli shop",
    "shop.cli shop.b",
    "shop.cli shop.deep",
    "shop.cli shop.deep.a",
    "shop.deep.a shop.c",
  ]);
  assert.deepEqual(await reds(folder, facts), {
    "proceso.modulo_alcanzable": ["shop.json"],
    "proceso.modulo_con_consumidor": ["shop.json"],
  });
  assert.equal(facts.modulo.find(({ nombre }) => nombre === "shop").es_paquete_vacio, true);
  assert.throws(() => folder.read("ran"));
});

Deno.test("what is ignored is left out, and everything else that is not read says why", async () => {
  using folder = new Folder({
    ...project("treesitter"),
    ".gitignore": "build/\n*.gen.go\n",
    "src/.gitignore": "!kept.gen.go\n",
    "build/a.go": "package a",
    "src/a.gen.go": "package a",
    "src/kept.gen.go": "package a",
    "src/broken.go": "package a\nfunc f( {",
    "src/binary.go": new Uint8Array([0, 0, 1, 2]),
    "src/other.ts": "",
    "src/a.lua": "",
  });
  const facts = await sensed(folder, "src build/a.go");
  assert.deepEqual(facts.archivo.map(({ ruta, sintaxis_valida, linea }) => [ruta, sintaxis_valida, linea]), [
    ["src/broken.go", false, 2],
    ["src/kept.gen.go", true, undefined],
    ["build/a.go", true, undefined],
  ]);
  assert.ok(facts.archivo_sin_leer.some(({ ruta, motivo }) => ruta === "src/a.lua" && motivo === "sin_perfil"));
  assert.deepEqual(await reds(folder, facts), {
    "codigo.todo_el_codigo_se_leyo": ["src/broken.go", "src/binary.go", "src/other.ts"],
  });
});

Deno.test("sensar fails closed on a bad profile, path, manifest or interpreter", async () => {
  for (
    const [files, args, complaint] of [
      [project("typscript"), ".", /typscript[^]*typescript/],
      [project("python", "python"), ".", /python/],
      [{}, "gone", /no existe «gone»/],
      [{}, ".", /no hay archivos/],
      [{ "a.ts": "", "deno.json": "{\n{" }, "a.ts", /deno\.json.*\(2\)/],
      [{ "a.py": "" }, ".", /ORACLE_PYTHON/],
    ]
  ) {
    using folder = new Folder(files);
    const { code, stdout, stderr } = await folder.oracle(`sensar ${args}`, {
      env: { ORACLE_PYTHON: "no-such-python" },
    });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, complaint);
  }
});

Deno.test("this repository has no unreachable module and no function at CRÍTICA", needsPython, async () => {
  const { stdout: stdin } = await run([...ORACLE, "sensar", "."], { cwd: REPO });
  const ids = [
    "proceso.modulo_alcanzable",
    "proceso.modulo_con_consumidor",
    "codigo.ninguna_funcion_critica",
    "codigo.todo_el_codigo_se_leyo",
  ];
  const { code, output } = await run([...ORACLE, "juzgar", "--con", "-", ...ids.flatMap((id) => ["--medida", id])], {
    cwd: REPO,
    stdin,
  });
  assert.equal(code, 0, output);
});

Deno.test("a product's file that only sounds like a test is an orphan like any other", async () => {
  using folder = new Folder({ ...project("typescript"), "src/hitTest.ts": "export {};", "spec/a.ts": "export {};" });
  const { modulo } = await sensed(folder);
  assert.deepEqual(modulo.map((row) => [row.archivo, row.es_test]), [["spec/a.ts", true], ["src/hitTest.ts", false]]);
});
