/** Choosing sites, declaring equivalents, and keeping a round's results. */
import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { repointEquivalents } from "../../../plugins/mutation/equivalents.ts";
import { mergeShards } from "../../../plugins/mutation/merge.ts";
import { mutateCode, observeRound } from "../../../plugins/mutation/mod.ts";
import { Folder, inParallel, isInstalled, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { config, rule } from "../../support/project.ts";

const ignore = !await isInstalled("sh", "-c", "git --version");
const CHECK = `'${Deno.execPath()}' run --no-config -A check.js`;
const LIB = "export function big(n) {\n  return n > 9;\n}\nexport function half(n) {\n  return n >> 1;\n}\n";
const checking = (condition) => `import { big, half } from "./lib.js";\nif (!(${condition})) Deno.exit(1);\n`;
const WEAK = { "lib.js": LIB, "check.js": checking("big(11) && half(4) === 2") };
const STRONG = { "check.js": checking("big(10) && !big(9) && half(4) === 2") };
const ARGS = ["mutar-codigo", "--objetivo", "lib.js", "--comando", CHECK];

const roundIn = (folder, plan) =>
  mutateCode({ root: folder.path, targets: ["lib.js"], command: CHECK, jobs: 1, ...plan });
const states = ({ results }) => results.map(({ id, estado }) => `${id} ${estado}`);
const refuses = (work, pattern) =>
  assert.rejects(work, ({ diagnostics }) => (assert.match(diagnostics[0].message.en, pattern), true));

Deno.test("survivors are diffs and exit 1, and the facts give the same verdict to `juzgar`", { ignore }, async () => {
  using folder = new Folder(WEAK);
  const text = await folder.oracle([...ARGS, "--lang", "en"]);
  assert.equal(text.code, 1);
  assert.ok(
    text.stdout.includes(
      "SURVIVES lib.js:2:11:comparator\n  @@ -2,1 +2,1 @@\n  -  return n > 9;\n  +  return n >= 9;\n",
    ),
  );
  assert.match(text.stdout, /mutants: 5 · killed: 3 \(60%\) · survive: 2 /);
  folder.write({ "oracle.json": '{"esquema": "oracle.proyecto/v1", "catalogo_base": true}' });
  const facts = await folder.oracle([...ARGS, "--hechos"]), [round] = JSON.parse(facts.stdout).corrida_mutacion;
  assert.deepEqual([facts.code, round.mutantes, round.tests_fallaron, round.primer_fallo_id], [
    1,
    5,
    3,
    "lib.js:2:2:retorno",
  ]);
  const judged = await folder.oracle("juzgar --con -", { stdin: facts.stdout });
  assert.match(judged.stdout, /✗ proceso.codigo_con_mutante_que_lo_mata +2 [^]*✓ proceso.ronda_mutacion_concluyente/);
});

Deno.test("a reused round equals a cold one, and a new test ends the reuse", { ignore }, async () => {
  using folder = new Folder(WEAK);
  const keeping = (mode, name = "m.json") => roundIn(folder, { manifest: { path: folder.at(name), mode } });
  const cold = await keeping("new"), resumed = await keeping("resume");
  assert.deepEqual([resumed.results, resumed.reutilizados, cold.ejecuciones - resumed.ejecuciones], [
    cold.results,
    5,
    5 + 1,
  ]);
  folder.write({ "new_test.js": "" });
  await refuses(() => keeping("resume"), /what changed: dependencias \(new_test.js\)$/);
  folder.write(STRONG);
  const again = await keeping("cache");
  assert.deepEqual([again.reutilizados, decide(observeRound(again)).exitCode], [0, 0]);
  folder.write({ "m.json": folder.read("m.json").replace('"murio":true', '"murio":false') });
  await refuses(() => keeping("resume"), /has been altered/);
  await refuses(() => keeping("new", "check.js"), /not overwritten/);
});

Deno.test(
  "shards made in different folders merge into the whole round, and only all of them do",
  { ignore },
  async () => {
    using one = new Folder(WEAK), other = new Folder(WEAK);
    const shard = (folder, index, name = `${index}.json`) =>
      roundIn(folder, { shard: [index, 2], manifest: { path: one.at(name), mode: "new" } });
    const [first] = await Promise.all([shard(one, 1), shard(other, 2)]);
    assert.equal(decide(observeRound(first)).exitCode, 2);
    const merged = await one.oracle("mutar-codigo unir 2.json 1.json --json"), report = JSON.parse(merged.stdout);
    assert.deepEqual([merged.code, report.corrida.parcial, states({ results: report.mutantes })], [
      1,
      false,
      states(await roundIn(one)),
    ]);
    const merging = (...names) => async () => await mergeShards(names.map((name) => one.at(name)));
    await refuses(merging("1.json"), /shards are missing: 2\/2/);
    await refuses(merging("1.json", "1.json"), /repeats shard 1\/2/);
    other.write({ "check.js": "Deno.exit(1);" });
    await shard(other, 2);
    await refuses(merging("1.json", "2.json"), /differ in: dependencias \(check.js\)/);
  },
);

Deno.test("lines, sites and changes since a ref choose what runs, and make the round partial", { ignore }, async () => {
  using folder = new Folder({ ...WEAK, ...STRONG, "same.js": "export default 1;\n" });
  await commitAll(folder.path);
  await run(["git", "tag", "v1"], { cwd: folder.path });
  folder.write({ "lib.js": LIB.replace("n >> 1", "(n >> 1)").replaceAll("\n", "\r\n") });
  const chosen = async (...flags) => {
    const { code, stdout } = await folder.oracle([...ARGS, "--json", "-j", "1", ...flags]);
    return [code, ...JSON.parse(stdout).mutantes.map(({ linea }) => linea)].join(" ");
  };
  assert.equal(await chosen("--bajo"), "2 5 5");
  assert.equal(await chosen("--medio", "--parcial"), "0 5 5");
  assert.equal(await chosen("--alto", "--objetivo", "*me.js"), "0 2 2 2 5 5");
  assert.equal(await chosen("--lineas", "3-5", "--sitio", "lib.js:2:11:comparador"), "2 2 5 5");
  const untargeted = await folder.oracle(["mutar-codigo", "--comando", CHECK, "--desde", "v1", "--parcial"]);
  assert.deepEqual([untargeted.code, /mutantes: (\d+)/.exec(untargeted.stdout)[1]], [0, "2"]);
  const none = await roundIn(folder, { targets: ["same.js"], since: "v1", isWhole: true });
  assert.deepEqual([none.ejecuciones, decide(observeRound(none)).exitCode], [0, 2]);
});

Deno.test("an equivalent is set apart, must stay true, and follows its line", { ignore }, async () => {
  using folder = new Folder({ ...WEAK, "check.js": checking("big(10) && half(4) === 2") });
  const id = "lib.js:2:11:comparador",
    declare = (entries) => folder.write({ "equivalentes.json": JSON.stringify(entries) });
  const exit = async () => decide(observeRound(await roundIn(folder, { lines: [[1, 3]], isWhole: true }))).exitCode;
  for (
    const [bad, cause] of [
      [{}, /must be a list such as/],
      [[null], /must be an object/],
      [[{ id }], /"reason" is missing/],
      [[{ id, razon: " " }], /"razon" must be a text that is not blank/],
      [[{ id: "a", razon: "r" }], /"id" must be "FILE:LINE:COLUMN:OPERATOR"/],
      [[{ id, razon: "r", ordinal: 0 }], /"ordinal" must be an integer, 1 or more/],
    ]
  ) {
    declare(bad);
    await refuses(exit, cause);
  }
  declare([{ id, razon: "r" }, { id, razon: "r" }]);
  await refuses(exit, /declared twice/);
  declare([{ id, razon: "n is never 9" }]);
  assert.equal(await exit(), 0);
  await repointEquivalents(folder.path);
  folder.write({ "lib.js": `\n${LIB.replaceAll("  ", "    ")}`, ...STRONG });
  await refuses(exit, /no longer a mutation site/);
  assert.match(
    (await folder.oracle("mutar-codigo --reapuntar-equivalentes")).stdout,
    /2:11:comparador → lib.js:3:13:comparador/,
  );
  assert.deepEqual(JSON.parse(folder.read("equivalentes.json")), [
    { id: "lib.js:3:13:comparador", razon: "n is never 9", linea_texto: "return n > 9;", ordinal: 1 },
  ]);
  assert.equal(await exit(), 1);
  folder.write({ "lib.js": "export default 1 > 2;" });
  await refuses(() => repointEquivalents(folder.path), /cannot find where/);
});

Deno.test("`test --todo` runs the round that oracle.json sets up", { ignore }, async () => {
  const setUp = (settings) => ({
    "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", mutacion_de_codigo: settings }),
  });
  using folder = new Folder({
    ...WEAK,
    ...setUp({ objetivos: ["lib.js"], comando: CHECK, paralelo: 1, timeout: 59.5 }),
  });
  const weak = await folder.oracle("test --todo");
  assert.match(weak.stdout, /MUTACIÓN DE CÓDIGO\nSOBREVIVE [^]*VEREDICTO: ROJO \(falló: mutación de código\)/);
  assert.deepEqual([weak.code, weak.stdout.split("VEREDICTO").length], [1, 2]);
  folder.write(STRONG);
  const strong = await folder.oracle("test --todo --json");
  assert.deepEqual([strong.code, JSON.parse(strong.stdout).mutacion_de_codigo.resumen.muertos], [0, 5]);
  folder.write(setUp({ objetivos: ["gone.js"], comando: CHECK }));
  assert.match((await folder.oracle("test --todo --formato github")).stdout, /::error .*gone.js/);
  folder.write(setUp({ objetivos: ["lib.js"], comando: CHECK, timeout: "1" }));
  assert.match((await folder.oracle("test")).stderr, /mutacion_de_codigo\.timeout/);
});

Deno.test("bad input is refused with its cause", async () => {
  using folder = new Folder({
    ...WEAK,
    "bad.ts": "\nlet (",
    "a.rb": "",
    "tests/a.js": "",
    "wide.js": Uint8Array.of(0xff, 0xfe, 97, 0),
  });
  for (
    const [plan, pattern] of [
      [{ targets: ["bad.ts"] }, /does not parse/],
      [{ targets: ["a.rb"] }, /only TypeScript/],
      [{ targets: ["wide.js"] }, /UTF-16/],
      [{ targets: ["nothing.js"] }, /names no source file/],
      [{ targets: ["**/a.js"] }, /names no source file/],
      [{ targets: ["../a.js"] }, /is outside/],
      [{ cwd: ".." }, /is outside/],
      [{ sites: ["lib.js:2:12:comparador"] }, /there is no site/],
    ]
  ) await refuses(() => roundIn(folder, plan), pattern);
  await inParallel([
    [["mutar-codigo", "--objetivo", "lib.js"], /--comando/],
    [[...ARGS, "--fragmento", "3/2"], /--fragmento/],
    [[...ARGS, "--reanudar"], /--manifiesto/],
    [[...ARGS, "--bajo", "--lineas", "1"], /--bajo.*--lineas/],
  ], async ([args, pattern]) => {
    const { code, stderr } = await folder.oracle(args);
    assert.match(stderr, pattern);
    assert.equal(code, 2);
  });
});

Deno.test("a project's red on the round itself is 'could not judge'", { ignore }, async () => {
  const own = rule("equipo.muchos_mutantes", "corrida_mutacion", "p.mutantes < 100");
  using folder = new Folder({ ...WEAK, ...STRONG, ...config(), ...own });
  assert.equal((await folder.oracle(ARGS)).code, 2);
});
