import assert from "node:assert/strict";
import { join } from "node:path";
import { Folder, isInstalled, ORACLE, REPO, run } from "../support/command.ts";
import { commitAll } from "../support/git.ts";
import { config, PINNED, rule, storedCase } from "../support/project.ts";

const RULE = "catalogos/envio.peso.oracle";
const failed = async (folder, args = "") => JSON.parse((await folder.oracle(`test --json ${args}`)).stdout).fallaron;

for (const lang of ["es", "en"]) {
  Deno.test(`a scaffold in ${lang} blocks green until it is filled in, and overwrites nothing`, async () => {
    using folder = new Folder(config({ idioma: lang }));
    const files = [...(await folder.oracle("nueva envio.peso_valido")).stdout.matchAll(/^\+ (.*)/gm)].map(([, path]) =>
      path
    );
    assert.deepEqual(files.map((path) => path.replace(/-(red|rojo|green|verde)/, "")), [
      "catalogos/envio/envio.peso_valido.oracle",
      "corpus/envio/001-peso-valido.caso",
      "corpus/envio/002-peso-valido.caso",
    ]);
    assert.deepEqual(await failed(folder, "--rapido"), ["andamio"]);
    for (const path of files) folder.write({ [path]: folder.read(path).replace(/^#.*\n/, "") });
    assert.deepEqual([(await folder.oracle("nueva envio.peso_valido")).code, await failed(folder, "--rapido")], [
      1,
      [],
    ]);
    assert.match((await folder.oracle("medida nueva envio.otra")).stdout, /003-otra/);
    const codes = [];
    for (const path of ["envio/009-x", "envio/009-x", "../009-x"]) {
      codes.push((await folder.oracle(`caso ${path}`)).code);
    }
    assert.deepEqual(codes, [0, 1, 1]);
  });
}

Deno.test("nueva copies a scenario, and adds itself to a requirement", async () => {
  using folder = new Folder({
    ...config(),
    "spec.md": "### Requirement: R\n#### Scenario: frío\n- **WHEN** baja de 0\n- **THEN** avisa\n",
    "requisitos/r.a.requisito": '# nota\nrequisito r.a:\n    texto "t"\n    sin_medir "algo"\n',
  });
  await folder.oracle("nueva a.b --escenario-de spec.md frío --requisito r.a");
  assert.match(folder.read("catalogos/a/a.b.oracle"), /# WHEN baja de 0\n# THEN avisa\n/);
  assert.match(folder.read("corpus/a/001-b-rojo.caso"), /sintoma:\n {8}WHEN baja de 0/);
  assert.equal(
    folder.read("requisitos/r.a.requisito"),
    '# nota\nrequisito r.a:\n    texto "t"\n    medido_por a.b\n    sin_medir "algo"\n',
  );
});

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

Deno.test("caso observar keeps the rows that matter, and caso revalidar runs it again", {
  ignore: !await isInstalled("sh", "-c", "git --version"),
}, async () => {
  const rows = (bad) =>
    `id,kg\n${Array.from({ length: 2000 }, (_, i) => `p${i},${i === 1500 ? bad : i + 1}\n`).join("")}`;
  using folder = new Folder({ ...rule("envio.peso", "pedido", "p.kg < 0"), "datos/x.csv": rows(-1) });
  await commitAll(folder.path);
  await folder.oracle(["caso", "observar", "envio.peso", "--comando", "cat datos/x.csv", "--con", "pedido=-"]);
  await folder.oracle("caso observar envio.peso --con pedido=x.csv --etiqueta verde_correcto", {
    cwd: folder.at("datos"),
  });
  const text = folder.read("corpus/envio/001-peso-observado.caso");
  assert.match(
    text,
    /commit: "[0-9a-f]{40}"[^]*comando: "cat datos\/x.csv"\n +evidencia_sha256: "[0-9a-f]{64}"[^]*procedencia: observada[^]*"p1500", -1/,
  );
  assert.ok(text.match(/"p\d+",/g).length <= 2);
  assert.equal(folder.read("corpus/envio/002-peso-observado.caso").match(/"p\d+",/g).length, 2000);

  const again = async (id) =>
    await folder.oracle(`caso revalidar ${id}-peso-observado`).then(({ code, stdout }) =>
      `${code} ${stdout.split("   ")[1].trim()}`
    );
  assert.equal(await again("001"), "0 la misma evidencia, el mismo veredicto");
  folder.write({ "datos/x.csv": rows(5) });
  assert.deepEqual([await again("001"), await again("002")], [
    "1 hoy la medida da otro veredicto (valor 0)",
    "0 la evidencia cambió, y el veredicto es el mismo",
  ]);
  assert.match(
    (await folder.oracle(["caso", "observar", "envio.peso", "--comando", "echo roto >&2; exit 3"])).stderr,
    /salió con 3: roto/,
  );
});

const DECLARED = {
  "relaciones/pedido.relacion": 'relacion pedido:\n    kg: entero kg\n    zona: texto\n    alcance "x"\n',
  "pedido.json": '[{"kg": 2}, {"kg": -3}, {}]',
};

for (
  const [args, code, said] of [
    [`revisar ${RULE}`, 0, /no lee: pedido.zona\nverde 1 · rojo 1 · error 0/],
    [RULE, 0, /verde 1 · rojo 1/],
    [["medida", "probar", RULE, "--con", "pedido: kg\n -1\n -2"], 0, /✗ envio.peso +2/],
    [["medida", "probar", RULE, "--con", "pedido: kg\n  1, 2"], 1, /--con:2/],
    ["medida listar", 0, /envio.peso {2}\(<= 0\) {2}1 casos rojos · 1 verdes\n {4}NO ve el resto/],
    ["caso listar", 0, /corpus\/1-rojo.caso {2}falso_verde {2}envio.peso/],
    ["relaciones", 0, /pedido {2}\(declarada\)\n {4}kg: entero kg, zona: texto/],
    ["contexto", 0, /RELACIONES[^]*tanteo: es provisorio[^]*envio.peso/],
    ["explicar envio.peso --con pedido.json --fila 2", 2, /3 → \? {2}donde p.kg < 0[^]*p.kg {2}⇒ None/],
    ["explicar envio.peso --con pedido.json --fila 3", 2, /--fila va de 0 a 2/],
    ["explicar envio.pes --con pedido.json", 2, /¿quisiste decir «envio.peso»/],
    ["censar --proyecto . --proyecto nada --hechos", 0, /"medidas": 1,[^]*"no_se_pudo_censar": "no hay un proyecto/],
    [
      "reportar --esperado a --ocurrido b --como-se-detecto persona --incluir-medida envio.peso",
      0,
      /## Qué esperabas\n\na\n[^]*ninguno envio.peso[^]*<PROYECTO>/,
    ],
    [
      "reportar --esperado a --ocurrido b --como-se-detecto persona --salida corpus/r.md",
      1,
      /no se guarda dentro de corpus/,
    ],
    ["reportar", 1, /falta --esperado/],
    ["diagnostico --salida pedido.json", 1, /ya existe/],
    ["manual by --lang en", 0, /^by\n {2}measurement\n/],
    ["manual --html", 0, /<h2>verbos<\/h2>[^]*oracle caso observar ID/],
    [
      "manual nada",
      1,
      /ambito, aritmetica, casos, como_se_detecto, espera, etiqueta, macros, medidas, operadores, procedencia, relaciones, segun, verbos/,
    ],
    ["manual --instalar-man", 2, /le falta su valor/],
    [
      "test --hechos-solo verbo_del_cli,campo_diagnostico,opcion_del_vocabulario",
      0,
      /^(?![^]*(ayuda|manual)": false)(?![^]*dominio": true)[^]*"verbo": "observar"/,
    ],
  ]
) {
  Deno.test(`oracle ${[args].flat().join(" ").replaceAll("\n", "⏎")} exits ${code}`, async () => {
    using folder = new Folder({ ...PINNED, ...DECLARED });
    const result = await folder.oracle(args);
    assert.match(result.output, said);
    assert.equal(result.code, code);
  });
}

Deno.test("the diagnostic names nothing of the project's, and a census writes its page", async () => {
  using folder = new Folder(PINNED);
  const { stdout } = await folder.oracle("diagnostico");
  assert.deepEqual([JSON.parse(stdout).proyecto.casos, stdout.includes(folder.path), stdout.includes("envio")], [
    2,
    false,
    false,
  ]);
  await folder.oracle("censar . --html censo.html");
  assert.match(folder.read("censo.html"), /<th>casos_observados<\/th>/);
});

Deno.test("a drafted declaration does not load until its unit and alcance are decided", async () => {
  using folder = new Folder(PINNED);
  await folder.oracle("relaciones --escribir");
  const draft = folder.read("relaciones-por-revisar/pedido.relacion");
  folder.write({ "relaciones/pedido.relacion": draft, "relaciones-por-revisar/pedido.relacion": "mine" });
  await folder.oracle("relaciones --escribir");
  assert.deepEqual([(await folder.oracle("test")).code, folder.read("relaciones-por-revisar/pedido.relacion")], [
    2,
    "mine",
  ]);
  folder.write({ "relaciones/pedido.relacion": draft.replace("entero", "entero kg").replace('""', '"x"') });
  assert.equal((await folder.oracle("test")).code, 0);
});

Deno.test("the template is a green project", async () => {
  using folder = new Folder();
  await folder.oracle("plantilla sensor-prosa p");
  assert.deepEqual([await failed(folder, "--proyecto p"), (await folder.oracle("plantilla sensor-prosa p")).code], [
    [],
    1,
  ]);
});

for (const example of ["shipping", "bank-accounts", "git-log", "coverage", "lockfile"]) {
  Deno.test(`examples/${example} passes its own test`, async () => {
    assert.equal((await run([...ORACLE, "test", "--trust-scalars"], { cwd: join(REPO, "examples", example) })).code, 0);
  });
}

Deno.test("the demo shows a red with its witness, then a green with its blind spot", async () => {
  assert.match(
    (await run([Deno.execPath(), "task", "demo"], { cwd: REPO })).stdout,
    /✗ shipping[^]*→ [^]*\(exit 1\)[^]*NOT LOOKED AT[^]*\(exit 0\)/,
  );
});

for (const args of ["test --rapido", "juzgar --con pedido.json", `probar ${RULE} --con pedido.json`]) {
  Deno.test(`${args} --vigilar runs again after an edit, a broken one too`, async () => {
    using folder = new Folder({ ...PINNED, "pedido.json": '[{"kg": -1}]' });
    const child = new Deno.Command(ORACLE[0], {
      args: [...ORACLE.slice(1), ...args.split(" "), "--vigilar"],
      cwd: folder.path,
      stdout: "null",
      stderr: "piped",
    }).spawn();
    const edits = ["roto", PINNED[RULE]], guard = setTimeout(() => child.kill(), 60_000);
    let said = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      said += text;
      if (text.includes("vigilando") && edits.length === 0) child.kill();
      else if (text.includes("vigilando")) folder.write({ [RULE]: edits.shift() });
    }
    clearTimeout(guard);
    await child.status;
    assert.match(said, /^— vigilando.*\nCATÁLOGO INVÁLIDO[^]*vigilando.*\n— vigilando.*\n$/);
  });
}

Deno.test(
  "installed man pages are found and read by man",
  { ignore: !await isInstalled("man", "--version") },
  async () => {
    using folder = new Folder();
    await folder.oracle("manual --instalar-man m");
    const page = async (name) =>
      (await run(["man", "-M", folder.at("m"), name], { env: { LC_ALL: "C.UTF-8" } })).output;
    assert.match(await page("oracle-etiqueta"), /deuda_de_diseño/);
    assert.match(await page("oracle"), /oracle juzgar/);
  },
);

for (
  const [shell, ask] of Object.entries({
    bash: (line) =>
      `source c; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _oracle; echo "\${COMPREPLY[@]}"`,
    zsh: (line) =>
      `autoload -U compinit; compinit -D -u; source c; emulate sh; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _oracle; echo "\${COMPREPLY[@]}"`,
    fish: (line) => `function oracle; end; source c; complete -C '${line}'`,
  })
) {
  Deno.test(`${shell} completes verbs and flags`, { ignore: !await isInstalled(shell, "--version") }, async () => {
    using folder = new Folder();
    folder.write({ c: (await folder.oracle(`completar ${shell}`)).stdout });
    const offered = async (line) =>
      (await run([shell, "-c", ask(line).replace("source c", "source ./c")], { cwd: folder.path })).stdout;
    assert.match(await offered("oracle caso obs"), /observar/);
    assert.match(await offered("oracle judge --with x --par"), /--partial/);
    assert.doesNotMatch(await offered("oracle init --par"), /--par/);
  });
}
